//! The solver's answers for many games, across threads.

use super::storage::Place;
use super::{Autoreset, Batch, Games};
use crate::game::{Cell, Visible, bits};
use crate::luck::Reveal;
use crate::memory::{self, Sink};
use crate::solver::{Judgement, Knowledge, LayoutCounter, OnLimit};
use crate::solver::{Memos, Scratch, Verdict};
use crate::work::{Meter, Threads};
use crate::{Error, Result, proof};

/// A verdict takes about this many times less work than a whole board's probabilities.
const VERDICTS_PER_SOLVE: usize = 8;

impl Games {
    #[inline]
    pub fn visible(&self, index: usize) -> Visible<'_> {
        Visible::of_game(&self.setup, self.get(index))
    }

    #[inline]
    pub(super) fn reveal<'a>(&'a self, index: usize, actions: &'a [Cell]) -> Reveal<'a> {
        Reveal { setup: &self.setup, game: self.get(index), cells: &actions[index..=index] }
    }

    /// Calls `solve` with each game's index and its part of `out`. The work for one game is about
    /// that of solving `cells`, which decides how many threads are worth starting.
    fn solve_each<T: Copy + Send>(
        &self,
        out: Sink<T>,
        cells: usize,
        threads: Threads,
        solve: impl Fn(usize, Sink<T>, &mut Scratch, &mut Meter) -> Result<()> + Sync,
    ) -> Result<()> {
        let (games, items) = (Threads::items_per_task(self.cells()), out.len() / self.size());
        let (tasks, scratch) = (out.chunks(games * items).enumerate(), || Ok(Scratch::default()));
        threads.run(tasks, games * cells, scratch, |(task, out), scratch, meter| {
            let mut parts = (task * games..).zip(out.chunks(items));
            parts.try_for_each(|(index, out)| solve(index, out, scratch, meter))
        })
    }

    /// The verdict on each game's click, before it is made.
    pub fn judge(&self, actions: &[Cell], threads: Threads) -> Result<Vec<Judgement>> {
        super::check_one_each("actions", actions.len(), self.size())?;
        let mut judgements = memory::collect(actions.iter().map(|_| Judgement::NO_MOVE))?;
        let (out, cells) = ((&mut judgements).into(), self.cells().div_ceil(VERDICTS_PER_SOLVE));
        self.solve_each(out, cells, threads, |index, mut out, scratch, meter| {
            if self.is_running(index) {
                out.set(0, self.reveal(index, actions).judge(scratch, meter)?);
            }
            Ok(())
        })?;
        Ok(judgements)
    }

    /// [`Reveal::redraw`] for every game: the index of each whose mines must move, and its layout.
    /// `chances` is empty but in an estimate.
    pub(super) fn redraw(
        &self,
        actions: &[Cell],
        judgements: &[Judgement],
        chances: &mut [f64],
        threads: Threads,
    ) -> Result<Vec<(usize, Vec<u64>)>> {
        let chances = chances.iter_mut().map(Some).chain(std::iter::repeat_with(|| None));
        let games = (0..self.size()).zip(chances);
        let risky = games.filter(|&(index, _)| judgements[index].is_in_doubt());
        let mut risky = memory::gather(risky.map(|(index, chance)| (index, chance, None)))?;
        let scratch = || Ok(Scratch::default());
        threads.run(risky.iter_mut(), self.cells(), scratch, |game, scratch, meter| {
            let (index, chance, layout) = game;
            let reveal = self.reveal(*index, actions);
            *layout = reveal.redraw(judgements[*index], chance.take(), scratch, meter)?;
            Ok(())
        })?;
        memory::gather(risky.into_iter().filter_map(|(index, _, layout)| Some((index, layout?))))
    }

    /// For each game that is lost, [`crate::solver::Position::blame`].
    pub fn blame(&self, threads: Threads) -> Result<Vec<Option<Verdict>>> {
        let mut verdicts = memory::collect((0..self.size()).map(|_| None))?;
        self.solve_each(
            (&mut verdicts).into(),
            self.cells(),
            threads,
            |index, mut out, scratch, meter| {
                if let Some(cell) = self.slots[index].state.exploded {
                    out.set(
                        0,
                        Some(self.position(index)?.blame(cell, &mut scratch.counter, meter)?),
                    );
                }
                Ok(())
            },
        )?;
        Ok(verdicts)
    }

    /// Writes each cell's chance of being a mine.
    pub fn probabilities(
        &self,
        memos: &mut Memos,
        on_limit: OnLimit,
        threads: Threads,
        out: Sink<f64>,
    ) -> Result<()> {
        memos.solve_each(self.cells(), on_limit, threads, out, |index, memo, tools, meter, out| {
            self.visible(index).probabilities(Some(memo), tools, meter, out)
        })
    }

    /// Writes the [`crate::solver::Outcomes`] of each game's click, without making it.
    pub fn outcomes(&self, actions: &[Cell], threads: Threads, out: Sink<f64>) -> Result<()> {
        super::check_one_each("actions", actions.len(), self.size())?;
        for (game, &cell) in actions.iter().enumerate() {
            if !self.is_running(game) {
                return Err(Error::ClickInFinishedGame { game });
            }
            if bits::contains(self.get(game).open, cell) {
                let (action, cell) = (cell.index(), self.setup.rules.shape().row_col(cell));
                return Err(Error::Invalid(format!(
                    "action {action} for game {game} clicks {cell:?}, which is already open"
                )));
            }
        }
        self.solve_each(out, self.cells(), threads, |index, mut out, scratch, meter| {
            let mut outcomes = self.visible(index).outcomes(actions[index], scratch, meter)?;
            if !self.setup.rules.luck() {
                let reveal = self.reveal(index, actions);
                let fate =
                    reveal.fate_by_the_rules(reveal.judge(scratch, meter)?, scratch, meter)?;
                outcomes = fate.map_or(outcomes, |fate| fate.narrow(outcomes));
            }
            out.write_at(0, &outcomes);
            Ok(())
        })
    }

    /// Writes each cell's tier, as [`proof::tiers`] does.
    pub fn tiers(&self, threads: Threads, out: &mut [u8]) -> Result<()> {
        let (boards, no_scratch) = (out.chunks_mut(self.cells()).enumerate(), || Ok(()));
        threads.run(boards, self.cells(), no_scratch, |(index, out), (), meter| {
            proof::tiers(&self.position(index)?, meter, out)
        })
    }

    /// For each game, the plane of the cells that can be opened, one after another, without a guess.
    /// It is empty for a game that is blank or has ended. Beyond the work limit the call fails, unless
    /// `may_stop_short` lets that game keep the cells found so far.
    pub fn safe_cells(&self, may_stop_short: bool, threads: Threads) -> Result<Vec<u64>> {
        let mut planes = memory::zeroed(self.size() * self.setup.words())?;
        let games = planes.chunks_mut(self.setup.words()).enumerate();
        let counter = || Ok(LayoutCounter::default());
        threads.run(games, self.cells(), counter, |(index, safe), counter, meter| {
            let game = self.get(index);
            if self.is_running(index) && game.state.opened > 0 {
                let mut knowledge = Knowledge::new(&self.position(index)?)?;
                let opened = counter.open_safe_cells(&mut knowledge, meter, |cell| {
                    bits::toggle(safe, cell);
                    Ok(self.setup.grid.count_around(game.mines, cell))
                });
                if !(may_stop_short && matches!(opened, Err(Error::SolverLimit { .. }))) {
                    opened?;
                }
            }
            Ok(())
        })?;
        Ok(planes)
    }
}

impl Batch {
    /// Opening safe cells can win a game outside a step, which an autoreset would hide.
    pub fn check_can_open_safe(&self) -> Result<()> {
        match self.options.autoreset {
            Autoreset::Disabled => Ok(()),
            autoreset => Err(Error::Invalid(format!(
                "open_safe needs autoreset=\"disabled\", not \"{autoreset}\": it is no step, so \
                 nothing would report a game that it wins before the next one replaced it"
            ))),
        }
    }

    /// Opens the [`Games::safe_cells`] of these games as they stand, and writes how many each has.
    pub fn open_safe(&mut self, planes: &[u64], mut opened: Sink<i64>) {
        let referee = self.options.referee;
        for (index, safe) in planes.chunks(self.games.setup.words()).enumerate() {
            let count = bits::count(safe);
            opened.set(index, count as i64);
            if count > 0 {
                let Place { board, record } = self.place(index).0;
                board.open.iter_mut().zip(safe).for_each(|(open, safe)| *open |= safe);
                board.state.opened += count as u32;
                board.setup.draw(board.mines, board.open, board.picture);
                record.episode.outcome =
                    referee.outcome(board.state.status(), record.episode.steps);
            }
        }
    }
}
