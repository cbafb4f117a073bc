//! Stored boards: their encodings, and their probabilities.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::arguments;
use super::arrays::{Incoming, Output, observations};
use super::interrupt::interruptible;
use crate::batch::check_totals;
use crate::solver;
use crate::work::Threads;

/// `mines` has a total for each board.
#[pyfunction]
pub fn encode<'py>(
    counts: &Bound<'py, PyAny>,
    encoding: &Bound<'py, PyAny>,
    dtype: Option<&str>,
    channels_last: bool,
    out: Option<&Bound<'py, PyAny>>,
    mines: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, form) = (counts.py(), observations::form(encoding, dtype, channels_last)?);
    let counts = Incoming::new("counts", counts)?;
    let shape = counts.shape().to_vec();
    let cells = match shape[..] {
        // numpy 1.26 allows 32 dimensions, and an encoding adds one.
        [.., rows, cols] if rows.min(cols) > 0 && shape.len() < 32 => rows * cols,
        _ => return Err(counts.wrong_shape("(..., rows, cols)")),
    };
    let counts = counts.counts()?;
    let mut totals = Vec::new();
    if form.has_density() {
        let missing = || PyTypeError::new_err("the encoding \"onehot_density\" needs mines=");
        let mines = Incoming::new("mines", mines.ok_or_else(missing)?)?;
        totals = mines.require_shape(&shape[..shape.len() - 2])?.integers()?;
        check_totals(&counts, cells, &totals)?;
    }
    observations::fill_out(py, form, &shape, out, &[], |out| {
        py.detach(|| form.write(&counts, cells, &|board| totals[board], out));
        Ok(())
    })
}

/// `mines` has a total for each board.
#[pyfunction]
pub fn probabilities<'py>(
    counts: &Bound<'py, PyAny>,
    mines: &Bound<'py, PyAny>,
    first_click: &Bound<'py, PyAny>,
    on_limit: &Bound<'py, PyAny>,
) -> PyResult<Output<'py, f64>> {
    let (py, first_click) = (counts.py(), first_click.extract()?);
    let on_limit = arguments::choice("on_limit", on_limit)?;
    let counts = Incoming::new("counts", counts)?;
    let (shape, leading) = counts.boards()?;
    let mut probabilities = Output::zeroed(py, counts.shape())?;
    let totals = Incoming::new("mines", mines)?.require_shape(leading)?.integers()?;
    let (counts, out) = (counts.counts()?, probabilities.sink());
    interruptible(py, |interrupt| {
        let threads = Threads { count: None, interrupt };
        solver::probabilities((shape, first_click), &counts, &totals, on_limit, threads, out)
    })?;
    Ok(probabilities)
}
