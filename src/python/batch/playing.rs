//! Stepping and resetting a batch.

use std::mem;

use numpy::PyArray1;
use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Autoreset, Batch, Endings, Form, Glance, Prepared, Results};
use crate::game::{Cell, Seed};
use crate::memory::{self, Blank};
use crate::python::arguments;
use crate::python::arrays::{Incoming, Output, observations, parts};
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
        py: Python<'py>,
        actions: &[Cell],
        observations: Blank<u8>,
        mut then: impl FnMut(&Batch) -> crate::Result<R> + Send,
    ) -> PyResult<(Stepped<'py>, R)> {
        let shape = [self.size];
        let mut arrays =
            (Output::zeroed(py, &shape)?, Output::zeroed(py, &shape)?, Output::zeroed(py, &shape)?);
        let (rewards, terminated, truncated) = (arrays.0.sink(), arrays.1.sink(), arrays.2.sink());
        let mut results = Results { rewards, terminated, truncated, observations };
        let mut step = |batch: &mut Batch, prepared| {
            batch.step(actions, &prepared, mem::take(&mut results))?;
            then(batch)
        };
        let needs_solver = self.rules.needs_solver() || self.options.referee.judges_clicks();
        let result = if needs_solver && Glance::suits(&self.rules) {
            let cells = self.rules.shape().cells();
            self.batch.with_answer(
                py,
                |batch| Glance::new(batch.games(), actions),
                |glance, interrupt| glance.prepare(cells, self.threads_for(interrupt)),
                step,
            )?
        } else if needs_solver {
            self.batch.with_answer(
                py,
                |batch| Ok((batch.games().try_clone()?, batch.dealer().clone())),
                |(games, dealer), interrupt| {
                    let (options, threads) = (&self.options, self.threads_for(interrupt));
                    Prepared::new(games, options, actions, &mut [], threads)?.with_openings(
                        (games, dealer),
                        options,
                        actions,
                        threads,
                    )
                },
                step,
            )?
        } else {
            self.batch.try_with(py, |batch| step(batch, Prepared::default()))?
        };
        drop(results);
        Ok((arrays, result))
    }
}

#[pymethods]
impl PyBatch {
    fn _step<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        Ok(self.step_then(actions.py(), &self.actions(actions)?, Blank::default(), |_| Ok(()))?.0)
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
        by_cell: bool,
        encoding: &Bound<'py, PyAny>,
        dtype: Option<&str>,
        channels_last: bool,
    ) -> PyResult<BatchStep<'py>> {
        let (py, boards) = (actions.py(), self.dimensions());
        let form = observations::form(encoding, dtype, channels_last)?;
        let actions = if by_cell {
            Incoming::new("actions", actions)?
                .require_shape(&[self.size, 2])?
                .cells_of(self.rules.shape())?
        } else {
            self.actions(actions)?
        };
        let mut won = Output::zeroed(py, &[self.size])?;
        let mut won_out = won.sink();
        let (observations, ((rewards, terminated, truncated), (mines, endings))) =
            observations::fresh(py, form, &boards, |mut out| {
                // The step itself copies the counts. Planes are written after it.
                let counts = out.split_off(if form.plane_type.is_none() { out.len() } else { 0 });
                self.step_then(py, &actions, counts, |batch| {
                    let games = batch.games();
                    won_out.write_all(games.slots().iter().map(|slot| u8::from(slot.record.won())));
                    if !out.is_empty() {
                        batch.observe(form, mem::take(&mut out))?;
                    }
                    let totals =
                        || memory::collect((0..games.size()).map(|game| games.total(game)));
                    let replaces = batch.options().autoreset == Autoreset::SameStep;
                    let mines = batch.dealer().varies().then(totals).transpose()?;
                    Ok((mines, replaces.then(|| batch.endings()).transpose()?))
                })
            })?;
        let mines = mines.map(|mines| integers(py, &mines)).transpose()?;
        let endings = endings.filter(|endings| !endings.indices.is_empty());
        let replaced = endings.map(|endings| replaced(py, endings, form, boards)).transpose()?;
        Ok((observations.into_any(), rewards, terminated, truncated, won, mines, replaced))
    }
}

fn replaced(
    py: Python,
    endings: Endings,
    form: Form,
    [size, rows, cols]: [usize; 3],
) -> PyResult<ReplacedGames> {
    let Endings { indices, lengths, mines, counts, .. } = endings;
    let shape = [indices.len(), rows, cols];
    let write = |out: Blank<u8>| {
        form.write(&counts, rows * cols, &|board| mines[board], out);
        Ok(())
    };
    let planes =
        form.plane_type.map(|_| observations::fresh(py, form, &shape, write)).transpose()?;
    let boards = Output::<i8>::of_vec(py, &shape, bytemuck::cast_vec(counts))?;
    let encoded = parts(planes.as_ref().map_or(boards.as_untyped(), |(planes, ())| planes))?;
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
