//! Games as an agent meets them: what a step pays, when it ends the episode, and where the next game
//! comes from. A batch and the single environment both go through [`Episode::step`] and [`Dealer`].

mod click;
mod dealer;
mod environment;
mod options;
mod pool;
mod referee;
mod starting;

pub use click::{Click, PreparedClick, open_safe_cells};
pub use dealer::{Deal, Dealer, Source};
pub use environment::{Environment, Step};
pub use options::{GameOptions, StatedOptions};
pub use pool::Pool;
pub use referee::{Outcome, Referee, Rewards};
pub use starting::{FirstCell, Opening, StatedStart};

use crate::game::State;
use crate::solver::Judgement;

/// How far an episode has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Episode {
    pub steps: u64,
    pub outcome: Outcome,
}

impl Episode {
    /// Counts a click that opened `opened` safe cells and left the game at `state`, and returns its
    /// reward. `judgement` is the verdict from before the click, if the referee needs one.
    #[inline(always)]
    pub fn step(
        &mut self,
        referee: &Referee,
        opened: u32,
        state: &State,
        judgement: Option<&Judgement>,
    ) -> f32 {
        self.steps += 1;
        if let (None, Some(reward)) = (judgement, referee.usual_reward(opened, state, self.steps)) {
            return reward;
        }
        self.outcome = referee.outcome(state.status(), self.steps);
        referee.reward(opened, state, judgement)
    }

    #[inline(always)]
    pub fn is_running(&self) -> bool {
        self.outcome == Outcome::Running
    }
}
