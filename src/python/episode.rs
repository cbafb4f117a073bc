//! The batch's rewards and step limit, applied to one `Minefield` for the single environment.

use pyo3::prelude::*;

use super::field::PyMinefield;
use super::{arguments, values};
use crate::batch::{Outcome, Referee};
use crate::game::{Move, MoveKind};

/// Check a `Rewards` or a dict, and return its five terms as floats.
#[pyfunction]
pub fn check_rewards(py: Python, rewards: Option<&Bound<PyAny>>) -> PyResult<[f64; 5]> {
    let rewards = values::to_rewards(py, rewards)?;
    Ok([rewards.win, rewards.loss, rewards.progress, rewards.safe, rewards.repeat])
}

/// Check `max_steps`, and fill in its default for this field.
#[pyfunction]
pub fn step_limit(
    field: &PyMinefield,
    #[pyo3(from_py_with = arguments::max_steps)] max_steps: Option<i64>,
) -> PyResult<u64> {
    Ok(field.rules.step_limit(max_steps)?)
}

/// Play step number `step` of an episode, and return (reward, terminated, truncated, won).
#[pyfunction]
pub fn step_episode(
    py: Python,
    field: &PyMinefield,
    #[pyo3(from_py_with = arguments::action)] action: i64,
    rewards: &Bound<PyAny>,
    step: u64,
    max_steps: i64,
) -> PyResult<(f32, bool, bool, bool)> {
    let rewards = values::to_rewards(py, Some(rewards))?;
    let referee = Referee::new(&field.rules, rewards, Some(max_steps))?;
    let cell = field.rules.shape().action(action)?;
    let opened = field.apply(py, Move { kind: MoveKind::Reveal, cell })?;
    let status = field.game.with(py, |game| game.status());
    let outcome = referee.outcome(status, step);
    let reward = referee.reward(opened, status);
    Ok((reward, outcome.is_terminal(), outcome == Outcome::Truncated, outcome == Outcome::Won))
}
