//! The rules as one value, for the package's own Python.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::arguments;
use super::field::PyMinefield;
use crate::game::{Level, Minefield, Rules, Seed};

/// A game's options, checked. Private.
#[pyclass(name = "Rules", frozen, eq, hash, module = "minesweeper._core")]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (rows, cols, mines, first_click="opening", flood=true, no_guess=false))]
    fn new(
        #[pyo3(from_py_with = arguments::rows)] rows: i64,
        #[pyo3(from_py_with = arguments::cols)] cols: i64,
        #[pyo3(from_py_with = arguments::mines)] mines: i64,
        #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
        #[pyo3(from_py_with = arguments::flood)] flood: bool,
        #[pyo3(from_py_with = arguments::no_guess)] no_guess: bool,
    ) -> PyResult<Self> {
        Ok(Self(arguments::rules(rows, cols, mines, first_click, flood)?.with_no_guess(no_guess)?))
    }

    /// The game of `seed`, or of one that is drawn.
    #[pyo3(signature = (seed=None))]
    fn new_game(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
    ) -> PyResult<PyMinefield> {
        PyMinefield::wrap(py, Minefield::new(self.0, Seed::given_or_drawn(seed)?)?)
    }

    /// The flat action for a cell. One off the board raises `IndexError`.
    fn action(
        &self,
        #[pyo3(from_py_with = arguments::row)] row: i64,
        #[pyo3(from_py_with = arguments::col)] col: i64,
    ) -> PyResult<usize> {
        Ok(self.0.shape().cell(row, col)?.index())
    }

    /// `max_steps`, checked, or its default.
    fn step_limit(
        &self,
        #[pyo3(from_py_with = arguments::max_steps)] max_steps: Option<i64>,
    ) -> PyResult<u64> {
        Ok(self.0.step_limit(max_steps)?)
    }

    /// The keywords that give a public class or function these rules.
    fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let keywords = PyDict::new(py);
        let names = ["rows", "cols", "mines", "first_click", "flood", "no_guess"];
        for (name, value) in names.into_iter().zip(self.arguments(py)?) {
            keywords.set_item(name, value)?;
        }
        Ok(keywords)
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.shape().rows()
    }

    #[getter]
    fn cols(&self) -> usize {
        self.0.shape().cols()
    }

    #[getter]
    fn cells(&self) -> usize {
        self.0.shape().cells()
    }

    #[getter]
    fn mines(&self) -> usize {
        self.0.mines()
    }

    #[getter]
    fn first_click(&self) -> &'static str {
        self.0.first_click().name()
    }

    #[getter]
    fn flood(&self) -> bool {
        self.0.flood()
    }

    #[getter]
    fn no_guess(&self) -> bool {
        self.0.no_guess()
    }

    fn __repr__(&self) -> String {
        format!("Rules({})", self.0)
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((this.get_type(), this.get().arguments(this.py())?))
    }
}

#[pymethods]
impl PyMinefield {
    #[getter]
    fn _rules(&self) -> PyRules {
        PyRules(self.rules)
    }
}

impl PyRules {
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.rows(), self.cols(), self.mines(), self.first_click(), self.flood(), self.no_guess())
            .into_pyobject(py)
    }
}

/// The name, rows, columns and mines of each classic board.
#[pyfunction]
pub fn levels() -> [(&'static str, i64, i64, i64); 3] {
    Level::ALL.map(|Level { name, rows, cols, mines }| (name, rows, cols, mines))
}
