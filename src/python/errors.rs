//! Which Python exception each error becomes.

use std::path::Path;

use pyo3::exceptions::{
    PyIndexError, PyKeyboardInterrupt, PyMemoryError, PyOSError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;

use crate::error::{Argument, Part};
use crate::{Error, Message};

pyo3::import_exception!(minesweeper, FormatError);
pyo3::import_exception!(minesweeper, GameOverError);
pyo3::import_exception!(minesweeper, InconsistentPositionError);
pyo3::import_exception!(minesweeper, SolverLimitError);
pyo3::import_exception!(minesweeper._engine.values, InconsistentFileError);

impl From<Error> for PyErr {
    #[cold]
    fn from(error: Error) -> Self {
        let parts = error.message();
        let message = parts.to_string();
        let exception = match error {
            Error::OutOfRange { .. }
            | Error::UnknownChoice { .. }
            | Error::TooManyMines { .. }
            | Error::Invalid(_)
            | Error::NoGuessNeedsOpening { .. }
            | Error::NotLaid
            | Error::NeedsLayout => PyValueError::new_err(message),
            Error::OffBoard { .. } | Error::BadAction { .. } | Error::NoSuchGame { .. } => {
                PyIndexError::new_err(message)
            }
            Error::GameOver | Error::ClickInFinishedGame { .. } | Error::Cleared => {
                GameOverError::new_err(message)
            }
            Error::Inconsistent(_) | Error::InconsistentBoard { .. } => {
                InconsistentPositionError::new_err(message)
            }
            Error::SolverLimit { .. } | Error::TooLargeToSearch { .. } => {
                SolverLimitError::new_err(message)
            }
            Error::Interrupted => PyKeyboardInterrupt::new_err(message),
            Error::Format(_) => FormatError::new_err(message),
            Error::InconsistentFile(_) => InconsistentFileError::new_err(message),
            Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
            Error::Io(error) => error.into(),
        };
        with_parts(exception, &parts)
    }
}

/// Sets the exception's `parts`, with which a front end can spell the arguments that it mentions.
pub fn with_parts(exception: PyErr, message: &Message) -> PyErr {
    if message.parts().iter().all(|part| matches!(part, Part::Text(_))) {
        return exception;
    }
    let parts = message.parts().iter().map(|part| match part {
        Part::Text(text) => (text, None, None),
        Part::Argument(Argument { name, value, in_python }) => {
            (in_python, Some(name), value.as_ref())
        }
    });
    let parts: Vec<_> = parts.collect();
    Python::attach(|py| exception.value(py).setattr("parts", parts).err().unwrap_or(exception))
}

/// Like `PyErr::from`, but names the file in the way that `open()` does.
pub fn with_path(error: Error, path: &Path) -> PyErr {
    let named = |cause| Message::from(format!("{}: ", path.display())).then(cause);
    match error {
        Error::Io(error) => match error.raw_os_error() {
            Some(code) => {
                let message = error.to_string().replace(&format!(" (os error {code})"), "");
                // The fourth argument is the Windows error code, and is ignored elsewhere.
                PyOSError::new_err((code, message, path.as_os_str().to_owned(), code))
            }
            None => {
                std::io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
            }
        },
        Error::Format(cause) => Error::Format(named(cause)).into(),
        Error::InconsistentFile(cause) => Error::InconsistentFile(named(cause)).into(),
        _ => error.into(),
    }
}

#[cold]
pub fn wrong_type(name: &str, expected: &str, value: &Bound<PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {expected}, not {found}")),
        Err(error) => error,
    }
}
