//! One episode after another on a single [`Minefield`], which its owner may look at, flag and play
//! between steps.

use std::sync::Arc;

use super::{Deal, Dealer, Episode, Outcome, Referee};
use crate::game::{Cell, LayoutRequest, Minefield, Move, MoveKind, Seed, Setup};
use crate::solver::{Judgement, LayoutCounter, Position};
use crate::work::Meter;
use crate::{Error, Result, generate};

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

/// A click, with a copy of what the solver needs to know before it is made.
pub struct Click {
    cell: Cell,
    layout: Option<LayoutRequest>,
    to_judge: Option<Position>,
}

/// What the solver has worked out for a [`Click`]. A plain click needs neither part.
#[derive(Default)]
pub struct PreparedClick {
    layout: Option<Vec<u64>>,
    judgement: Option<Judgement>,
}

impl Click {
    pub fn new(field: &Minefield, cell: Cell, is_judged: bool) -> Result<Self> {
        let layout = field.layout_request(Move { kind: MoveKind::Reveal, cell });
        let to_judge = (is_judged && field.is_shut(cell)).then(|| Position::of(field));
        Ok(Self { cell, layout, to_judge: to_judge.transpose()? })
    }

    pub fn prepare(&self, meter: &mut Meter) -> Result<PreparedClick> {
        let layout = self.layout.map(|request| generate::layout(request, meter)).transpose()?;
        let judge = |position: &Position| {
            position.judge_in_game(&[self.cell], &mut LayoutCounter::default(), meter)
        };
        Ok(PreparedClick { layout, judgement: self.to_judge.as_ref().map(judge).transpose()? })
    }
}

impl Episode {
    /// Makes a click in this episode's game, and returns its reward.
    #[inline]
    pub fn reveal(
        &mut self,
        referee: &Referee,
        field: &mut Minefield,
        cell: Cell,
        PreparedClick { layout, judgement }: PreparedClick,
    ) -> Result<f32> {
        let played = Move { kind: MoveKind::Reveal, cell };
        let opened = field.play_with(played, |_| layout.ok_or(Error::NeedsLayout))?;
        Ok(self.step(referee, opened, &field.as_it_stands().state, judgement.as_ref()))
    }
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

    /// Starts the episode of `seed`, or of the next seed.
    pub fn reset(&mut self, field: &mut Minefield, seed: Option<Seed>) -> Result<Step> {
        self.deal(field, seed.unwrap_or(self.next_seed(field)))?;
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
