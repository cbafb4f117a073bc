//! Bit planes: sets of cells, where cell `i` is bit `i % 64` of word `i / 64`.
//!
//! Rows are not padded, so a plane is as small for a tall board as for a wide one and lines up
//! with the byte layers. Bits past the last cell are always clear.

use super::{Cell, Shape};
use crate::Result;
use crate::memory::{self, Sink};

pub const WORD: usize = 64;
/// The words in the longest vector.
pub const VECTOR_WORDS: usize = 8;

/// The words in a plane, which for a small board are rounded up to a whole vector. Mines are drawn
/// for every word, so this is part of how a seed becomes a layout and must never change.
pub fn plane_words(shape: Shape) -> usize {
    match shape.cells().div_ceil(WORD) {
        words @ ..=VECTOR_WORDS => words.next_power_of_two().max(2),
        words => words,
    }
}

pub fn empty(shape: Shape) -> Result<Vec<u64>> {
    memory::zeroed(plane_words(shape))
}

/// The plane of all the cells.
pub fn full(shape: Shape) -> Result<Vec<u64>> {
    let cells_left = (0..plane_words(shape)).map(|word| shape.cells().saturating_sub(word * WORD));
    memory::collect(cells_left.map(lowest))
}

/// A word with its lowest `count` bits set, or all of them.
#[inline(always)]
pub fn lowest(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// The plane of the cells whose item is true, in row order.
pub fn pack(shape: Shape, cells: impl IntoIterator<Item = bool>) -> Result<Vec<u64>> {
    let mut plane = empty(shape)?;
    pack_into(&mut plane, cells.into_iter().take(shape.cells()));
    Ok(plane)
}

/// As [`pack`], into an empty plane.
pub fn pack_into(plane: &mut [u64], cells: impl Iterator<Item = bool>) {
    for (index, member) in cells.enumerate() {
        plane[index / WORD] |= u64::from(member) << (index % WORD);
    }
}

/// Writes 1 for each member and 0 for every other cell.
pub fn unpack(plane: &[u64], cells: Sink<u8>) {
    unpack_words(plane.iter().copied(), cells);
}

pub fn unpack_words(plane: impl Iterator<Item = u64>, cells: Sink<u8>) {
    for (mut bytes, word) in cells.chunks(WORD).zip(plane) {
        bytes.write_all((0..bytes.len()).map(|bit| (word >> bit) as u8 & 1));
    }
}

/// The word that holds `cell`, and its bit there.
#[inline(always)]
pub fn locate(cell: Cell) -> (usize, u64) {
    (cell.index() / WORD, 1 << (cell.index() % WORD))
}

#[inline(always)]
pub fn contains(plane: &[u64], cell: Cell) -> bool {
    let (word, bit) = locate(cell);
    plane[word] & bit != 0
}

#[inline(always)]
pub fn toggle(plane: &mut [u64], cell: Cell) {
    let (word, bit) = locate(cell);
    plane[word] ^= bit;
}

#[inline(always)]
pub fn count(plane: &[u64]) -> usize {
    plane.iter().map(|word| word.count_ones() as usize).sum()
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// The members among the 64 cells from index `start`.
#[inline(always)]
pub fn cells_from(start: usize, bits: u64) -> impl Iterator<Item = Cell> {
    ones(bits).map(move |bit| Cell::at(start + bit))
}

pub fn members(plane: &[u64]) -> impl Iterator<Item = Cell> {
    plane.iter().enumerate().flat_map(|(word, &bits)| cells_from(word * WORD, bits))
}

/// The 64 bits from index `start`, with zeros for those outside the plane.
#[inline(always)]
pub fn window(plane: &[u64], start: isize) -> u64 {
    let word = |index: isize| plane.get(index as usize).copied().unwrap_or(0);
    let first = start.div_euclid(WORD as isize);
    let pair = u128::from(word(first)) | u128::from(word(first + 1)) << WORD;
    (pair >> start.rem_euclid(WORD as isize)) as u64
}

/// Some cells that lie close together: bit `i` of `mask` stands for cell `start + i`.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub start: usize,
    pub mask: u64,
}

impl Run {
    /// The two words that the run may touch, with its bits in each. Nothing here branches, because
    /// the clicks of a batch are too random to predict.
    #[inline(always)]
    fn parts(self) -> [(usize, u64); 2] {
        let shift = self.start % WORD;
        let spill = self.mask >> 1 >> (WORD - 1 - shift);
        let word = self.start / WORD;
        [(word, self.mask << shift), (word + usize::from(spill != 0), spill)]
    }

    #[inline(always)]
    pub fn count_in(self, plane: &[u64]) -> u8 {
        let word = self.start / WORD;
        // A run stays inside the plane, so past the last word the mask discards whatever is read.
        let next = (word + 1).min(plane.len() - 1);
        let pair = u128::from(plane[word]) | u128::from(plane[next]) << WORD;
        ((pair >> (self.start % WORD)) as u64 & self.mask).count_ones() as u8
    }

    #[inline(always)]
    pub fn add_to(self, plane: &mut [u64]) {
        for (word, bits) in self.parts() {
            plane[word] |= bits;
        }
    }

    #[inline(always)]
    pub fn remove_from(self, plane: &mut [u64]) {
        for (word, bits) in self.parts() {
            plane[word] &= !bits;
        }
    }
}
