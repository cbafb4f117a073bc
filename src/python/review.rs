//! `minesweeper.review`.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::calls::call;
use super::field::PyMinefield;
use super::forks::Imported;
use super::interrupt::metered;
use super::values;
use crate::review::{Assessment, ReviewedMove};

const MODULE: &str = "minesweeper._engine.reviewing";

/// A `Review` of a game, finished or not: each reveal and chord, judged by what the player saw.
///
/// >>> field = loads("*...")
/// >>> opened = field.reveal(0, 1)
/// >>> review(field).luck
/// 0.75
#[pyfunction]
pub fn review<'py>(field: &Bound<'py, PyMinefield>) -> PyResult<Bound<'py, PyAny>> {
    static MOVE: Imported = Imported::new();
    static REVIEW: Imported = Imported::new();
    let py = field.py();
    let game = field.get().game.with(py, |game| game.try_clone())?;
    let shape = game.rules().shape();
    let review = metered(py, move |meter| crate::review::review(&game, meter))?;
    let moves = PyList::empty(py);
    for ReviewedMove { number, played, assessment } in review.moves {
        let Assessment { verdict, risk, least_risk, safe_cell, was_unavoidable } = assessment;
        let (played, verdict) =
            (values::from_move(py, shape, played)?, values::verdict(py, verdict)?);
        let safe_cell = safe_cell.map(|cell| shape.row_col(cell));
        let fields = (played, verdict, risk, safe_cell, was_unavoidable, least_risk, number);
        moves.append(call(MOVE.import(py, MODULE, "ReviewedMove")?, fields)?)?;
    }
    call(REVIEW.import(py, MODULE, "Review")?, (moves.as_sequence().to_tuple()?, review.luck))
}
