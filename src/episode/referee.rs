//! What a step pays, and whether it ends the episode.

use serde::{Deserialize, Serialize};

use crate::game::{Rules, Seed, State, Status};
use crate::solver::{Judgement, Verdict};
use crate::{Error, Result};

/// The terms of a step's reward, which add up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject, pyo3::IntoPyObject), pyo3(from_item_all))]
pub struct Rewards {
    pub win: f64,
    pub loss: f64,
    /// Multiplied by the share of all safe cells that the step opened.
    pub progress: f64,
    /// For a step that opened any safe cell.
    pub safe: f64,
    /// For a click on an open cell.
    pub repeat: f64,
    /// For a needless click.
    #[serde(default)]
    pub blunder: f64,
    /// Multiplied by the click's chance of being a mine.
    #[serde(default)]
    pub risk: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self {
            win: 1.0,
            loss: -1.0,
            progress: 1.0,
            safe: 0.0,
            repeat: -0.1,
            blunder: 0.0,
            risk: 0.0,
        }
    }
}

impl Rewards {
    /// This is small enough that any sum of the terms is a finite `f32`.
    const LIMIT: f64 = 1e37;

    pub fn check(self) -> Result<Self> {
        let Self { win, loss, progress, safe, repeat, blunder, risk } = self;
        let terms = [
            ("win", win),
            ("loss", loss),
            ("progress", progress),
            ("safe", safe),
            ("repeat", repeat),
            ("blunder", blunder),
            ("risk", risk),
        ];
        match terms.into_iter().find(|(_, value)| !(-Self::LIMIT..=Self::LIMIT).contains(value)) {
            Some((name, value)) => Err(Error::Invalid(format!(
                "the reward {name} must be a finite number within ±{:e}, not {value:e}",
                Self::LIMIT
            ))),
            None => Ok(self),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
    Truncated,
}

impl Outcome {
    #[inline(always)]
    pub fn is_terminal(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Referee {
    rewards: Rewards,
    max_steps: u64,
    /// How many safe cells a game with the rules' own total has, and the reward for opening one.
    usual: (u32, f32),
}

impl Referee {
    pub fn new(rules: &Rules, rewards: Rewards, max_steps: Option<i64>) -> Result<Self> {
        let (rewards, max_steps) = (rewards.check()?, rules.step_limit(max_steps)?);
        let (referee, state) = (
            Self { rewards, max_steps, usual: (0, 0.0) },
            State::new(Seed::default(), rules.safe_cells()),
        );
        Ok(Self { usual: (state.safe_cells, referee.reward(1, &state, None)), ..referee })
    }

    /// A short cut for the commonest step, which opens one cell and ends nothing: its reward, or
    /// `None` for any other step.
    #[inline(always)]
    pub(super) fn usual_reward(&self, opened: u32, state: &State, steps: u64) -> Option<f32> {
        let (safe_cells, reward) = self.usual;
        let goes_on = state.opened < safe_cells && steps < self.max_steps;
        (opened == 1 && state.safe_cells == safe_cells && goes_on).then_some(reward)
    }

    pub fn rewards(&self) -> Rewards {
        self.rewards
    }

    pub fn max_steps(&self) -> u64 {
        self.max_steps
    }

    /// Whether a step's reward needs the solver's verdict on the click.
    pub fn judges_clicks(&self) -> bool {
        self.rewards.blunder != 0.0 || self.rewards.risk != 0.0
    }

    /// Where an episode stands after `steps` steps.
    #[inline(always)]
    pub fn outcome(&self, status: Status, steps: u64) -> Outcome {
        match status {
            Status::Won => Outcome::Won,
            Status::Lost => Outcome::Lost,
            _ if steps >= self.max_steps => Outcome::Truncated,
            _ => Outcome::Running,
        }
    }

    /// The reward for a step that opened `opened` safe cells and left the game at `state`.
    #[inline(always)]
    pub(super) fn reward(&self, opened: u32, state: &State, judgement: Option<&Judgement>) -> f32 {
        let Rewards { win, loss, progress, safe, repeat, blunder, risk } = self.rewards;
        let for_opening = progress / f64::from(state.safe_cells) * f64::from(opened) + safe;
        let for_result = match state.status() {
            Status::Lost => loss,
            Status::Won => for_opening + win,
            _ if opened == 0 => repeat,
            _ => for_opening,
        };
        let total = match judgement.map(|judged| (judged.verdict, judged.risk)) {
            Some((Verdict::Needless, chance)) => for_result + blunder + risk * chance,
            Some((Verdict::Forced, chance)) => for_result + risk * chance,
            _ => for_result,
        };
        total as f32
    }
}
