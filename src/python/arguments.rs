//! Integers, cells, seeds and choices, with errors that name the argument.

use std::str::FromStr;

use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::type_hint_identifier;
use pyo3::types::{PyInt, PyList, PyString};
use strum::VariantNames;

use super::errors::wrong_type;
use super::index::{as_i64, call_index, exact_i64};
use crate::batch::Seeding;
use crate::error::choose;
use crate::game::{Cell, Seed, Shape};
use crate::memory;

/// An argument that should be an integer. It is read only once its name is known, for the errors.
#[derive(Clone, Copy)]
pub struct Integer<'a, 'py>(Borrowed<'a, 'py, PyAny>);

impl<'a, 'py> FromPyObject<'a, 'py> for Integer<'a, 'py> {
    type Error = std::convert::Infallible;
    const INPUT_TYPE: PyStaticExpr = type_hint_identifier!("typing", "SupportsIndex");

    #[inline(always)]
    fn extract(value: Borrowed<'a, 'py, PyAny>) -> Result<Self, Self::Error> {
        Ok(Self(value))
    }
}

impl Integer<'_, '_> {
    /// Reads an option. One that does not fit in 64 bits is beyond every limit: a `ValueError`.
    pub fn read(self, name: &str) -> PyResult<i64> {
        self.read_or(name, PyValueError::new_err)
    }

    /// Like [`Self::read`], for a row, an action or an index, which raises `IndexError` instead.
    #[inline(always)]
    pub fn read_index(self, name: &str) -> PyResult<i64> {
        self.read_or(name, PyIndexError::new_err)
    }

    #[inline(always)]
    fn read_or(self, name: &str, out_of_range: fn(String) -> PyErr) -> PyResult<i64> {
        exact_i64(&self.0).map_or_else(|| self.convert(name, out_of_range), Ok)
    }

    #[inline(never)]
    fn convert(self, name: &str, out_of_range: fn(String) -> PyErr) -> PyResult<i64> {
        let no_integer = || wrong_type(name, "an integer", &self.0);
        let value = call_index(&self.0).ok_or_else(no_integer)?.map_err(|error| {
            if error.is_instance_of::<PyTypeError>(self.0.py()) { no_integer() } else { error }
        })?;
        let value = value.cast::<PyInt>().map_err(|_| no_integer())?;
        as_i64(value).ok_or_else(|| {
            // A subclass might run Python code to print itself, and Python refuses to print an
            // integer of thousands of digits.
            let digits = value.is_exact_instance_of::<PyInt>().then(|| value.str().ok()).flatten();
            let digits = digits.map_or(String::new(), |digits| format!("={digits}"));
            out_of_range(format!(
                "{name}{digits} is out of range: it must be at least 0 and below 2**63"
            ))
        })
    }
}

/// An integer of at most 64 bits as an `int`. `name` is what an error calls it.
#[pyfunction]
pub fn as_int64(name: &str, value: Integer) -> PyResult<i64> {
    value.read(name)
}

/// As `as_int64`, for a row, a column or an action.
#[pyfunction]
pub fn as_index(name: &str, value: Integer) -> PyResult<i64> {
    value.read_index(name)
}

#[inline(always)]
pub fn cell(shape: Shape, row: Integer, col: Integer) -> PyResult<Cell> {
    Ok(shape.cell(row.read_index("row")?, col.read_index("col")?)?)
}

pub fn optional(name: &str, value: Option<Integer>) -> PyResult<Option<i64>> {
    value.map(|value| value.read(name)).transpose()
}

pub fn seed(value: Option<Integer>) -> PyResult<Option<Seed>> {
    Ok(optional("seed", value)?.map(Seed::new).transpose()?)
}

pub fn given_or_drawn(value: Option<Integer>) -> PyResult<Seed> {
    Ok(Seed::given_or_drawn(seed(value)?)?)
}

/// Reads `None`, one integer, or a list with a seed or `None` for each game.
pub fn seeding(seeds: &Bound<PyAny>) -> PyResult<Seeding> {
    let Ok(list) = seeds.cast_exact::<PyList>() else {
        return Ok(seed(seeds.extract()?)?.map_or(Seeding::Next, Seeding::Shared));
    };
    let mut each = memory::with_capacity(list.len())?;
    for item in list {
        memory::push(&mut each, seed(item.extract()?)?)?;
    }
    Ok(Seeding::Each(each))
}

pub fn text<'a>(name: &str, value: &'a Bound<PyAny>) -> PyResult<&'a str> {
    value.cast::<PyString>().map_err(|_| wrong_type(name, "a string", value))?.to_str()
}

/// Reads an argument that names one variant of `T`.
pub fn choice<T: FromStr + VariantNames>(name: &'static str, value: &Bound<PyAny>) -> PyResult<T> {
    Ok(choose(name, text(name, value)?)?)
}
