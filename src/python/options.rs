//! The native parts of `Rules` and `Options`, and the pool that options may hold.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};

use super::arguments::{self, Integer};
use super::arrays::{Incoming, bytes};
use super::batch::PyBatch;
use super::errors::wrong_type;
use super::field::PyMinefield;
use super::lock::Lock;
use super::public::Public;
use crate::batch::Batch;
use crate::episode::{GameOptions, Pool, Rewards, Source, StatedOptions, StatedStart};
use crate::format;
use crate::game::{FirstClick, Rules, StatedRules, bits};

impl<'py> FromPyObject<'_, 'py> for FirstClick {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        arguments::choice("first_click", &value)
    }
}

impl<'py> IntoPyObject<'py> for FirstClick {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        self.to_string().into_pyobject(py)
    }
}

/// Python gives a cell, or else the word "random", which it has checked.
impl<'py> FromPyObject<'_, 'py> for StatedStart {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            return Ok(Self::Random);
        }
        value.extract().map(|(row, col)| Self::At(row, col))
    }
}

impl<'py> IntoPyObject<'py> for StatedStart {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Random => "random".into_bound_py_any(py),
            Self::At(row, col) => (row, col).into_bound_py_any(py),
        }
    }
}

/// Reads a dict with every rule. pyo3 would bury a rule's own error under one that names the struct.
pub fn stated(rules: &Bound<PyDict>) -> PyResult<StatedRules> {
    rules.extract().map_err(|error: PyErr| error.cause(rules.py()).unwrap_or(error))
}

/// The source of fresh games with this total, or with totals up to `most_mines`.
pub fn source(mines: i64, most_mines: Option<i64>, pool: Option<&PyPool>) -> Source {
    Source::new(mines, most_mines, pool.map(|pool| pool.0.clone()))
}

#[pyclass(name = "Rules", frozen, eq, hash, mapping, subclass, module = "minesweeper")]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[staticmethod]
    fn _new(rules: &Bound<PyDict>) -> PyResult<Public<Self>> {
        Ok(Public(Self(stated(rules)?.check()?)))
    }

    fn _rules(&self) -> StatedRules {
        self.0.stated()
    }

    /// The action `row * cols + col` for a cell. A cell off the board raises `IndexError`.
    fn action(&self, row: Integer, col: Integer) -> PyResult<usize> {
        Ok(arguments::cell(self.0.shape(), row, col)?.index())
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
}

#[pyclass(name = "Options", frozen, subclass, module = "minesweeper")]
pub struct PyOptions(pub GameOptions);

#[pymethods]
impl PyOptions {
    #[staticmethod]
    fn _new(
        rules: &Bound<PyDict>,
        most_mines: Option<i64>,
        pool: Option<&PyPool>,
        start: Option<StatedStart>,
        rewards: Rewards,
        max_steps: Option<i64>,
    ) -> PyResult<Public<Self>> {
        let (py, pool) = (rules.py(), pool.map(|pool| pool.0.clone()));
        let stated =
            StatedOptions { rules: stated(rules)?, most_mines, pool, start, rewards, max_steps };
        Ok(Public(Self(py.detach(|| stated.check())?)))
    }

    fn _rules(&self) -> StatedRules {
        self.0.dealer.rules().stated()
    }

    fn _rewards(&self) -> Rewards {
        self.0.referee.rewards()
    }

    /// The total, or the least and the most of a range. Under a pool there is neither.
    fn _totals(&self) -> (Option<i64>, Option<i64>) {
        match *self.0.dealer.source() {
            Source::Total(mines) => (Some(mines), None),
            Source::Range(low, high) => (Some(low), Some(high)),
            Source::Pool(_) => (None, None),
        }
    }

    fn _start(&self) -> Option<StatedStart> {
        self.0.stated().start
    }

    fn _pool_size(&self) -> Option<usize> {
        self.0.dealer.pool().map(|pool| pool.size())
    }

    fn _stored<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes(py, &format::batch::write_options(&self.0)?)
    }

    /// The number of rows of each board.
    #[getter]
    fn rows(&self) -> usize {
        self.0.dealer.rules().shape().rows()
    }

    /// The number of columns of each board.
    #[getter]
    fn cols(&self) -> usize {
        self.0.dealer.rules().shape().cols()
    }

    /// The steps after which a game is truncated.
    #[getter]
    fn max_steps(&self) -> u64 {
        self.0.referee.max_steps()
    }

    /// A new batch that shows each game of the pool once, in order; or None if there is no pool.
    #[getter]
    fn pool(&self, py: Python) -> PyResult<Option<Public<PyBatch>>> {
        let shown = self.0.dealer.pool().map(|pool| py.detach(|| Batch::showing(pool.clone())));
        Ok(shown.transpose()?.map(PyBatch::wrap))
    }
}

/// Copies of some games, for options to draw from.
#[pyclass(name = "Pool", frozen, module = "minesweeper._core")]
pub struct PyPool(Arc<Pool>);

#[pymethods]
impl PyPool {
    #[classattr]
    const MAX_SIZE: i64 = Pool::MAX_SIZE;

    #[staticmethod]
    fn of_batch(py: Python, batch: &PyBatch) -> PyResult<Self> {
        Ok(Self(Arc::new(batch.batch.try_with(py, |batch| batch.to_pool())?)))
    }

    /// The list must not be empty.
    #[staticmethod]
    fn of_fields(py: Python, fields: &Bound<PyList>) -> PyResult<Self> {
        let field = |index: usize| {
            let item = fields.get_item(index)?;
            let field = item.cast::<PyMinefield>().cloned();
            field
                .map_err(|_| wrong_type(&format!("game {index} of the pool"), "a Minefield", &item))
        };
        let first = field(0)?.get().game.with(py, |game| *game.rules());
        let pool = Pool::new(first.shape(), first.flood(), fields.len(), |entry| {
            let field = field(entry.index)?;
            field.get().game.try_with(py, |game| entry.copy_game(game.rules(), game.as_it_stands()))
        });
        Ok(Self(Arc::new(pool?)))
    }

    /// The caller's word is taken for `no_guess`.
    #[staticmethod]
    fn of_layouts(
        layouts: &Bound<PyAny>,
        revealed: Option<&Bound<PyAny>>,
        flood: bool,
        no_guess: bool,
    ) -> PyResult<Self> {
        let (py, layouts) = (layouts.py(), Incoming::new("layouts", layouts)?);
        if layouts.shape().len() != 3 {
            return Err(layouts.wrong_shape("(n, rows, cols)"));
        }
        let (shape, size) = (layouts.boards()?.0, layouts.shape()[0]);
        Pool::check_size("the number of layouts", size as i64, shape)?;
        let revealed = revealed
            .map(|cells| Incoming::new("revealed", cells)?.require_shape(layouts.shape())?.cells());
        let (layouts, revealed) = (layouts.cells()?, revealed.transpose()?.unwrap_or_default());
        let pool = py.detach(|| {
            Pool::new(shape, flood, size, |entry| {
                let board = entry.index * shape.cells()..(entry.index + 1) * shape.cells();
                bits::pack_into(entry.mines, layouts[board.clone()].iter().copied());
                bits::pack_into(
                    entry.open,
                    revealed.get(board).unwrap_or_default().iter().copied(),
                );
                entry.is_no_guess = no_guess;
                crate::Result::Ok(())
            })
        });
        Ok(Self(Arc::new(pool?)))
    }

    /// The `rows`, `cols` and `flood` that its games share.
    fn shared_rules(&self) -> (usize, usize, bool) {
        (self.0.shape().rows(), self.0.shape().cols(), self.0.flood())
    }
}

/// Raise unless every term is within the limit.
#[pyfunction]
pub fn check_rewards(rewards: Rewards) -> PyResult<()> {
    Ok(rewards.check().map(drop)?)
}
