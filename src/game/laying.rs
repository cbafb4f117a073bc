//! How a seed becomes a layout. Users rely on every draw made here, so none may ever change.
//!
//! Drawing mines one at a time would be most of the cost of a short game. So a *bulk draw* first
//! picks 64 cells at a time, each with the same chance, which is set to fall a little short of the
//! number wanted. The rest are then drawn singly. A bulk draw that picks too many is thrown away.
//! Neither stage favours one allowed cell over another, so all layouts are exactly as likely.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bits::{Run, WORD};
use super::grid::Grid;
use super::xoshiro::{GeneratorWord, LANES, Xoshiro};
use super::{Rules, Seed};

#[derive(Clone, Copy)]
pub struct Laying {
    mines: usize,
    /// On a board more than half full, free cells get scarce, so the safe cells are drawn instead.
    inverted: bool,
    /// The chance that the bulk draw picks a cell, in sixteenths. It is less than 8.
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
        // The bulk draw aims a standard deviation or more short, so that it seldom overshoots.
        let sixteenths = (16 * (fewest - fewest.isqrt()) / cells) as u32;
        Self { mines, inverted, sixteenths, index_mask: cells.next_power_of_two() - 1 }
    }

    /// Fills `plane` with the layout of `seed` that leaves `protected` free.
    #[inline(always)]
    pub fn lay(&self, grid: &Grid, seed: Seed, protected: &[Run], plane: &mut [u64]) {
        let mut rng = Xoshiro::new(seed);
        self.draw_bulk(&mut rng, plane, 0);
        self.finish(grid, rng, protected, plane);
    }

    /// Completes a layout from its first bulk draw, which is in `plane`.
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
            // The count comes first, since a vector is slow to read just after one word is written.
            let mut picked = 0;
            for (word, on_board) in plane.iter_mut().zip(on_board) {
                *word |= !on_board;
                picked += word.count_ones() as usize;
            }
            for run in protected {
                picked += (run.mask.count_ones() as u8 - run.count_in(plane)) as usize;
                run.add_to(plane);
            }
            if let Some(missing) = wanted.checked_sub(picked) {
                break missing;
            }
            rng = self.redraw_bulk(rng, plane);
        };
        // Each random word names two cells. The second is passed over if the first was the last.
        while missing > 0 {
            let draws = rng.next();
            missing -= pick(plane, draws as usize & self.index_mask, true);
            missing -= pick(plane, (draws >> 32) as usize & self.index_mask, missing > 0);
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

    /// This is kept out of line, because it is seldom needed.
    #[inline(never)]
    fn redraw_bulk(&self, mut rng: Xoshiro<u64>, plane: &mut [u64]) -> Xoshiro<u64> {
        self.draw_bulk(&mut rng, plane, 0);
        rng
    }

    /// Sets each bit with the chance `sixteenths / 16`. An AND with fair bits takes a chance `p` to
    /// `p / 2`, and an OR takes it to `(1 + p) / 2`.
    #[inline(always)]
    fn draw_bulk<W: GeneratorWord>(&self, rng: &mut Xoshiro<W>, plane: &mut [W], zero: W) {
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

/// The first bulk draws of several boards, made side by side in vectors.
pub struct BulkDraws(Xoshiro<[u64; LANES]>);

impl BulkDraws {
    /// Draws a plane of `words` for each seed, into `planes` from that lane's index in `starts`.
    #[inline(never)]
    pub fn new(
        level: Level,
        laying: &Laying,
        seeds: [Seed; LANES],
        (starts, words): (&[usize], usize),
        planes: &mut [u64],
    ) -> Self {
        dispatch!(level, simd => {
            let (mut rng, zero) = (Xoshiro::several(simd, seeds), u64x8::splat(simd, 0));
            for word in 0..words {
                let mut lanes = [zero];
                laying.draw_bulk(&mut rng, &mut lanes, zero);
                for (start, bits) in starts.iter().zip(*lanes[0]) {
                    planes[start + word] = bits;
                }
            }
            Self(rng.stored())
        })
    }

    /// Completes what [`Laying::lay`] would give for the seed in `lane`, whose draw is in `plane`.
    #[inline(always)]
    pub fn finish(
        &self,
        lane: usize,
        laying: &Laying,
        grid: &Grid,
        protected: &[Run],
        plane: &mut [u64],
    ) {
        laying.finish(grid, self.0.lane(lane), protected, plane);
    }
}

/// Picks the cell at `index` if one `is_wanted` and it is there and free, and returns how many that
/// picked. Nothing here branches, because the indices are random.
#[inline(always)]
fn pick(plane: &mut [u64], index: usize, is_wanted: bool) -> usize {
    let last = plane.len() - 1;
    let bit = u64::from(is_wanted & (index / WORD <= last)) << (index % WORD);
    let word = &mut plane[last.min(index / WORD)];
    let is_free = bit & !*word != 0;
    *word |= bit;
    usize::from(is_free)
}
