//! What is known of each cell, kept up to date as cells are settled and opened.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::game::{Cell, Shape, bits};
use crate::{Result, memory};

/// A cell's index in the board with a border around it, where every cell has eight neighbours.
pub type PaddedCell = u32;

/// The directions to the neighbours, in row order. A set of directions is a byte, and direction `d`
/// is the opposite of `7 - d`.
pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    Border,
    Unknown,
    Mine,
    /// The cell is proved safe, but its number has not been seen.
    Safe,
    Open,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub mark: Mark,
    /// The cell's number, or 0 while it is hidden, less the known mines around it.
    pub need: i8,
    /// Which neighbours are unknown.
    pub unknown: u8,
    /// Which neighbours are open. This is up to date only while the cell is unknown.
    pub numbers: u8,
    /// Whether the cell is in [`Knowledge::singles`], and in [`Knowledge::pairs`].
    pub awaits_single: bool,
    pub awaits_pair: bool,
}

#[derive(Default)]
pub struct Knowledge {
    shape: Option<Shape>,
    pub(super) stride: u32,
    offsets: [i32; 8],
    pub(super) facts: Vec<Facts>,
    /// The open cells that may still touch an unknown one.
    pub(super) numbers: Vec<PaddedCell>,
    safe: Vec<PaddedCell>,
    mines: usize,
    pub(super) known_mines: usize,
    pub(super) unknown_cells: usize,
    /// The numbers that have changed since they were last tried alone, and in pairs.
    pub(super) singles: Vec<PaddedCell>,
    pub(super) pairs: Vec<PaddedCell>,
}

impl Knowledge {
    /// Starts again with a board of `shape`, every cell of which is marked as border.
    pub(super) fn clear(&mut self, shape: Shape, mines: usize) -> Result<()> {
        let stride = shape.cols() + 2;
        let padded_cells = (shape.rows() + 2) * stride;
        self.make_room(padded_cells)?;
        self.facts.resize(padded_cells, Facts::default());
        (self.shape, self.stride) = (Some(shape), stride as u32);
        self.offsets = DIRECTIONS.map(|(rows, cols)| rows * stride as i32 + cols);
        (self.mines, self.known_mines, self.unknown_cells) = (mines, 0, 0);
        Ok(())
    }

    /// Becomes a copy of `other`, without allocating if there is room already.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        (self.shape, self.stride, self.offsets) = (other.shape, other.stride, other.offsets);
        (self.mines, self.known_mines) = (other.mines, other.known_mines);
        self.unknown_cells = other.unknown_cells;
        self.make_room(other.facts.len())?;
        self.facts.extend_from_slice(&other.facts);
        self.singles.extend_from_slice(&other.singles);
        self.pairs.extend_from_slice(&other.pairs);
        self.numbers.extend_from_slice(&other.numbers);
        self.safe.extend_from_slice(&other.safe);
        Ok(())
    }

    /// Empties every list, and gives each room for all the cells. No list holds a cell twice, so a
    /// deduction never allocates, and cannot run out of memory when it is half done.
    fn make_room(&mut self, cells: usize) -> Result<()> {
        memory::clear_for(&mut self.facts, cells)?;
        let lists = [&mut self.singles, &mut self.pairs, &mut self.numbers, &mut self.safe];
        lists.into_iter().try_for_each(|list| memory::clear_for(list, cells))
    }

    pub fn shape(&self) -> Shape {
        self.shape.expect("knowledge is made from a position before it is used")
    }

    #[inline]
    pub fn padded(&self, cell: Cell) -> PaddedCell {
        self.padded_in_row(cell, cell.index() as u32 / (self.stride - 2))
    }

    #[inline(always)]
    pub(super) fn padded_in_row(&self, cell: Cell, row: u32) -> PaddedCell {
        // Each row above adds its two cells of border.
        cell.index() as u32 + 2 * row + self.stride + 1
    }

    #[inline]
    pub fn row_col(&self, cell: PaddedCell) -> (usize, usize) {
        ((cell / self.stride - 1) as usize, (cell % self.stride - 1) as usize)
    }

    #[inline]
    pub fn unpadded(&self, cell: PaddedCell) -> Cell {
        let (row, col) = self.row_col(cell);
        self.shape().cell(row as i64, col as i64).expect("only the border is off the board")
    }

    /// Every cell of the board, in row order.
    pub fn cells(&self) -> impl Iterator<Item = PaddedCell> + use<> {
        let (rows, stride) = (self.shape().rows() as u32, self.stride);
        (1..=rows).flat_map(move |row| row * stride + 1..(row + 1) * stride - 1)
    }

    /// The unknown cells, in row order.
    pub fn unknown(&self) -> impl Iterator<Item = PaddedCell> {
        let cells = self.facts.iter().positions(|facts| facts.mark == Mark::Unknown);
        cells.map(|cell| cell as PaddedCell)
    }

    #[inline(always)]
    pub(super) fn facts(&self, cell: PaddedCell) -> Facts {
        self.facts[cell as usize]
    }

    #[inline(always)]
    pub fn mark(&self, cell: PaddedCell) -> Mark {
        self.facts[cell as usize].mark
    }

    /// The neighbours of `cell` that lie in these directions.
    #[inline(always)]
    pub(super) fn towards(
        &self,
        cell: PaddedCell,
        directions: u8,
    ) -> impl Iterator<Item = PaddedCell> + use<> {
        let offsets = self.offsets;
        bits::ones(directions.into())
            .map(move |direction| cell.wrapping_add_signed(offsets[direction % 8]))
    }

    /// The cell this many rows and columns away, which must be no further off than the border.
    #[inline]
    pub fn beside(&self, cell: PaddedCell, (rows, cols): (i32, i32)) -> PaddedCell {
        cell.wrapping_add_signed(rows * self.stride as i32 + cols)
    }

    /// All eight neighbours of `cell`, including any on the border.
    pub fn neighbours(&self, cell: PaddedCell) -> impl Iterator<Item = PaddedCell> + use<> {
        self.towards(cell, u8::MAX)
    }

    #[inline(always)]
    pub fn unknown_around(&self, cell: PaddedCell) -> impl Iterator<Item = PaddedCell> + use<> {
        self.towards(cell, self.facts(cell).unknown)
    }

    #[inline(always)]
    pub fn count_unknown_around(&self, cell: PaddedCell) -> u8 {
        set_size(self.facts(cell).unknown) as u8
    }

    /// The open cells around an unknown one.
    #[inline(always)]
    pub fn numbers_around(&self, cell: PaddedCell) -> impl Iterator<Item = PaddedCell> + use<> {
        self.towards(cell, self.facts(cell).numbers)
    }

    /// Whether an unknown cell touches no number.
    #[inline(always)]
    pub fn is_interior(&self, cell: PaddedCell) -> bool {
        self.facts(cell).numbers == 0
    }

    /// Whether an unknown cell has eight unknown neighbours, and they are all in the interior.
    #[inline]
    pub fn is_deep_in_the_interior(&self, cell: PaddedCell) -> bool {
        // A number that touches any neighbour touches one of the four diagonal ones.
        let diagonals = [cell - self.stride - 1, cell - self.stride + 1];
        let is_clear = |above| self.is_interior(above) & self.is_interior(above + 2 * self.stride);
        self.facts(cell).unknown == u8::MAX && diagonals.into_iter().all(is_clear)
    }

    /// How many mines an open cell has among its unknown neighbours.
    #[inline(always)]
    pub fn need(&self, cell: PaddedCell) -> i8 {
        self.facts(cell).need
    }

    /// The numbers that a hidden cell might show, judging by its own neighbours alone.
    pub fn possible_numbers(&self, cell: PaddedCell) -> RangeInclusive<u8> {
        let known_mines = -self.need(cell) as u8;
        known_mines..=known_mines + self.count_unknown_around(cell)
    }

    /// The open cells that touch an unknown one.
    pub fn numbers(&self) -> impl Iterator<Item = PaddedCell> {
        self.numbers.iter().copied().filter(|&cell| self.facts(cell).unknown != 0)
    }

    /// One of [`Self::numbers`]. `choose` is given a count, and returns an index below it.
    pub fn pick_number(&mut self, mut choose: impl FnMut(usize) -> usize) -> Option<PaddedCell> {
        while !self.numbers.is_empty() {
            let index = choose(self.numbers.len());
            if self.facts(self.numbers[index]).unknown != 0 {
                return Some(self.numbers[index]);
            }
            self.numbers.swap_remove(index);
        }
        None
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    /// The cells that are known to be mines.
    pub fn plane_of_mines(&self) -> Result<Vec<u64>> {
        let mut plane = bits::empty(self.shape())?;
        for cell in self.facts.iter().positions(|facts| facts.mark == Mark::Mine) {
            bits::toggle(&mut plane, self.unpadded(cell as PaddedCell));
        }
        Ok(plane)
    }

    pub fn known_mines(&self) -> usize {
        self.known_mines
    }

    /// The mines still to be found, or 0 if too many are known, which counting then reports.
    pub fn mines_left(&self) -> usize {
        self.mines.saturating_sub(self.known_mines)
    }

    pub fn unknown_cells(&self) -> usize {
        self.unknown_cells
    }

    /// The cells that have been proved safe and not yet taken.
    pub fn safe(&self) -> &[PaddedCell] {
        &self.safe
    }

    pub fn take_safe(&mut self) -> Option<PaddedCell> {
        self.safe.pop()
    }

    /// Records what an unknown cell is.
    #[inline]
    pub fn settle(&mut self, cell: PaddedCell, is_mine: bool) {
        debug_assert_eq!(self.mark(cell), Mark::Unknown);
        self.facts[cell as usize].mark = if is_mine { Mark::Mine } else { Mark::Safe };
        self.unknown_cells -= 1;
        self.known_mines += usize::from(is_mine);
        if !is_mine {
            self.safe.push(cell);
        }
        self.update_neighbours(cell, |facts, back| {
            facts.unknown &= !back;
            facts.need -= i8::from(is_mine);
        });
        for number in self.numbers_around(cell) {
            self.queue_single(number);
        }
    }

    /// Records the number on a cell that is unknown or safe.
    #[inline]
    pub fn open(&mut self, cell: PaddedCell, number: u8) {
        if self.mark(cell) == Mark::Unknown {
            self.settle(cell, false);
            self.safe.pop();
        }
        self.facts[cell as usize].mark = Mark::Open;
        self.set_is_number(cell, true);
        if self.facts(cell).unknown != 0 {
            self.numbers.push(cell);
        }
        self.add_to_number(cell, number as i8);
    }

    /// Adds to the number on an open cell.
    #[inline]
    pub fn add_to_number(&mut self, cell: PaddedCell, change: i8) {
        self.facts[cell as usize].need += change;
        self.queue_single(cell);
    }

    /// Queues a number that has changed to be tried again, unless it is finished and satisfied.
    #[inline(always)]
    fn queue_single(&mut self, number: PaddedCell) {
        let facts = &mut self.facts[number as usize];
        if !facts.awaits_single & ((facts.unknown != 0) | (facts.need != 0)) {
            facts.awaits_single = true;
            self.singles.push(number);
        }
    }

    /// Tells the neighbours of `cell` whether it is a number that they should take into account.
    #[inline(always)]
    fn set_is_number(&mut self, cell: PaddedCell, is_number: bool) {
        self.update_neighbours(cell, |facts, back| {
            facts.numbers = if is_number { facts.numbers | back } else { facts.numbers & !back };
        });
    }

    /// Calls `update` on each neighbour of `cell`, with the direction from there back to `cell`.
    #[inline(always)]
    fn update_neighbours(&mut self, cell: PaddedCell, update: impl Fn(&mut Facts, u8)) {
        let (left, stride) = (cell as usize - 1, self.stride as usize);
        let rows = [
            (left - stride, [0x80, 0x40, 0x20]),
            (left, [0x10, 0, 0x08]),
            (left + stride, [4, 2, 1]),
        ];
        for (start, backs) in rows {
            let row = self.facts[start..start + 3].iter_mut().zip(backs);
            row.filter(|(_, back)| *back != 0).for_each(|(facts, back)| update(facts, back));
        }
    }

    /// Ignores every number but these from now on.
    pub fn keep_only_numbers(&mut self, numbers: &[PaddedCell]) {
        while let Some(cell) = self.numbers.pop() {
            self.set_is_number(cell, false);
        }
        numbers.iter().for_each(|&cell| self.set_is_number(cell, true));
        self.numbers.extend(numbers);
    }

    /// Puts the numbers in the order in which a position loads them. A count then rounds in the same
    /// way, whatever order the cells were opened in.
    pub fn in_row_order(&mut self) -> &mut Self {
        self.numbers.sort_unstable();
        self
    }

    /// Forgets the safe cells that have been opened without being taken.
    pub fn drop_opened_cells(&mut self) {
        let facts = &self.facts;
        memory::keep(&mut self.safe, |cell| facts[cell as usize].mark == Mark::Safe);
    }

    /// Forgets the numbers that touch no unknown cell, so that later scans are short.
    pub fn drop_finished_numbers(&mut self) {
        let facts = &self.facts;
        memory::keep(&mut self.numbers, |cell| facts[cell as usize].unknown != 0);
    }
}

/// How many directions are in a set. It is a table because baseline x86-64 cannot count bits.
#[inline(always)]
pub(super) fn set_size(directions: u8) -> i8 {
    const SIZES: [i8; 256] = {
        let (mut sizes, mut set) = ([0; 256], 0);
        while set < 256 {
            sizes[set] = set.count_ones() as i8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(directions)]
}
