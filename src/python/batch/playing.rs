//! Stepping and resetting a batch.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Autoreset, Batch, Encoding, Endings, Glance, Prepared, Results};
use crate::game::{Cell, Seed};
use crate::memory::{self, Sink};
use crate::python::arguments;
use crate::python::arrays::{Incoming, Output};
use crate::python::lock::Lock;

/// The rewards, and which games are terminated and truncated.
type Stepped<'py> = (Output<'py, f32>, Output<'py, bool>, Output<'py, bool>);

/// The fields of Python's `BatchStep` and `ReplacedGames`, in their order.
type BatchStep<'py> = (
    Bound<'py, PyAny>,
    Output<'py, f32>,
    Output<'py, bool>,
    Output<'py, bool>,
    Output<'py, bool>,
    Option<Output<'py, i64>>,
    Option<ReplacedGames<'py>>,
);
type ReplacedGames<'py> =
    (Output<'py, i64>, Output<'py, i64>, Output<'py, i64>, Output<'py, i8>, Bound<'py, PyAny>);

impl PyBatch {
    pub(in crate::python) fn actions(&self, actions: &Bound<PyAny>) -> PyResult<Vec<Cell>> {
        Incoming::new("actions", actions)?.require_shape(&[self.size])?.actions(self.rules.shape())
    }

    pub(super) fn mask(&self, mask: Option<&Bound<PyAny>>) -> PyResult<Option<Vec<bool>>> {
        mask.map(|mask| Incoming::new("mask", mask)?.require_shape(&[self.size])?.bools())
            .transpose()
    }

    /// Starts a no-guess game, with its start made, wherever `seeds` gives a seed.
    pub(super) fn deal_with_openings(
        &self,
        py: Python,
        seeds: impl Fn(&Batch) -> crate::Result<Vec<Option<Seed>>> + Sync,
    ) -> PyResult<()> {
        self.batch.with_answer(
            py,
            |batch| Ok((seeds(batch)?, batch.dealer().clone())),
            |(seeds, dealer), interrupt| {
                Ok((memory::copy_of(seeds)?, dealer.openings(seeds, self.threads_for(interrupt))?))
            },
            |batch, (seeds, openings)| {
                batch.deal(&seeds, &openings);
                Ok(())
            },
        )
    }

    /// Steps every game, and copies the counts into `observations` unless that is empty. `then` runs
    /// before any other thread can change the batch.
    fn step_then<'py, R: Send>(
        &self,
        actions: &Bound<'py, PyAny>,
        mut observations: Sink<u8>,
        mut then: impl FnMut(&Batch) -> crate::Result<R> + Send,
    ) -> PyResult<(Stepped<'py>, R)> {
        let (py, shape, actions) = (actions.py(), [self.size], self.actions(actions)?);
        let mut arrays =
            (Output::zeroed(py, &shape)?, Output::zeroed(py, &shape)?, Output::zeroed(py, &shape)?);
        let (rewards, terminated, truncated) = (arrays.0.sink(), arrays.1.sink(), arrays.2.sink());
        let mut results =
            Results { rewards, terminated, truncated, observations: observations.reborrow() };
        let mut step = |batch: &mut Batch, prepared| {
            batch.step(&actions, &prepared, results.reborrow())?;
            then(batch)
        };
        let needs_solver = self.rules.needs_solver() || self.options.referee.judges_clicks();
        let result = if needs_solver && Glance::suits(&self.rules) {
            let cells = self.rules.shape().cells();
            self.batch.with_answer(
                py,
                |batch| Glance::new(batch.games(), &actions),
                |glance, interrupt| glance.prepare(cells, self.threads_for(interrupt)),
                step,
            )?
        } else if needs_solver {
            self.batch.with_answer(
                py,
                |batch| Ok((batch.games().try_clone()?, batch.dealer().clone())),
                |(games, dealer), interrupt| {
                    let (options, threads) = (&self.options, self.threads_for(interrupt));
                    Prepared::new(games, options, &actions, &mut [], threads)?.with_openings(
                        (games, dealer),
                        options,
                        &actions,
                        threads,
                    )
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
    fn _step<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        Ok(self.step_then(actions, Sink::default(), |_| Ok(()))?.0)
    }

    fn _reset(&self, seed: &Bound<PyAny>, mask: Option<&Bound<PyAny>>) -> PyResult<()> {
        let (seeding, mask) = (arguments::seeding(seed)?, self.mask(mask)?);
        if self.needs_openings {
            let seeds = |batch: &Batch| batch.seeds_of_reset(&seeding, mask.as_deref());
            return self.deal_with_openings(seed.py(), seeds);
        }
        self.batch.try_with(seed.py(), |batch| batch.reset(&seeding, mask.as_deref()))
    }

    fn _play<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
        encoding: &Bound<'py, PyAny>,
    ) -> PyResult<BatchStep<'py>> {
        let (py, boards) = (actions.py(), self.dimensions());
        let encoding = arguments::choice("encoding", encoding)?;
        let (mut counts, mut planes) = match encoding {
            Encoding::Counts => (Some(Output::<i8>::unwritten(py, &boards)?), None),
            _ => (None, Some(Output::<f32>::unwritten(py, &encoding.shape(&boards))?)),
        };
        let mut won = Output::zeroed(py, &[self.size])?;
        let (mut won_out, mut planes_out) = (won.sink(), planes.as_mut().map(Output::sink));
        let counts_out = counts.as_mut().map(Output::sink).unwrap_or_default();
        let ((rewards, terminated, truncated), (mines, endings)) =
            self.step_then(actions, counts_out, |batch| {
                let games = batch.games();
                won_out.write_all(games.slots().iter().map(|slot| u8::from(slot.record.won())));
                if let Some(out) = &mut planes_out {
                    batch.observe_planes(encoding, out.reborrow())?;
                }
                let totals = || memory::collect((0..games.size()).map(|index| games.total(index)));
                let replaces = batch.options().autoreset == Autoreset::SameStep;
                let mines = batch.dealer().varies().then(totals).transpose()?;
                Ok((mines, replaces.then(|| batch.endings()).transpose()?))
            })?;
        let observations = counts.map(Output::into_any).or(planes.map(Output::into_any));
        let mines = mines.map(|mines| integers(py, &mines)).transpose()?;
        let endings = endings.filter(|endings| !endings.indices.is_empty());
        let replaced =
            endings.map(|endings| replaced(py, endings, encoding, boards)).transpose()?;
        Ok((
            observations.expect("one was made"),
            rewards,
            terminated,
            truncated,
            won,
            mines,
            replaced,
        ))
    }
}

fn replaced(
    py: Python,
    endings: Endings,
    encoding: Encoding,
    [size, rows, cols]: [usize; 3],
) -> PyResult<ReplacedGames> {
    let Endings { indices, lengths, mines, counts, .. } = endings;
    let shape = [indices.len(), rows, cols];
    let mut planes = None;
    if encoding != Encoding::Counts {
        let out = planes.insert(Output::<f32>::unwritten(py, &encoding.shape(&shape))?).sink();
        encoding.write_planes(&counts, rows * cols, &|board| mines[board], out);
    }
    let boards = Output::<i8>::of_vec(py, &shape, bytemuck::cast_vec(counts))?;
    let encoded = planes.map_or_else(|| boards.parts(), |planes| planes.parts())?;
    let mut observations = memory::collect((0..size).map(|_| py.None()))?;
    indices.iter().zip(encoded).for_each(|(&index, board)| observations[index as usize] = board);
    let observations = PyArray1::from_vec(py, observations).into_any();
    Ok((
        integers(py, &indices)?,
        integers(py, &lengths)?,
        integers(py, &mines)?,
        boards,
        observations,
    ))
}

fn integers<'py>(py: Python<'py>, items: &[i64]) -> PyResult<Output<'py, i64>> {
    Output::copy_of(py, &[items.len()], items)
}
