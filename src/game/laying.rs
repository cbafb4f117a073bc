//! How a seed becomes a layout. Users rely on every draw made here: it must never change.
//!
//! Drawing mines one at a time would be most of the cost of a short game. So most are sprinkled 64
//! cells at once, each cell with the same chance, a little short of the number wanted; the rest are
//! then drawn singly. A sprinkle that overshoots is thrown away. No stage favours one allowed cell
//! over another, so every layout is exactly as likely as any other.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::bits::{self, Run, WORD};
use super::grid::Grid;
use super::{Rules, Seed};

pub struct Laying {
    mines: usize,
    /// On a board more than half full, the safe cells are drawn instead, as free cells get scarce.
    inverted: bool,
    /// The chance that the sprinkle picks a cell, in sixteenths.
    sixteenths: u32,
    /// A single draw is the top bits of a word: the fewest that can name every cell.
    unused_bits: u32,
}

impl Laying {
    pub fn new(rules: &Rules) -> Self {
        let (cells, mines) = (rules.shape().cells(), rules.mines());
        let inverted = 2 * mines > cells;
        let protected = rules.first_click().most_protected(rules.shape());
        let fewest = if inverted { cells - protected - mines } else { mines };
        // One standard deviation short, or more, so that few sprinkles overshoot.
        let sixteenths = (16 * (fewest - fewest.isqrt()) / cells) as u32;
        let unused_bits = u64::BITS - cells.next_power_of_two().ilog2().max(1);
        Self { mines, inverted, sixteenths, unused_bits }
    }

    /// Fills `plane` with the layout of `seed` that leaves `protected` free.
    #[inline(always)]
    pub fn lay(&self, grid: &Grid, seed: Seed, protected: &[Run], plane: &mut [u64]) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
        let cells = grid.shape.cells();
        let plane = &mut plane[..cells.div_ceil(WORD)];

        // While drawing, cells that are protected or off the board count as picked already.
        let allowed =
            cells - protected.iter().map(|run| run.mask.count_ones() as usize).sum::<usize>();
        let unpicked = if self.inverted { self.mines } else { allowed - self.mines };
        let wanted = plane.len() * WORD - unpicked;
        let mut picked = usize::MAX;
        while picked > wanted {
            for (word, on_board) in plane.iter_mut().zip(&grid.on_board) {
                *word = self.sprinkle(&mut rng) | !on_board;
            }
            for run in protected {
                run.add_to(plane);
            }
            picked = bits::count(plane);
        }
        while picked < wanted {
            let index = (rng.next_u64() >> self.unused_bits) as usize;
            if let Some(word) = plane.get_mut(index / WORD) {
                picked += (!*word >> (index % WORD) & 1) as usize;
                *word |= 1 << (index % WORD);
            }
        }

        for run in protected.iter().filter(|_| !self.inverted) {
            run.remove_from(plane);
        }
        for (word, on_board) in plane.iter_mut().zip(&grid.on_board) {
            *word = if self.inverted { !*word } else { *word & on_board };
        }
    }

    /// 64 bits that are each set with the chance `sixteenths / 16`. Going up through that chance's
    /// binary digits, an AND with fair bits takes `p` to `p / 2`, and an OR to `(1 + p) / 2`.
    #[inline(always)]
    fn sprinkle(&self, rng: &mut Xoshiro256PlusPlus) -> u64 {
        let mut bits = 0;
        for digit in self.sixteenths.trailing_zeros()..4 {
            let fair = rng.next_u64();
            bits = if self.sixteenths >> digit & 1 == 1 { bits | fair } else { bits & fair };
        }
        bits
    }
}
