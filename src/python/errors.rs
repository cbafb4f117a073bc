//! Which Python exception each error becomes, and how Python spells what it mentions.

use pyo3::exceptions::{
    PyIndexError, PyKeyboardInterrupt, PyMemoryError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;

use crate::Error;
use crate::error::{Argument, Message, Part, Value};

pyo3::import_exception!(minesweeper, FormatError);
pyo3::import_exception!(minesweeper, GameOverError);
pyo3::import_exception!(minesweeper, InconsistentPositionError);
pyo3::import_exception!(minesweeper, SolverLimitError);
pyo3::import_exception!(minesweeper._engine.values, InconsistentFileError);

impl From<Error> for PyErr {
    #[cold]
    fn from(error: Error) -> Self {
        let parts = parts(&error.message().then(advice(&error)));
        let message: String = parts.iter().map(|(text, ..)| text.as_str()).collect();
        let exception = match error {
            Error::OutOfRange { .. }
            | Error::UnknownChoice { .. }
            | Error::Conflict(_)
            | Error::Invalid(_)
            | Error::NotLaid
            | Error::NeedsLayout => PyValueError::new_err(message),
            Error::OffBoard { .. }
            | Error::BadAction { .. }
            | Error::BadCell { .. }
            | Error::NoSuchGame { .. } => PyIndexError::new_err(message),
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
        if parts.iter().all(|(_, name, _)| name.is_none()) {
            return exception;
        }
        Python::attach(|py| exception.value(py).setattr("parts", parts).err().unwrap_or(exception))
    }
}

/// What a Python program can do about an error.
fn advice(error: &Error) -> &'static str {
    match error {
        Error::GameOver => "; undo() takes back the last move and reset() starts a new game",
        Error::ClickInFinishedGame { .. } => "; batch[~batch.done] has the others",
        _ => "",
    }
}

/// An exception's `parts`, with which a front end can spell the arguments in its own way. Each has
/// its text in Python, and if it is an argument, the name and any value.
fn parts(message: &Message) -> Vec<(String, Option<&'static str>, Option<String>)> {
    let spell = |Argument { name, value }: &Argument| match value {
        Value::Subject => (name.to_string(), None),
        Value::Wanted => (format!("`{name}`"), None),
        Value::Switch(true) => (format!("{name}=True"), None),
        Value::Switch(false) => (format!("{name}=False"), None),
        Value::Text(text) => (format!("{name}={text:?}"), Some(text.clone())),
        Value::Number(number) => (format!("{name}={number}"), Some(number.to_string())),
        Value::Range(low, high) => {
            (format!("{name}=({low}, {high})"), Some(format!("{low} {high}")))
        }
        Value::Sides([rows, cols]) => {
            (format!("{name}=({rows}, {cols})"), Some(format!("{rows}x{cols}")))
        }
    };
    let part = |part: &Part| match part {
        Part::Text(text) => (text.clone(), None, None),
        Part::Argument(argument) => {
            let (text, value) = spell(argument);
            (text, Some(argument.name), value)
        }
    };
    message.parts().iter().map(part).filter(|(text, ..)| !text.is_empty()).collect()
}

#[cold]
pub fn wrong_type(name: &str, expected: &str, value: &Bound<PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {expected}, not {found}")),
        Err(error) => error,
    }
}
