//! Pools, as users give them and as they travel to other processes.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use super::arrays::bytes;
use super::batch::PyBatch;
use super::calls;
use super::errors::wrong_type;
use super::field::PyMinefield;
use super::lock::Lock;
use crate::episode::Pool;
use crate::format;

/// Games to draw from, copied from a batch or from `Minefield`s. Private.
#[pyclass(name = "Pool", frozen, module = "minesweeper._core")]
pub struct PyPool(pub Arc<Pool>);

#[pymethods]
impl PyPool {
    #[new]
    fn new(games: &Bound<PyAny>) -> PyResult<Self> {
        pool(games).map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.size()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.shape().rows(), self.0.shape().cols())
    }

    /// The total of every game, or None if they differ.
    #[getter]
    fn mines(&self) -> Option<usize> {
        self.0.common_total()
    }

    /// The games from `first` up to `end`.
    fn part(&self, first: usize, end: usize) -> PyResult<Self> {
        Ok(Self(Arc::new(self.0.part(first..end)?)))
    }

    /// The shape, the layouts and the open cells, as a pickle holds them.
    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes(py, &py.detach(|| format::batch::write_pool(&self.0))?)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.import("minesweeper._core")?.getattr("load_pool")?, (self.stored(py)?,)))
    }
}

/// Open a pickled pool. Stored pickles name this function, so it must stay.
#[pyfunction]
pub fn load_pool(py: Python, stored: &[u8]) -> PyResult<PyPool> {
    Ok(PyPool(Arc::new(py.detach(|| format::batch::read_pool(stored))?)))
}

pub fn pool(games: &Bound<PyAny>) -> PyResult<Arc<Pool>> {
    let py = games.py();
    if let Ok(pool) = games.cast::<PyPool>() {
        return Ok(pool.get().0.clone());
    }
    if let Ok(batch) = games.cast::<PyBatch>() {
        return batch.get().batch.try_with(py, |batch| batch.to_pool());
    }
    let Some(size) = calls::convert(py, "length", (games,))?.extract::<Option<i64>>()? else {
        return Err(wrong_type("pool", "a MinefieldBatch or a sequence of Minefields", games));
    };
    if size > Pool::MAX_SIZE {
        return Err(PyValueError::new_err(format!(
            "a pool holds at most {} games, not {size}",
            Pool::MAX_SIZE
        )));
    }
    let fields = calls::convert(py, "listed", ("pool", games))?.cast_into::<PyList>()?;
    let field = |index: usize| {
        let item = fields.get_item(index)?;
        let field = item.cast::<PyMinefield>().cloned();
        field.map_err(|_| wrong_type(&format!("game {index} of the pool"), "a Minefield", &item))
    };
    let shape = if fields.is_empty() { Err(Pool::empty())? } else { field(0)?.get().rules.shape() };
    let pool = Pool::new(shape, fields.len(), |index, mines, open| {
        field(index)?.get().game.try_with(py, |game| {
            Pool::admit((shape, index), game.rules(), game.as_it_stands(), [mines, open])
        })
    });
    pool.map(Arc::new)
}
