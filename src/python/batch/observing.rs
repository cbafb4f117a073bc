//! What can be seen of a batch.

use bytemuck::Pod;
use numpy::Element;
use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Batch, Endings, Slot};
use crate::python::arrays::{Array, Output, observations};
use crate::python::lock::Lock;

impl PyBatch {
    /// A fresh array with one fact about each game.
    pub(in crate::python) fn each<'py, T: Element, Plain: Pod + Send>(
        &self,
        py: Python<'py>,
        fact: impl Fn(&Slot) -> Plain + Send,
    ) -> PyResult<Output<'py, T>> {
        let mut facts = Output::zeroed(py, &[self.size])?;
        let mut out = facts.sink();
        self.batch.with(py, move |batch| out.write_all(batch.games().slots().iter().map(fact)))?;
        Ok(facts)
    }
}

#[pymethods]
impl PyBatch {
    /// The games that the last step ended, as they ended: `(indices, counts, seeds)`.
    ///
    /// A place that has been reset or given a game since then is left out.
    fn finished<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Output<'py, i64>, Output<'py, i8>, Output<'py, i64>)> {
        let Endings { indices, counts, seeds, .. } =
            self.batch.try_with(py, |batch| batch.endings())?;
        Ok((
            Output::copy_of(py, &[indices.len()], &indices)?,
            Output::copy_of(py, &[indices.len(), self.rows(), self.cols()], &counts)?,
            Output::copy_of(py, &[seeds.len()], &seeds)?,
        ))
    }

    /// Fresh bools of shape `(size, rows * cols)` that are true at the hidden cells.
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        Output::written(py, &[self.size, self.rows() * self.cols()], |masks| {
            self.batch.try_with(py, |batch| batch.action_masks(masks))
        })
    }

    fn _observe<'py>(
        &self,
        py: Python<'py>,
        encoding: &Bound<'py, PyAny>,
        dtype: Option<&str>,
        channels_last: bool,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let form = observations::form(encoding, dtype, channels_last)?;
        let layers = [&self.counts, &self.revealed];
        observations::fill_out(py, form, &self.dimensions(), out, &layers, |out| {
            self.batch.try_with(py, |batch| batch.observe(form, out))
        })
    }

    /// A bool copy of the layouts, `(size, rows, cols)`: all False where none is laid yet.
    fn peek_mines<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        let mut mines = Output::zeroed(py, &self.dimensions())?;
        let cells = mines.sink();
        self.batch.with(py, |batch| batch.peek_mines(cells))?;
        Ok(mines)
    }

    /// 0 to 8 where revealed, else -1: a live, read-only view of int8, `(size, rows, cols)`.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        self.counts.view(py, &self.dimensions(), || self.batch.with(py, Batch::lend_counts))
    }

    /// The open cells: a live, read-only view of bools, `(size, rows, cols)`.
    #[getter]
    fn revealed<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.revealed.view(py, &self.dimensions(), || self.batch.try_with(py, Batch::lend_revealed))
    }

    /// The seeds of the games now running: a fresh int64 array.
    #[getter]
    fn seeds<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        self.each(py, |slot| slot.state.seed.get())
    }

    /// The steps taken in the games now running: a fresh int64 array.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        self.each(py, |slot| slot.record.episode.steps)
    }

    /// Which games the last step won: a fresh bool array.
    #[getter]
    fn won<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        self.each(py, |slot| u8::from(slot.record.won()))
    }

    /// Which of the games shown are won, lost or truncated: a fresh bool array.
    #[getter]
    fn done<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        self.each(py, |slot| u8::from(!slot.record.episode.is_running()))
    }

    /// The number of mines in each of the games now running: a fresh int64 array.
    #[getter]
    fn mine_totals<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        let rules = self.rules;
        self.each(py, move |slot| slot.state.rules(&rules).mines() as i64)
    }

    /// Which game of the pool each is, or -1 for one that is not from it: a fresh int64 array.
    #[getter]
    fn pool_indices<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        self.each(py, |slot| slot.record.pool_index.map_or(-1, i64::from))
    }
}
