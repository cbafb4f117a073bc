//! Reading and writing files, for games and positions alike.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyString};

use super::arguments;
use super::errors::{FormatError, with_path, wrong_type};
use super::field::PyMinefield;
use crate::Result;
use crate::error::in_range;
use crate::format::{self, Format};

/// Open a saved game, a layout (text, or MBF in binary or hex) or a RAWVF replay.
///
/// They are told apart by content. A layout gives a new game on it, and a replay the game as
/// it ended, with the player's moves. Raises `FormatError`, with the place and the cause, if
/// the file is none of them.
#[pyfunction]
pub fn load(py: Python, path: PathBuf) -> PyResult<PyMinefield> {
    PyMinefield::wrap(py, parse_file(py, &path, format::parse)?)
}

/// As `load`, from a str or bytes.
///
/// >>> loads("*..\n...").peek_mines().astype(int)
/// array([[1, 0, 0],
///        [0, 0, 0]])
#[pyfunction]
pub fn loads(py: Python, text_or_bytes: &Bound<PyAny>) -> PyResult<PyMinefield> {
    PyMinefield::wrap(py, parse_data(text_or_bytes, format::parse)?)
}

pub fn parse_file<T: Send>(
    py: Python,
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| parse(&format::read(path)?)).map_err(|error| with_path(error, path))
}

pub fn parse_data<T: Send>(
    data: &Bound<PyAny>,
    parse: impl FnOnce(&[u8]) -> Result<T> + Send,
) -> PyResult<T> {
    let py = data.py();
    if let Ok(text) = data.cast::<PyString>() {
        let text =
            text.to_str().map_err(|error| FormatError::new_err(error.value(py).to_string()))?;
        Ok(py.detach(|| parse(text.as_bytes()))?)
    } else if let Ok(bytes) = data.extract::<PyBackedBytes>() {
        Ok(py.detach(|| parse(&bytes))?)
    } else {
        Err(wrong_type("text_or_bytes", "a str or bytes (load() takes a path)", data))
    }
}

pub fn write(py: Python, path: &Path, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| format::write_atomically(path, bytes)).map_err(|error| with_path(error, path))
}

pub fn dumped<'py>(py: Python<'py>, bytes: &[u8], format: Format) -> PyResult<Bound<'py, PyAny>> {
    match format {
        Format::Mbf => Ok(PyBytes::new(py, bytes).into_any()),
        _ => Ok(PyString::from_bytes(py, bytes)?.into_any()),
    }
}

/// Reads the mine total that a caller may give with a position.
pub fn mines(value: &Bound<PyAny>) -> PyResult<Option<i64>> {
    if value.is_none() {
        return Ok(None);
    }
    Ok(Some(in_range("mines", arguments::mines(value)?, 0..=i64::MAX)? as i64))
}
