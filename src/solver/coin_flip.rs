//! Coin flips that have formed, of any length and on a board of any size.
//!
//! A coin flip is two *sides* of equally many cells. In every layout that fits, one side is all mines
//! and the other is all safe, and every other cell that may be safe touches as many cells of one side
//! as of the other. No number can then tell which side is which, so waiting gains nothing.

use std::collections::BTreeMap;

use super::{CountedPosition, Judgement, Knowledge, LayoutCounter, Mark, PaddedCell, Position};
use super::{Scratch, Supposition, Verdict};
use crate::game::Cell;
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};

/// Whether a chance is a half, but for rounding.
fn is_even(chance: f64) -> bool {
    (chance - 0.5).abs() < 1e-9
}

impl Judgement {
    /// Whether [`Position::is_coin_flip`] is worth asking.
    pub fn may_be_coin_flip(self) -> bool {
        self.verdict == Verdict::Needless && is_even(self.risk)
    }
}

impl Position {
    /// Whether opening `cells`, which got this `judgement`, is a needless risk only in name: it calls
    /// a coin flip that has formed, and risks nothing else. Beyond the work limit it is false.
    pub fn is_coin_flip(
        &self,
        cells: &[Cell],
        judgement: Judgement,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<bool> {
        if !judgement.may_be_coin_flip() {
            return Ok(false);
        }
        let knowledge = &Knowledge::deduced(self)?;
        let found = meter.attempt(WORK_LIMIT, |meter| {
            counter.count(knowledge, meter)?;
            let position = CountedPosition { knowledge, counter };
            let mut cells = cells.iter().map(|&cell| knowledge.padded(cell));
            let Some(cell) = cells.find(|&cell| is_even(position.risk(cell))) else {
                return Ok(false);
            };
            let sides = Sides::of(position, cell, meter.allow(WORK_LIMIT))?;
            Ok(sides.cannot_be_told_apart() && sides.called_side_shows_as_much())
        })?;
        Ok(found.unwrap_or(false))
    }

    /// The verdict on a fatal click as an evaluation counts it, where a coin flip is forced.
    pub fn blame(
        &self,
        cell: Cell,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<Verdict> {
        let judgement = self.visible().judge(&[cell], &mut Scratch::default(), meter)?;
        let is_coin_flip = self.is_coin_flip(&[cell], judgement, counter, meter)?;
        Ok(if is_coin_flip { Verdict::Forced } else { judgement.verdict })
    }
}

/// The cells that are mines exactly when some cell is, and those that are exactly when it is not.
/// Both lists are in row order.
struct Sides<'a> {
    position: CountedPosition<'a>,
    called: Vec<PaddedCell>,
    other: Vec<PaddedCell>,
}

impl<'a> Sides<'a> {
    /// `cell` must be a mine in half of the layouts. Another such cell that is certain in that half
    /// is then the opposite in the other half.
    fn of(position: CountedPosition<'a>, cell: PaddedCell, meter: &mut Meter) -> Result<Self> {
        let mut supposition = Supposition::default();
        supposition.suppose(position, meter, |knowledge| knowledge.settle(cell, true))?;
        let side = |risk: f64| {
            let even = position.knowledge.unknown().filter(|&cell| is_even(position.risk(cell)));
            memory::gather(even.filter(|&cell| supposition.position().risk(cell) == risk))
        };
        Ok(Self { position, called: side(1.0)?, other: side(0.0)? })
    }

    /// The neighbours of `cell` that are on the board and on neither side.
    fn outsiders(&self, cell: PaddedCell) -> impl Iterator<Item = PaddedCell> {
        self.position.knowledge.neighbours(cell).filter(|next| {
            self.position.knowledge.mark(*next) != Mark::Border
                && self.called.binary_search(next).is_err()
                && self.other.binary_search(next).is_err()
        })
    }

    fn cannot_be_told_apart(&self) -> bool {
        let mut differences = BTreeMap::<PaddedCell, i8>::new();
        for (side, sign) in [(&self.called, 1), (&self.other, -1)] {
            for outsider in side.iter().flat_map(|&cell| self.outsiders(cell)) {
                *differences.entry(outsider).or_default() += sign;
            }
        }
        let is_blind = |(cell, difference)| difference == 0 || self.position.risk(cell) == 1.0;
        self.called.len() == self.other.len() && differences.into_iter().all(is_blind)
    }

    /// Whether each number of the other side would follow from those of the called side. If not, the
    /// other side may be the better call, for what it shows of the rest of the board.
    fn called_side_shows_as_much(&self) -> bool {
        let in_doubt = |cell| -> Vec<PaddedCell> {
            let is_in_doubt = |next: &PaddedCell| !matches!(self.position.risk(*next), 0.0 | 1.0);
            self.outsiders(cell).filter(is_in_doubt).collect()
        };
        self.other.iter().all(|&cell| {
            let mut uncounted = in_doubt(cell);
            let near =
                in_doubt(cell).into_iter().flat_map(|it| self.position.knowledge.neighbours(it));
            for counted in near.filter(|it| self.called.binary_search(it).is_ok()).map(in_doubt) {
                if counted.iter().all(|it| uncounted.contains(it)) {
                    uncounted.retain(|it| !counted.contains(it));
                }
            }
            uncounted.is_empty()
        })
    }
}
