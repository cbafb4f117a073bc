//! The step: the loop in which a batch spends its time.

use fearless_simd::{Simd, dispatch};

use super::games::Slot;
use super::{Autoreset, Batch, Options, Outcome};
use crate::game::{Board, Cell, Frontier, Picture, Setup};
use crate::memory::prefetch;
use crate::{Result, simd};

/// Where a step writes, with an item for each game. The flags are 0 or 1.
pub struct Results<'a> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [u8],
    pub truncated: &'a mut [u8],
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
    /// Reveals one cell in every game.
    pub fn step(&mut self, actions: &[Cell], results: Results) -> Result<()> {
        Self::check_one_each("actions", actions.len(), self.size())?;
        let (cells, words) = (self.cells(), self.setup.words());
        let games = self.workers.part_size(self.size());
        let parts = itertools::izip!(
            actions.chunks(games),
            self.slots.chunks_mut(games),
            self.planes.chunks_mut(games * 2 * words),
            self.counts.chunks_mut(games * cells),
            self.revealed.chunks_mut(games * cells),
            results.rewards.chunks_mut(games),
            results.terminated.chunks_mut(games),
            results.truncated.chunks_mut(games),
        )
        .map(
            |(actions, slots, planes, counts, revealed, rewards, terminated, truncated)| Part {
                actions,
                slots,
                planes,
                counts,
                revealed,
                results: Results { rewards, terminated, truncated },
            },
        );
        let (options, setup, no_flags) = (&self.options, &self.setup, &self.no_flags);
        self.workers.run(parts, &mut self.frontiers, |part, frontier| {
            dispatch!(simd::level(), simd => part.step(simd, options, setup, no_flags, frontier));
        });
        Ok(())
    }
}

impl Part<'_> {
    #[inline(always)]
    fn step<S: Simd>(
        self,
        simd: S,
        options: &Options,
        setup: &Setup,
        flags: &[u64],
        frontier: &mut Frontier,
    ) {
        let (cells, words) = (setup.rules.shape().cells(), setup.words());
        for (index, (slot, &cell)) in self.slots.iter_mut().zip(self.actions).enumerate() {
            if let Some(ahead) = self.actions.get(index + 8) {
                prefetch(self.planes, (index + 8) * 2 * words);
                prefetch(self.planes, (index + 8) * 2 * words + words);
                prefetch(self.counts, (index + 8) * cells + ahead.index());
                prefetch(self.revealed, (index + 8) * cells + ahead.index());
            }
            let (mines, open) = self.planes[index * 2 * words..][..2 * words].split_at_mut(words);
            let picture = Picture {
                counts: &mut self.counts[index * cells..][..cells],
                revealed: &mut self.revealed[index * cells..][..cells],
            };
            let Slot { state, steps, outcome, just_ended } = slot;
            let mut board = Board { setup, state, mines, open, flags, picture, frontier };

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
                let opened = board.reveal(simd, cell, |_, _| {});
                let status = board.state.status(&setup.rules);
                *steps += 1;
                *outcome = options.referee.outcome(status, *steps);
                *just_ended = *outcome != Outcome::Running;
                reward = options.referee.reward(opened, status);
                if *just_ended && options.autoreset == Autoreset::SameStep {
                    board.picture.hide_all();
                }
            }
            self.results.rewards[index] = reward;
            self.results.terminated[index] = outcome.is_terminal().into();
            self.results.truncated[index] = (*outcome == Outcome::Truncated).into();
        }
    }
}
