//! Stepping and resetting a batch.

use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Batch, Prepared, Results};
use crate::game::Cell;
use crate::memory::Sink;
use crate::python::arguments;
use crate::python::arrays::{Incoming, Output};
use crate::python::lock::Lock;

/// The rewards, and which games are terminated and truncated.
type Stepped<'py> = (Output<'py, f32>, Output<'py, bool>, Output<'py, bool>);

impl PyBatch {
    pub(super) fn actions(&self, actions: &Bound<PyAny>) -> PyResult<Vec<Cell>> {
        Incoming::new("actions", actions)?.require_shape(&[self.size])?.actions(self.rules.shape())
    }

    pub(super) fn mask(&self, mask: Option<&Bound<PyAny>>) -> PyResult<Option<Vec<bool>>> {
        mask.map(|mask| Incoming::new("mask", mask)?.require_shape(&[self.size])?.bools())
            .transpose()
    }

    fn step_into<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
        mut observations: Sink<u8>,
    ) -> PyResult<Stepped<'py>> {
        let (py, shape, actions) = (actions.py(), [self.size], self.actions(actions)?);
        let mut arrays =
            (Output::new(py, &shape)?, Output::new(py, &shape)?, Output::new(py, &shape)?);
        let (rewards, terminated, truncated) = (arrays.0.sink(), arrays.1.sink(), arrays.2.sink());
        let mut results =
            Results { rewards, terminated, truncated, observations: observations.reborrow() };
        let mut step =
            |batch: &mut Batch, prepared| batch.step(&actions, &prepared, results.reborrow());
        if self.rules.no_guess() || self.options.referee.judges_clicks() {
            self.batch.with_answer(
                py,
                |batch| batch.games().try_clone(),
                |games, interrupt| {
                    Prepared::new(games, &self.options, &actions, self.threads_for(interrupt))
                },
                step,
            )?;
        } else {
            self.batch.try_with(py, |batch| step(batch, Prepared::default()))?;
        }
        Ok(arrays)
    }
}

#[pymethods]
impl PyBatch {
    /// Reveal one cell in each game, and return `(rewards, terminated, truncated)`.
    ///
    /// `actions` is integers of shape `(size,)`, each `row * cols + col`. One bad action
    /// raises before any game has changed. The results are fresh arrays of float32, bool
    /// and bool.
    fn step<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        self.step_into(actions, Sink::default())
    }

    /// Start new games: everywhere, or where the bools of `mask` are true.
    ///
    /// `seed` is as for the constructor, but a game that is given none moves on to its
    /// next seed.
    #[pyo3(signature = (seed=None, mask=None))]
    fn reset(
        &self,
        py: Python,
        seed: Option<&Bound<PyAny>>,
        mask: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let seeding = arguments::seeding(seed, self.size)?;
        let mask = self.mask(mask)?;
        Ok(self.batch.with(py, |batch| batch.reset(&seeding, mask.as_deref()))??)
    }
}

/// `batch.step(actions)` and then `batch.observe()`, in one quicker pass.
#[pyfunction]
pub fn step_and_observe<'py>(
    batch: &PyBatch,
    actions: &Bound<'py, PyAny>,
) -> PyResult<(Stepped<'py>, Output<'py, i8>)> {
    let mut counts = Output::new(actions.py(), &batch.dimensions())?;
    Ok((batch.step_into(actions, counts.sink())?, counts))
}
