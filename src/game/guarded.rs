//! Bit planes for arithmetic on a whole board of any size, a vector of words at a time.
//!
//! Cells are numbered as in [`super::bits`]. Each plane has empty words before and after it, so the
//! neighbours of any of its cells can be read without a test.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::bits::{self, WORD};
use super::numbers::{Numbers, add};
use super::{Cell, Shape};
use crate::{Result, memory};

/// The words of a plane that are worked on together.
pub type Vector<S> = u64x4<S>;
const LANES: usize = 4;

const _: () = assert!(cfg!(target_endian = "little"), "cells are read from a plane's bytes");

/// A plane that fills a whole number of vectors. It derefs to its words, without the guards.
#[derive(Default)]
pub struct GuardedPlane {
    words: Vec<u64>,
    guard: usize,
}

impl GuardedPlane {
    /// Becomes an empty plane of `shape`.
    pub fn clear_for(&mut self, shape: Shape) -> Result<()> {
        self.guard = shape.cols() / WORD + 2;
        let len = shape.cells().div_ceil(LANES * WORD) * LANES + 2 * self.guard;
        memory::clear_for(&mut self.words, len)?;
        self.words.resize(len, 0);
        Ok(())
    }

    /// The vector that begins at `word`.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, word: usize) -> Vector<S> {
        Vector::from_slice(simd, &self.words[self.guard + word..][..LANES])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, word: usize, vector: Vector<S>) {
        vector.store_slice(&mut self.words[self.guard + word..][..LANES]);
    }

    /// Adds up to 64 cells, the first of which has the index `start`.
    #[inline(always)]
    pub(super) fn add_cells(&mut self, start: usize, cells: u64) {
        let (words, shift) = (&mut self.words[self.guard + start / WORD..][..2], start % WORD);
        words[0] |= cells << shift;
        words[1] |= cells >> 1 >> (WORD - 1 - shift);
    }

    /// For each cell of the vector at `word`, the bits of the three cells around the one that is
    /// `offset` after it.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, word: usize, offset: isize) -> [Vector<S>; 3] {
        let start = ((self.guard + word) * WORD).wrapping_add_signed(offset - 1);
        let (words, shift) = (&self.words[start / WORD..][..LANES + 2], (start % WORD) as u32);
        let first = Vector::from_slice(simd, &words[..LANES]);
        let second = Vector::from_slice(simd, &words[1..=LANES]);
        let third = Vector::from_slice(simd, &words[2..]);
        if offset == 0 {
            return [second << 1 | first >> 63, second, second >> 1 | third << 63];
        }
        let left = first >> shift | second << 1 << (63 - shift);
        let beyond = second >> shift | third << 1 << (63 - shift);
        [left, left >> 1 | beyond << 63, left >> 2 | beyond << 62]
    }
}

impl Deref for GuardedPlane {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[self.guard..self.words.len() - self.guard]
    }
}

impl DerefMut for GuardedPlane {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        let end = self.words.len() - self.guard;
        &mut self.words[self.guard..end]
    }
}

/// Finds neighbours in the [`GuardedPlane`]s of one shape, as [`super::grid::Grid`] does in a game's.
#[derive(Default)]
pub struct GuardedGrid {
    cols: usize,
    pub on_board: GuardedPlane,
    has_left: GuardedPlane,
    has_right: GuardedPlane,
}

impl GuardedGrid {
    pub fn set_shape(&mut self, shape: Shape) -> Result<()> {
        self.cols = shape.cols();
        for plane in [&mut self.on_board, &mut self.has_left, &mut self.has_right] {
            plane.clear_for(shape)?;
            for (word, cells) in plane.iter_mut().enumerate() {
                *cells = bits::lowest(shape.cells().saturating_sub(word * WORD));
            }
        }
        for first in (0..shape.cells()).step_by(self.cols) {
            bits::toggle(&mut self.has_left, Cell::at(first));
            bits::toggle(&mut self.has_right, Cell::at(first + self.cols - 1));
        }
        Ok(())
    }

    /// The first word of each vector.
    #[inline(always)]
    pub fn vectors(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.on_board.len() / LANES).map(|vector| vector * LANES)
    }

    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, plane: &GuardedPlane, word: usize) -> [[Vector<S>; 3]; 3] {
        let cols = self.cols as isize;
        [plane.row(simd, word, -cols), plane.row(simd, word, 0), plane.row(simd, word, cols)]
    }

    /// The cells of the vector at `word` that are in `plane` or touch it, and some off the board.
    #[inline(always)]
    pub fn with_neighbours<S: Simd>(
        &self,
        simd: S,
        plane: &GuardedPlane,
        word: usize,
    ) -> Vector<S> {
        let [above, beside, below] = self.rows(simd, plane, word);
        (above[0] | beside[0] | below[0]) & self.has_left.get(simd, word)
            | (above[1] | beside[1] | below[1])
            | (above[2] | beside[2] | below[2]) & self.has_right.get(simd, word)
    }

    /// For each cell of the vector at `word`, how many of it and its neighbours are in `plane`.
    #[inline(always)]
    pub(crate) fn numbers<S: Simd>(
        &self,
        simd: S,
        plane: &GuardedPlane,
        word: usize,
    ) -> Numbers<Vector<S>> {
        let (left, right) = (self.has_left.get(simd, word), self.has_right.get(simd, word));
        let [above, beside, below] = self.rows(simd, plane, word);
        Numbers::from_rows(
            add(above[0] & left, above[1], above[2] & right),
            add(beside[0] & left, beside[1], beside[2] & right),
            add(below[0] & left, below[1], below[2] & right),
        )
    }

    #[inline(always)]
    pub fn neighbours(&self, cell: Cell) -> Neighbours {
        let (row, col) =
            (cell.index() as u32 / self.cols as u32, cell.index() as u32 % self.cols as u32);
        let left = if col > 0 { 0 } else { 0b0010_1001 };
        let right = if col + 1 < self.cols as u32 { 0 } else { 0b1001_0100 };
        let start = self.on_board.guard * WORD + cell.index() - 1;
        Neighbours { row, start, cols: self.cols, in_columns: !(left | right) }
    }
}

/// Where the neighbours of one cell lie in the planes of a [`GuardedGrid`].
#[derive(Clone, Copy)]
pub struct Neighbours {
    /// The cell's own row.
    pub row: u32,
    /// The bit of the cell before it, counting the guard.
    start: usize,
    cols: usize,
    /// The directions that do not lead off the board's sides.
    in_columns: u8,
}

impl Neighbours {
    /// Those that are in `plane`, with a bit for each of the eight in row order.
    #[inline(always)]
    pub fn within(self, plane: &GuardedPlane) -> u8 {
        let Self { start, cols, in_columns, .. } = self;
        let bytes: &[u8] = bytemuck::cast_slice(&plane.words);
        let three_from = |start: usize| {
            let sixteen: u16 = bytemuck::pod_read_unaligned(&bytes[start / 8..start / 8 + 2]);
            u32::from(sixteen) >> (start % 8) & 7
        };
        let (above, beside, below) =
            (three_from(start - cols), three_from(start), three_from(start + cols));
        (above | (beside & 1) << 3 | (beside & 4) << 2 | below << 5) as u8 & in_columns
    }
}
