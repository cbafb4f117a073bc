//! The byte layers that users watch. They are only ever drawn, so nothing that a user writes into
//! them can upset a game.

use fearless_simd::mask8x64;
use fearless_simd::prelude::*;

use super::Cell;
use super::bits::WORD;
use super::grid::Grid;
use super::numbers::Numbers;
use crate::memory::Sink;

/// The count of a cell that is not open: -1, read as an `i8`.
pub const HIDDEN: u8 = 0xff;

pub struct Picture<'a> {
    pub counts: Sink<'a, u8>,
    /// This layer is empty in a batch whose user has never asked for it.
    pub revealed: Sink<'a, u8>,
}

impl<'a> Picture<'a> {
    pub fn counts_only(counts: Sink<'a, u8>) -> Self {
        Self { counts, revealed: Sink::default() }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Picture<'_> {
        Picture { counts: self.counts.reborrow(), revealed: self.revealed.reborrow() }
    }

    #[inline(always)]
    pub fn hide_all(&mut self) {
        self.counts.fill(HIDDEN);
        self.revealed.fill(0);
    }

    #[inline(always)]
    pub fn draw(&mut self, cell: Cell, count: u8) {
        self.counts.set(cell.index(), count);
        if cell.index() < self.revealed.len() {
            self.revealed.set(cell.index(), u8::from(count != HIDDEN));
        }
    }

    /// Draws the 64 cells of one word of a plane.
    #[inline(always)]
    pub(super) fn draw_word<S: Simd>(
        &mut self,
        simd: S,
        word: usize,
        numbers: Numbers<u64>,
        open: u64,
    ) {
        if simd.level().is_fallback() {
            return self.draw_word_plainly(word, numbers, open);
        }
        let mut value = mask8x64::from_bitmask(simd, !open).to_vector();
        for (digit, weight) in numbers.0.into_iter().zip([1, 2, 4, 8]) {
            value |= mask8x64::from_bitmask(simd, digit).to_vector() & weight;
        }
        write(&mut self.counts, word * WORD, value.to_bytes().as_slice());
        if !self.revealed.is_empty() {
            write(
                &mut self.revealed,
                word * WORD,
                (value.simd_ge(0).to_vector() & 1).to_bytes().as_slice(),
            );
        }
    }

    /// The form for a processor without vector instructions. Imitating them would add minutes to
    /// the build.
    #[inline(never)]
    fn draw_word_plainly(&mut self, word: usize, numbers: Numbers<u64>, open: u64) {
        /// Each eight bits, as eight bytes that are 1 or 0.
        const SPREAD: [u64; 256] = {
            let (mut table, mut bits) = ([0; 256], 1);
            while bits < 256 {
                table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
                bits += 1;
            }
            table
        };
        let (mut counts, mut revealed) = ([[0; 8]; 8], [[0; 8]; 8]);
        for eighth in 0..8 {
            let spread = |plane: u64| SPREAD[usize::from((plane >> (8 * eighth)) as u8)];
            let number = numbers.0.iter().rev().fold(0, |sum, &digit| 2 * sum + spread(digit));
            counts[eighth] = (number | (spread(!open) * u64::from(HIDDEN))).to_le_bytes();
            revealed[eighth] = spread(open).to_le_bytes();
        }
        write(&mut self.counts, word * WORD, counts.as_flattened());
        write(&mut self.revealed, word * WORD, revealed.as_flattened());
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
fn write(layer: &mut Sink<u8>, start: usize, bytes: &[u8]) {
    match layer.len().saturating_sub(start) {
        0 => {}
        WORD.. => layer.write_at(start, bytes),
        room => layer.write_at(start, &bytes[..room]),
    }
}
