//! The arguments that say where games come from.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::pool::{self, PyPool};
use super::{arguments, calls};
use crate::episode::{Dealer, Source};

/// Reads `mines`: a total, or a pair of the least and the most.
pub fn totals(value: &Bound<PyAny>) -> PyResult<Source> {
    match calls::convert(value.py(), "length", (value,))?.extract::<Option<usize>>()? {
        None => arguments::mines(value).map(Source::Total),
        Some(2) => {
            let [low, high]: [Bound<PyAny>; 2] =
                calls::convert(value.py(), "listed", ("mines", value))?.extract()?;
            Ok(Source::Range(arguments::mines(&low)?, arguments::mines(&high)?))
        }
        Some(len) => Err(PyValueError::new_err(format!(
            "mines must be a number or a pair (low, high), not {len} values"
        ))),
    }
}

/// Reads the arguments of `configure`.
pub fn source(mines: Option<&Bound<PyAny>>, games: Option<&Bound<PyAny>>) -> PyResult<Source> {
    match (mines, games) {
        (Some(mines), None) => totals(mines),
        (None, Some(games)) => pool::pool(games).map(Source::Pool),
        (None, None) => Err(PyTypeError::new_err("configure() needs either mines or pool")),
        _ => Err(PyValueError::new_err("configure() takes mines or pool, but not both")),
    }
}

/// The rules and the source of games, checked together. A pool decides the shape and the totals.
/// Private, but stored pickles name it.
#[pyclass(name = "Dealer", frozen, module = "minesweeper._core")]
pub struct PyDealer(pub Dealer);

#[pymethods]
impl PyDealer {
    #[new]
    pub fn new(
        #[pyo3(from_py_with = arguments::rows)] rows: i64,
        #[pyo3(from_py_with = arguments::cols)] cols: i64,
        #[pyo3(from_py_with = totals)] mines: Source,
        pool: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
        #[pyo3(from_py_with = arguments::flood)] flood: bool,
        #[pyo3(from_py_with = arguments::no_guess)] no_guess: bool,
    ) -> PyResult<Self> {
        let (rules, source) = match pool.map(pool::pool).transpose()? {
            Some(pool) => (pool.rules(first_click.parse()?, flood)?, Source::Pool(pool)),
            None => (arguments::rules(rows, cols, 0, first_click, flood)?, mines),
        };
        Ok(Self(Dealer::new(rules.with_no_guess(no_guess)?, source)?))
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (py, dealer) = (this.py(), &this.get().0);
        let (rules, shape) = (dealer.rules(), dealer.rules().shape());
        let (mines, pool) = match dealer.source() {
            Source::Pool(pool) => (from_source(py, &Source::Total(0))?, Some(PyPool(pool.clone()))),
            source => (from_source(py, source)?, None),
        };
        let (first_click, flood, no_guess) =
            (rules.first_click().name(), rules.flood(), rules.no_guess());
        let arguments = (shape.rows(), shape.cols(), mines, pool, first_click, flood, no_guess);
        Ok((this.get_type().into_any(), arguments.into_pyobject(py)?.into_any()))
    }
}

/// The option `mines` as it was given: a number, a pair, or None under a pool.
pub fn from_source<'py>(py: Python<'py>, source: &Source) -> PyResult<Bound<'py, PyAny>> {
    Ok(match *source {
        Source::Total(mines) => mines.into_pyobject(py)?.into_any(),
        Source::Range(low, high) => (low, high).into_pyobject(py)?.into_any(),
        Source::Pool(_) => py.None().into_bound(py),
    })
}
