//! Reading and writing files, for games and positions alike.

use std::path::{Path, PathBuf};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyUnicodeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use super::errors::{FormatError, with_parts, with_path, wrong_type};
use super::field::PyMinefield;
use super::position::PyPosition;
use super::{arguments, arrays, calls};
use crate::error::in_range;
use crate::format::{self, Format, GameOrPosition, PositionFormat, PositionOptions, Reading};
use crate::{Message, Result};

/// Open a saved game, a layout (text, or MBF in binary or hex), a UCI world or a RAWVF replay.
///
/// They are told apart by content, unless `format` is "json", "text", "mbf", "mbf-hex", "rawvf"
/// or "uci". A layout gives a new game on it, a world that game with its start cell revealed,
/// and a replay the game as it ended, with the player's moves. Raises `FormatError`, with the
/// place and the cause, if the file is none of them, and warns if it could mean another board.
#[pyfunction]
#[pyo3(signature = (path, *, format=None))]
pub fn load(
    py: Python,
    #[pyo3(from_py_with = arguments::path)] path: PathBuf,
    format: Option<&str>,
) -> PyResult<PyMinefield> {
    let format = format.map(str::parse).transpose()?;
    PyMinefield::wrap(py, parse_file(py, &path, |bytes| format::parse_game(bytes, format))?)
}

/// As `load`, from a str or bytes.
///
/// >>> loads("*..\n...").peek_mines().astype(int)
/// array([[1, 0, 0],
///        [0, 0, 0]])
#[pyfunction]
#[pyo3(signature = (text_or_bytes, *, format=None))]
pub fn loads(
    py: Python,
    text_or_bytes: &Bound<PyAny>,
    format: Option<&str>,
) -> PyResult<PyMinefield> {
    let format = format.map(str::parse).transpose()?;
    PyMinefield::wrap(py, parse_data(text_or_bytes, |bytes| format::parse_game(bytes, format))?)
}

fn parse_file<T: Send>(
    py: Python,
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<Reading<T>> + Send,
) -> PyResult<T> {
    let reading = py.detach(|| parse(&format::read(path)?));
    warn_of_doubts(
        py,
        reading.map_err(|error| with_path(error, path))?,
        &format!("{}: ", path.display()),
    )
}

fn parse_data<T: Send>(
    data: &Bound<PyAny>,
    parse: impl FnOnce(&[u8]) -> Result<Reading<T>> + Send,
) -> PyResult<T> {
    let py = data.py();
    let reading = if let Ok(text) = data.cast::<PyString>() {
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
    warn_of_doubts(py, reading?, "")
}

fn warn_of_doubts<T>(py: Python, reading: Reading<T>, prefix: &str) -> PyResult<T> {
    for doubt in reading.doubts {
        let message = Message::from(prefix).then(doubt);
        let warning = with_parts(PyUserWarning::new_err(message.to_string()), &message);
        calls::call(&py.import("warnings")?.getattr("warn")?, (warning.value(py),))?;
    }
    Ok(reading.value)
}

fn position_options<'a>(
    mines: Option<i64>,
    format: Option<&str>,
    hidden: Option<&'a str>,
) -> Result<PositionOptions<'a>> {
    Ok(PositionOptions { format: format.map(str::parse).transpose()?, mines, hidden })
}

fn write(py: Python, path: &Path, bytes: &[u8]) -> PyResult<()> {
    let writer = py.import("minesweeper._files")?.getattr("write_atomically")?;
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
    /// `format` is "mine", or as for `minesweeper.load`. Raises `FormatError`, with the place
    /// and the cause, and warns if the file could mean another position.
    #[staticmethod]
    #[pyo3(signature = (path, mines=None, *, format=None, hidden=None))]
    fn load(
        py: Python,
        #[pyo3(from_py_with = arguments::path)] path: PathBuf,
        #[pyo3(from_py_with = mines_given)] mines: Option<i64>,
        format: Option<&str>,
        hidden: Option<&str>,
    ) -> PyResult<Self> {
        let options = position_options(mines, format, hidden)?;
        parse_file(py, &path, |bytes| format::parse_position(bytes, options)).map(Self)
    }

    /// As `load`, from a str or bytes.
    #[staticmethod]
    #[pyo3(signature = (text_or_bytes, mines=None, *, format=None, hidden=None))]
    fn loads(
        text_or_bytes: &Bound<PyAny>,
        #[pyo3(from_py_with = mines_given)] mines: Option<i64>,
        format: Option<&str>,
        hidden: Option<&str>,
    ) -> PyResult<Self> {
        let options = position_options(mines, format, hidden)?;
        parse_data(text_or_bytes, |bytes| format::parse_position(bytes, options)).map(Self)
    }

    /// The game that a path or some bytes hold, or else the position. It is for the commands.
    #[staticmethod]
    fn _load_unless_game<'py>(
        path_or_bytes: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = mines_given)] mines: Option<i64>,
        format: Option<&str>,
        hidden: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, options) = (path_or_bytes.py(), position_options(mines, format, hidden)?);
        let parse = |bytes: &[u8]| format::parse_either(bytes, options);
        let content = if path_or_bytes.is_instance_of::<PyBytes>() {
            parse_data(path_or_bytes, parse)
        } else {
            parse_file(py, &arguments::path(path_or_bytes)?, parse)
        };
        match content? {
            GameOrPosition::Game(game) => PyMinefield::wrap(py, *game)?.into_bound_py_any(py),
            GameOrPosition::Position(position) => Self(position).into_bound_py_any(py),
        }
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
