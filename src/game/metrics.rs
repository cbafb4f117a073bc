//! How much work a layout takes to clear.

use super::FloodQueue;
use super::bits;
use super::grid::Grid;
use super::numbers::Numbers;
use crate::{Result, memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metrics {
    /// The fewest reveals that clear the board: one for each opening, and one for each number that
    /// no opening shows.
    pub bbbv: usize,
    /// How many connected regions of zeros there are.
    pub openings: usize,
    /// How many connected regions there are of numbers that no opening shows.
    pub islands: usize,
}

impl Metrics {
    pub(super) fn of(grid: &Grid, mines: &[u64]) -> Result<Self> {
        let words = 0..grid.words();
        let zeros = memory::collect(
            words
                .clone()
                .map(|word| grid.on_board[word] & !Numbers::of_word(grid, mines, word).nonzero()),
        )?;
        let mut unshown = memory::collect(words.map(|word| grid.on_board[word] & !mines[word]))?;
        for (word, &cells) in zeros.iter().enumerate() {
            grid.around(word, cells, |next, shown| unshown[next] &= !shown);
        }
        let clicks = bits::count(&unshown);
        let openings = count_regions(grid, zeros)?;
        Ok(Self { bbbv: openings + clicks, openings, islands: count_regions(grid, unshown)? })
    }
}

/// Counts the 8-connected regions of `plane` by erasing them one by one.
fn count_regions(grid: &Grid, mut plane: Vec<u64>) -> Result<usize> {
    let mut queue = FloodQueue::new(grid.words())?;
    let mut regions = 0;
    for first in 0..plane.len() {
        while plane[first] != 0 {
            regions += 1;
            queue.push(first, 1 << plane[first].trailing_zeros());
            while let Some((word, reached)) = queue.pop() {
                let found = grid.grow_in_word(word, reached, u64::MAX, plane[word]);
                plane[word] &= !found;
                grid.around(word, found, |next, cells| queue.push(next, cells & plane[next]));
            }
        }
    }
    Ok(regions)
}
