//! The native parts of `minesweeper.evaluate`.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arrays::bytes;
use super::batch::PyBatch;
use super::field::PyMinefield;
use super::{arguments, values};
use crate::batch::{Batch, Seeding};
use crate::game::Seed;
use crate::{bot, format, memory};

/// For each game, the `Verdict` on the click that lost it or None; and the first few lost games.
type Score = (Vec<Option<Py<PyAny>>>, Vec<PyMinefield>);

/// Check a seed, or draw one if it is None.
#[pyfunction]
pub fn given_or_drawn(#[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>) -> PyResult<i64> {
    Ok(Seed::given_or_drawn(seed)?.get())
}

/// The seeds of the games from `first` up to `end` of the evaluation that is seeded with `seed`.
#[pyfunction]
pub fn trial_seeds(seed: i64, first: usize, end: usize) -> PyResult<Vec<i64>> {
    let seed = Seed::new(seed)?;
    Ok(memory::collect((first..end).map(|game| seed.trial(game as u64).get()))?)
}

/// A batch with the options of `options` that shows each game of its pool once, in order, under
/// the seeds of an evaluation; and the pool as bytes, for a digest.
#[pyfunction]
pub fn pooled_games<'py>(
    py: Python<'py>,
    options: &PyBatch,
    seed: i64,
) -> PyResult<(PyBatch, Bound<'py, PyBytes>)> {
    let (dealer, options) =
        options.batch.with(py, |batch| (batch.dealer().clone(), *batch.options()))?;
    let stored = dealer.pool().map(|pool| format::batch::write_pool(pool)).transpose()?;
    let seeding = Seeding::Trials(Seed::new(seed)?);
    let games = py.detach(|| Batch::of_pool(dealer, options, &seeding))?;
    Ok((PyBatch::wrap(py, games)?, bytes(py, &stored.unwrap_or_default())?))
}

/// Have a built-in policy play copies of the batch's games, from a click at `start` if given.
#[pyfunction]
pub fn score(
    py: Python,
    policy: &str,
    batch: &PyBatch,
    start: Option<i64>,
    keep: usize,
) -> PyResult<Score> {
    let policy = policy.parse()?;
    let score = batch.study(py, |games, threads| {
        let start = start.map(|action| games.setup().rules.shape().action(action)).transpose()?;
        bot::score(games, policy, start, keep, threads)
    })?;
    let losses =
        score.losses.into_iter().map(|loss| loss.map(|loss| values::verdict(py, loss)).transpose());
    let lost_games = score.lost_games.into_values().map(|game| PyMinefield::wrap(py, game));
    Ok((losses.collect::<PyResult<_>>()?, lost_games.collect::<PyResult<_>>()?))
}
