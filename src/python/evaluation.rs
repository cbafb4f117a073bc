//! The native parts of `minesweeper.evaluate`.

use pyo3::prelude::*;

use super::arguments;
use super::arrays::Output;
use super::field::PyMinefield;
use super::interrupt::{interruptible, metered};
use crate::bot::{Loss, Trials};
use crate::game::Seed;
use crate::solver::Census;
use crate::work::Threads;

/// The seeds of the games from `first` up to `end` of the evaluation seeded with `seed`.
#[pyfunction]
pub fn trial_seeds(py: Python, seed: i64, first: usize, end: usize) -> PyResult<Output<i64>> {
    let seed = Seed::new(seed)?;
    let seeds: Vec<i64> = (first..end).map(|game| seed.trial(game as u64).get()).collect();
    Output::copy_of(py, &[seeds.len()], &seeds)
}

/// Play those games under the rules of `model`, whose seed is the evaluation's.
///
/// Returns the wins, the forced, avoidable and unclassified losses, and the first `keep` lost games.
#[pyfunction]
pub fn play_trials(
    py: Python,
    policy: &str,
    model: &PyMinefield,
    games: (usize, usize),
    start: Option<i64>,
    keep: usize,
    threads: Option<usize>,
) -> PyResult<(usize, [usize; 3], Vec<PyMinefield>)> {
    let (policy, rules) = (policy.parse()?, model.rules);
    let trials = Trials {
        rules,
        seed: model.game.with(py, |game| game.seed()).unwrap_or_default(),
        games: games.0..games.1,
        start: start.map(|action| rules.shape().action(action)).transpose()?,
    };
    let score = interruptible(py, |interrupt| {
        trials.play(policy, keep, Threads { count: threads, interrupt })
    })?;
    let lost_games = score.lost_games.into_values().map(|game| PyMinefield::wrap(py, game));
    Ok((score.wins, score.losses, lost_games.collect::<PyResult<_>>()?))
}

/// 0, 1 or 2 if to die by `action` in `position` is forced, avoidable or unclassified.
#[pyfunction]
pub fn classify_loss(
    py: Python,
    position: &super::position::PyPosition,
    #[pyo3(from_py_with = arguments::action)] action: i64,
) -> PyResult<usize> {
    let cell = position.0.shape().action(action)?;
    metered(py, |meter| Loss::of(&position.0, cell, &mut Census::default(), meter))
        .map(|loss| loss as usize)
}
