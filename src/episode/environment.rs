//! One episode after another on a single [`Minefield`], which its owner may look at, flag and play
//! between steps.

use std::sync::Arc;

use super::{Deal, Dealer, Episode, Opening, Outcome, PreparedClick, Referee};
use crate::Result;
use crate::game::{Cell, Minefield, Seed, Setup};

#[derive(Clone)]
pub struct Environment {
    pub dealer: Dealer,
    pub referee: Referee,
    pub setup: Arc<Setup>,
    /// `None` before the first reset.
    pub episode: Option<Episode>,
    /// How many steps in a row have made no click.
    pub skips: u64,
    /// The seed that drew the last game. A game from a pool does not keep it when it is stored.
    pub seed: Seed,
}

/// All that one step did.
#[derive(Clone, Copy)]
pub struct Step {
    pub reward: f32,
    pub episode: Episode,
    /// The game's total, if games may differ in it.
    pub mines: Option<usize>,
}

impl Environment {
    /// Puts the game that `seed` draws on `field`, whose views stay live.
    pub fn deal(&mut self, field: &mut Minefield, seed: Seed) -> Result<()> {
        field.use_setup(&self.setup);
        match self.dealer.deal(seed) {
            Deal::Fresh { safe_cells } => field.restart(seed, safe_cells),
            Deal::Pooled { pool, index } => field.copy_from(pool.game(index, seed))?,
        }
        self.seed = seed;
        Ok(())
    }

    pub fn next_seed(&self, field: &Minefield) -> Seed {
        field.seed().unwrap_or(self.seed).next()
    }

    /// Starts the episode of `seed`, or of the next seed. `opening` is that seed's, if it needs one.
    pub fn reset(
        &mut self,
        field: &mut Minefield,
        seed: Option<Seed>,
        opening: Option<Opening>,
    ) -> Result<Step> {
        self.deal(field, seed.unwrap_or(self.next_seed(field)))?;
        self.dealer.start_field(field, opening)?;
        self.skips = 0;
        Ok(self.record(field, Episode::default(), 0.0))
    }

    /// The episode, unless it has ended or its game has.
    pub fn running(&self, field: &Minefield) -> Option<Episode> {
        self.episode.filter(|episode| episode.is_running() && !field.is_over())
    }

    /// Reveals `cell`. Returns `None` if no episode is running.
    #[inline]
    pub fn step(
        &mut self,
        field: &mut Minefield,
        cell: Cell,
        prepared: PreparedClick,
    ) -> Result<Option<Step>> {
        let Some(mut episode) = self.running(field) else { return Ok(None) };
        let reward = episode.reveal(&self.referee, field, cell, prepared)?;
        self.skips = 0;
        Ok(Some(self.record(field, episode, reward)))
    }

    /// Spends a step on no click, which pays as a click on an open cell does. If that makes `limit`
    /// in a row, the episode is lost instead. Returns `None` if no episode is running.
    pub fn skip(&mut self, field: &Minefield, limit: u64) -> Option<Step> {
        let mut episode = self.running(field)?;
        let mut reward = episode.step(&self.referee, 0, &field.as_it_stands().state, None);
        self.skips += 1;
        if self.skips >= limit {
            (episode.outcome, reward) = (Outcome::Lost, self.referee.rewards().loss as f32);
        }
        Some(self.record(field, episode, reward))
    }

    #[inline]
    fn record(&mut self, field: &Minefield, episode: Episode, reward: f32) -> Step {
        self.episode = Some(episode);
        Step { reward, episode, mines: self.dealer.varies().then(|| field.rules().mines()) }
    }
}
