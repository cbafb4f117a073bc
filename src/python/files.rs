//! Reading and writing files, for games and positions alike.

use std::path::{Path, PathBuf};

use pyo3::exceptions::PyUnicodeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use super::errors::{FormatError, with_path, wrong_type};
use super::field::PyMinefield;
use super::position::PyPosition;
use super::{arguments, arrays, calls};
use crate::Result;
use crate::error::in_range;
use crate::format::{self, Format, PositionFormat, ReadOptions};
use crate::game::Shape;

/// Open a saved game, a layout (text, or MBF in binary or hex), a UCI world or a RAWVF replay.
///
/// They are told apart by content, unless `format` is "json", "text", "mbf", "mbf-hex", "rawvf"
/// or "uci". A layout gives a new game on it, a world that game with its start cell revealed,
/// and a replay the game as it ended, with the player's moves. Raises `FormatError`, with the
/// place and the cause, if the file is none of them, or if it could be two boards. Then
/// `shape`, which is `(rows, cols)`, or `format` chooses between them.
#[pyfunction]
#[pyo3(signature = (path, *, format=None, shape=None))]
pub fn load(
    py: Python,
    #[pyo3(from_py_with = arguments::path)] path: PathBuf,
    format: Option<&str>,
    #[pyo3(from_py_with = shape_given)] shape: Option<Shape>,
) -> PyResult<PyMinefield> {
    let options = read_options(format, shape)?;
    PyMinefield::wrap(py, parse_file(py, &path, |bytes| format::parse_game(bytes, options))?)
}

/// As `load`, from a str or bytes.
///
/// >>> loads("*..\n...").peek_mines().astype(int)
/// array([[1, 0, 0],
///        [0, 0, 0]])
#[pyfunction]
#[pyo3(signature = (text_or_bytes, *, format=None, shape=None))]
pub fn loads(
    py: Python,
    text_or_bytes: &Bound<PyAny>,
    format: Option<&str>,
    #[pyo3(from_py_with = shape_given)] shape: Option<Shape>,
) -> PyResult<PyMinefield> {
    let options = read_options(format, shape)?;
    PyMinefield::wrap(py, parse_data(text_or_bytes, |bytes| format::parse_game(bytes, options))?)
}

fn parse_file<T: Send>(
    py: Python,
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| parse(&format::read(path)?)).map_err(|error| with_path(error, path))
}

fn parse_data<T: Send>(
    data: &Bound<PyAny>,
    parse: impl FnOnce(&[u8]) -> Result<T> + Send,
) -> PyResult<T> {
    let py = data.py();
    let parsed = if let Ok(text) = data.cast::<PyString>() {
        let text = text.to_str().map_err(|error| {
            if error.is_instance_of::<PyUnicodeError>(py) {
                FormatError::new_err(error.value(py).to_string())
            } else {
                error
            }
        })?;
        py.detach(|| parse(text.as_bytes()))
    } else if data.is_instance_of::<PyBytes>() || data.is_instance_of::<PyByteArray>() {
        // Python copies a bytearray, which could otherwise change under the reader.
        let bytes =
            calls::call(py.get_type::<PyBytes>().as_any(), (data,))?.cast_into::<PyBytes>()?;
        let bytes = bytes.as_bytes();
        py.detach(|| parse(bytes))
    } else {
        return Err(wrong_type("text_or_bytes", "a str or bytes (load() takes a path)", data));
    };
    Ok(parsed?)
}

fn read_options(format: Option<&str>, shape: Option<Shape>) -> Result<ReadOptions<'static>> {
    Ok(ReadOptions { format: format.map(str::parse).transpose()?, shape, ..Default::default() })
}

fn write(py: Python, path: &Path, bytes: &[u8]) -> PyResult<()> {
    let writer = py.import("minesweeper._support.files")?.getattr("write_atomically")?;
    calls::call(&writer, (path.as_os_str(), arrays::bytes(py, bytes)?)).map(drop)
}

fn dumped<'py>(py: Python<'py>, bytes: &[u8], format: Format) -> PyResult<Bound<'py, PyAny>> {
    match format {
        Format::Mbf => Ok(arrays::bytes(py, bytes)?.into_any()),
        _ => Ok(PyString::from_bytes(py, bytes)?.into_any()),
    }
}

/// Reads the mine total that a caller may give with a position.
fn mines_given(value: &Bound<PyAny>) -> PyResult<Option<i64>> {
    if value.is_none() {
        return Ok(None);
    }
    Ok(Some(in_range("mines", arguments::mines(value)?, 0..=i64::MAX)? as i64))
}

fn shape_given(value: &Bound<PyAny>) -> PyResult<Option<Shape>> {
    if value.is_none() {
        return Ok(None);
    }
    let [rows, cols]: [Bound<PyAny>; 2] =
        value.extract().map_err(|_| wrong_type("shape", "a pair (rows, cols)", value))?;
    Ok(Some(Shape::new(arguments::rows(&rows)?, arguments::cols(&cols)?)?))
}

#[pymethods]
impl PyMinefield {
    /// Write the game to `path`, for `minesweeper.load`, replacing the file at once or not at all.
    ///
    /// "json" holds the whole game, and "text", "mbf" and "mbf-hex" its layout. With no
    /// `format`, the name must end in ".json", ".txt" or ".mbf".
    #[pyo3(signature = (path, format=None))]
    fn save(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::path)] path: PathBuf,
        format: Option<&str>,
    ) -> PyResult<()> {
        let format = format.map_or_else(|| Format::from_suffix(&path), str::parse)?;
        write(py, &path, &self.game.with(py, |game| format::dump(game, format))?)
    }

    /// What `save` writes, for `minesweeper.loads`: bytes for "mbf", and otherwise a str.
    #[pyo3(signature = (format="json"))]
    fn dumps<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyAny>> {
        let format = format.parse()?;
        dumped(py, &self.game.with(py, |game| format::dump(game, format))?, format)
    }

    // A pickle is a saved game, and so carries that format's version.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyAny>,))> {
        Ok((py.import("minesweeper._core")?.getattr("loads")?, (self.dumps(py, "json")?,)))
    }
}

#[pymethods]
impl PyPosition {
    /// Open a ".mine" file, a grid as text, or the end of a saved game or a replay.
    ///
    /// A grid has digits, and `.`, `?`, `#`, `_`, `x`, `H`, `F`, `!`, `*` or `-1` for hidden
    /// cells. It needs `mines`, unless its first line states them. `hidden` names its symbols
    /// for a hidden cell, and then a `.`, `-` or space that is not among them is an open 0.
    /// `format` is "mine", or as for `minesweeper.load`, and so is `shape`. Raises `FormatError`,
    /// with the place and the cause, if the file is no position or could be two.
    #[staticmethod]
    #[pyo3(signature = (path, mines=None, *, format=None, hidden=None, shape=None))]
    fn load(
        py: Python,
        #[pyo3(from_py_with = arguments::path)] path: PathBuf,
        #[pyo3(from_py_with = mines_given)] mines: Option<i64>,
        format: Option<&str>,
        hidden: Option<&str>,
        #[pyo3(from_py_with = shape_given)] shape: Option<Shape>,
    ) -> PyResult<Self> {
        let options = ReadOptions { mines, hidden, ..read_options(format, shape)? };
        parse_file(py, &path, |bytes| format::parse_position(bytes, options)).map(Self)
    }

    /// As `load`, from a str or bytes.
    #[staticmethod]
    #[pyo3(signature = (text_or_bytes, mines=None, *, format=None, hidden=None, shape=None))]
    fn loads(
        text_or_bytes: &Bound<PyAny>,
        #[pyo3(from_py_with = mines_given)] mines: Option<i64>,
        format: Option<&str>,
        hidden: Option<&str>,
        #[pyo3(from_py_with = shape_given)] shape: Option<Shape>,
    ) -> PyResult<Self> {
        let options = ReadOptions { mines, hidden, ..read_options(format, shape)? };
        parse_data(text_or_bytes, |bytes| format::parse_position(bytes, options)).map(Self)
    }

    /// Write the position to `path`, replacing the file at once or not at all.
    ///
    /// "mine" holds the mine total too, and "text" only the grid. With no `format`, the name
    /// must end in ".mine" or ".txt". Neither can say that a first click is protected, so a
    /// blank position with such a rule raises ValueError.
    #[pyo3(signature = (path, format=None))]
    fn save(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::path)] path: PathBuf,
        format: Option<&str>,
    ) -> PyResult<()> {
        let format = format.map_or_else(|| PositionFormat::from_suffix(&path), str::parse)?;
        write(py, &path, &format::dump_position(&self.0, format)?)
    }

    /// The text that `save` writes, for `Position.loads`.
    #[pyo3(signature = (format="mine"))]
    fn dumps<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyString>> {
        PyString::from_bytes(py, &format::dump_position(&self.0, format.parse()?)?)
    }
}
