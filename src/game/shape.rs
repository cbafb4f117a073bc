//! A board's size, and the cells that are known to lie on it.

use std::fmt;

use fearless_simd::dispatch;

use super::Seed;
use crate::error::in_range;
use crate::{Error, Result, memory, simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    cols: usize,
}

/// A cell's flat index, `row * cols + col`. It comes from a [`Shape`], which checks the bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    /// The cell at an index that came from one of the board's own planes, and so needs no check.
    #[inline(always)]
    pub(super) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Shape {
    pub const MAX_SIDE: i64 = 4096;

    pub fn new(rows: i64, cols: i64) -> Result<Self> {
        Ok(Self {
            rows: in_range("rows", rows, 1..=Self::MAX_SIDE)? as usize,
            cols: in_range("cols", cols, 1..=Self::MAX_SIDE)? as usize,
        })
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn cols(self) -> usize {
        self.cols
    }

    #[inline(always)]
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// This shape with at most `side` rows and columns, which must be at least 1.
    #[inline(always)]
    pub(super) fn cut_to(self, side: usize) -> Self {
        Self { rows: self.rows.min(side), cols: self.cols.min(side) }
    }

    /// The rows and the columns, for an error.
    pub fn sides(self) -> [u16; 2] {
        [self.rows as u16, self.cols as u16]
    }

    #[inline]
    pub fn cell(self, row: i64, col: i64) -> Result<Cell> {
        if (0..self.rows as i64).contains(&row) && (0..self.cols as i64).contains(&col) {
            Ok(Cell::at(row as usize * self.cols + col as usize))
        } else {
            Err(Error::OffBoard { row, col, sides: self.sides() })
        }
    }

    /// The cell that a flat action names.
    #[inline]
    pub fn action(self, action: i64) -> Result<Cell> {
        if (0..self.cells() as i64).contains(&action) {
            Ok(Cell::at(action as usize))
        } else {
            Err(Error::BadAction { action: action.into(), game: None, sides: self.sides() })
        }
    }

    /// The cell that each of these flat actions names. An error says which game it was for.
    pub fn actions<T: Copy + Into<i128> + TryInto<u32>>(self, actions: &[T]) -> Result<Vec<Cell>> {
        dispatch!(simd::level(), _simd => {
            let narrow = |&action: &T| Cell(action.try_into().unwrap_or(u32::MAX));
            let mut cells = memory::with_capacity(actions.len())?;
            cells.extend(actions.iter().map(narrow));
            let largest = cells.iter().fold(0, |largest, cell| cell.0.max(largest));
            if (largest as usize) < self.cells() {
                return Ok(cells);
            }
            let game = cells.iter().take_while(|cell| cell.index() < self.cells()).count();
            Err(Error::BadAction { action: actions[game].into(), game: Some(game), sides: self.sides() })
        })
    }

    /// As [`Self::actions`], for a `[row, col]` in place of each action.
    pub fn cells_at<T: Copy + Into<i128> + TryInto<u32>>(
        self,
        pairs: &[[T; 2]],
    ) -> Result<Vec<Cell>> {
        let (rows, cols) = (self.rows as u32, self.cols as u32);
        let narrow = |pair: &[T; 2]| pair.map(|side| side.try_into().unwrap_or(u32::MAX));
        let is_on_board = |[row, col]: [u32; 2]| (row < rows) & (col < cols);
        dispatch!(simd::level(), _simd => {
            if pairs.iter().map(narrow).fold(true, |all, pair| all & is_on_board(pair)) {
                let mut cells = memory::with_capacity(pairs.len())?;
                cells.extend(pairs.iter().map(narrow).map(|[row, col]| Cell(row * cols + col)));
                return Ok(cells);
            }
            let game = pairs.iter().map(narrow).take_while(|&pair| is_on_board(pair)).count();
            Err(Error::BadCell { cell: pairs[game].map(T::into).into(), game, sides: self.sides() })
        })
    }

    #[inline(always)]
    pub fn drawn_cell(self, seed: Seed) -> Cell {
        Cell::at(seed.choose(self.cells()))
    }

    pub fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cells()).map(Cell::at)
    }

    /// Breaks a symbol for each cell into a line for each row.
    pub fn lines(self, symbols: &[u8]) -> Result<Vec<u8>> {
        let mut text = memory::with_capacity(self.cells() + self.rows)?;
        for row in symbols.chunks(self.cols) {
            text.extend_from_slice(row);
            text.push(b'\n');
        }
        text.pop();
        Ok(text)
    }

    pub fn row_col(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.cols, cell.index() % self.cols)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
