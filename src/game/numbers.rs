//! The numbers of many cells at once, added up in binary with one plane for each binary digit.

use std::ops::{BitAnd, BitOr, BitXor};

use super::bits::{self, WORD};
use super::grid::Grid;

/// A word of a plane, or a vector of words.
pub trait Bitwise:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Bitwise for T {}

/// Adds three bits for every cell, giving the ones and the twos.
#[inline(always)]
pub fn add<T: Bitwise>(a: T, b: T, c: T) -> [T; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

/// The mines in each cell's 3x3 block, lowest digit first. For a safe cell, that is its number.
#[derive(Clone, Copy)]
pub struct Numbers<T>(pub [T; 4]);

impl<T: Bitwise> Numbers<T> {
    /// Adds up the three rows of each block, given as the ones and twos of their three cells.
    #[inline(always)]
    pub fn from_rows(above: [T; 2], beside: [T; 2], below: [T; 2]) -> Self {
        let [ones, carry] = add(above[0], beside[0], below[0]);
        let [twos, fours] = add(above[1], beside[1], below[1]);
        Self([ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry])
    }

    /// The mines and the cells that touch one.
    #[inline(always)]
    pub fn nonzero(self) -> T {
        let [ones, twos, fours, eights] = self.0;
        ones | twos | fours | eights
    }
}

impl Numbers<u64> {
    #[inline(always)]
    pub fn of_word(grid: &Grid, mines: &[u64], word: usize) -> Self {
        let row = |offset: isize| {
            let start = (word * WORD) as isize + offset;
            add(
                bits::window(mines, start - 1) & grid.has_left[word],
                bits::window(mines, start),
                bits::window(mines, start + 1) & grid.has_right[word],
            )
        };
        let [above, beside, below] = grid.row_offsets();
        Self::from_rows(row(above), row(beside), row(below))
    }
}
