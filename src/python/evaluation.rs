//! The native parts of `minesweeper.evaluate`.

use pyo3::prelude::*;

use super::arguments;
use super::field::PyMinefield;
use super::interrupt::interruptible;
use super::pool::PyPool;
use super::rules::PyRules;
use super::values;
use crate::bot::Trials;
use crate::game::Seed;
use crate::work::{Threads, Workers};

/// For each game, the `Verdict` on the click that lost it or None; and the first few lost games.
type Played = (Vec<Option<Py<PyAny>>>, Vec<PyMinefield>);

/// Check an evaluation's `seed` and `threads`, and draw the seed if it is None.
#[pyfunction]
pub fn check_trials(
    #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
    #[pyo3(from_py_with = arguments::threads)] threads: Option<i64>,
) -> PyResult<(i64, Option<usize>)> {
    Ok((Seed::given_or_drawn(seed)?.get(), threads.map(Workers::check).transpose()?))
}

/// The seeds of the games from `first` up to `end` of the evaluation seeded with `seed`.
#[pyfunction]
pub fn trial_seeds(seed: i64, first: u64, end: u64) -> PyResult<Vec<i64>> {
    let seed = Seed::new(seed)?;
    Ok((first..end).map(|game| seed.trial(game).get()).collect())
}

/// Have a built-in policy play those games, or the games of `pool` in their place.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the evaluation's own")]
pub fn play_trials(
    py: Python,
    policy: &str,
    rules: &PyRules,
    seed: i64,
    games: (usize, usize),
    pool: Option<&PyPool>,
    start: Option<i64>,
    keep: usize,
    threads: Option<usize>,
) -> PyResult<Played> {
    let (policy, rules) = (policy.parse()?, rules.0);
    let trials = Trials {
        rules,
        seed: Seed::new(seed)?,
        games: games.0..games.1,
        pool: pool.map(|pool| pool.0.clone()),
        start: start.map(|action| rules.shape().action(action)).transpose()?,
    };
    let score = interruptible(py, |interrupt| {
        trials.play(policy, keep, Threads { count: threads, interrupt })
    })?;
    let losses =
        score.losses.into_iter().map(|loss| loss.map(|loss| values::verdict(py, loss)).transpose());
    let lost_games = score.lost_games.into_values().map(|game| PyMinefield::wrap(py, game));
    Ok((losses.collect::<PyResult<_>>()?, lost_games.collect::<PyResult<_>>()?))
}
