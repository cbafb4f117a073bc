//! The plain values that `minesweeper._engine.values` defines in Python.

use pyo3::prelude::*;

use super::arguments;
use super::calls::{call, convert};
use super::errors::wrong_type;
use super::forks::Imported;
use crate::episode::Rewards;
use crate::game::{Metrics, Move, Shape, Status};
use crate::hint::Percent;
use crate::solver::Verdict;

pub const MODULE: &str = "minesweeper._engine.values";

pub fn status(py: Python, status: Status) -> PyResult<Py<PyAny>> {
    static MEMBERS: Imported = Imported::new();
    Ok(MEMBERS.import(py, MODULE, "STATUSES")?.get_item(status as usize)?.unbind())
}

pub fn verdict(py: Python, verdict: Verdict) -> PyResult<Py<PyAny>> {
    static MEMBERS: Imported = Imported::new();
    Ok(MEMBERS.import(py, MODULE, "VERDICTS")?.get_item(verdict as usize)?.unbind())
}

pub fn metrics(py: Python, metrics: Metrics) -> PyResult<Bound<PyAny>> {
    static CLASS: Imported = Imported::new();
    call(CLASS.import(py, MODULE, "Metrics")?, (metrics.bbbv, metrics.openings, metrics.islands))
}

pub fn from_move(py: Python, shape: Shape, played: Move) -> PyResult<Bound<PyAny>> {
    static CLASS: Imported = Imported::new();
    let (row, col) = shape.row_col(played.cell);
    call(CLASS.import(py, MODULE, "Move")?, (played.kind.name(), row, col))
}

pub fn to_move(shape: Shape, value: &Bound<PyAny>) -> PyResult<Move> {
    let [kind, row, col]: [Bound<PyAny>; 3] =
        value.extract().map_err(|_| wrong_type("move", "a Move(kind, row, col)", value))?;
    let kind = arguments::kind(&kind)?.parse()?;
    Ok(Move { kind, cell: shape.cell(arguments::row(&row)?, arguments::col(&col)?)? })
}

pub fn from_rewards(py: Python, rewards: Rewards) -> PyResult<Bound<PyAny>> {
    static CLASS: Imported = Imported::new();
    let Rewards { win, loss, progress, safe, repeat, blunder, risk } = rewards;
    call(CLASS.import(py, MODULE, "Rewards")?, (win, loss, progress, safe, repeat, blunder, risk))
}

/// Reads a `Rewards`, a mapping of some of its terms, or `None` for the defaults.
pub fn to_rewards(py: Python, value: Option<&Bound<PyAny>>) -> PyResult<Rewards> {
    static CONVERT: Imported = Imported::new();
    let Some(value) = value else { return Ok(Rewards::default()) };
    read_rewards(&call(CONVERT.import(py, MODULE, "as_rewards")?, (value,))?)
}

fn read_rewards(rewards: &Bound<PyAny>) -> PyResult<Rewards> {
    let term = |name: &str| {
        let value = rewards.getattr(name)?;
        convert(rewards.py(), "as_float", (format!("the reward {name}"), value))?.extract()
    };
    macro_rules! terms {
        ($($name:ident),+) => { Rewards { $($name: term(stringify!($name))?),+ } };
    }
    Ok(terms!(win, loss, progress, safe, repeat, blunder, risk).check()?)
}

/// Raise unless every term of a `Rewards` is a number within the limit.
#[pyfunction]
pub fn check_rewards(rewards: &Bound<PyAny>) -> PyResult<()> {
    read_rewards(rewards).map(drop)
}

/// A chance as a whole percentage, such as "13%". Only a certainty is "0%" or "100%".
#[pyfunction]
pub fn percent(chance: f64) -> String {
    Percent::of(chance).to_string()
}
