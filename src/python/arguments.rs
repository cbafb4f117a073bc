//! Plain Python arguments, with errors that name them.

use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use super::errors::wrong_type;
use crate::batch::{Batch, Seeding};
use crate::game::{Rules, Seed, Shape};
use crate::{Result, memory};

/// Reads an integer, numpy's included. One beyond 64 bits is beyond every limit, and gets the
/// exception that `out_of_range` makes.
#[inline]
pub fn integer(
    name: &str,
    value: &Bound<PyAny>,
    out_of_range: fn(String) -> PyErr,
) -> PyResult<i64> {
    // The one call that `extract` comes down to, by a longer way that shows in a reveal's time.
    #[allow(unsafe_code)]
    // SAFETY: `value` is a live object, and the GIL is held.
    let read = unsafe { pyo3::ffi::PyLong_AsLongLongAndOverflow(value.as_ptr(), &mut 0) };
    if read != -1 { Ok(read) } else { minus_one_or_error(name, value, out_of_range) }
}

#[cold]
#[inline(never)]
fn minus_one_or_error(
    name: &str,
    value: &Bound<PyAny>,
    out_of_range: fn(String) -> PyErr,
) -> PyResult<i64> {
    PyErr::take(value.py())
        .map_or_else(|| value.extract(), Err)
        .map_err(|error| explain(error, name, value, out_of_range))
}

fn explain(
    error: PyErr,
    name: &str,
    value: &Bound<PyAny>,
    out_of_range: fn(String) -> PyErr,
) -> PyErr {
    if error.is_instance_of::<PyOverflowError>(value.py()) {
        // Python refuses to print an integer of thousands of digits.
        let digits = value.str().map_or(String::new(), |digits| format!("={digits}"));
        out_of_range(format!(
            "{name}{digits} is out of range: it must be at least 0 and below 2**63"
        ))
    } else if error.is_instance_of::<PyTypeError>(value.py()) {
        wrong_type(name, "an integer", value)
    } else {
        error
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
integers!(PyValueError: rows, cols, mines, size, n);
integers!(PyIndexError: row, col, action, index);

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
    let is_text = seed.is_instance_of::<PyString>() || seed.is_instance_of::<PyBytes>();
    let is_list = seed.hasattr("__getitem__")? && !is_text && !seed.is_instance_of::<PyDict>();
    match seed.len() {
        Ok(len) if is_list => {
            Batch::check_one_each("seeds", len, size)?;
            let mut seeds = memory::with_capacity(size)?;
            for index in 0..size {
                seeds.push(self::seed(&seed.get_item(index)?)?);
            }
            Ok(Seeding::Each(seeds))
        }
        _ => Ok(self::seed(seed)?.map_or(Seeding::Next, Seeding::Shared)),
    }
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
