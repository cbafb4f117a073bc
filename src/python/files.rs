//! Opening saved games.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use super::errors::{FormatError, with_path, wrong_type};
use super::field::Minefield;
use crate::format;

/// Open the game that `Minefield.save` wrote to `path`.
///
/// Raises `FormatError`, with the place and the cause, if the file is not such a game.
#[pyfunction]
pub fn load(py: Python, path: PathBuf) -> PyResult<Minefield> {
    let game = py.detach(|| format::parse(&format::read(&path)?));
    Minefield::wrap(py, game.map_err(|error| with_path(error, &path))?)
}

/// Open the game that `Minefield.dumps` returned, from a str or bytes.
///
/// Raises `FormatError`, with the place and the cause, if it is not such a game.
#[pyfunction]
pub fn loads(py: Python, text_or_bytes: &Bound<PyAny>) -> PyResult<Minefield> {
    let game = if let Ok(text) = text_or_bytes.cast::<PyString>() {
        let text =
            text.to_str().map_err(|error| FormatError::new_err(error.value(py).to_string()))?;
        py.detach(|| format::parse(text.as_bytes()))
    } else if let Ok(bytes) = text_or_bytes.extract::<PyBackedBytes>() {
        py.detach(|| format::parse(&bytes))
    } else {
        return Err(wrong_type(
            "text_or_bytes",
            "a str or bytes (load() takes a path)",
            text_or_bytes,
        ));
    };
    Minefield::wrap(py, game?)
}
