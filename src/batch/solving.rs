//! The solver's answers for many games, across threads.

use super::Games;
use crate::Result;
use crate::game::{Cell, GameRef};
use crate::memory::{self, Sink};
use crate::solver::{Judgement, OnLimit, Scratch, SmallBoardSolver};
use crate::work::Threads;

/// About the cells in one task for a thread: enough that handing it out costs little beside it.
const CELLS_PER_TASK: usize = 8192;

/// A verdict takes about this many times less work than a whole board's probabilities.
const VERDICTS_PER_SOLVE: usize = 8;

impl Games {
    fn games_per_task(&self) -> usize {
        CELLS_PER_TASK.div_ceil(self.cells())
    }

    /// The solver's quick way into a game, where the board is small and the mines are laid.
    #[inline]
    fn small_board_solver(&self, index: usize) -> Option<SmallBoardSolver<'_>> {
        let GameRef { mines, open, .. } = self.get(index);
        let visible =
            self.is_laid(index).then(|| self.setup.visible_planes(mines, open)).flatten()?;
        Some(SmallBoardSolver { visible, total: self.rules(index).mines() })
    }

    /// The verdict on each game's click, before it is made.
    pub fn judge(&self, actions: &[Cell], threads: Threads) -> Result<Vec<Judgement>> {
        super::check_one_each("actions", actions.len(), self.size())?;
        let mut judgements = memory::collect(actions.iter().map(|_| Judgement::NO_MOVE))?;
        let games = self.games_per_task();
        let tasks = judgements.chunks_mut(games).enumerate();
        let cells = games * self.cells() / VERDICTS_PER_SOLVE;
        let scratch = || Ok(Scratch::default());
        threads.run(tasks, cells, scratch, |(task, judgements), scratch, meter| {
            for (index, judgement) in (task * games..).zip(judgements) {
                if self.is_running(index) {
                    *judgement = match self.small_board_solver(index) {
                        Some(solver) => solver.judge(actions[index], scratch, meter),
                        None => self.position(index)?.judge_in_game(
                            actions[index],
                            &mut scratch.counter,
                            meter,
                        ),
                    }?;
                }
            }
            Ok(())
        })?;
        Ok(judgements)
    }

    /// Writes each cell's chance of being a mine.
    pub fn probabilities(&self, on_limit: OnLimit, threads: Threads, out: Sink<f64>) -> Result<()> {
        let (games, cells) = (self.games_per_task(), self.cells());
        let tasks = out.chunks(games * cells).enumerate();
        let scratch = || Ok(Scratch::default());
        threads.run(tasks, games * cells, scratch, |(task, out), scratch, meter| {
            for (index, out) in (task * games..).zip(out.chunks(cells)) {
                on_limit.apply(out, |out| match self.small_board_solver(index) {
                    Some(solver) => solver.probabilities(scratch, meter, out),
                    None => self.position(index)?.probabilities(&mut scratch.counter, meter, out),
                })?;
            }
            Ok(())
        })
    }
}
