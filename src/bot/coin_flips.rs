//! Coin flips: two layouts that no number can ever tell apart.
//!
//! They differ in a pair of cells or in the diagonals of a square, and every cell that could tell
//! the difference is a mine. Such layouts are half lost however one plays. So a cell that is a mine
//! in them costs less to guess than its risk says, and one that is a mine only in them costs nothing.

use rustc_hash::FxHashMap;

use super::{ROUNDING, Supposition};
use crate::Result;
use crate::solver::{Census, Knowledge, Mark, PaddedCell};
use crate::work::Meter;

/// Offsets in rows and columns from a pattern's top left cell.
type Offsets = &'static [(i32, i32)];

struct CoinFlipShape {
    /// Either the first of these are the mines or the second are.
    sides: [Offsets; 2],
    /// The cells that touch more of one side than of the other.
    witnesses: Offsets,
}

const SHAPES: [CoinFlipShape; 3] = [
    CoinFlipShape {
        sides: [&[(0, 0)], &[(0, 1)]],
        witnesses: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    CoinFlipShape {
        sides: [&[(0, 0)], &[(1, 0)]],
        witnesses: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    CoinFlipShape {
        sides: [&[(0, 0), (1, 1)], &[(0, 1), (1, 0)]],
        witnesses: &[(-1, -1), (-1, 2), (2, -1), (2, 2)],
    },
];

#[derive(Default)]
pub(super) struct CoinFlips {
    /// For a cell, the part of its risk that would be lost to a coin flip anyway.
    sunk: FxHashMap<PaddedCell, f64>,
}

impl CoinFlips {
    pub fn sunk_risk(&self, cell: PaddedCell) -> f64 {
        self.sunk.get(&cell).copied().unwrap_or(0.0)
    }

    /// Weighs the coin flips that are at most `most_missing` mines from being complete. Gives a cell
    /// that costs nothing, if there is one: it is best taken at once, for what it may show.
    pub fn survey(
        &mut self,
        knowledge: &Knowledge,
        census: &Census,
        most_missing: usize,
        supposition: &mut Supposition,
        meter: &mut Meter,
    ) -> Result<Option<PaddedCell>> {
        self.sunk.clear();
        // A cell amid unknown ones is part of no pattern that is nearly complete.
        for corner in knowledge.unknown().filter(|&cell| knowledge.count_unknown_around(cell) < 8) {
            for CoinFlipShape { sides, witnesses } in &SHAPES {
                let at = |offsets: Offsets| {
                    offsets.iter().map(move |&offset| knowledge.beside(corner, offset))
                };
                let cells = at(sides[0]).chain(at(sides[1]));
                let missing = at(witnesses).filter(|&cell| knowledge.mark(cell) == Mark::Unknown);
                if cells.clone().any(|cell| knowledge.mark(cell) != Mark::Unknown)
                    || at(witnesses).any(|cell| knowledge.mark(cell) == Mark::Open)
                    || missing.clone().count() > most_missing
                {
                    continue;
                }
                let lost = supposition.suppose(knowledge, census, meter, |knowledge| {
                    at(sides[0])
                        .chain(missing.clone())
                        .for_each(|cell| knowledge.settle(cell, true));
                    at(sides[1]).for_each(|cell| knowledge.settle(cell, false));
                })?;
                for cell in cells {
                    if lost > census.risk(knowledge, cell) * (1.0 - ROUNDING) {
                        return Ok(Some(cell));
                    }
                    *self.sunk.entry(cell).or_default() += lost;
                }
                for cell in missing {
                    *self.sunk.entry(cell).or_default() += lost;
                }
            }
        }
        Ok(None)
    }
}
