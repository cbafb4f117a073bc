//! The native parts of `minesweeper.collect`.

use numpy::PyArrayDyn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Incoming, Output, with_sink};
use super::batch::PyBatch;
use crate::batch::Transcript;
use crate::bot::{self, Exploration};

/// The actions of every game in turn, and how many each game has.
type Clicks<'py> = (Output<'py, i64>, Output<'py, i64>);

/// The rewards, the returns, and whether each game was won.
type Replayed<'py> = (Output<'py, f32>, Output<'py, f32>, Output<'py, bool>);

/// Have a built-in policy play copies of the batch's games, from a click at `start` if given.
#[pyfunction]
pub fn record_clicks<'py>(
    py: Python<'py>,
    policy: &str,
    batch: &PyBatch,
    start: Option<i64>,
    epsilon: f64,
) -> PyResult<Clicks<'py>> {
    let (policy, exploration) = (policy.parse()?, Exploration::new(epsilon)?);
    let clicks = batch.study(py, |games, threads| {
        let start = start.map(|action| games.setup().rules.shape().action(action)).transpose()?;
        bot::record_clicks(games, policy, exploration, start, threads)
    })?;
    let mut actions = Output::new(py, &[clicks.iter().map(Vec::len).sum()])?;
    actions.sink().write_all(clicks.iter().flatten().map(|cell| cell.index() as i64));
    let mut lengths = Output::new(py, &[clicks.len()])?;
    lengths.sink().write_all(clicks.iter().map(|cells| cells.len() as i64));
    Ok((actions, lengths))
}

/// The random action that each game takes in its next step, or -1 where its policy chooses.
#[pyfunction]
pub fn random_clicks<'py>(
    py: Python<'py>,
    batch: &PyBatch,
    epsilon: f64,
) -> PyResult<Output<'py, i64>> {
    let (exploration, mut actions) = (Exploration::new(epsilon)?, Output::new(py, &[batch.size])?);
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
    let (steps, referee) = ([clicks.len()], batch.options.referee);
    let (mut rewards, mut returns) = (Output::new(py, &steps)?, Output::new(py, &steps)?);
    let mut won = Output::new(py, &[batch.size])?;
    let replayed = with_sink(counts, |counts| {
        let (rewards, returns, won) = (rewards.items(), returns.items(), won.sink());
        let transcript = Transcript { counts, rewards, returns, won };
        batch.study(py, |games, threads| {
            games.replay(&referee, &clicks, &lengths, threads, transcript)
        })
    });
    replayed.ok_or_else(|| PyValueError::new_err("counts must be contiguous and writeable"))??;
    Ok((rewards, returns, won))
}
