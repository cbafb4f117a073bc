//! The step: the loop in which a batch spends its time.

use itertools::izip;

use super::games::Slot;
use super::{Autoreset, Batch, Options, Outcome};
use crate::Result;
use crate::game::{Board, Cell, FloodQueue, Kernel, LayoutRequest, Picture, Setup, with_kernel};
use crate::memory::{self, CACHE_LINE, prefetch};

/// How many games ahead the planes and the clicked cell are fetched into cache.
const LOOKAHEAD: usize = 8;

/// Where a step writes, with an item for each game. The flags are 0 or 1.
pub struct Results<'a> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [u8],
    pub truncated: &'a mut [u8],
    /// For a copy of the counts after the step. Made game by game, it overlaps with the play, and
    /// so costs less than a copy afterwards.
    pub observations: Option<&'a mut [u8]>,
}

/// The games that one thread steps in one go.
struct Part<'a> {
    actions: &'a [Cell],
    slots: &'a mut [Slot],
    planes: &'a mut [u64],
    counts: &'a mut [u8],
    revealed: &'a mut [u8],
    results: Results<'a>,
}

impl Batch {
    /// What the no-guess games that `actions` begin will ask for.
    pub fn layout_requests(&self, actions: &[Cell]) -> Result<Vec<LayoutRequest>> {
        let rules = self.options.rules;
        let mut requests = memory::with_capacity(self.size())?;
        requests.extend(self.unlaid().map(|game| LayoutRequest {
            rules,
            seed: self.seed(game),
            first: actions[game],
        }));
        Ok(requests)
    }

    fn unlaid(&self) -> impl Iterator<Item = usize> {
        (0..self.size())
            .filter(|&game| self.is_running(game) && self.current(game).state.opened == 0)
    }

    /// Reveals one cell in every game. `layouts` answers [`Self::layout_requests`].
    pub fn step(&mut self, actions: &[Cell], layouts: &[Vec<u64>], results: Results) -> Result<()> {
        Self::check_one_each("actions", actions.len(), self.size())?;
        if self.options.rules.no_guess() {
            for (game, mines) in self.unlaid().collect::<Vec<_>>().into_iter().zip(layouts) {
                self.board(game).mines.copy_from_slice(mines);
            }
        }
        let (cells, words) = (self.cells(), self.setup.words());
        let games = self.workers.part_size(self.size());
        let mut observations = results.observations.map(|copy| copy.chunks_mut(games * cells));
        let mut parts = memory::with_capacity(self.size().div_ceil(games))?;
        for (actions, slots, planes, counts, revealed, rewards, terminated, truncated) in izip!(
            actions.chunks(games),
            self.slots.chunks_mut(games),
            self.planes.chunks_mut(games * 2 * words),
            self.counts.chunks_mut(games * cells),
            self.revealed.chunks_mut(games * cells),
            results.rewards.chunks_mut(games),
            results.terminated.chunks_mut(games),
            results.truncated.chunks_mut(games),
        ) {
            let observations = observations.as_mut().and_then(Iterator::next);
            let results = Results { rewards, terminated, truncated, observations };
            parts.push(Part { actions, slots, planes, counts, revealed, results });
        }
        let (options, setup, no_flags) = (&self.options, &self.setup, &self.no_flags);
        self.workers.run(parts.into_iter(), &mut self.queues, |part, queue| {
            with_kernel!(setup.engine, kernel => part.step(kernel, options, setup, no_flags, queue));
        });
        Ok(())
    }
}

impl Part<'_> {
    #[inline(always)]
    fn step(
        self,
        kernel: impl Kernel,
        options: &Options,
        setup: &Setup,
        flags: &[u64],
        queue: &mut FloodQueue,
    ) {
        let (cells, words) = (setup.rules.shape().cells(), kernel.words(&setup.grid));
        let Self { actions, slots, planes, mut counts, mut revealed, results } = self;
        let size = actions.len();
        let (slots, flags) = (&mut slots[..size], &flags[..words]);
        let mut observations = results.observations;
        let rewards = &mut results.rewards[..size];
        let (terminated, truncated) =
            (&mut results.terminated[..size], &mut results.truncated[..size]);
        for (index, planes) in (0..size).zip(planes.chunks_exact_mut(2 * words)) {
            if let Some(ahead) = actions.get(index + LOOKAHEAD) {
                prefetch(planes, LOOKAHEAD * 2 * words);
                prefetch(planes, LOOKAHEAD * 2 * words + words);
                prefetch(counts, LOOKAHEAD * cells + ahead.index());
                prefetch(revealed, LOOKAHEAD * cells + ahead.index());
            }
            let (mines, open) = planes.split_at_mut(words);
            let picture =
                Picture { counts: take(&mut counts, cells), revealed: take(&mut revealed, cells) };
            let (slot, cell) = (&mut slots[index], actions[index]);
            let Slot { state, steps, outcome, just_ended } = slot;
            let mut board = Board { setup, state, mines, open, flags, picture, queue };

            let was_over = *outcome != Outcome::Running;
            if was_over && options.autoreset != Autoreset::Disabled {
                board.restart(board.state.seed.next());
                (*steps, *outcome) = (0, Outcome::Running);
                if options.autoreset == Autoreset::NextStep {
                    board.picture.hide_all();
                }
            }
            let mut reward = 0.0;
            *just_ended = false;
            if !was_over || options.autoreset == Autoreset::SameStep {
                let opened = board.reveal(cell, keep_no_history);
                let status = board.state.status(&setup.rules);
                *steps += 1;
                *outcome = options.referee.outcome(status, *steps);
                *just_ended = *outcome != Outcome::Running;
                reward = options.referee.reward(opened, status);
                if *just_ended && options.autoreset == Autoreset::SameStep {
                    board.picture.hide_all();
                }
            }
            rewards[index] = reward;
            terminated[index] = outcome.is_terminal().into();
            truncated[index] = (*outcome == Outcome::Truncated).into();
            if let Some(observations) = &mut observations {
                // A large board's copy is long enough for the processor to fetch ahead by itself.
                for offset in (0..cells.min(8 * CACHE_LINE)).step_by(CACHE_LINE) {
                    prefetch(observations, 2 * cells + offset);
                    prefetch(counts, cells + offset);
                }
                take(observations, cells).copy_from_slice(board.picture.counts);
            }
        }
    }
}

#[inline(always)]
fn take<'a>(layer: &mut &'a mut [u8], cells: usize) -> &'a mut [u8] {
    layer.split_off_mut(..cells).expect("a layer has cells for every game")
}

/// A closure would be a new type for each kernel, and the flood would be compiled again for each.
#[inline(always)]
fn keep_no_history(_start: usize, _cells: u64) {}
