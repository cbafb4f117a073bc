//! Stepping and resetting a batch.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Autoreset, Batch, Encoding, Endings, Prepared, Results};
use crate::game::Cell;
use crate::memory::{self, Sink};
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

    /// Steps every game, and copies the counts into `observations` unless that is empty. `then` runs
    /// before any other thread can change the batch.
    fn step_then<'py, R: Send>(
        &self,
        actions: &Bound<'py, PyAny>,
        mut observations: Sink<u8>,
        mut then: impl FnMut(&Batch, Results) -> crate::Result<R> + Send,
    ) -> PyResult<(Stepped<'py>, R)> {
        let (py, shape, actions) = (actions.py(), [self.size], self.actions(actions)?);
        let mut arrays =
            (Output::new(py, &shape)?, Output::new(py, &shape)?, Output::new(py, &shape)?);
        let (rewards, terminated, truncated) = (arrays.0.sink(), arrays.1.sink(), arrays.2.sink());
        let mut results =
            Results { rewards, terminated, truncated, observations: observations.reborrow() };
        let mut step = |batch: &mut Batch, prepared| {
            batch.step(&actions, &prepared, results.reborrow())?;
            then(batch, results.reborrow())
        };
        let result = if self.rules.no_guess() || self.options.referee.judges_clicks() {
            self.batch.with_answer(
                py,
                |batch| batch.games().try_clone(),
                |games, interrupt| {
                    Prepared::new(games, &self.options, &actions, self.threads_for(interrupt))
                },
                step,
            )?
        } else {
            self.batch.try_with(py, |batch| step(batch, Prepared::default()))?
        };
        Ok((arrays, result))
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
        Ok(self.step_then(actions, Sink::default(), |_, _| Ok(()))?.0)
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
        self.batch.try_with(py, |batch| batch.reset(&seeding, mask.as_deref()))
    }
}

/// All that one step did to a batch, with an item for each game in every array. Private.
#[pyclass(frozen, get_all, module = "minesweeper._core")]
pub struct BatchStep {
    observations: Py<PyAny>,
    rewards: Py<PyAny>,
    terminated: Py<PyAny>,
    truncated: Py<PyAny>,
    won: Py<PyAny>,
    /// The totals of the games now shown, or None unless games may differ in them.
    mines: Option<Py<PyAny>>,
    /// None unless a same-step reset replaced a game.
    replaced: Option<Py<Replaced>>,
}

/// The games that a same-step reset replaced, as they ended. Private.
#[pyclass(frozen, get_all, module = "minesweeper._core")]
pub struct Replaced {
    indices: Py<PyAny>,
    lengths: Py<PyAny>,
    mines: Py<PyAny>,
    counts: Py<PyAny>,
    /// Unlike the others, this has an item for every game of the batch: its last observation if it
    /// was replaced, and otherwise None.
    observations: Py<PyArray1<Py<PyAny>>>,
}

#[pymethods]
impl BatchStep {
    /// Step the batch. A game that is won or lost on step `time_limit` is truncated as well, as it
    /// is under Gymnasium's `TimeLimit`.
    #[new]
    #[pyo3(signature = (batch, actions, encoding, time_limit=None))]
    fn new(
        batch: &PyBatch,
        actions: &Bound<PyAny>,
        encoding: &str,
        time_limit: Option<u64>,
    ) -> PyResult<Self> {
        let (py, encoding, boards) = (actions.py(), encoding.parse()?, batch.dimensions());
        let (mut counts, mut planes) = match encoding {
            Encoding::Counts => (Some(Output::<i8>::new(py, &boards)?), None),
            _ => (None, Some(Output::<f32>::new(py, &encoding.shape(&boards))?)),
        };
        let mut won = Output::<bool>::new(py, &[batch.size])?;
        let (mut won_out, mut planes_out) = (won.sink(), planes.as_mut().map(Output::sink));
        let counts_out = counts.as_mut().map(Output::sink).unwrap_or_default();
        let (stepped, (mines, endings)) =
            batch.step_then(actions, counts_out, |batch, mut results| {
                let games = batch.games();
                won_out.write_all(games.slots().iter().map(|slot| u8::from(slot.record.won())));
                if let Some(steps) = time_limit {
                    batch.terminated_after(steps).for_each(|index| results.truncated.set(index, 1));
                }
                if let Some(out) = &mut planes_out {
                    batch.observe_planes(encoding, out.reborrow())?;
                }
                let totals = || memory::collect((0..games.size()).map(|index| games.total(index)));
                let replaces = batch.options().autoreset == Autoreset::SameStep;
                let mines = batch.dealer().varies().then(totals).transpose()?;
                Ok((mines, replaces.then(|| batch.endings()).transpose()?))
            })?;
        let replaced = endings.filter(|endings| !endings.indices.is_empty());
        Ok(Self {
            observations: counts.map(Py::from).or(planes.map(Py::from)).expect("one was made"),
            rewards: stepped.0.into(),
            terminated: stepped.1.into(),
            truncated: stepped.2.into(),
            won: won.into(),
            mines: mines.map(|mines| integers(py, &mines)).transpose()?,
            replaced: replaced
                .map(|endings| Replaced::new(py, endings, encoding, boards))
                .transpose()?,
        })
    }
}

impl Replaced {
    fn new(
        py: Python,
        endings: Endings,
        encoding: Encoding,
        [size, rows, cols]: [usize; 3],
    ) -> PyResult<Py<Self>> {
        let Endings { indices, lengths, mines, counts, .. } = endings;
        let shape = [indices.len(), rows, cols];
        let mut planes = None;
        if encoding != Encoding::Counts {
            let out = planes.insert(Output::<f32>::new(py, &encoding.shape(&shape))?).sink();
            encoding.write_planes(&counts, rows * cols, &|board| mines[board], out);
        }
        let boards = Output::<i8>::of_vec(py, &shape, bytemuck::cast_vec(counts))?;
        let encoded = planes.map_or_else(|| boards.parts(), |planes| planes.parts())?;
        let mut observations = memory::collect((0..size).map(|_| py.None()))?;
        indices
            .iter()
            .zip(encoded)
            .for_each(|(&index, board)| observations[index as usize] = board);
        let replaced = Self {
            indices: integers(py, &indices)?,
            lengths: integers(py, &lengths)?,
            mines: integers(py, &mines)?,
            counts: boards.into(),
            observations: PyArray1::from_vec(py, observations).unbind(),
        };
        Py::new(py, replaced)
    }
}

fn integers(py: Python, items: &[i64]) -> PyResult<Py<PyAny>> {
    Output::<i64>::copy_of(py, &[items.len()], items).map(Py::from)
}
