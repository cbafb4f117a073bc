//! One layout of an endgame, with what each of its cells would show.

use crate::game::Seed;

/// Some of the endgame's cells, a bit for each.
pub type Cells = u128;

#[derive(Clone, Copy)]
pub struct Layout {
    pub mines: Cells,
    /// The binary digits of how many unknown mines each safe cell touches, lowest first.
    pub digits: [Cells; 4],
    /// A random number. A set of layouts is remembered under the sum of their keys.
    pub key: u64,
}

impl Layout {
    /// `around` has the neighbours of each cell.
    pub fn new(index: usize, mines: Cells, around: &[Cells]) -> Self {
        let (mut digits, mut left) = ([0; 4], mines);
        while left != 0 {
            tally(&mut digits, around[left.trailing_zeros() as usize] & !mines);
            left &= left - 1;
        }
        Self { mines, digits, key: Seed::default().member(index).get() as u64 }
    }

    #[inline(always)]
    pub fn has_mine(&self, cell: usize) -> bool {
        self.mines >> cell & 1 == 1
    }

    /// The cells whose numbers differ in the two layouts.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Cells {
        self.digits.iter().zip(&other.digits).fold(0, |cells, (own, others)| cells | own ^ others)
    }

    /// Whether every cell that is safe in both layouts shows the same number in both.
    #[inline(always)]
    pub fn looks_like(&self, other: &Self) -> bool {
        self.differences(other) & !(self.mines | other.mines) == 0
    }
}

/// Adds 1 to the count of each of `cells`. The counts are in binary, with the lowest digit first.
#[inline(always)]
pub fn tally(digits: &mut [Cells], mut cells: Cells) {
    for digit in digits {
        (*digit, cells) = (*digit ^ cells, *digit & cells);
    }
}
