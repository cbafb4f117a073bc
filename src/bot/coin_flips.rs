//! Coin flips: two layouts that no number can ever tell apart.
//!
//! They differ in a pair of cells or in the diagonals of a square, and every cell that could tell
//! the difference is a mine. Such layouts are half lost however one plays. So a cell that is a mine
//! in them costs less to guess than its risk says, and one that is a mine only in them costs nothing.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{ROUNDING, Supposition};
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell};
use crate::work::Meter;
use crate::{Result, memory};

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
        counter: &LayoutCounter,
        most_missing: usize,
        supposition: &mut Supposition,
        meter: &mut Meter,
    ) -> Result<Option<PaddedCell>> {
        self.sunk.clear();
        for flip in Flip::all(knowledge).filter(|flip| flip.missing().count() <= most_missing) {
            let lost = flip.share_lost(counter, supposition, meter)?;
            if let Some(cell) = flip.cells().find(|&cell| flip.is_whole_risk(lost, counter, cell)) {
                return Ok(Some(cell));
            }
            memory::reserve_entries(&mut self.sunk, 8)?;
            for cell in flip.cells().chain(flip.missing()) {
                *self.sunk.entry(cell).or_default() += lost;
            }
        }
        Ok(None)
    }
}

/// The other cells of a coin flip that `cell` is in whenever it is a mine.
pub(super) fn unavoidable_flip(
    knowledge: &Knowledge,
    counter: &LayoutCounter,
    cell: PaddedCell,
    meter: &mut Meter,
) -> Result<Option<Vec<PaddedCell>>> {
    let supposition = &mut Supposition::default();
    for flip in Flip::all(knowledge).filter(|flip| flip.cells().contains(&cell)) {
        if flip.is_whole_risk(flip.share_lost(counter, supposition, meter)?, counter, cell) {
            return Ok(Some(flip.cells().filter(|&other| other != cell).sorted().collect()));
        }
    }
    Ok(None)
}

/// A place where a coin flip has formed, or yet may.
#[derive(Clone, Copy)]
struct Flip<'a> {
    knowledge: &'a Knowledge,
    corner: PaddedCell,
    shape: &'static CoinFlipShape,
}

impl<'a> Flip<'a> {
    fn all(knowledge: &'a Knowledge) -> impl Iterator<Item = Self> {
        // A cell amid unknown ones is part of no pattern that is nearly complete.
        let corners = knowledge.unknown().filter(|&cell| knowledge.count_unknown_around(cell) < 8);
        let places = corners.flat_map(move |corner| {
            SHAPES.iter().map(move |shape| Self { knowledge, corner, shape })
        });
        places.filter(|flip| {
            flip.cells().all(|cell| knowledge.mark(cell) == Mark::Unknown)
                && flip.at(flip.shape.witnesses).all(|cell| knowledge.mark(cell) != Mark::Open)
        })
    }

    fn at(self, offsets: Offsets) -> impl Iterator<Item = PaddedCell> {
        offsets.iter().map(move |&offset| self.knowledge.beside(self.corner, offset))
    }

    fn cells(self) -> impl Iterator<Item = PaddedCell> {
        self.at(self.shape.sides[0]).chain(self.at(self.shape.sides[1]))
    }

    /// The witnesses that are not known to be mines.
    fn missing(self) -> impl Iterator<Item = PaddedCell> {
        self.at(self.shape.witnesses)
            .filter(move |&cell| self.knowledge.mark(cell) == Mark::Unknown)
    }

    /// The share of the layouts in which it forms and falls one way: as many fall the other.
    fn share_lost(
        self,
        counter: &LayoutCounter,
        supposition: &mut Supposition,
        meter: &mut Meter,
    ) -> Result<f64> {
        let [mines, safe] = self.shape.sides.map(|side| self.at(side));
        supposition.suppose(self.knowledge, counter, meter, |knowledge| {
            mines.chain(self.missing()).for_each(|cell| knowledge.settle(cell, true));
            safe.for_each(|cell| knowledge.settle(cell, false));
        })
    }

    fn is_whole_risk(self, lost: f64, counter: &LayoutCounter, cell: PaddedCell) -> bool {
        lost > counter.risk(self.knowledge, cell) * (1.0 - ROUNDING)
    }
}
