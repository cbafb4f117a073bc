//! Games as an agent meets them: what a step pays, when it ends the episode, and where the next game
//! comes from. A batch and the single environment both go through [`Episode::step`] and [`Dealer`].

mod dealer;
mod pool;
mod referee;
mod single;

pub use dealer::{Deal, Dealer, Source};
pub use pool::Pool;
pub use referee::{Outcome, Referee, Rewards};
pub use single::{Click, Findings, Single};

use crate::game::State;
use crate::solver::Judgement;

/// What an episode holds besides its game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Episode {
    pub steps: u64,
    pub outcome: Outcome,
}

impl Episode {
    /// Takes the step whose click has opened `opened` safe cells and left the game at `state`, and
    /// gives its reward. `judgement` is from before the click, where the referee wants one.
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
