//! The arguments that say where games come from: `mines` and `pool`.

use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::batch::PyBatch;
use super::errors::wrong_type;
use super::field::PyMinefield;
use super::lock::Lock;
use super::{arguments, calls};
use crate::episode::{Pool, Source};

/// Reads `mines`: a total, or a pair of the least and the most.
pub fn totals(value: &Bound<PyAny>) -> PyResult<Source> {
    match calls::length(value)? {
        None => arguments::mines(value).map(Source::Total),
        Some(2) => {
            let [low, high]: [Bound<PyAny>; 2] = calls::listed("mines", value)?.extract()?;
            Ok(Source::Range(arguments::mines(&low)?, arguments::mines(&high)?))
        }
        Some(len) => Err(PyValueError::new_err(format!(
            "mines must be a number or a pair (low, high), not {len} values"
        ))),
    }
}

/// Reads `pool`, a batch or a sequence of `Minefield`s, by copying its games.
pub fn pool(games: &Bound<PyAny>) -> PyResult<Arc<Pool>> {
    let py = games.py();
    if let Ok(batch) = games.cast::<PyBatch>() {
        return batch.get().batch.try_with(py, |batch| batch.to_pool()).map(Arc::new);
    }
    let expected = "a MinefieldBatch or a sequence of Minefields";
    let size = calls::length(games)?.ok_or_else(|| wrong_type("pool", expected, games))?;
    if size > Pool::MAX_SIZE as usize {
        let cause = format!("a pool holds at most {} games, not {size}", Pool::MAX_SIZE);
        return Err(PyValueError::new_err(cause));
    }
    let fields = calls::listed("pool", games)?.cast_into::<PyList>()?;
    if fields.is_empty() {
        return Err(PyValueError::new_err("the pool is empty; it needs at least one game"));
    }
    let field = |index: usize| {
        let item = fields.get_item(index)?;
        let field = item.cast::<PyMinefield>().cloned();
        field.map_err(|_| wrong_type(&format!("game {index} of the pool"), "a Minefield", &item))
    };
    let first = field(0)?.get().rules(py).0;
    let pool = Pool::new(first.shape(), first.flood(), fields.len(), |entry| {
        let field = field(entry.index)?;
        field.get().game.try_with(py, |game| entry.copy_game(game.rules(), game.as_it_stands()))
    });
    pool.map(Arc::new)
}

/// Reads the arguments of `configure`.
pub fn source(mines: Option<&Bound<PyAny>>, games: Option<&Bound<PyAny>>) -> PyResult<Source> {
    match (mines, games) {
        (Some(mines), None) => totals(mines),
        (None, Some(games)) => pool(games).map(Source::Pool),
        (None, None) => Err(PyTypeError::new_err("configure() needs either mines or pool")),
        _ => Err(PyValueError::new_err("configure() takes mines or pool, but not both")),
    }
}
