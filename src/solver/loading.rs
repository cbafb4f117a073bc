//! Fills in [`Knowledge`] from a position.

use super::knowledge::{DIRECTIONS, Facts, set_size};
use super::rounds::Settled;
use super::{Knowledge, Mark, PaddedCell, Position};
use crate::game::bits::WORD;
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

    /// Loads what the rounds have left, with nothing more deduced yet. Only the frontier and its
    /// numbers are needed for deducing and counting, so the rest stays border. Hidden cells that are
    /// to be `clicked` are loaded too, with their unknown neighbours.
    pub(super) fn load_frontier(
        &mut self,
        visible: &VisiblePlanes,
        settled: &Settled,
        total: usize,
        clicked: &[Cell],
    ) -> Result<()> {
        self.clear(visible.shape(), total)?;
        let grid = &visible.grid;
        for (word, (&numbers, &untried)) in
            settled.numbers.iter().zip(&*settled.untried).enumerate()
        {
            let digits = visible.digits_of(word);
            for cell in bits::cells_from(word * WORD, numbers) {
                let (around, bit) = (grid.neighbours(cell), cell.index() % WORD);
                let padded = self.padded_in_row(cell, around.row);
                let number = digits.iter().rev().fold(0, |sum, digit| 2 * sum + (digit >> bit & 1));
                let need = number as i8 - set_size(around.within(&settled.mines));
                let unknown = around.within(&settled.unknown);
                // A single number has more to tell if it is wrong, or if the rounds stopped short.
                let awaits_single = need <= 0 || need >= set_size(unknown);
                let awaits_pair = untried >> bit & 1 == 1;
                self.facts[padded as usize] = Facts {
                    mark: Mark::Open,
                    need,
                    unknown,
                    numbers: 0,
                    awaits_single,
                    awaits_pair,
                };
                self.numbers.push(padded);
                if awaits_single {
                    self.singles.push(padded);
                }
                if awaits_pair {
                    self.pairs.push(padded);
                }
            }
        }
        bits::members(&settled.frontier).for_each(|cell| {
            let around = grid.neighbours(cell);
            let (padded, numbers) =
                (self.padded_in_row(cell, around.row), around.within(&visible.numbers));
            self.facts[padded as usize] =
                Facts { mark: Mark::Unknown, numbers, ..Facts::default() };
        });
        for &cell in clicked {
            let (padded, unknown) =
                (self.padded(cell), grid.neighbours(cell).within(&settled.unknown));
            for neighbour in self.towards(padded, unknown) {
                self.facts[neighbour as usize].mark = Mark::Unknown;
            }
            let need = -set_size(grid.neighbours(cell).within(&settled.mines));
            let facts = &mut self.facts[padded as usize];
            *facts = Facts { mark: settled.mark(cell), need, unknown, ..*facts };
        }
        self.known_mines = bits::count(&settled.mines);
        self.unknown_cells = bits::count(&settled.unknown);
        Ok(())
    }
}
