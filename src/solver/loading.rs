//! Fills in [`Knowledge`] from a position.

use super::knowledge::{DIRECTIONS, Facts, set_size};
use super::small_board::Settled;
use super::{Contradiction, Knowledge, Mark, PaddedCell, Position, SmallBoardSolver};
use crate::game::{Cell, HIDDEN, Rules, bits};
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
    /// The knowledge of a position's numbers, with nothing deduced yet.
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

    /// As [`Self::new`], with every cell settled that one or two numbers at a time decide.
    pub fn deduced(position: &Position) -> Result<Self> {
        let mut knowledge = Self::new(position)?;
        knowledge.deduce()?;
        Ok(knowledge)
    }

    /// The knowledge of a game with nothing open.
    pub fn blank(rules: &Rules) -> Result<Self> {
        let hidden = memory::collect(std::iter::repeat_n(HIDDEN, rules.shape().cells()))?;
        Self::new(&Position::in_game(rules, hidden))
    }

    /// Loads what single numbers have left of a small board, and deduces from pairs. Only the
    /// frontier and its numbers are needed for that and for counting, so the rest stays border. A
    /// hidden cell that is to be `clicked` is loaded too, with its unknown neighbours.
    pub(super) fn load_frontier(
        &mut self,
        SmallBoardSolver { visible, total }: &SmallBoardSolver,
        settled: &Settled,
        clicked: Option<Cell>,
    ) -> Result<()> {
        let grid = visible.grid;
        self.clear(grid.shape, *total)?;
        let around = |plane, cell| grid.neighbours_in(plane, cell);
        for cell in bits::members(&settled.numbers) {
            let digits = visible.digits.iter().rev().map(|digit| bits::contains(digit, cell));
            let number = digits.fold(0, |number, digit| 2 * number + i8::from(digit));
            let padded = self.padded(cell);
            self.facts[padded as usize] = Facts {
                mark: Mark::Open,
                need: number - set_size(around(&settled.mines, cell)),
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
        if let Some(cell) = clicked {
            let (padded, unknown) = (self.padded(cell), around(&settled.unknown, cell));
            for neighbour in self.towards(padded, unknown) {
                self.facts[neighbour as usize].mark = Mark::Unknown;
            }
            let facts = &mut self.facts[padded as usize];
            (facts.need, facts.unknown) = (-set_size(around(&settled.mines, cell)), unknown);
            facts.mark = match [&settled.unknown, &settled.mines].map(|it| bits::contains(it, cell))
            {
                [true, _] => Mark::Unknown,
                [_, true] => Mark::Mine,
                _ => Mark::Safe,
            };
        }
        self.pairs.extend_from_slice(&self.numbers);
        self.known_mines = bits::count(&settled.mines);
        self.unknown_cells = bits::count(&settled.unknown);
        self.deduce()
    }

    /// Checks that no number exceeds its hidden neighbours.
    pub(super) fn check_room(position: &Position) -> Result<()> {
        let (cols, around) = (position.shape().cols(), surroundings(position)?);
        let rows = position.counts().chunks_exact(cols).zip(around[cols + 3..].chunks(cols + 2));
        for (row, (counts, around)) in rows.enumerate() {
            for (col, (&number, &around)) in counts.iter().zip(around).enumerate() {
                let room = set_size(around as u8);
                if number as i8 > room {
                    let room = room as u32;
                    return Err(Contradiction::NoRoom { cell: (row, col), number, room }.into());
                }
            }
        }
        Ok(())
    }
}
