//! The byte layers that users watch. They are only ever drawn, so nothing that a user writes into
//! them can upset a game.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32};

use super::Cell;
use super::bits::WORD;
use super::grid::Grid;
use super::numbers::Numbers;

/// The count of a cell that is not open: -1, read as an `i8`.
pub const HIDDEN: u8 = 0xff;

pub struct Picture<'a> {
    pub counts: &'a mut [u8],
    pub revealed: &'a mut [u8],
}

impl Picture<'_> {
    #[inline(always)]
    pub fn hide_all(&mut self) {
        self.counts.fill(HIDDEN);
        self.revealed.fill(0);
    }

    #[inline(always)]
    pub fn draw(&mut self, cell: Cell, count: u8) {
        self.counts[cell.index()] = count;
        self.revealed[cell.index()] = u8::from(count != HIDDEN);
    }

    /// Draws all the cells of one word.
    #[inline(always)]
    pub(super) fn draw_word<S: Simd>(
        &mut self,
        simd: S,
        word: usize,
        numbers: Numbers<u64>,
        open: u64,
    ) {
        // No number reaches 15, so all four digits set can stand for a hidden cell.
        let [ones, twos, fours, eights] = numbers.0;
        let digits = [ones | !open, twos | !open, fours | !open, eights | !open];
        for half in [0, WORD / 2] {
            let mut value = i8x32::splat(simd, 0);
            for (digit, weight) in digits.into_iter().zip([1, 2, 4, 8]) {
                value |= mask8x32::from_bitmask(simd, digit >> half).to_vector() & weight;
            }
            let hidden = value.simd_eq(15).to_vector();
            write(self.counts, word * WORD + half, value | hidden);
            write(self.revealed, word * WORD + half, !hidden & 1);
        }
    }

    /// Draws a whole game afresh.
    #[inline(always)]
    pub(super) fn draw_all<S: Simd>(&mut self, simd: S, grid: &Grid, mines: &[u64], open: &[u64]) {
        for (word, &open) in open.iter().enumerate() {
            self.draw_word(simd, word, Numbers::of_word(grid, mines, word), open);
        }
    }
}

/// Writes as many of `bytes` as fit in the layer from `start`.
#[inline(always)]
fn write<S: Simd>(layer: &mut [u8], start: usize, bytes: i8x32<S>) {
    let bytes = bytes.to_bytes();
    match layer.get_mut(start..) {
        Some(rest) if rest.len() >= 32 => bytes.store_slice(&mut rest[..32]),
        Some(rest) if !rest.is_empty() => rest.copy_from_slice(&bytes.as_slice()[..rest.len()]),
        _ => {}
    }
}
