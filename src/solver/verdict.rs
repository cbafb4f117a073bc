//! The verdict on a move, by what the player could see. Rewards, evaluations and reviews share it.
//!
//! A move opens one cell, or as a chord several, which are judged together.

use super::{CountedPosition, Knowledge, LayoutCounter, Mark, Position, Scratch, Tools};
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
    /// The position is beyond the solver's limit, and the numbers near the cell do not settle it.
    Unknown = 4,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The chance that the move opens a mine.
    pub risk: f64,
}

impl Judgement {
    pub const SAFE: Self = Self { verdict: Verdict::Safe, risk: 0.0 };
    pub const MINE: Self = Self { verdict: Verdict::Needless, risk: 1.0 };
    pub const NO_MOVE: Self = Self { verdict: Verdict::NoMove, risk: 0.0 };
    pub const UNKNOWN: Self = Self { verdict: Verdict::Unknown, risk: f64::NAN };

    /// Whether the move is known to open a mine in some of the layouts that fit, and not in others.
    #[inline]
    pub fn is_in_doubt(self) -> bool {
        0.0 < self.risk && self.risk < 1.0
    }
}

impl Judgement {
    /// The verdict on opening cells that have these marks, if the marks decide it.
    #[inline]
    pub(super) fn of_marks(marks: impl Iterator<Item = Mark>) -> Option<Self> {
        let mut judgement = Some(Self::SAFE);
        for mark in marks {
            match mark {
                Mark::Mine => return Some(Self::MINE),
                Mark::Safe => {}
                _ => judgement = None,
            }
        }
        judgement
    }
}

impl Position {
    /// The verdict on a click at `cell`.
    pub fn judge(&self, cell: Cell, meter: &mut Meter) -> Result<Judgement> {
        let tools = &mut *Scratch::default();
        self.check(tools, meter)?;
        if self.hidden().count() == self.mines() {
            return Ok(Judgement::NO_MOVE);
        }
        self.visible().judge(&[cell], tools, meter)
    }

    /// A position from a user may be one that no layout fits, which only a full count shows. One that
    /// is beyond the work limit passes.
    pub fn check(&self, tools: &mut Tools, meter: &mut Meter) -> Result<()> {
        tools.deduce(self.visible(), &[])?;
        meter.attempt(WORK_LIMIT, |meter| tools.counter.count(&tools.knowledge, meter)).map(drop)
    }
}

impl Knowledge {
    /// The verdict on opening these hidden cells, if the cells that are settled so far decide it.
    pub fn judge(&self, cells: &[Cell]) -> Option<Judgement> {
        Judgement::of_marks(cells.iter().map(|&cell| self.mark(self.padded(cell))))
    }

    /// For each of `cells` in turn, the chance that it is the first mine among them. Their risks are
    /// not independent, so each is counted on the supposition that the cells before it are safe. The
    /// list is cut short before a cell that would then be a certain mine.
    pub(super) fn chances_of_first_mine(
        &self,
        cells: &[Cell],
        meter: &mut Meter,
    ) -> Result<Vec<f64>> {
        let (mut supposed, mut counter) = (Self::default(), LayoutCounter::default());
        supposed.copy_from(self)?;
        let (mut each, mut none) = (Vec::new(), 1.0);
        for cell in cells.iter().map(|&cell| self.padded(cell)) {
            counter.count(&supposed, meter)?;
            let risk = counter.risk(&supposed, cell);
            if risk == 1.0 {
                break;
            }
            each.push(none * risk);
            none *= 1.0 - risk;
            if supposed.mark(cell) == Mark::Unknown {
                supposed.settle(cell, false);
            }
        }
        Ok(each)
    }
}

impl CountedPosition<'_> {
    /// The verdict on opening these hidden cells. `is_any_safe` says whether there are safe cells
    /// that were not loaded into the knowledge.
    pub fn judge(self, cells: &[Cell], is_any_safe: bool, meter: &mut Meter) -> Result<Judgement> {
        let Self { knowledge, counter } = self;
        let risks = cells.iter().map(|&cell| self.risk(knowledge.padded(cell)));
        let risk = match risks.clone().fold(0.0, f64::max) {
            worst if worst == 1.0 || risks.filter(|&risk| risk > 0.0).count() <= 1 => worst,
            _ => match knowledge.chances_of_first_mine(cells, meter)? {
                chances if chances.len() < cells.len() => 1.0,
                chances => chances.iter().sum::<f64>().min(1.0_f64.next_down()),
            },
        };
        let is_any_safe = || {
            is_any_safe
                || !knowledge.safe().is_empty()
                || counter.interior_risk() == Some(0.0)
                || counter.groups(knowledge).any(|(risk, _)| risk == 0.0)
        };
        Ok(match risk {
            0.0 => Judgement::SAFE,
            1.0 => Judgement::MINE,
            risk if is_any_safe() => Judgement { verdict: Verdict::Needless, risk },
            risk => Judgement { verdict: Verdict::Forced, risk },
        })
    }
}
