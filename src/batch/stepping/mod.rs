//! A step: what it needs beforehand, where it writes, and how it is shared between threads.

mod glance;
mod share;

use super::{Autoreset, Batch, Games, Options, Slot, check_one_each};
use crate::episode::{Dealer, Opening, Outcome};
use crate::game::{Cell, LayoutRequest, Move, with_kernel};
use crate::memory::{self, Blank, SharedBytes, Sink};
use crate::solver::Judgement;
use crate::work::Threads;
use crate::{Result, generate};
pub use glance::Glance;
use share::Share;

/// Where a step writes, with an item for each game. The flags are 0 or 1.
#[derive(Default)]
pub struct Results<'a> {
    pub rewards: Sink<'a, f32>,
    pub terminated: Sink<'a, u8>,
    pub truncated: Sink<'a, u8>,
    /// Receives a copy of the counts after the step, unless it is empty. The copy is made a block at
    /// a time, while the counts are in cache, which costs less than a copy afterwards.
    pub observations: Blank<'a, u8>,
}

impl<'a> Results<'a> {
    #[inline(always)]
    fn split_off(&mut self, games: usize, cells: usize) -> Self {
        Self {
            rewards: self.rewards.split_off(games),
            terminated: self.terminated.split_off(games),
            truncated: self.truncated.split_off(games),
            observations: self.observations.split_off(games * cells),
        }
    }
}

/// What the solver has worked out before a step. A batch that needs no solver uses the default.
#[derive(Default)]
pub struct Prepared {
    /// The games that get a layout, each by its index: the no-guess games that the step begins, or
    /// the games whose mines it moves.
    layouts: Vec<(usize, Vec<u64>)>,
    /// The verdict on each click, or nothing if neither a reward nor a redraw needs them.
    judgements: Vec<Judgement>,
    /// The opening of each game that the step deals, or nothing if the dealer needs none.
    openings: Vec<Option<Opening>>,
}

impl Prepared {
    /// In an estimate, `chances` has each game's chance so far, which this multiplies by that of
    /// living through its click. Otherwise it is empty.
    pub fn new(
        games: &Games,
        options: &Options,
        actions: &[Cell],
        chances: &mut [f64],
        threads: Threads,
    ) -> Result<Self> {
        check_one_each("actions", actions.len(), games.size())?;
        let mut prepared = Self::default();
        if games.setup.rules.no_guess() {
            let begun = memory::gather((0..games.size()).filter(|&game| !games.is_laid(game)))?;
            let requests = memory::collect(begun.iter().map(|&game| {
                let (rules, seed) = (games.rules(game), games.slots[game].state.seed);
                LayoutRequest { rules, seed, first: actions[game] }
            }))?;
            let layouts = generate::layouts(&requests, threads)?;
            prepared.layouts = memory::collect(begun.into_iter().zip(layouts))?;
        }
        let redraws = !games.setup.rules.luck() || !chances.is_empty();
        if redraws || options.referee.judges_clicks() {
            prepared.judgements = games.judge(actions, threads)?;
        }
        if redraws {
            prepared.layouts = games.redraw(actions, &prepared.judgements, chances, threads)?;
        }
        Ok(prepared)
    }

    /// Adds the openings of the games that will take over in this step.
    pub fn with_openings(
        self,
        (games, dealer): (&Games, &Dealer),
        options: &Options,
        actions: &[Cell],
        threads: Threads,
    ) -> Result<Self> {
        if !dealer.needs_openings() {
            return Ok(self);
        }
        let (mut seeds, mut field) = (memory::with_capacity(games.size())?, games.field(0)?);
        let mut layouts = self.layouts.iter().peekable();
        for (index, Slot { state, record }) in games.slots.iter().enumerate() {
            let gives_way = match options.autoreset {
                Autoreset::Disabled => false,
                Autoreset::NextStep => !record.episode.is_running(),
                Autoreset::SameStep => {
                    let layout = layouts.next_if(|(game, _)| *game == index);
                    field.copy_from(games.get(index))?;
                    field.play_on(Move::reveal(actions[index]), layout.map(|it| it.1.clone()))?;
                    options.referee.outcome(field.status(), record.episode.steps + 1)
                        != Outcome::Running
                }
            };
            seeds.push(gives_way.then(|| state.seed.next()));
        }
        Ok(Self { openings: dealer.openings(&seeds, threads)?, ..self })
    }
}

impl Batch {
    /// [`Self::step`], for a caller that wants none of its results.
    pub fn step_quietly(&mut self, actions: &[Cell], prepared: &Prepared) -> Result<()> {
        let (mut rewards, mut flags) =
            (memory::zeroed(self.size())?, memory::zeroed(2 * self.size())?);
        let mut truncated = Sink::from(&mut flags);
        let (rewards, terminated) = ((&mut rewards).into(), truncated.split_off(self.size()));
        self.step(
            actions,
            prepared,
            Results { rewards, terminated, truncated, ..Results::default() },
        )
    }

    /// Reveals one cell in every game. `prepared` must be for these games as they stand.
    pub fn step(&mut self, actions: &[Cell], prepared: &Prepared, results: Results) -> Result<()> {
        check_one_each("actions", actions.len(), self.size())?;
        let (cells, words) = (self.games.cells(), self.games.setup.words());
        let games = self.workers.part_size(self.size());
        let mut shares = memory::with_capacity(self.size().div_ceil(games))?;
        if !results.observations.is_empty() {
            self.counts.take_back(|out| self.games.setup.draw_counts(&self.games.planes, out));
        }
        self.games.revision += 1;
        for (game, mines) in &prepared.layouts {
            self.games.parts_mut(*game).2.copy_from_slice(mines);
        }
        let (replaced_slots, replaced_planes) = match &mut self.replaced {
            Some(Games { slots, planes, .. }) => (&mut slots[..], &mut planes[..]),
            None => Default::default(),
        };
        let revealed = self.revealed.as_mut().map(SharedBytes::sink).unwrap_or_default();
        let mut rest = Share {
            actions,
            judgements: &prepared.judgements,
            openings: &prepared.openings,
            slots: &mut self.games.slots,
            planes: &mut self.games.planes,
            replaced_slots,
            replaced_planes,
            counts: self.counts.as_part(),
            revealed,
            results,
        };
        while !rest.actions.is_empty() {
            shares.push(rest.split_off(games, words, cells));
        }
        let (setup, no_flags) = (&*self.games.setup, &self.no_flags);
        let (options, dealer) = (&self.options, &self.dealer);
        self.workers.run(shares.into_iter(), &mut self.queues, |share, queue| {
            with_kernel!(setup.engine, kernel => share.step(kernel, options, dealer, setup, no_flags, queue));
        });
        Ok(())
    }
}
