//! A rectangle of a board, which can be looked at as if it were a smaller board.

use super::bits::{self, WORD};
use super::{Cell, Shape};

#[derive(Clone, Copy)]
pub struct Frame {
    board: Shape,
    pub shape: Shape,
    top: usize,
    left: usize,
}

/// Up to 64 cells of a frame that follow each other in it, and on the board.
pub(super) struct Strip {
    /// The index of the first cell on the board, and in the frame.
    pub from: usize,
    pub to: usize,
    pub len: usize,
    /// The cells whose neighbours are all in the frame.
    pub inner: u64,
}

impl Frame {
    pub fn whole(board: Shape) -> Self {
        Self { board, shape: board, top: 0, left: 0 }
    }

    /// At most `side` rows and columns, with `cell` as near their middle as the board allows.
    #[inline]
    pub fn around(board: Shape, cell: Cell, side: usize) -> Self {
        let (shape, (row, col)) = (board.cut_to(side), board.row_col(cell));
        let top = row.saturating_sub(side / 2).min(board.rows() - shape.rows());
        let left = col.saturating_sub(side / 2).min(board.cols() - shape.cols());
        Self { board, shape, top, left }
    }

    #[inline]
    pub fn is_whole(self) -> bool {
        self.shape == self.board
    }

    /// The frame's own name for a cell of the board that lies in it.
    #[inline]
    pub fn cell(self, cell: Cell) -> Cell {
        if self.is_whole() {
            return cell;
        }
        let (row, col) = self.board.row_col(cell);
        Cell::at((row - self.top) * self.shape.cols() + col - self.left)
    }

    /// Calls `visit` with strips that cover the frame.
    #[inline(always)]
    pub(super) fn for_each_strip(self, mut visit: impl FnMut(Strip)) {
        let Self { board, shape, top, left } = self;
        let (rows, cols) = (shape.rows(), shape.cols());
        if self.is_whole() {
            return (0..shape.cells()).step_by(WORD).for_each(|start| {
                let len = WORD.min(shape.cells() - start);
                visit(Strip { from: start, to: start, len, inner: u64::MAX });
            });
        }
        let inner_rows = usize::from(top > 0)..rows - usize::from(top + rows < board.rows());
        let inner_end = cols - usize::from(left + cols < board.cols());
        for col in (0..cols).step_by(WORD) {
            let inner = bits::lowest(inner_end - col) & !u64::from(col == 0 && left > 0);
            for row in 0..rows {
                visit(Strip {
                    from: (top + row) * board.cols() + left + col,
                    to: row * cols + col,
                    len: WORD.min(cols - col),
                    inner: if inner_rows.contains(&row) { inner } else { 0 },
                });
            }
        }
    }
}
