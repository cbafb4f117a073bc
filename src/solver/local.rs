//! What one number proves, or two numbers together.
//!
//! Sets of nearby cells are compared as *windows*. A window is the 7x7 cells around a centre, as a
//! `u64` with a byte for each row, and a *spot* is the index of one of its bits.

use super::knowledge::{DIRECTIONS, set_size};
use super::{Contradiction, Knowledge, Mark, PaddedCell};
use crate::Result;
use crate::game::bits;

const CENTRE: usize = 3 * 8 + 3;

/// For each set of directions, the window of the centre's neighbours that lie that way.
const WINDOWS: [u64; 256] = {
    let (mut windows, mut set) = ([0; 256], 1_usize);
    while set < 256 {
        let (rows, cols) = DIRECTIONS[set.trailing_zeros() as usize];
        windows[set] = windows[set & (set - 1)] | 1 << (CENTRE as i32 + rows * 8 + cols);
        set += 1;
    }
    windows
};

/// The neighbours in these directions of the cell at bit `spot` of a window.
#[inline(always)]
fn around(spot: usize, directions: u8) -> u64 {
    WINDOWS[usize::from(directions)].rotate_left(spot.wrapping_sub(CENTRE) as u32)
}

/// Cells near `number` that are settled by it alone, or by it and `partner`.
#[derive(Clone, Copy)]
pub struct LocalDeduction {
    /// In a pair, the number that needs more mines. The cells that only it touches are mines.
    pub number: PaddedCell,
    /// The other number of a pair. The cells that only it touches are safe.
    pub partner: Option<PaddedCell>,
    centre: PaddedCell,
    mines: u64,
    safe: u64,
}

impl LocalDeduction {
    pub fn mines(&self, knowledge: &Knowledge) -> impl Iterator<Item = PaddedCell> + use<> {
        self.cells(knowledge.stride, self.mines)
    }

    pub fn safe(&self, knowledge: &Knowledge) -> impl Iterator<Item = PaddedCell> + use<> {
        self.cells(knowledge.stride, self.safe)
    }

    #[inline(always)]
    fn cells(self, stride: u32, window: u64) -> impl Iterator<Item = PaddedCell> {
        bits::ones(window).map(move |spot| cell_at_spot(self.centre, stride, spot))
    }
}

impl Knowledge {
    /// The numbers around the neighbour of `centre` in `direction`, as a window.
    #[inline(always)]
    pub(super) fn numbers_window(&self, centre: PaddedCell, direction: usize) -> u64 {
        let spot = WINDOWS[1 << direction].trailing_zeros() as usize;
        around(spot, self.facts(cell_at_spot(centre, self.stride, spot)).numbers)
    }

    /// The spots of the other numbers that touch an unknown neighbour of `centre`.
    #[inline(always)]
    fn partners(&self, centre: PaddedCell) -> impl Iterator<Item = usize> + use<> {
        let directions = bits::ones(self.facts(centre).unknown.into());
        let all =
            directions.fold(0, |all, direction| all | self.numbers_window(centre, direction % 8));
        bits::ones(all & !(1 << CENTRE))
    }

    /// What `number` settles if it has all its mines already, or has only just room for them.
    #[inline(always)]
    pub fn single_deduction(&self, number: PaddedCell) -> Option<LocalDeduction> {
        let facts = self.facts(number);
        let cells = around(CENTRE, facts.unknown);
        let (mines, safe) = match facts.need {
            0 => (0, cells),
            need if need == set_size(facts.unknown) => (cells, 0),
            _ => return None,
        };
        Some(LocalDeduction { number, partner: None, centre: number, mines, safe })
    }

    /// What `centre` settles with each other number. If A needs as many more mines than B as there
    /// are cells that only A touches, those cells are mines, and the cells that only B touches are
    /// safe. Two numbers can prove nothing else.
    #[inline]
    pub fn pair_deductions(&self, centre: PaddedCell) -> impl Iterator<Item = LocalDeduction> {
        let facts = self.facts(centre);
        let cells = around(CENTRE, facts.unknown);
        self.partners(centre).filter_map(move |spot| {
            let other = cell_at_spot(centre, self.stride, spot);
            let other_facts = self.facts(other);
            let other_cells = around(spot, other_facts.unknown);
            let (own, others) = (cells & !other_cells, other_cells & !cells);
            let shared = (cells & other_cells).count_ones() as i8;
            let excess = facts.need - other_facts.need;
            let (number, partner, mines, safe) = match excess {
                _ if own | others == 0 => return None,
                _ if excess == set_size(facts.unknown) - shared => (centre, other, own, others),
                _ if -excess == set_size(other_facts.unknown) - shared => {
                    (other, centre, others, own)
                }
                _ => return None,
            };
            Some(LocalDeduction { number, partner: Some(partner), centre, mines, safe })
        })
    }

    #[inline(always)]
    fn apply(&mut self, deduction: LocalDeduction) {
        deduction.mines(self).for_each(|cell| self.settle(cell, true));
        deduction.safe(self).for_each(|cell| self.settle(cell, false));
    }

    /// Settles all that follows from numbers taken one at a time.
    pub fn deduce_singly(&mut self) -> Result<()> {
        while let Some(number) = self.singles.pop() {
            let facts = self.facts(number);
            if !(0..=set_size(facts.unknown)).contains(&facts.need) {
                return Err(Contradiction::Conflict { cell: self.row_col(number) }.into());
            }
            if let Some(deduction) = self.single_deduction(number) {
                self.apply(deduction);
            } else if !facts.awaits_pair {
                self.facts[number as usize].awaits_pair = true;
                self.pairs.push(number);
            }
            self.facts[number as usize].awaits_single = false;
        }
        Ok(())
    }

    /// Applies one deduction from a pair of numbers, if there is one.
    fn deduce_from_a_pair(&mut self) -> bool {
        while let Some(number) = self.pairs.pop() {
            self.facts[number as usize].awaits_pair = false;
            let found = self.pair_deductions(number).next();
            if let Some(deduction) = found {
                self.apply(deduction);
                // The number is queued again, because it may settle more with another partner.
                self.add_to_number(number, 0);
                return true;
            }
        }
        false
    }

    /// Settles all that follows from numbers taken one or two at a time.
    pub fn deduce(&mut self) -> Result<()> {
        self.deduce_until(|_| None::<()>)?;
        self.drop_finished_numbers();
        Ok(())
    }

    /// As [`Self::deduce`], but it stops as soon as there is an `answer`.
    #[inline]
    pub fn deduce_until<T>(&mut self, answer: impl Fn(&Self) -> Option<T>) -> Result<Option<T>> {
        loop {
            self.deduce_singly()?;
            let answer = answer(self);
            if answer.is_some() || !self.deduce_from_a_pair() {
                return Ok(answer);
            }
        }
    }

    /// Has the pairs around `cell` tried first. Those that are waiting must be in row order.
    pub(super) fn start_pairs_at(&mut self, cell: PaddedCell) {
        let last = self.beside(cell, (1, 1));
        let up_to_cell = self.pairs.partition_point(|&number| number <= last);
        self.pairs.rotate_left(up_to_cell);
    }

    /// Takes a cell that one or two numbers prove safe. It stops deducing as soon as it has one.
    #[inline]
    pub fn find_safe_locally(&mut self) -> Result<Option<PaddedCell>> {
        while self.safe().is_empty() {
            self.deduce_singly()?;
            if self.safe().is_empty() && !self.deduce_from_a_pair() {
                break;
            }
        }
        Ok(self.take_safe())
    }

    /// Whether the number that `cell` would show is known beforehand, because the cells of some
    /// nearby numbers cover its unknown neighbours exactly. Opening it would then tell nothing new.
    pub fn is_predictable(&self, cell: PaddedCell) -> bool {
        if self.unknown_around(cell).any(|neighbour| self.is_interior(neighbour)) {
            return false;
        }
        let mut uncovered = around(CENTRE, self.facts(cell).unknown);
        for spot in self.partners(cell) {
            let facts = self.facts(cell_at_spot(cell, self.stride, spot));
            let cells = around(spot, facts.unknown) & !(1 << CENTRE);
            if cells & !uncovered == 0 {
                debug_assert_eq!(facts.mark, Mark::Open);
                uncovered &= !cells;
            }
        }
        uncovered == 0
    }
}

#[inline(always)]
fn cell_at_spot(centre: PaddedCell, stride: u32, spot: usize) -> PaddedCell {
    centre + (spot / 8) as u32 * stride + (spot % 8) as u32 - 3 * stride - 3
}
