//! Coin flips: two layouts that no number can ever tell apart.
//!
//! They differ in a pair of cells or in the diagonals of a square, and every cell that could tell
//! the difference is a mine. Such layouts are half lost however one plays. So a cell that is a mine
//! in them costs less to guess than its risk says, and one that is a mine only in them costs nothing.

use rustc_hash::FxHashMap;

use super::{ROUNDING, Trial};
use crate::Result;
use crate::solver::{Census, Knowledge, Mark, Meter, Site};

/// Offsets in rows and columns from a pattern's top left cell.
type Offsets = &'static [(i32, i32)];

struct Pattern {
    /// Either the first of these are the mines or the second are.
    sides: [Offsets; 2],
    /// The cells that touch more of one side than of the other.
    witnesses: Offsets,
}

const PATTERNS: [Pattern; 3] = [
    Pattern {
        sides: [&[(0, 0)], &[(0, 1)]],
        witnesses: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Pattern {
        sides: [&[(0, 0)], &[(1, 0)]],
        witnesses: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Pattern {
        sides: [&[(0, 0), (1, 1)], &[(0, 1), (1, 0)]],
        witnesses: &[(-1, -1), (-1, 2), (2, -1), (2, 2)],
    },
];

#[derive(Default)]
pub(super) struct CoinFlips {
    /// For a cell, the part of its risk that would be lost to a coin flip anyway.
    sunk: FxHashMap<Site, f64>,
}

impl CoinFlips {
    pub fn sunk_risk(&self, site: Site) -> f64 {
        self.sunk.get(&site).copied().unwrap_or(0.0)
    }

    /// Weighs the coin flips that are at most `most_missing` mines from being complete. Gives a cell
    /// that costs nothing, if there is one: it is best taken at once, for what it may show.
    pub fn survey(
        &mut self,
        knowledge: &Knowledge,
        census: &Census,
        most_missing: usize,
        trial: &mut Trial,
        meter: &mut Meter,
    ) -> Result<Option<Site>> {
        self.sunk.clear();
        // A cell amid unknown ones is part of no pattern that is nearly complete.
        for corner in knowledge.unknown().filter(|&site| knowledge.count_unknown_around(site) < 8) {
            for Pattern { sides, witnesses } in &PATTERNS {
                let at = |offsets: Offsets| {
                    offsets.iter().map(move |&offset| knowledge.beside(corner, offset))
                };
                let cells = at(sides[0]).chain(at(sides[1]));
                let missing = at(witnesses).filter(|&site| knowledge.mark(site) == Mark::Unknown);
                if cells.clone().any(|site| knowledge.mark(site) != Mark::Unknown)
                    || at(witnesses).any(|site| knowledge.mark(site) == Mark::Open)
                    || missing.clone().count() > most_missing
                {
                    continue;
                }
                let lost = trial.suppose(knowledge, census, meter, |knowledge| {
                    at(sides[0])
                        .chain(missing.clone())
                        .for_each(|site| knowledge.settle(site, true));
                    at(sides[1]).for_each(|site| knowledge.settle(site, false));
                })?;
                for site in cells {
                    if lost > census.risk(knowledge, site) * (1.0 - ROUNDING) {
                        return Ok(Some(site));
                    }
                    *self.sunk.entry(site).or_default() += lost;
                }
                for site in missing {
                    *self.sunk.entry(site).or_default() += lost;
                }
            }
        }
        Ok(None)
    }
}
