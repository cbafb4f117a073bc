//! How [`Knowledge`] is first filled in.

use super::knowledge::{DIRECTIONS, Facts, size};
use super::small_board::Settled;
use super::{Contradiction, Knowledge, Mark, PaddedCell, Position};
use crate::game::{Cell, HIDDEN, Rules, VisiblePlanes, bits};
use crate::{Result, memory};

/// For each padded cell, its hidden neighbours in the low byte and its open ones in the high byte.
fn surroundings(position: &Position) -> Result<Vec<u16>> {
    let shape = position.shape();
    let stride = shape.cols() + 2;
    let mut kinds = memory::zeroed::<u16>((shape.rows() + 2) * stride)?;
    let rows = position.counts().chunks_exact(shape.cols());
    for (counts, kinds) in rows.zip(kinds[stride + 1..].chunks_mut(stride)) {
        for (kind, &count) in kinds.iter_mut().zip(counts) {
            *kind = if count == HIDDEN { 1 } else { 1 << 8 };
        }
    }
    let mut around = memory::zeroed::<u16>(kinds.len())?;
    for (direction, (rows, cols)) in DIRECTIONS.into_iter().enumerate() {
        let neighbours = &kinds[(rows + 1) as usize * stride + (cols + 1) as usize..];
        for (around, kind) in around[stride + 1..].iter_mut().zip(neighbours) {
            *around |= kind << direction;
        }
    }
    Ok(around)
}

impl Knowledge {
    /// The numbers as they stand, with nothing deduced yet.
    pub fn new(position: &Position) -> Result<Self> {
        let (shape, around) = (position.shape(), surroundings(position)?);
        let mut knowledge = Self::default();
        knowledge.clear(shape, position.mines())?;
        let Self { facts, numbers, .. } = &mut knowledge;
        let mut unknown_cells = 0;
        for (row, counts) in position.counts().chunks_exact(shape.cols()).enumerate() {
            for (cell, &count) in ((row + 1) * (shape.cols() + 2) + 1..).zip(counts) {
                let [unknown, open] = around[cell].to_le_bytes();
                let is_hidden = count == HIDDEN;
                let is_number = !is_hidden && unknown != 0;
                facts[cell] = Facts {
                    mark: if is_hidden { Mark::Unknown } else { Mark::Open },
                    need: if is_hidden { 0 } else { count as i8 },
                    unknown,
                    numbers: open,
                    awaits_single: is_number,
                    awaits_pair: false,
                };
                unknown_cells += usize::from(is_hidden);
                if is_number {
                    numbers.push(cell as PaddedCell);
                }
            }
        }
        knowledge.singles.extend_from_slice(&knowledge.numbers);
        knowledge.unknown_cells = unknown_cells;
        Ok(knowledge)
    }

    /// With all that one or two numbers at a time settle.
    pub fn deduced(position: &Position) -> Result<Self> {
        let mut knowledge = Self::new(position)?;
        knowledge.deduce()?;
        Ok(knowledge)
    }

    /// That of a game with nothing open.
    pub fn blank(rules: &Rules) -> Result<Self> {
        let hidden = memory::collect(std::iter::repeat_n(HIDDEN, rules.shape().cells()))?;
        Self::new(&Position::in_game(rules, hidden))
    }

    /// Takes in just enough of a glance to deduce from pairs and to take a counter: the frontier and
    /// its numbers. The other cells are counted, but are left as border.
    pub(super) fn load_frontier(
        &mut self,
        visible: &VisiblePlanes,
        settled: &Settled,
        mines: usize,
    ) -> Result<()> {
        let (grid, cols) = (visible.grid, visible.grid.shape.cols());
        self.clear(grid.shape, mines)?;
        // The neighbours of `cell` that are in `plane`, as a set of directions.
        let around = |plane: &[u64], cell: Cell| {
            let rows = bits::window(plane, cell.index() as isize - cols as isize - 1);
            let (above, beside, below) = (rows & 7, rows >> cols, rows >> (2 * cols) & 7);
            let directions = (above | (beside & 1) << 3 | (beside & 4) << 2 | below << 5) as u8;
            let left = if bits::contains(&grid.has_left, cell) { 0 } else { 0b0010_1001 };
            let right = if bits::contains(&grid.has_right, cell) { 0 } else { 0b1001_0100 };
            directions & !(left | right)
        };
        for cell in bits::members(&settled.numbers) {
            let digits = visible.digits.iter().rev().map(|digit| bits::contains(digit, cell));
            let number = digits.fold(0, |number, digit| 2 * number + i8::from(digit));
            let padded = self.padded(cell);
            self.facts[padded as usize] = Facts {
                mark: Mark::Open,
                need: number - size(around(&settled.mines, cell)),
                unknown: around(&settled.unknown, cell),
                awaits_pair: true,
                ..Facts::default()
            };
            self.numbers.push(padded);
        }
        for cell in bits::members(&settled.frontier) {
            let padded = self.padded(cell);
            self.facts[padded as usize] = Facts {
                mark: Mark::Unknown,
                numbers: around(&visible.open, cell),
                ..Facts::default()
            };
        }
        self.pairs.extend_from_slice(&self.numbers);
        self.known_mines = bits::count(&settled.mines);
        self.unknown_cells = bits::count(&settled.unknown);
        Ok(())
    }

    /// Checks that no number exceeds its hidden neighbours.
    pub(super) fn check_room(position: &Position) -> Result<()> {
        let (cols, around) = (position.shape().cols(), surroundings(position)?);
        let rows = position.counts().chunks_exact(cols).zip(around[cols + 3..].chunks(cols + 2));
        for (row, (counts, around)) in rows.enumerate() {
            for (col, (&number, &around)) in counts.iter().zip(around).enumerate() {
                let room = size(around as u8);
                if number as i8 > room {
                    let room = room as u32;
                    return Err(Contradiction::NoRoom { cell: (row, col), number, room }.into());
                }
            }
        }
        Ok(())
    }
}
