//! Plain Python arguments, with errors that name them.

use std::path::PathBuf;

use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::calls;
use super::errors::wrong_type;
use crate::batch::{Seeding, check_one_each};
use crate::game::{Cell, Level, Rules, Seed, Shape};
use crate::{Result, memory};

/// Reads a Python or numpy integer. A value that does not fit in 64 bits is beyond every limit, and
/// raises the exception that `out_of_range` makes.
#[inline]
pub fn integer(
    name: &str,
    value: &Bound<PyAny>,
    out_of_range: fn(String) -> PyErr,
) -> PyResult<i64> {
    match calls::index(value) {
        (-1, overflowed) => minus_one_or_error(name, value, overflowed, out_of_range),
        (read, _) => Ok(read),
    }
}

#[cold]
#[inline(never)]
fn minus_one_or_error(
    name: &str,
    value: &Bound<PyAny>,
    overflowed: bool,
    out_of_range: fn(String) -> PyErr,
) -> PyResult<i64> {
    match PyErr::take(value.py()) {
        Some(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(wrong_type(name, "an integer", value))
        }
        Some(error) => Err(error),
        None if overflowed => {
            // Python refuses to print an integer of thousands of digits.
            let digits = value.str().map_or(String::new(), |digits| format!("={digits}"));
            Err(out_of_range(format!(
                "{name}{digits} is out of range: it must be at least 0 and below 2**63"
            )))
        }
        None => Ok(-1),
    }
}

/// Defines, for each name, a reader for pyo3's `from_py_with`.
macro_rules! integers {
    ($exception:ty: $($name:ident),+) => {$(
        #[inline]
        pub fn $name(value: &Bound<PyAny>) -> PyResult<i64> {
            integer(stringify!($name), value, <$exception>::new_err)
        }
    )+};
}
integers!(PyValueError: cols, mines, size, n);
integers!(PyIndexError: row, col, action, index);

/// Reads `rows`. If it is a level's name, as in `Minefield("expert")`, the error says what to write.
pub fn rows(value: &Bound<PyAny>) -> PyResult<i64> {
    integer("rows", value, PyValueError::new_err).map_err(|error| {
        let text = value.extract::<String>().unwrap_or_default().to_lowercase();
        match Level::ALL.iter().find(|level| level.name == text) {
            Some(Level { name, .. }) => PyTypeError::new_err(format!(
                "rows must be an integer, not str; for a level, write Minefield.{name}() or pass \
                 **minesweeper.LEVELS[\"{name}\"]"
            )),
            None => error,
        }
    })
}

/// Reads a move's two arguments. `col` is optional only so that a call such as `reveal((4, 4))` gets
/// an error that says what to write.
#[inline(always)]
pub fn cell(shape: Shape, row: &Bound<PyAny>, col: Option<&Bound<PyAny>>) -> PyResult<Cell> {
    let col = col.ok_or_else(|| {
        PyTypeError::new_err(
            "a move takes a row and a col; unpack a (row, col) with a star, as in reveal(*cell)",
        )
    })?;
    Ok(shape.cell(self::row(row)?, self::col(col)?)?)
}

fn optional(name: &str, value: &Bound<PyAny>) -> PyResult<Option<i64>> {
    (!value.is_none()).then(|| integer(name, value, PyValueError::new_err)).transpose()
}

pub fn max_steps(value: &Bound<PyAny>) -> PyResult<Option<i64>> {
    optional("max_steps", value)
}

pub fn threads(value: &Bound<PyAny>) -> PyResult<Option<i64>> {
    optional("threads", value)
}

pub fn seed(value: &Bound<PyAny>) -> PyResult<Option<Seed>> {
    Ok(optional("seed", value)?.map(Seed::new).transpose()?)
}

/// Reads `None`, one integer, or a seed or `None` for each of `size` games.
pub fn seeding(seed: Option<&Bound<PyAny>>, size: usize) -> PyResult<Seeding> {
    let Some(seed) = seed else { return Ok(Seeding::Next) };
    let Some(len) = calls::length(seed)? else {
        return Ok(self::seed(seed)?.map_or(Seeding::Next, Seeding::Shared));
    };
    check_one_each("seeds", len, size)?;
    let mut seeds = memory::with_capacity(size)?;
    for seed in calls::listed("seed", seed)?.try_iter()? {
        memory::push(&mut seeds, self::seed(&seed?)?)?;
    }
    Ok(Seeding::Each(seeds))
}

/// Reads a path. This goes through `calls`, because `__fspath__` may be Python code.
pub fn path(value: &Bound<PyAny>) -> PyResult<PathBuf> {
    calls::convert(value.py(), "fspath", (value,))?.extract()
}

pub fn flood(value: &Bound<PyAny>) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type("flood", "True or False", value))
}

pub fn no_guess(value: &Bound<PyAny>) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type("no_guess", "True or False", value))
}

macro_rules! strings {
    ($($name:ident),+) => {$(
        pub fn $name<'a>(value: &'a Bound<PyAny>) -> PyResult<&'a str> {
            match value.cast::<PyString>() {
                Ok(text) => text.to_str(),
                Err(_) => Err(wrong_type(stringify!($name), "a string", value)),
            }
        }
    )+};
}
strings!(first_click, autoreset, encoding, kind, strength, on_limit);

pub fn rules(rows: i64, cols: i64, mines: i64, first_click: &str, flood: bool) -> Result<Rules> {
    Rules::new(Shape::new(rows, cols)?, mines, first_click.parse()?, flood)
}
