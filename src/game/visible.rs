//! What a player sees of a small board, as planes that each fit in one vector.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::bits::{self, VECTOR_WORDS};
use super::{Cell, Setup, Shape, Shifts};

pub type SmallPlane = [u64; VECTOR_WORDS];

/// The masks of a small board's grid, each lengthened to a whole [`SmallPlane`].
pub struct SmallGrid {
    pub shape: Shape,
    pub on_board: SmallPlane,
    pub has_left: SmallPlane,
    pub has_right: SmallPlane,
}

impl SmallGrid {
    #[inline(always)]
    pub(crate) fn shifts<S: Simd>(&self, simd: S) -> Shifts<S, u64x8<S>> {
        Shifts::new(simd, &self.has_left, &self.has_right, self.shape.cols())
    }

    /// The neighbours of `cell` that are in `plane`, with a bit for each of the eight in row order.
    #[inline(always)]
    pub fn neighbours_in(&self, plane: &SmallPlane, cell: Cell) -> u8 {
        let cols = self.shape.cols();
        let rows = bits::window(plane, cell.index() as isize - cols as isize - 1);
        let (above, beside, below) = (rows & 7, rows >> cols, rows >> (2 * cols) & 7);
        let directions = (above | (beside & 1) << 3 | (beside & 4) << 2 | below << 5) as u8;
        let left = if bits::contains(&self.has_left, cell) { 0 } else { 0b0010_1001 };
        let right = if bits::contains(&self.has_right, cell) { 0 } else { 0b1001_0100 };
        directions & !(left | right)
    }
}

pub struct VisiblePlanes<'a> {
    pub grid: &'a SmallGrid,
    pub open: SmallPlane,
    /// The binary digits of the open cells' numbers, lowest first. They are 0 at a hidden cell.
    pub digits: [SmallPlane; 4],
}

#[inline(always)]
pub(super) fn lengthened(plane: &[u64]) -> SmallPlane {
    plane
        .try_into()
        .unwrap_or_else(|_| std::array::from_fn(|word| plane.get(word).copied().unwrap_or(0)))
}

impl Setup {
    /// What the player sees of the game that has these planes, or `None` if the board is not small.
    #[inline]
    pub fn visible_planes(&self, mines: &[u64], open: &[u64]) -> Option<VisiblePlanes<'_>> {
        let (grid, open) = (self.small_grid.as_ref()?, lengthened(open));
        let digits = dispatch!(self.engine.level, simd => {
            let numbers = grid.shifts(simd).numbers(u64x8::from_slice(simd, &lengthened(mines)));
            let (open, [ones, twos, fours, eights]) = (u64x8::from_slice(simd, &open), numbers.0);
            [(ones & open).into(), (twos & open).into(), (fours & open).into(), (eights & open).into()]
        });
        Some(VisiblePlanes { grid, open, digits })
    }
}
