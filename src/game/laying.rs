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

#[derive(Clone, Copy)]
pub struct Laying {
    mines: usize,
    /// On a board more than half full, the safe cells are drawn instead, as free cells get scarce.
    inverted: bool,
    /// The chance that the sprinkle picks a cell, in sixteenths: less than 8.
    sixteenths: u32,
    /// A single draw takes the fewest bits that can name every cell.
    index_mask: usize,
}

impl Laying {
    pub fn new(rules: &Rules) -> Self {
        let (cells, mines) = (rules.shape().cells(), rules.mines());
        let inverted = 2 * mines > cells;
        let protected = rules.first_click().most_protected(rules.shape());
        let fewest = if inverted { cells - protected - mines } else { mines };
        // One standard deviation short, or more, so that few sprinkles overshoot.
        let sixteenths = (16 * (fewest - fewest.isqrt()) / cells) as u32;
        Self { mines, inverted, sixteenths, index_mask: cells.next_power_of_two() - 1 }
    }

    /// Fills `plane` with the layout of `seed` that leaves `protected` free.
    #[inline(always)]
    pub fn lay(&self, grid: &Grid, seed: Seed, protected: &[Run], plane: &mut [u64]) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
        let on_board = &grid.on_board[..plane.len()];
        let mut allowed = grid.shape.cells();
        for run in protected {
            allowed -= run.mask.count_ones() as usize;
        }

        // While drawing, cells that are protected or off the board count as picked already.
        let unpicked = if self.inverted { self.mines } else { allowed - self.mines };
        let wanted = plane.len() * WORD - unpicked;
        let mut missing = loop {
            self.sprinkle(&mut rng, plane);
            for (word, on_board) in plane.iter_mut().zip(on_board) {
                *word |= !on_board;
            }
            for run in protected {
                run.add_to(plane);
            }
            if let Some(missing) = wanted.checked_sub(bits::count(plane)) {
                break missing;
            }
        };
        while missing > 0 {
            let draws = rng.next_u64();
            missing -= pick(plane, draws as usize & self.index_mask);
            if missing > 0 {
                missing -= pick(plane, (draws >> 32) as usize & self.index_mask);
            }
        }

        if self.inverted {
            plane.iter_mut().for_each(|word| *word = !*word);
        } else {
            for run in protected {
                run.remove_from(plane);
            }
            for (word, on_board) in plane.iter_mut().zip(on_board) {
                *word &= on_board;
            }
        }
    }

    /// Sets each bit with the chance `sixteenths / 16`. An AND with fair bits takes a chance `p` to
    /// `p / 2`, and an OR takes it to `(1 + p) / 2`.
    #[inline(always)]
    fn sprinkle(&self, rng: &mut Xoshiro256PlusPlus, plane: &mut [u64]) {
        let mut fair = || rng.next_u64();
        match self.sixteenths {
            0 => plane.fill(0),
            1 => plane.fill_with(|| fair() & fair() & fair() & fair()),
            2 => plane.fill_with(|| fair() & fair() & fair()),
            3 => plane.fill_with(|| (fair() | fair()) & fair() & fair()),
            4 => plane.fill_with(|| fair() & fair()),
            5 => plane.fill_with(|| (fair() & fair() | fair()) & fair()),
            6 => plane.fill_with(|| (fair() | fair()) & fair()),
            _ => plane.fill_with(|| (fair() | fair() | fair()) & fair()),
        }
    }
}

/// Picks a cell if there is one at `index` that is still free, and says how many that made.
#[inline(always)]
fn pick(plane: &mut [u64], index: usize) -> usize {
    let Some(word) = plane.get_mut(index / WORD) else { return 0 };
    let before = *word;
    *word |= 1 << (index % WORD);
    usize::from(*word != before)
}
