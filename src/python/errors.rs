//! Which Python exception each error becomes.

use std::path::Path;

use pyo3::exceptions::{
    PyIndexError, PyKeyboardInterrupt, PyMemoryError, PyOSError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;

use crate::Error;

pyo3::import_exception!(minesweeper, FormatError);
pyo3::import_exception!(minesweeper, GameOverError);
pyo3::import_exception!(minesweeper, InconsistentPositionError);
pyo3::import_exception!(minesweeper, SolverLimitError);
pyo3::import_exception!(minesweeper._values, InconsistentFileError);

impl From<Error> for PyErr {
    #[cold]
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::OutOfRange { .. }
            | Error::UnknownChoice { .. }
            | Error::TooManyMines { .. }
            | Error::Invalid(_)
            | Error::NeedsLayouts(_)
            | Error::NotLaid => PyValueError::new_err(message),
            Error::OffBoard { .. } | Error::BadAction { .. } => PyIndexError::new_err(message),
            Error::GameOver | Error::Cleared => GameOverError::new_err(message),
            Error::Inconsistent(_) => InconsistentPositionError::new_err(message),
            Error::SolverLimit => SolverLimitError::new_err(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(message),
            Error::Format(_) => FormatError::new_err(message),
            Error::InconsistentFile(_) => InconsistentFileError::new_err(message),
            Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
            Error::Io(error) => error.into(),
        }
    }
}

/// As `PyErr::from`, naming the file in the way that `open()` does.
pub fn with_path(error: Error, path: &Path) -> PyErr {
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
        Error::Format(cause) => FormatError::new_err(format!("{}: {cause}", path.display())),
        Error::InconsistentFile(cause) => {
            InconsistentFileError::new_err(format!("{}: {cause}", path.display()))
        }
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
