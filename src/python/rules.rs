//! The `Rules` class.

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::arguments;
use crate::game::{Level, Rules};

const KEYWORDS: [&str; 6] = ["rows", "cols", "mines", "first_click", "flood", "no_guess"];

/// The options of a game, as one frozen value that is checked when it is made.
///
/// The arguments are those of `Minefield`. Unpack the value with `**` wherever they are taken.
///
/// >>> rules = Rules(16, 16, 40, first_click="safe")
/// >>> Minefield(**rules.replace(mines=20), seed=1).mines
/// 20
#[pyclass(name = "Rules", frozen, eq, hash, mapping, module = "minesweeper")]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (rows=9, cols=9, mines=10, *, first_click="opening", flood=true, no_guess=false))]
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

    /// A copy with some options changed, which is checked as a new one is.
    #[pyo3(signature = (**changes))]
    fn replace<'py>(
        this: &Bound<'py, Self>,
        changes: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let keywords = keywords(this)?;
        changes.map(|changes| keywords.update(changes.as_mapping())).transpose()?;
        this.get_type().call((), Some(&keywords))
    }

    /// The action `row * cols + col` for a cell. A cell off the board raises `IndexError`.
    fn action(
        &self,
        #[pyo3(from_py_with = arguments::row)] row: i64,
        #[pyo3(from_py_with = arguments::col)] col: i64,
    ) -> PyResult<usize> {
        Ok(self.0.shape().cell(row, col)?.index())
    }

    /// The names of the options. With `rules[name]`, they let `**` and `dict` unpack the rules.
    fn keys(&self) -> [&'static str; 6] {
        KEYWORDS
    }

    fn __getitem__<'py>(
        this: &Bound<'py, Self>,
        name: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match name.extract() {
            Ok(keyword) if KEYWORDS.contains(&keyword) => this.getattr(keyword),
            _ => Err(PyKeyError::new_err((name.clone().unbind(),))),
        }
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> usize {
        self.0.shape().rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> usize {
        self.0.shape().cols()
    }

    /// The number of mines.
    #[getter]
    fn mines(&self) -> usize {
        self.0.mines()
    }

    /// What protects the first reveal: "opening", "safe" or "any".
    #[getter]
    fn first_click(&self) -> &'static str {
        self.0.first_click().name()
    }

    /// Whether revealing a 0 opens its neighbours.
    #[getter]
    fn flood(&self) -> bool {
        self.0.flood()
    }

    /// Whether the board can be cleared from the first reveal without a guess.
    #[getter]
    fn no_guess(&self) -> bool {
        self.0.no_guess()
    }

    fn __repr__(&self) -> String {
        format!("Rules({})", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let call_with_keywords = this.py().import("copyreg")?.getattr("__newobj_ex__")?;
        (call_with_keywords, (this.get_type(), PyTuple::empty(this.py()), keywords(this)?))
            .into_pyobject(this.py())
    }
}

fn keywords<'py>(rules: &Bound<'py, PyRules>) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(rules.py());
    KEYWORDS.into_iter().try_for_each(|name| keywords.set_item(name, rules.getattr(name)?))?;
    Ok(keywords)
}

/// The name, rows, columns and mines of each classic board.
#[pyfunction]
pub fn levels() -> [(&'static str, i64, i64, i64); 3] {
    Level::ALL.map(|Level { name, rows, cols, mines }| (name, rows, cols, mines))
}
