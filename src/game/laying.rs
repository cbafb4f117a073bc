//! How a seed becomes a layout. Users rely on every draw made here: it must never change.
//!
//! Drawing mines one at a time would be most of the cost of a short game. So most are sprinkled 64
//! cells at once, each cell with the same chance, a little short of the number wanted; the rest are
//! then drawn singly. A sprinkle that overshoots is thrown away. No stage favours one allowed cell
//! over another, so every layout is exactly as likely as any other.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bits::{self, Run, VECTOR_WORDS, WORD};
use super::grid::Grid;
use super::xoshiro::{LANES, Words, Xoshiro};
use super::{Rules, Seed};

#[derive(Clone, Copy)]
pub struct Laying {
    mines: usize,
    /// On a board more than half full, the safe cells are drawn instead, as free cells get scarce.
    inverted: bool,
    /// The chance that the sprinkle picks a cell, in sixteenths: less than 8.
    pub sixteenths: u32,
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
        let mut rng = Xoshiro::new(seed);
        self.sprinkle(&mut rng, plane, 0);
        self.finish(grid, rng, protected, plane);
    }

    /// Goes on from the first sprinkle, which is in `plane`.
    #[inline(always)]
    fn finish(&self, grid: &Grid, mut rng: Xoshiro<u64>, protected: &[Run], plane: &mut [u64]) {
        let on_board = &grid.on_board[..plane.len()];
        let mut allowed = grid.shape.cells();
        for run in protected {
            allowed -= run.mask.count_ones() as usize;
        }

        // While drawing, cells that are protected or off the board count as picked already.
        let unpicked = if self.inverted { self.mines } else { allowed - self.mines };
        let wanted = plane.len() * WORD - unpicked;
        let mut missing = loop {
            for (word, on_board) in plane.iter_mut().zip(on_board) {
                *word |= !on_board;
            }
            // Counted first, since a vector cannot be read quickly just after a word of it is written.
            let mut picked = bits::count(plane);
            for run in protected {
                picked += (run.mask.count_ones() as u8 - run.count_in(plane)) as usize;
                run.add_to(plane);
            }
            if let Some(missing) = wanted.checked_sub(picked) {
                break missing;
            }
            rng = self.sprinkle_again(rng, plane);
        };
        while missing > 0 {
            let draws = rng.next();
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
            let full_words = grid.shape.cells() / WORD;
            for (word, on_board) in plane.iter_mut().zip(on_board).skip(full_words) {
                *word &= on_board;
            }
        }
    }

    /// Out of line, as it is seldom needed.
    #[inline(never)]
    fn sprinkle_again(&self, mut rng: Xoshiro<u64>, plane: &mut [u64]) -> Xoshiro<u64> {
        self.sprinkle(&mut rng, plane, 0);
        rng
    }

    /// Sets each bit with the chance `sixteenths / 16`. An AND with fair bits takes a chance `p` to
    /// `p / 2`, and an OR takes it to `(1 + p) / 2`.
    #[inline(always)]
    fn sprinkle<W: Words>(&self, rng: &mut Xoshiro<W>, plane: &mut [W], zero: W) {
        /// Each word starts fair, and then takes more fair bits with these operators in turn.
        macro_rules! with {
            ($($operator:tt)+) => {
                for word in plane {
                    let bits = rng.next();
                    $(let bits = bits $operator rng.next();)+
                    *word = bits;
                }
            };
        }
        match self.sixteenths {
            0 => plane.fill(zero),
            1 => with!(& & &),
            2 => with!(& &),
            3 => with!(| & &),
            4 => with!(&),
            5 => with!(& | &),
            6 => with!(| &),
            _ => with!(| | &),
        }
    }
}

/// The first sprinkles of several small boards, which are most of the work of laying them.
pub struct BulkDraws {
    pub sixteenths: u32,
    rng: Xoshiro<[u64; LANES]>,
    words: [[u64; LANES]; VECTOR_WORDS],
}

impl BulkDraws {
    #[inline(never)]
    pub fn new(level: Level, laying: &Laying, seeds: [Seed; LANES], plane_words: usize) -> Self {
        dispatch!(level, simd => {
            let zero = u64x8::splat(simd, 0);
            let (mut rng, mut words) = (Xoshiro::several(simd, seeds), [zero; VECTOR_WORDS]);
            laying.sprinkle(&mut rng, &mut words[..plane_words], zero);
            Self { sixteenths: laying.sixteenths, rng: rng.stored(), words: words.map(Into::into) }
        })
    }

    /// As [`Laying::lay`] for the seed in `lane`, if `laying` has the same `sixteenths`.
    #[inline(always)]
    pub fn finish(
        &self,
        lane: usize,
        laying: &Laying,
        grid: &Grid,
        protected: &[Run],
        plane: &mut [u64],
    ) {
        plane.iter_mut().zip(&self.words).for_each(|(word, lanes)| *word = lanes[lane]);
        laying.finish(grid, self.rng.lane(lane), protected, plane);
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

// Former names, until their callers have moved.
#[allow(unused_imports)]
pub use BulkDraws as Sprinkles;
