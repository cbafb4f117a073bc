//! The kernel for boards of any size, which floods a word at a time.
//!
//! A word is visited only when it has a new cell to open, so the time is linear in the cells
//! opened, however the opening winds. A flood allocates nothing.

use fearless_simd::{Simd, u64x8};

use super::bits::{self, Run, VECTOR_WORDS, WORD};
use super::grid::Grid;
use super::numbers::Numbers;
use super::{Board, Cell, Kernel, Picture, SmallKernel};
use crate::{Result, memory};

const LOOKAHEAD_ROWS: isize = 6;

/// The cells that a search has reached but not yet visited. It is empty between searches.
pub struct FloodQueue {
    reached: Vec<u64>,
    /// The words of `reached` that are not zero.
    words: Vec<u32>,
}

impl FloodQueue {
    pub fn new(words: usize) -> Result<Self> {
        Ok(Self { reached: memory::zeroed(words)?, words: memory::with_capacity(words)? })
    }

    #[inline(always)]
    pub(super) fn push(&mut self, word: usize, cells: u64) {
        if cells != 0 {
            if self.reached[word] == 0 {
                self.words.push(word as u32);
            }
            self.reached[word] |= cells;
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(usize, u64)> {
        let word = self.words.pop()? as usize;
        Some((word, std::mem::take(&mut self.reached[word])))
    }
}

#[derive(Clone, Copy)]
pub struct GeneralKernel<S>(pub S);

impl<S: Simd> Kernel for GeneralKernel<S> {
    type Block = [Run; 3];

    #[inline(always)]
    fn words(self, grid: &Grid) -> usize {
        grid.words()
    }

    #[inline(always)]
    fn block(self, grid: &Grid, cell: Cell) -> Self::Block {
        grid.block(cell)
    }

    #[inline(always)]
    fn draw(self, grid: &Grid, mines: &[u64], open: &[u64], mut picture: Picture) {
        picture.draw_all(self.0, grid, mines, open);
    }

    #[inline(always)]
    fn flood(self, mut board: Board, start: Cell, mut on_open: impl FnMut(usize, u64)) -> u32 {
        let (words, cols) = (board.setup.grid.words(), board.setup.grid.shape.cols());
        if !self.0.level().is_fallback() && words >= VECTOR_WORDS && cols < WORD {
            // Most openings fit in the one vector around their start. Where that window cuts the
            // board, its outermost word lacks some neighbours, so an opening must stop short of it.
            let last_first = words - VECTOR_WORDS;
            let first = ((start.index() + WORD / 2) / WORD)
                .saturating_sub(VECTOR_WORDS / 2)
                .min(last_first);
            let margins =
                u64::from(first > 0) | u64::from(first < last_first) << (VECTOR_WORDS - 1);
            let kernel = SmallKernel::<_, u64x8<_>>::new(self.0);
            if let Some(opened) =
                kernel.flood_window(&mut board, start, first, margins, &mut on_open)
            {
                return opened;
            }
        }
        let Board { setup, mines, open, flags, mut picture, queue, .. } = board;
        let grid = &setup.grid;
        let mut opened = 0;
        // A winding flood comes back to each word many times, and misses the cache at every one. So
        // once it has made as many visits as there are words, the board is drawn in one pass instead.
        let mut draws_left = grid.words();
        let (word, bit) = bits::locate(start);
        let mut previous = word;
        queue.push(word, bit);
        // Each visit floods as far as it can inside one word, and then queues the closed cells that
        // its new zeros touch in other words.
        while let Some((word, reached)) = queue.pop() {
            let numbers = Numbers::of_word(grid, mines, word);
            let zeros = !numbers.nonzero();
            let closed = grid.on_board[word] & !(open[word] | flags[word]);
            let fresh = grid.grow_in_word(word, reached, zeros, closed);
            open[word] |= fresh;
            opened += fresh.count_ones();
            if draws_left > 0 {
                draws_left -= 1;
                picture.draw_word(self.0, word, numbers, open[word]);
            } else {
                // The processor cannot predict a flood along a column, whose stride is uneven.
                let rows = if word > previous { LOOKAHEAD_ROWS } else { -LOOKAHEAD_ROWS };
                let ahead =
                    word.wrapping_add_signed(rows * grid.shape.cols() as isize / WORD as isize);
                let Grid { on_board, has_left, has_right, .. } = grid;
                for plane in [&*mines, &*open, flags, on_board, has_left, has_right, &queue.reached]
                {
                    memory::prefetch(plane, ahead);
                }
                previous = word;
            }
            on_open(word * WORD, fresh);
            grid.around(word, fresh & zeros, |next, cells| {
                queue.push(next, cells & !(open[next] | flags[next]));
            });
        }
        if draws_left == 0 {
            picture.draw_all(self.0, grid, mines, open);
        }
        opened
    }
}
