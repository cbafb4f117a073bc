//! Settles the cells that single numbers decide, for a whole board or window at once.
//!
//! For each cell, a round counts the neighbours that may be mines, and then those that are known to
//! be, in binary with one plane for each digit. Where the first count equals a number, that number's
//! unknown cells are mines. Where the second does, they are safe. A few rounds settle four clicks in
//! five, and only the frontier that is left goes on to be loaded into a [`super::Knowledge`].

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Mark;
use crate::game::{Cell, GuardedPlane, Shape, Vector, VisiblePlanes, bits};
use crate::{Result, simd};

/// A round goes over every cell, and one long chain of deductions may take a round for each link. So
/// the rounds stop here, and [`super::Knowledge`] follows any such chain a number at a time.
const MOST_ROUNDS: usize = 12;

/// What is settled of the hidden cells. Its memory is reused for the next position.
#[derive(Default)]
pub(super) struct Settled {
    shape: Option<Shape>,
    pub mines: GuardedPlane,
    /// The mines and the unknown cells.
    pub suspects: GuardedPlane,
    /// The numbers that equalled the last count.
    matched: GuardedPlane,

    // [`Self::find_frontier`] fills in the rest.
    pub unknown: GuardedPlane,
    /// The unknown cells that touch a number.
    pub frontier: GuardedPlane,
    /// The numbers that touch an unknown cell, or that lack a mine all the same.
    pub numbers: GuardedPlane,
    /// Those of them that have yet to be tried in pairs.
    pub untried: GuardedPlane,
}

impl Settled {
    /// Starts with every hidden cell unknown.
    #[inline]
    pub fn start(&mut self, visible: &VisiblePlanes) -> Result<()> {
        if self.shape != Some(visible.shape()) {
            self.set_shape(visible.shape())?;
        }
        let cells = visible.grid.on_board.iter().zip(&*visible.open);
        let settled = self.mines.iter_mut().zip(&mut *self.suspects);
        for ((mines, suspects), (on_board, open)) in settled.zip(cells) {
            (*mines, *suspects) = (0, on_board & !open);
        }
        Ok(())
    }

    fn set_shape(&mut self, shape: Shape) -> Result<()> {
        let Self { mines, suspects, matched, unknown, frontier, numbers, untried, .. } = self;
        self.shape = None;
        for plane in [mines, suspects, matched, unknown, frontier, numbers, untried] {
            plane.clear_for(shape)?;
        }
        self.shape = Some(shape);
        Ok(())
    }

    /// Goes round until nothing more follows, or until `answer` has one.
    #[inline]
    pub fn settle_until<T>(
        &mut self,
        visible: &VisiblePlanes,
        answer: impl Fn(&Self) -> Option<T>,
    ) -> Option<T> {
        for _ in 0..MOST_ROUNDS {
            let may_go_on = self.round(visible);
            if let answer @ Some(_) = answer(self) {
                return answer;
            }
            if !may_go_on {
                break;
            }
        }
        None
    }

    pub fn settle(&mut self, visible: &VisiblePlanes) {
        self.settle_until(visible, |_| None::<()>);
    }

    /// Says whether it found a safe cell. If not, another round would find nothing.
    fn round(&mut self, visible: &VisiblePlanes) -> bool {
        let (Self { mines, suspects, matched, .. }, grid) = (self, &visible.grid);
        dispatch!(simd::level(), simd => {
            find_matches(simd, visible, suspects, matched);
            for word in grid.vectors() {
                let found = suspects.get(simd, word) & grid.with_neighbours(simd, matched, word);
                mines.set(word, mines.get(simd, word) | found);
            }
            find_matches(simd, visible, mines, matched);
            let mut any_safe = Vector::splat(simd, 0);
            for word in grid.vectors() {
                let unknown = suspects.get(simd, word) & !mines.get(simd, word);
                let safe = unknown & grid.with_neighbours(simd, matched, word);
                suspects.set(word, suspects.get(simd, word) & !safe);
                any_safe |= safe;
            }
            !any_safe.simd_eq(0).all_true()
        })
    }

    /// Finds what the rounds have left.
    pub fn find_frontier(&mut self, visible: &VisiblePlanes) {
        let Self { mines, suspects, matched, unknown, frontier, numbers, untried, .. } = self;
        let grid = &visible.grid;
        dispatch!(simd::level(), simd => {
            for word in grid.vectors() {
                let left = suspects.get(simd, word) & !mines.get(simd, word);
                unknown.set(word, left);
                frontier.set(word, left & grid.with_neighbours(simd, &visible.numbers, word));
            }
            for word in grid.vectors() {
                let unfinished = grid.with_neighbours(simd, unknown, word) | !matched.get(simd, word);
                let unfinished = unfinished & visible.numbers.get(simd, word);
                numbers.set(word, unfinished);
                untried.set(word, unfinished);
            }
        });
    }

    /// Leaves untried only the numbers that have changed since a position in which every pair was
    /// tried. `earlier` has each word of that position's open cells and of its unknown ones. Says
    /// whether any number or unknown cell has changed.
    pub fn compare_with(
        &mut self,
        visible: &VisiblePlanes,
        earlier: impl Iterator<Item = (u64, u64)>,
    ) -> bool {
        let Self { matched: newly_settled, unknown, numbers, untried, .. } = self;
        newly_settled.fill(0);
        let mut changed = 0;
        for (word, (was_open, was_unknown)) in earlier.enumerate() {
            newly_settled[word] = was_unknown ^ unknown[word];
            untried[word] &= !was_open;
            changed |= newly_settled[word] | untried[word];
        }
        dispatch!(simd::level(), simd => {
            for word in visible.grid.vectors() {
                let near = visible.grid.with_neighbours(simd, newly_settled, word);
                untried.set(word, untried.get(simd, word) | near & numbers.get(simd, word));
            }
        });
        changed != 0
    }

    /// The first number that exceeds its neighbours among the suspects, with how many those are.
    pub fn first_without_room(&mut self, visible: &VisiblePlanes) -> Option<(Cell, u32)> {
        let (Self { suspects, matched: too_great, .. }, grid) = (self, &visible.grid);
        dispatch!(simd::level(), simd => {
            for word in grid.vectors() {
                let mut is_greater = Vector::splat(simd, 0);
                for (room, digit) in grid.numbers(simd, suspects, word).0.into_iter().zip(&visible.digits) {
                    let digit = digit.get(simd, word);
                    is_greater = digit & !room | is_greater & (digit | !room);
                }
                too_great.set(word, is_greater);
            }
        });
        bits::members(too_great)
            .next()
            .map(|cell| (cell, grid.neighbours(cell).within(suspects).count_ones()))
    }

    /// What a hidden cell is.
    #[inline]
    pub fn mark(&self, cell: Cell) -> Mark {
        match (bits::contains(&self.mines, cell), bits::contains(&self.suspects, cell)) {
            (true, _) => Mark::Mine,
            (_, true) => Mark::Unknown,
            _ => Mark::Safe,
        }
    }

    /// The first hidden cell that is safe, in row order.
    #[inline]
    pub fn first_safe(&self, visible: &VisiblePlanes) -> Option<Cell> {
        let words = visible.grid.on_board.iter().zip(&*visible.open).zip(&*self.suspects);
        words.enumerate().find_map(|(word, ((on_board, open), suspects))| {
            bits::cells_from(word * bits::WORD, on_board & !(open | suspects)).next()
        })
    }
}

/// Finds the numbers that have just as many neighbours in `counted`.
#[inline(always)]
fn find_matches<S: Simd>(
    simd: S,
    visible: &VisiblePlanes,
    counted: &GuardedPlane,
    matched: &mut GuardedPlane,
) {
    for word in visible.grid.vectors() {
        let mut equal = visible.numbers.get(simd, word);
        let counts = visible.grid.numbers(simd, counted, word);
        for (count, digit) in counts.0.into_iter().zip(&visible.digits) {
            equal &= !(count ^ digit.get(simd, word));
        }
        matched.set(word, equal);
    }
}
