//! The verdict on a click, by what the player could see. Rewards, evaluations and replays share it.

use super::{Knowledge, LayoutCounter, Mark, PaddedCell, Position};
use crate::Result;
use crate::game::Cell;
use crate::work::{Meter, WORK_LIMIT};

/// Users store the values of these variants, so they must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The cell is provably safe, as a protected first click is.
    Safe = 0,
    /// The cell may be a mine or not, and no cell is provably safe.
    Forced = 1,
    /// The cell is provably a mine, or it is in doubt while another cell is provably safe.
    Needless = 2,
    /// The cell is open, or the game is over.
    NoMove = 3,
    /// The position is beyond the solver's limit, and single numbers do not settle the cell.
    Unknown = 4,
}

#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The cell's exact chance of being a mine.
    pub risk: f64,
}

impl Judgement {
    pub const SAFE: Self = Self { verdict: Verdict::Safe, risk: 0.0 };
    pub const MINE: Self = Self { verdict: Verdict::Needless, risk: 1.0 };
    pub const NO_MOVE: Self = Self { verdict: Verdict::NoMove, risk: 0.0 };
    pub const UNKNOWN: Self = Self { verdict: Verdict::Unknown, risk: f64::NAN };
}

impl Position {
    /// The verdict on a click at `cell`. `counter` is only scratch space.
    pub fn judge(
        &self,
        cell: Cell,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<Judgement> {
        // A position from a user may be one that no layout fits, which only a full count shows.
        meter.attempt(WORK_LIMIT, |meter| {
            let knowledge = self.sweep(counter, meter)?;
            counter.weigh(&knowledge, meter)
        })?;
        if self.hidden().count() == self.mines() {
            return Ok(Judgement::NO_MOVE);
        }
        self.judge_in_game(cell, counter, meter)
    }

    /// As [`Self::judge`], and quicker, in a real game that is not over.
    pub fn judge_in_game(
        &self,
        cell: Cell,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<Judgement> {
        if self.is_protected() {
            return Ok(Judgement::SAFE);
        }
        let mut knowledge = Knowledge::new(self)?;
        let clicked = knowledge.padded(cell);
        knowledge.deduce_singly()?;
        match knowledge.mark(clicked) {
            Mark::Safe => Ok(Judgement::SAFE),
            Mark::Mine => Ok(Judgement::MINE),
            Mark::Open | Mark::Border => Ok(Judgement::NO_MOVE),
            Mark::Unknown => {
                knowledge.deduce()?;
                counter.judge(&knowledge, clicked, false, meter)
            }
        }
    }
}

impl LayoutCounter {
    /// The verdict on a cell of a real game that single numbers do not settle. `is_any_safe` says
    /// whether there are safe cells that were not loaded into `knowledge`.
    pub(super) fn judge(
        &mut self,
        knowledge: &Knowledge,
        cell: PaddedCell,
        is_any_safe: bool,
        meter: &mut Meter,
    ) -> Result<Judgement> {
        let judgement = meter.attempt(WORK_LIMIT, |meter| {
            self.sweep(knowledge, meter)?;
            let is_safe = knowledge.mark(cell) == Mark::Safe || self.certainty(cell) == Some(false);
            // Weighing is skipped where it could neither change the verdict nor run into the limit.
            if is_safe && self.graph.is_surely_within_limit() {
                return Ok(Judgement::SAFE);
            }
            self.weigh(knowledge, meter)?;
            let is_any_safe = || {
                is_any_safe
                    || !knowledge.safe().is_empty()
                    || self.interior_risk() == Some(0.0)
                    || self.groups(knowledge).any(|(risk, _)| risk == 0.0)
            };
            Ok(match self.risk(knowledge, cell) {
                0.0 => Judgement::SAFE,
                1.0 => Judgement::MINE,
                risk if is_any_safe() => Judgement { verdict: Verdict::Needless, risk },
                risk => Judgement { verdict: Verdict::Forced, risk },
            })
        })?;
        Ok(judgement.unwrap_or(Judgement::UNKNOWN))
    }
}
