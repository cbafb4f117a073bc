//! Episodes on one [`Minefield`], which its owner may look at, flag and play between steps.

use std::sync::Arc;

use super::{Deal, Dealer, Episode, Outcome, Referee, Source};
use crate::game::{Cell, LayoutRequest, Minefield, Move, MoveKind, Seed, Setup};
use crate::solver::{Judgement, LayoutCounter, Position};
use crate::work::Meter;
use crate::{Error, Result, generate};

#[derive(Clone)]
pub struct Single {
    pub dealer: Dealer,
    pub referee: Referee,
    /// `None` before the first reset.
    pub episode: Option<Episode>,
    /// That of the last game dealt, since a game from a pool has none of its own.
    pub seed: Seed,
    /// Whether the dealer has changed since then.
    pub is_reconfigured: bool,
}

/// What has to be worked out before a click, which may take long and needs no hold on the game.
#[derive(PartialEq)]
pub struct Click {
    cell: Cell,
    layout: Option<LayoutRequest>,
    to_judge: Option<Position>,
}

/// The answer to a [`Click`].
#[derive(Default)]
pub struct Findings {
    layout: Option<Vec<u64>>,
    judgement: Option<Judgement>,
}

impl Click {
    pub fn new(field: &Minefield, cell: Cell, is_judged: bool) -> Result<Self> {
        let layout = field.layout_request(Move { kind: MoveKind::Reveal, cell });
        let to_judge = (is_judged && field.is_shut(cell)).then(|| Position::of(field));
        Ok(Self { cell, layout, to_judge: to_judge.transpose()? })
    }

    pub fn work_out(&self, meter: &mut Meter) -> Result<Findings> {
        let layout = self.layout.map(|request| generate::layout(request, meter)).transpose()?;
        let judge = |position: &Position| {
            position.judge_in_game(self.cell, &mut LayoutCounter::default(), meter)
        };
        Ok(Findings { layout, judgement: self.to_judge.as_ref().map(judge).transpose()? })
    }
}

impl Single {
    pub fn configure(&mut self, source: Source) -> Result<()> {
        self.dealer = Dealer::new(*self.dealer.rules(), source)?;
        self.is_reconfigured = true;
        Ok(())
    }

    /// The game that `seed` draws.
    pub fn deal(&self, seed: Seed) -> Result<Minefield> {
        let rules = *self.dealer.rules();
        match self.dealer.deal(seed) {
            Deal::Fresh { safe_cells } => {
                Minefield::new(rules.with_mines((rules.shape().cells() - safe_cells) as i64)?, seed)
            }
            Deal::Pooled { pool, index } => {
                Minefield::of(Arc::new(Setup::new(rules)?), pool.game(index, seed))
            }
        }
    }

    /// Starts the episode of `seed`, or of the next seed. While every game has the same rules it is
    /// played on `field`, whose views stay live. Otherwise this gives the field to play it on.
    pub fn reset(
        &mut self,
        field: &mut Minefield,
        seed: Option<Seed>,
    ) -> Result<Option<Minefield>> {
        let seed = seed.unwrap_or(field.seed().unwrap_or(self.seed).next());
        let mut replacement = None;
        match self.dealer.source() {
            Source::Total(_) if !self.is_reconfigured => field.reset(Some(seed)),
            _ => replacement = Some(self.deal(seed)?),
        }
        (self.episode, self.seed, self.is_reconfigured) = (Some(Episode::default()), seed, false);
        Ok(replacement)
    }

    pub fn is_running(&self, field: &Minefield) -> bool {
        self.episode.is_some_and(|episode| episode.is_running()) && !field.is_over()
    }

    /// Reveals `cell`, and gives the reward and the outcome; or `None` if no episode is running.
    pub fn step(
        &mut self,
        field: &mut Minefield,
        cell: Cell,
        Findings { layout, judgement }: Findings,
    ) -> Result<Option<(f32, Outcome)>> {
        let is_running = self.is_running(field);
        let Some(episode) = self.episode.as_mut().filter(|_| is_running) else { return Ok(None) };
        let played = Move { kind: MoveKind::Reveal, cell };
        let opened = field.play_with(played, |_| layout.ok_or(Error::NotLaid))?;
        let state = field.as_it_stands().state;
        Ok(Some((episode.step(&self.referee, opened, &state, judgement.as_ref()), episode.outcome)))
    }
}
