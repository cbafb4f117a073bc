//! Stored boards: their encodings, and their probabilities.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::arguments;
use super::arrays::{Incoming, Output, fill_out};
use super::interrupt::interruptible;
use crate::batch::{Encoding, check_totals};
use crate::solver;
use crate::work::Threads;

/// Encode stored counts as `MinefieldBatch.observe` would.
///
/// `counts` holds integers from -1 (hidden) to 8 and has shape `(..., rows, cols)`.
/// The result is a fresh array, or `out` filled in. The encodings are:
///
/// - "counts": int8 of the same shape.
/// - "onehot": float32 `(..., 10, rows, cols)`, with planes 0 to 8 for the numbers and
///   plane 9 for the hidden cells.
/// - "onehot_density": those planes, and an eleventh filled with the mines divided by the
///   hidden cells. It needs `mines`: the total, or one for each board.
#[pyfunction]
#[pyo3(signature = (counts, encoding, out=None, *, mines=None))]
pub fn encode<'py>(
    counts: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = arguments::encoding)] encoding: &str,
    out: Option<&Bound<'py, PyAny>>,
    mines: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = counts.py();
    let encoding: Encoding = encoding.parse()?;
    let counts = Incoming::new("counts", counts)?;
    let shape = counts.shape().to_vec();
    let cells = match shape[..] {
        // numpy 1.26 allows 32 dimensions, and an encoding adds one.
        [.., rows, cols] if rows.min(cols) > 0 && shape.len() < 32 => rows * cols,
        _ => return Err(counts.wrong_shape("(..., rows, cols)")),
    };
    let counts = counts.counts()?;
    let mut totals = Vec::new();
    if encoding == Encoding::OneHotDensity {
        let missing = || PyTypeError::new_err("the encoding \"onehot_density\" needs mines=");
        let mines = Incoming::new("mines", mines.ok_or_else(missing)?)?;
        totals = mines.broadcast_to(&shape[..shape.len() - 2])?.integers()?;
        check_totals(&counts, cells, &totals)?;
    }
    match encoding {
        Encoding::Counts => fill_out::<i8, u8>(py, &shape, out, &[], |mut out| {
            out.write_at(0, &counts);
            Ok(())
        }),
        _ => fill_out::<f32, f32>(py, &encoding.shape(&shape), out, &[], |out| {
            py.detach(|| encoding.write_planes(&counts, cells, &|board| totals[board], out));
            Ok(())
        }),
    }
}

/// Each cell's exact chance of being a mine, for stored boards: float64 of the same shape.
///
/// Args:
///     counts: Integers from -1 (hidden) to 8, of shape `(..., rows, cols)`.
///     mines: The total, or one for each board; it broadcasts over the leading dimensions.
///     first_click: The games' rule, which matters only for a board with nothing open.
///     on_limit: "raise" for `SolverLimitError` if a board is beyond the solver's limit, or
///         "nan" to fill that board with NaN.
///
/// >>> probabilities([[[1, -1, -1, -1]]] * 2, mines=[1, 2])
/// array([[[0. , 1. , 0. , 0. ]],
/// <BLANKLINE>
///        [[0. , 1. , 0.5, 0.5]]])
#[pyfunction]
#[pyo3(signature = (counts, mines, *, first_click="opening", on_limit="raise"))]
pub fn probabilities<'py>(
    counts: &Bound<'py, PyAny>,
    mines: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
    #[pyo3(from_py_with = arguments::on_limit)] on_limit: &str,
) -> PyResult<Output<'py, f64>> {
    let (py, first_click, on_limit) = (counts.py(), first_click.parse()?, on_limit.parse()?);
    let counts = Incoming::new("counts", counts)?;
    let (shape, leading) = counts.boards()?;
    let mut probabilities = Output::new(py, counts.shape())?;
    let totals = Incoming::new("mines", mines)?.broadcast_to(leading)?.integers()?;
    let (counts, out) = (counts.counts()?, probabilities.sink());
    interruptible(py, |interrupt| {
        let threads = Threads { count: None, interrupt };
        solver::probabilities((shape, first_click), &counts, &totals, on_limit, threads, out)
    })?;
    Ok(probabilities)
}
