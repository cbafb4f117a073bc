//! Finds the neighbours of cells in a bit plane. A cell's *block* is the cell and its neighbours.
//!
//! A shift by 1 moves cells sideways and a shift by `cols` moves them a row. A sideways shift would
//! wrap from one row's end to the next row's start, so it is masked with the cells that do have a
//! neighbour on that side.

use super::bits::{self, Run, WORD};
use super::{Cell, Shape};
use crate::{Result, memory};

pub struct Grid {
    pub shape: Shape,
    pub on_board: Vec<u64>,
    pub has_left: Vec<u64>,
    pub has_right: Vec<u64>,
    /// The mask of each cell's [`Self::small_block`]. It is empty unless the board is small.
    small_blocks: Vec<u64>,
}

impl Grid {
    pub fn new(shape: Shape) -> Result<Self> {
        let on_board = bits::full(shape)?;
        let without_column = |col: usize| -> Result<Vec<u64>> {
            let mut plane = memory::copy_of(&on_board)?;
            for row in 0..shape.rows() {
                bits::toggle(&mut plane, Cell::at(row * shape.cols() + col));
            }
            Ok(plane)
        };
        let (has_left, has_right) = (without_column(0)?, without_column(shape.cols() - 1)?);
        let mut grid = Self { shape, on_board, has_left, has_right, small_blocks: Vec::new() };
        if grid.words() <= bits::VECTOR_WORDS && 2 * shape.cols() + 3 <= WORD {
            let mask = |cell| {
                let start = grid.small_block_start(cell);
                grid.block(cell).iter().map(|run| run.mask << (run.start - start)).sum()
            };
            grid.small_blocks = shape.all_cells().map(mask).collect();
        }
        Ok(grid)
    }

    /// Whether a plane fits in one vector, and any cell's block in one word.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        !self.small_blocks.is_empty()
    }

    #[inline(always)]
    fn small_block_start(&self, cell: Cell) -> usize {
        cell.index().saturating_sub(self.shape.cols() + 1)
    }

    /// `cell` and its neighbours as a single run, on a small board.
    #[inline(always)]
    pub fn small_block(&self, cell: Cell) -> Run {
        Run { start: self.small_block_start(cell), mask: self.small_blocks[cell.index()] }
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        self.on_board.len()
    }

    /// The index offsets of the row above, the same row and the row below.
    #[inline(always)]
    pub fn row_offsets(&self) -> [isize; 3] {
        let cols = self.shape.cols() as isize;
        [-cols, 0, cols]
    }

    /// `cell` and its neighbours, a run for each row from the top. A row off the board is empty.
    #[inline(always)]
    pub fn block(&self, cell: Cell) -> [Run; 3] {
        let left = usize::from(bits::contains(&self.has_left, cell));
        let right = usize::from(bits::contains(&self.has_right, cell));
        let (start, mask) = (cell.index() - left, (2 << (left + right)) - 1);
        let cols = self.shape.cols();
        let above = usize::from(start >= cols);
        let below = usize::from(start + cols < self.shape.cells());
        [
            Run { start: start - cols * above, mask: mask * above as u64 },
            Run { start, mask },
            Run { start: start + cols * below, mask: mask * below as u64 },
        ]
    }

    /// How many of `cell` and its neighbours are in `plane`.
    #[inline(always)]
    pub fn count_around(&self, plane: &[u64], cell: Cell) -> u8 {
        if self.is_small() {
            self.small_block(cell).count_in(plane)
        } else {
            let [above, beside, below] = self.block(cell);
            above.count_in(plane) + beside.count_in(plane) + below.count_in(plane)
        }
    }

    /// Floods from `cells` inside one word. Each cell reached that is in `spreads` adds those of
    /// its neighbours that are in `within`.
    #[inline(always)]
    pub fn grow_in_word(&self, word: usize, mut cells: u64, spreads: u64, within: u64) -> u64 {
        let (has_left, has_right) = (self.has_left[word], self.has_right[word]);
        let cols = self.shape.cols() as u32;
        loop {
            let from = cells & spreads;
            let row = from | (from & has_left) >> 1 | (from & has_right) << 1;
            let grown = cells | (row | row.unbounded_shl(cols) | row.unbounded_shr(cols)) & within;
            if grown == cells {
                return cells;
            }
            cells = grown;
        }
    }

    /// Calls `visit(word, bits)` for each word that holds some of `cells` or of their neighbours.
    #[inline(always)]
    pub fn around(&self, word: usize, cells: u64, mut visit: impl FnMut(usize, u64)) {
        // With their sideways neighbours, the cells take 66 bits, starting one before the word.
        let row = u128::from(cells & self.has_left[word])
            | u128::from(cells) << 1
            | u128::from(cells & self.has_right[word]) << 2;
        for offset in self.row_offsets() {
            let start = (word * WORD) as isize - 1 + offset;
            let (first, shift) = (start.div_euclid(WORD as isize), start.rem_euclid(WORD as isize));
            let pieces = [row << shift, row << shift >> WORD, row >> WORD << shift >> WORD];
            for (target, piece) in (first..).zip(pieces) {
                if let Some(on_board) = self.on_board.get(target as usize) {
                    visit(target as usize, piece as u64 & on_board);
                }
            }
        }
    }
}
