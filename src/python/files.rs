//! Games and positions from the bytes of a file, and back.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments::{self, Integer};
use super::arrays::bytes;
use super::field::PyMinefield;
use super::position::PyPosition;
use super::public::Public;
use crate::error::in_range;
use crate::format::{self, ReadOptions};
use crate::game::Shape;

fn read_options(
    format: Option<&Bound<PyAny>>,
    shape: Option<(i64, i64)>,
) -> PyResult<ReadOptions<'static>> {
    Ok(ReadOptions {
        format: format.map(|format| arguments::choice("format", format)).transpose()?,
        shape: shape.map(|(rows, cols)| Shape::new(rows, cols)).transpose()?,
        ..Default::default()
    })
}

/// Raise if a file of this many bytes is too long to read.
#[pyfunction]
pub fn check_length(length: u64) -> PyResult<()> {
    Ok(format::check_length(length)?)
}

#[pyfunction]
pub fn parse_game(
    py: Python,
    data: &[u8],
    format: Option<&Bound<PyAny>>,
    shape: Option<(i64, i64)>,
) -> PyResult<Public<PyMinefield>> {
    let options = read_options(format, shape)?;
    Ok(PyMinefield::wrap(py.detach(|| format::parse_game(data, options))?))
}

#[pymethods]
impl PyMinefield {
    fn _dump<'py>(&self, format: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
        let (py, format) = (format.py(), arguments::choice("a game's format", format)?);
        bytes(py, &self.game.with(py, |game| format::dump(game, format))?)
    }
}

#[pymethods]
impl PyPosition {
    #[staticmethod]
    fn _parse(
        py: Python,
        data: &[u8],
        mines: Option<Integer>,
        format: Option<&Bound<PyAny>>,
        hidden: Option<&Bound<PyAny>>,
        shape: Option<(i64, i64)>,
    ) -> PyResult<Public<Self>> {
        let mines = arguments::optional("mines", mines)?;
        mines.map(|mines| in_range("mines", mines, 0..=i64::MAX)).transpose()?;
        let hidden = hidden.map(|hidden| arguments::text("hidden", hidden)).transpose()?;
        let options = ReadOptions { mines, hidden, ..read_options(format, shape)? };
        Ok(Public(Self(py.detach(|| format::parse_position(data, options))?)))
    }

    fn _dump<'py>(&self, format: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
        let (py, format) = (format.py(), arguments::choice("a position's format", format)?);
        bytes(py, &format::dump_position(&self.0, format)?)
    }
}
