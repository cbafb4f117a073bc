//! Coin flips: pairs of layouts that no number can ever tell apart.
//!
//! The two layouts differ in a pair of cells or in the diagonals of a square, and every cell that
//! could show the difference is a mine. One of the two is lost however the player plays. So the
//! part of a cell's risk that comes from such layouts is *unavoidable*, and guessing the cell costs
//! only the rest. If all of its risk is unavoidable, the guess costs nothing.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ROUNDING;
use crate::solver::{CountedPosition, Mark, PaddedCell, Supposition};
use crate::work::Meter;
use crate::{Result, memory};

/// Offsets in rows and columns from a pattern's top left cell.
type Offsets = &'static [(i32, i32)];

struct CoinFlipShape {
    /// The cells of one side are mines and those of the other are safe, either way round.
    sides: [Offsets; 2],
    /// The cells whose numbers would tell the sides apart, unless they are all mines.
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
    unavoidable: FxHashMap<PaddedCell, f64>,
}

impl CoinFlips {
    pub fn unavoidable_risk(&self, cell: PaddedCell) -> f64 {
        self.unavoidable.get(&cell).copied().unwrap_or(0.0)
    }

    /// Notes the risk from each coin flip that is at most `most_missing` mines from being complete.
    /// If a cell costs nothing to guess, it is returned: it is best opened now, for what it shows.
    pub fn find(
        &mut self,
        position: CountedPosition,
        most_missing: usize,
        supposition: &mut Supposition,
        meter: &mut Meter,
    ) -> Result<Option<PaddedCell>> {
        self.unavoidable.clear();
        for flip in Flip::all(position).filter(|flip| flip.missing().count() <= most_missing) {
            let lost = flip.share_lost(supposition, meter)?;
            if let Some(cell) = flip.cells().find(|&cell| flip.is_whole_risk(lost, cell)) {
                return Ok(Some(cell));
            }
            memory::reserve_entries(&mut self.unavoidable, 8)?;
            for cell in flip.cells().chain(flip.missing()) {
                *self.unavoidable.entry(cell).or_default() += lost;
            }
        }
        Ok(None)
    }
}

/// The other cells of a coin flip that accounts for all the risk of `cell`, if there is one.
pub(super) fn unavoidable_flip(
    position: CountedPosition,
    cell: PaddedCell,
    meter: &mut Meter,
) -> Result<Option<Vec<PaddedCell>>> {
    let supposition = &mut Supposition::default();
    for flip in Flip::all(position).filter(|flip| flip.cells().contains(&cell)) {
        if flip.is_whole_risk(flip.share_lost(supposition, meter)?, cell) {
            return Ok(Some(flip.cells().filter(|&other| other != cell).sorted().collect()));
        }
    }
    Ok(None)
}

/// A coin flip that has formed, or may still form.
#[derive(Clone, Copy)]
struct Flip<'a> {
    position: CountedPosition<'a>,
    corner: PaddedCell,
    shape: &'static CoinFlipShape,
}

impl<'a> Flip<'a> {
    fn all(position: CountedPosition<'a>) -> impl Iterator<Item = Self> {
        let knowledge = position.knowledge;
        // A cell with eight unknown neighbours is part of no coin flip that is nearly complete.
        let corners = knowledge.unknown().filter(|&cell| knowledge.count_unknown_around(cell) < 8);
        let flips = corners.flat_map(move |corner| {
            SHAPES.iter().map(move |shape| Self { position, corner, shape })
        });
        flips.filter(|flip| {
            flip.cells().all(|cell| knowledge.mark(cell) == Mark::Unknown)
                && flip.at(flip.shape.witnesses).all(|cell| knowledge.mark(cell) != Mark::Open)
        })
    }

    fn at(self, offsets: Offsets) -> impl Iterator<Item = PaddedCell> {
        offsets.iter().map(move |&offset| self.position.knowledge.beside(self.corner, offset))
    }

    fn cells(self) -> impl Iterator<Item = PaddedCell> {
        self.at(self.shape.sides[0]).chain(self.at(self.shape.sides[1]))
    }

    /// The witnesses that are not known to be mines.
    fn missing(self) -> impl Iterator<Item = PaddedCell> {
        self.at(self.shape.witnesses)
            .filter(move |&cell| self.position.knowledge.mark(cell) == Mark::Unknown)
    }

    /// The share of all layouts in which the flip forms and falls one way. As many fall the other.
    fn share_lost(self, supposition: &mut Supposition, meter: &mut Meter) -> Result<f64> {
        let [mines, safe] = self.shape.sides.map(|side| self.at(side));
        supposition.suppose(self.position, meter, |knowledge| {
            mines.chain(self.missing()).for_each(|cell| knowledge.settle(cell, true));
            safe.for_each(|cell| knowledge.settle(cell, false));
        })
    }

    fn is_whole_risk(self, lost: f64, cell: PaddedCell) -> bool {
        lost > self.position.risk(cell) * (1.0 - ROUNDING)
    }
}
