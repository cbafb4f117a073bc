//! One layout of an endgame, with what each of its cells would show.

use crate::game::Seed;

/// A set of the endgame's undecided cells. Bit `i` stands for the `i`th of them, in row order.
pub type Cells = u128;

#[derive(Clone, Copy)]
pub struct Layout {
    pub mines: Cells,
    /// How many of `mines` each safe cell touches, in binary: `digits[d]` holds the cells whose count
    /// has bit `d` set. In this form, all the cells of two layouts can be compared at once.
    pub digits: [Cells; 4],
    /// A random number. The search remembers its result for a set of layouts under the sum of their
    /// keys.
    pub key: u64,
}

impl Layout {
    /// The endgame's `index`th layout. `around[i]` is the set of cell `i`'s undecided neighbours.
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

/// Adds 1 to a counter for each of `cells`. The counters are in binary: `digits[d]` holds the cells
/// whose counter has bit `d` set.
#[inline(always)]
pub fn tally(digits: &mut [Cells], mut cells: Cells) {
    for digit in digits {
        (*digit, cells) = (*digit ^ cells, *digit & cells);
    }
}
