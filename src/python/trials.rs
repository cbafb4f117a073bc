//! The native parts of `evaluate`, `estimate` and `collect`.

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments::{self, Integer};
use super::arrays::{Incoming, Output, bytes, with_sink};
use super::batch::PyBatch;
use super::field::PyMinefield;
use super::interrupt::metered;
use super::lock::Lock;
use super::options::PyOptions;
use super::public::Public;
use crate::batch::{Autoreset, Batch, Options, Prepared, Seeding, Transcript, check_one_each};
use crate::bot::{self, Course, Exploration};
use crate::episode::{self, GameOptions, StatedStart};
use crate::game::{Minefield, Seed, Status};
use crate::solver::Verdict;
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

/// The `start` to make for the policy, and `guesses_only`.
type StatedCourse = (Option<StatedStart>, bool);

fn course(batch: &PyBatch, (start, guesses_only): StatedCourse) -> PyResult<Course> {
    let start = start.map(|start| start.check(batch.rules.shape())).transpose()?;
    let max_steps = Some(batch.options.referee.max_steps());
    Ok(Course { start, max_steps, guesses_only, ..Course::default() })
}

fn verdict_or_none(verdict: Option<Verdict>) -> i8 {
    verdict.map_or(-1, |verdict| verdict as i8)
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
    Ok((PyBatch::wrap(games), bytes(py, &stored.unwrap_or_default())?))
}

/// The action with which each game of the batch starts.
#[pyfunction]
pub fn start_clicks<'py>(
    py: Python<'py>,
    batch: &PyBatch,
    start: StatedStart,
) -> PyResult<Output<'py, i64>> {
    let shape = batch.rules.shape();
    let start = start.check(shape)?;
    batch.each(py, |slot| start.of_game(slot.state.seed, shape).index() as i64)
}

/// Have a built-in policy play copies of the batch's games.
#[pyfunction]
pub fn score<'py>(
    policy: &Bound<'py, PyAny>,
    batch: &PyBatch,
    stated: StatedCourse,
    lost_games_wanted: usize,
    stalled_games_wanted: usize,
) -> PyResult<Score<'py>> {
    let (py, policy) = (policy.py(), arguments::choice("policy", policy)?);
    let (course, keep) = (course(batch, stated)?, [lost_games_wanted, stalled_games_wanted]);
    let score =
        batch.study(py, |games, threads| bot::score(games, policy, course, keep, threads))?;
    let wrapped = |games: Vec<Minefield>| games.into_iter().map(PyMinefield::wrap).collect();
    let endings = score.endings.iter();
    Ok((
        Output::collect(py, endings.clone().map(|(status, _)| u8::from(*status == Status::Won)))?,
        Output::collect(py, endings.map(|&(_, loss)| verdict_or_none(loss)))?,
        wrapped(score.lost_games),
        wrapped(score.stalled_games),
    ))
}

/// Like `score`, but returns what each game adds to an estimate.
#[pyfunction]
pub fn estimate<'py>(
    policy: &Bound<'py, PyAny>,
    batch: &PyBatch,
    stated: StatedCourse,
) -> PyResult<Output<'py, f64>> {
    let (py, policy) = (policy.py(), arguments::choice("policy", policy)?);
    let (course, mut chances) = (course(batch, stated)?, Output::zeroed(py, &[batch.size])?);
    let out = chances.sink();
    batch.study(py, |games, threads| bot::estimate(games, policy, course, threads, out))?;
    Ok(chances)
}

/// Step the games of an estimate, and return the chance that each has lived this long. `chances`
/// are those from before the step.
#[pyfunction]
pub fn step_in_estimate<'py>(
    batch: &PyBatch,
    actions: &Bound<'py, PyAny>,
    chances: &Bound<'py, PyArray1<f64>>,
) -> PyResult<Output<'py, f64>> {
    let (py, actions, before) = (actions.py(), batch.actions(actions)?, chances.to_vec()?);
    check_one_each("chances", before.len(), batch.size)?;
    let after = batch.batch.with_answer(
        py,
        |batch| batch.games().try_clone(),
        |games, interrupt| {
            let (mut chances, threads) = (memory::copy_of(&before)?, batch.threads_for(interrupt));
            Ok((Prepared::new(games, &batch.options, &actions, &mut chances, threads)?, chances))
        },
        |batch, (prepared, chances)| batch.step_quietly(&actions, &prepared).map(|()| chances),
    )?;
    Output::copy_of(py, &[batch.size], &after)
}

/// Like `batch.open_safe`, but a game beyond the solver's limit opens what it can.
#[pyfunction]
pub fn open_safe_cells(py: Python, batch: &PyBatch) -> PyResult<()> {
    batch.open_safe_cells(py, true).map(drop)
}

/// A copy of the game in which those same cells have been revealed, each as a move.
#[pyfunction]
pub fn with_safe_cells_open(py: Python, field: &PyMinefield) -> PyResult<Public<PyMinefield>> {
    let (mut game, counter) =
        (field.game.with(py, |game| game.try_clone())?, &mut Default::default());
    metered(py, |meter| episode::open_safe_cells(&mut game, counter, meter))?;
    Ok(PyMinefield::wrap(game))
}

/// For each game, the verdict that an evaluation gives the click that lost it, or -1.
#[pyfunction]
pub fn blame<'py>(py: Python<'py>, batch: &PyBatch) -> PyResult<Output<'py, i8>> {
    let verdicts = batch.study(py, |games, threads| games.blame(threads))?;
    Output::collect(py, verdicts.into_iter().map(verdict_or_none))
}

/// Like `score`, but returns the clicks.
#[pyfunction]
pub fn record_clicks<'py>(
    policy: &Bound<'py, PyAny>,
    batch: &PyBatch,
    stated: StatedCourse,
    epsilon: f64,
) -> PyResult<Clicks<'py>> {
    let (py, policy) = (policy.py(), arguments::choice("policy", policy)?);
    let course = Course { exploration: Exploration::new(epsilon)?, ..course(batch, stated)? };
    let clicks =
        batch.study(py, |games, threads| bot::record_clicks(games, policy, course, threads))?;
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
    guesses_only: bool,
    counts: &Bound<'py, PyArrayDyn<i8>>,
) -> PyResult<Replayed<'py>> {
    let clicks = Incoming::new("actions", actions)?.actions(batch.rules.shape())?;
    let (py, lengths) = (actions.py(), Incoming::new("lengths", lengths)?.integers()?);
    let (steps, games, referee) = ([clicks.len()], [batch.size], batch.options.referee);
    let (mut rewards, mut returns) = (Output::zeroed(py, &steps)?, Output::zeroed(py, &steps)?);
    let (mut won, mut truncated) = (Output::zeroed(py, &games)?, Output::zeroed(py, &games)?);
    let mut last_counts = Output::zeroed(py, &batch.dimensions())?;
    let replayed = with_sink(counts.as_untyped(), |counts| {
        let transcript = Transcript {
            counts,
            rewards: rewards.items(),
            returns: returns.items(),
            won: won.sink(),
            truncated: truncated.sink(),
            last_counts: last_counts.sink(),
        };
        batch.study(py, |games, threads| {
            games.replay(&referee, &clicks, &lengths, guesses_only, threads, transcript)
        })
    });
    replayed.ok_or_else(|| PyValueError::new_err("counts must be contiguous and writeable"))??;
    Ok((rewards, returns, won, truncated, last_counts))
}
