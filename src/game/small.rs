//! The kernel for a board that fits in one vector: up to 512 cells and 30 columns.
//!
//! An opening grows by a whole ring at a time, in registers. That takes quadratic time, so larger
//! boards use [`super::GeneralKernel`]. A test holds the two kernels equal.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::bits::{self, Run, WORD};
use super::grid::Grid;
use super::numbers::{Numbers, add};
use super::{Board, Cell, Kernel, Picture};

/// Moves whole planes by one cell.
struct Shifts<S, V> {
    has_left: V,
    has_right: V,
    cols: u32,
    simd: PhantomData<S>,
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Shifts<S, V> {
    #[inline(always)]
    fn new(simd: S, has_left: &[u64], has_right: &[u64], cols: usize) -> Self {
        let (has_left, has_right) = (V::from_slice(simd, has_left), V::from_slice(simd, has_right));
        Self { has_left, has_right, cols: cols as u32, simd: PhantomData }
    }

    /// For each cell, the bit of the cell `distance` before it and that of the cell as far after.
    #[inline(always)]
    fn either_way(plane: V, distance: u32) -> (V, V) {
        let carried = WORD as u32 - distance;
        (
            plane << distance | plane.shift_elements_right::<1>(0) >> carried,
            plane >> distance | plane.shift_elements_left::<1>(0) << carried,
        )
    }

    #[inline(always)]
    fn left_and_right(&self, plane: V) -> (V, V) {
        let (left, right) = Self::either_way(plane, 1);
        (left & self.has_left, right & self.has_right)
    }

    #[inline(always)]
    fn with_neighbours(&self, plane: V) -> V {
        let (left, right) = self.left_and_right(plane);
        let row = left | plane | right;
        let (above, below) = Self::either_way(row, self.cols);
        above | row | below
    }

    #[inline(always)]
    fn numbers(&self, mines: V) -> Numbers<V> {
        let (left, right) = self.left_and_right(mines);
        let [ones, twos] = add(left, mines, right);
        let (ones_above, ones_below) = Self::either_way(ones, self.cols);
        let (twos_above, twos_below) = Self::either_way(twos, self.cols);
        Numbers::from_rows([ones_above, twos_above], [ones, twos], [ones_below, twos_below])
    }
}

/// The kernel for planes that are exactly one `V` long.
#[derive(Clone, Copy)]
pub struct SmallKernel<S, V>(S, PhantomData<V>);

impl<S, V> SmallKernel<S, V> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(simd, PhantomData)
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Kernel for SmallKernel<S, V> {
    type Block = [Run; 1];

    #[inline(always)]
    fn words(self, _: &Grid) -> usize {
        V::LEN
    }

    #[inline(always)]
    fn block(self, grid: &Grid, cell: Cell) -> Self::Block {
        [grid.small_block(cell)]
    }

    #[inline(always)]
    fn draw(self, grid: &Grid, mines: &[u64], open: &[u64], mut picture: Picture) {
        let shifts = Shifts::new(self.0, &grid.has_left, &grid.has_right, grid.shape.cols());
        let [ones, twos, fours, eights] = shifts.numbers(V::from_slice(self.0, mines)).0;
        for (word, &open) in open[..V::LEN].iter().enumerate() {
            let numbers = Numbers([ones[word], twos[word], fours[word], eights[word]]);
            picture.draw_word(self.0, word, numbers, open);
        }
    }

    #[inline(always)]
    fn flood(self, mut board: Board, start: Cell, mut on_open: impl FnMut(usize, u64)) -> u32 {
        self.flood_window(&mut board, start, 0, 0, &mut on_open).expect("the window is the board")
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64>> SmallKernel<S, V> {
    /// As [`Kernel::flood`], within the vector of words from `first_word`. If the opening reaches a
    /// word whose bit is set in `margins`, nothing changes and the result is `None`.
    #[inline(always)]
    pub fn flood_window(
        self,
        board: &mut Board,
        start: Cell,
        first_word: usize,
        margins: u64,
        on_open: &mut impl FnMut(usize, u64),
    ) -> Option<u32> {
        let (simd, grid, window) = (self.0, &board.setup.grid, first_word..first_word + V::LEN);
        let (
            Board { mines, open: was_open, flags, .. },
            Grid { on_board, has_left, has_right, .. },
        ) = (&*board, grid);
        let shifts = Shifts::new(
            simd,
            &has_left[window.clone()],
            &has_right[window.clone()],
            grid.shape.cols(),
        );
        let numbers = shifts.numbers(V::from_slice(simd, &mines[window.clone()]));
        let was_open = V::from_slice(simd, &was_open[window.clone()]);
        let closed = V::from_slice(simd, &on_board[window.clone()])
            & !(was_open | V::from_slice(simd, &flags[window.clone()]));
        let closed_zeros = closed & !numbers.nonzero();

        let (word, bit) = bits::locate(start);
        let is_start_word =
            V::from_fn(simd, |lane| lane as u64).simd_eq((word - first_word) as u64);
        let mut zeros = is_start_word.select(V::splat(simd, bit), V::splat(simd, 0));
        // Each round adds the closed zeros that touch those found so far. When there are no more,
        // the opening is those zeros and their closed neighbours.
        let fresh = loop {
            let reached = shifts.with_neighbours(zeros);
            let grown = reached & closed_zeros;
            if grown.simd_eq(zeros).all_true() {
                break reached & closed;
            }
            zeros = grown;
        };
        let changed = fresh.simd_ne(0).to_bitmask();
        if changed & margins != 0 {
            return None;
        }

        let open = was_open | fresh;
        open.store_slice(&mut board.open[window]);
        let [ones, twos, fours, eights] = numbers.0;
        let mut opened = 0;
        for lane in bits::ones(changed) {
            let numbers = Numbers([ones[lane], twos[lane], fours[lane], eights[lane]]);
            board.picture.draw_word(simd, first_word + lane, numbers, open[lane]);
            on_open((first_word + lane) * WORD, fresh[lane]);
            opened += fresh[lane].count_ones();
        }
        Some(opened)
    }
}
