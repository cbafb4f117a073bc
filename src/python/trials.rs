//! The native parts of `minesweeper.evaluate` and `minesweeper.collect`.

use numpy::PyArrayDyn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments::{self, Integer};
use super::arrays::{Incoming, Output, bytes, with_sink};
use super::batch::PyBatch;
use super::field::PyMinefield;
use super::options::PyOptions;
use super::public::Public;
use crate::batch::{Autoreset, Batch, Options, Seeding, Transcript};
use crate::bot::{self, Course, Exploration};
use crate::episode::GameOptions;
use crate::game::{Minefield, Seed, Status};
use crate::{format, memory};

/// Whether each game was won, and the verdict on the click that lost it or -1; then the first few
/// lost games, and the first few stalled ones.
type Score<'py> = (Output<'py, bool>, Output<'py, i8>, Games, Games);
type Games = Vec<Public<PyMinefield>>;

/// The actions of every game in turn, and how many each game has.
type Clicks<'py> = (Output<'py, i64>, Output<'py, i64>);

/// For each step, its reward and its return. For each game, whether it was won, whether it was
/// truncated, and its last board.
type Replayed<'py> =
    (Output<'py, f32>, Output<'py, f32>, Output<'py, bool>, Output<'py, bool>, Output<'py, i8>);

/// The games that training meets, or those that are held out to judge it.
fn stream(seed: i64, is_held_out: bool) -> PyResult<Seeding> {
    let seed = Seed::new(seed)?;
    Ok(if is_held_out { Seeding::Trials(seed) } else { Seeding::Shared(seed) })
}

fn course(batch: &PyBatch, start: Option<i64>) -> PyResult<Course> {
    let start = start.map(|action| batch.rules.shape().action(action)).transpose()?;
    Ok(Course { start, max_steps: Some(batch.options.referee.max_steps()) })
}

/// Check a seed, or draw one if it is None.
#[pyfunction]
pub fn given_or_drawn(seed: Option<Integer>) -> PyResult<i64> {
    Ok(arguments::given_or_drawn(seed)?.get())
}

/// The seeds of a stream's games from `first` up to `end`.
#[pyfunction]
pub fn stream_seeds(seed: i64, is_held_out: bool, first: usize, end: usize) -> PyResult<Vec<i64>> {
    let stream = stream(seed, is_held_out)?;
    Ok(memory::gather((first..end).filter_map(|game| stream.of_game(game)).map(Seed::get))?)
}

/// A batch that shows each game of the options' pool once, in order, under a stream's seeds; and
/// the pool as bytes, for a digest.
#[pyfunction]
pub fn pooled_games<'py>(
    py: Python<'py>,
    options: &PyOptions,
    seed: i64,
    is_held_out: bool,
    threads: Option<Integer>,
) -> PyResult<(Public<PyBatch>, Bound<'py, PyBytes>)> {
    let (GameOptions { dealer, referee }, seeding) =
        (options.0.clone(), stream(seed, is_held_out)?);
    let stored = dealer.pool().map(|pool| format::batch::write_pool(pool)).transpose()?;
    let threads = arguments::optional("threads", threads)?;
    let options = Options { referee, autoreset: Autoreset::Disabled, threads };
    let games = py.detach(|| Batch::of_pool(dealer, options, &seeding))?;
    Ok((PyBatch::wrap(py, games)?, bytes(py, &stored.unwrap_or_default())?))
}

/// Have a built-in policy play copies of the batch's games, from a click at `start` if given.
#[pyfunction]
pub fn score<'py>(
    policy: &Bound<'py, PyAny>,
    batch: &PyBatch,
    start: Option<i64>,
    lost_games_wanted: usize,
    stalled_games_wanted: usize,
) -> PyResult<Score<'py>> {
    let (py, policy) = (policy.py(), arguments::choice("policy", policy)?);
    let (course, keep) = (course(batch, start)?, [lost_games_wanted, stalled_games_wanted]);
    let score =
        batch.study(py, |games, threads| bot::score(games, policy, course, keep, threads))?;
    let wrapped = |games: Vec<Minefield>| -> PyResult<Games> {
        games.into_iter().map(|game| PyMinefield::wrap(py, game)).collect()
    };
    let endings = score.endings.iter();
    Ok((
        Output::collect(py, endings.clone().map(|(status, _)| u8::from(*status == Status::Won)))?,
        Output::collect(py, endings.map(|(_, loss)| loss.map_or(-1, |verdict| verdict as i8)))?,
        wrapped(score.lost_games)?,
        wrapped(score.stalled_games)?,
    ))
}

/// Like `score`, but returns the clicks.
#[pyfunction]
pub fn record_clicks<'py>(
    policy: &Bound<'py, PyAny>,
    batch: &PyBatch,
    start: Option<i64>,
    epsilon: f64,
) -> PyResult<Clicks<'py>> {
    let (py, policy) = (policy.py(), arguments::choice("policy", policy)?);
    let (course, exploration) = (course(batch, start)?, Exploration::new(epsilon)?);
    let clicks = batch.study(py, |games, threads| {
        bot::record_clicks(games, policy, exploration, course, threads)
    })?;
    let mut actions = Output::zeroed(py, &[clicks.iter().map(Vec::len).sum()])?;
    actions.sink().write_all(clicks.iter().flatten().map(|cell| cell.index() as i64));
    Ok((actions, Output::collect(py, clicks.iter().map(|cells| cells.len() as i64))?))
}

/// The random action that each game takes in its next step, or -1 where its policy chooses.
#[pyfunction]
pub fn random_clicks<'py>(
    py: Python<'py>,
    batch: &PyBatch,
    epsilon: f64,
) -> PyResult<Output<'py, i64>> {
    let exploration = Exploration::new(epsilon)?;
    let mut actions = Output::zeroed(py, &[batch.size])?;
    let mut out = actions.sink();
    batch.batch.with(py, |batch| {
        let (games, shape) = (batch.games(), batch.dealer().rules().shape());
        out.write_all(games.slots().iter().enumerate().map(|(index, slot)| {
            let click =
                || exploration.click(shape, games.get(index), slot.record.episode.steps as usize);
            games.is_running(index).then(click).flatten().map_or(-1, |cell| cell.index() as i64)
        }));
    })?;
    Ok(actions)
}

/// Make recorded clicks in copies of the batch's games, and fill `counts` with the board before
/// each click.
#[pyfunction]
pub fn replay_clicks<'py>(
    batch: &PyBatch,
    actions: &Bound<'py, PyAny>,
    lengths: &Bound<'py, PyAny>,
    counts: &Bound<'py, PyArrayDyn<i8>>,
) -> PyResult<Replayed<'py>> {
    let clicks = Incoming::new("actions", actions)?.actions(batch.rules.shape())?;
    let (py, lengths) = (actions.py(), Incoming::new("lengths", lengths)?.integers()?);
    let (steps, games, referee) = ([clicks.len()], [batch.size], batch.options.referee);
    let (mut rewards, mut returns) = (Output::zeroed(py, &steps)?, Output::zeroed(py, &steps)?);
    let (mut won, mut truncated) = (Output::zeroed(py, &games)?, Output::zeroed(py, &games)?);
    let mut last_counts = Output::zeroed(py, &batch.dimensions())?;
    let replayed = with_sink(counts, |counts| {
        let transcript = Transcript {
            counts,
            rewards: rewards.items(),
            returns: returns.items(),
            won: won.sink(),
            truncated: truncated.sink(),
            last_counts: last_counts.sink(),
        };
        batch.study(py, |games, threads| {
            games.replay(&referee, &clicks, &lengths, threads, transcript)
        })
    });
    replayed.ok_or_else(|| PyValueError::new_err("counts must be contiguous and writeable"))??;
    Ok((rewards, returns, won, truncated, last_counts))
}
