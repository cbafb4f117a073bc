//! The native part of `minesweeper.review`.

use pyo3::prelude::*;

use super::field::{PyMinefield, move_fields};
use super::interrupt::metered;
use crate::memory;
use crate::review::{Assessment, ReviewedMove};

/// The fields of Python's `ReviewedMove`, in their order.
type Fields = ((&'static str, usize, usize), usize, f64, Option<(usize, usize)>, bool, f64, usize);

/// The reviewed moves, and the luck.
#[pyfunction]
pub fn review(py: Python, field: &PyMinefield) -> PyResult<(Vec<Fields>, f64)> {
    let (game, shape) = (field.game.with(py, |game| game.try_clone())?, field.shape);
    let review = metered(py, move |meter| crate::review::review(&game, meter))?;
    let moves = review.moves.into_iter().map(|ReviewedMove { number, played, assessment }| {
        let Assessment { verdict, risk, least_risk, safe_cell, was_unavoidable } = assessment;
        let safe_cell = safe_cell.map(|cell| shape.row_col(cell));
        let played = move_fields(shape, played);
        (played, verdict as usize, risk, safe_cell, was_unavoidable, least_risk, number)
    });
    Ok((memory::collect(moves)?, review.luck))
}
