//! The plain values that `minesweeper._values` defines in Python.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyMapping, PyType};

use super::arguments;
use super::errors::wrong_type;
use crate::batch::Rewards;
use crate::game::{Metrics, Move, Rules, Shape, Status};
use crate::hint::Percent;
use crate::solver::Verdict;

pub const MODULE: &str = "minesweeper._values";

pub fn status(py: Python, status: Status) -> PyResult<Py<PyAny>> {
    static MEMBERS: PyOnceLock<[Py<PyAny>; 4]> = PyOnceLock::new();
    let members = MEMBERS.get_or_try_init(py, || {
        let class = py.import(MODULE)?.getattr("Status")?;
        let member = |name| class.getattr(name).map(Bound::unbind);
        PyResult::Ok([member("READY")?, member("PLAYING")?, member("WON")?, member("LOST")?])
    })?;
    Ok(members[status as usize].clone_ref(py))
}

pub fn verdict(py: Python, verdict: Verdict) -> PyResult<Py<PyAny>> {
    static MEMBERS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(MEMBERS.import(py, MODULE, "VERDICTS")?.get_item(verdict as usize)?.unbind())
}

pub fn metrics(py: Python, metrics: Metrics) -> PyResult<Bound<PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, MODULE, "Metrics")?.call1((metrics.bbbv, metrics.openings, metrics.islands))
}

pub fn from_move(py: Python, shape: Shape, played: Move) -> PyResult<Bound<PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (row, col) = shape.row_col(played.cell);
    CLASS.import(py, MODULE, "Move")?.call1((played.kind.name(), row, col))
}

/// The picture of `subject` that the function `drawer` of the display package makes.
pub fn svg<'py>(drawer: &str, subject: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    subject.py().import("minesweeper.display._svg")?.call_method1(drawer, (subject,))
}

pub fn to_move(shape: Shape, value: &Bound<PyAny>) -> PyResult<Move> {
    let [kind, row, col]: [Bound<PyAny>; 3] =
        value.extract().map_err(|_| wrong_type("move", "a Move(kind, row, col)", value))?;
    let kind = arguments::kind(&kind)?.parse()?;
    Ok(Move { kind, cell: shape.cell(arguments::row(&row)?, arguments::col(&col)?)? })
}

fn rewards_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, MODULE, "Rewards")
}

pub fn from_rewards(py: Python, rewards: Rewards) -> PyResult<Bound<PyAny>> {
    let Rewards { win, loss, progress, safe, repeat } = rewards;
    rewards_class(py)?.call1((win, loss, progress, safe, repeat))
}

/// Reads a `Rewards`, a mapping of some of its terms, or `None` for the defaults.
pub fn to_rewards(py: Python, value: Option<&Bound<PyAny>>) -> PyResult<Rewards> {
    let class = rewards_class(py)?;
    let rewards = match value {
        None => class.call0()?,
        Some(value) if value.is_instance(class)? => value.clone(),
        Some(value) => {
            let mapping = value.cast::<PyMapping>();
            let terms = PyDict::new(py);
            terms.update(
                mapping.map_err(|_| wrong_type("rewards", "a Rewards or a dict", value))?,
            )?;
            class.call((), Some(&terms))?
        }
    };
    macro_rules! terms {
        ($($name:ident),+) => {
            Rewards { $($name: term(stringify!($name), &rewards.getattr(pyo3::intern!(py, stringify!($name)))?)?),+ }
        };
    }
    Ok(terms!(win, loss, progress, safe, repeat).check()?)
}

fn term(name: &str, value: &Bound<PyAny>) -> PyResult<f64> {
    value.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            PyValueError::new_err(format!("the reward {name} is too large"))
        } else {
            wrong_type(&format!("the reward {name}"), "a number", value)
        }
    })
}

/// The rules as the keyword arguments of a constructor, for a `repr`.
pub fn keywords(rules: &Rules) -> String {
    format!(
        "rows={}, cols={}, mines={}, first_click='{}', flood={}{}",
        rules.shape().rows(),
        rules.shape().cols(),
        rules.mines(),
        rules.first_click(),
        if rules.flood() { "True" } else { "False" },
        if rules.no_guess() { ", no_guess=True" } else { "" }
    )
}

/// A chance as a whole percentage, such as "13%". Only a certainty is "0%" or "100%".
#[pyfunction]
pub fn percent(chance: f64) -> String {
    Percent::of(chance).to_string()
}
