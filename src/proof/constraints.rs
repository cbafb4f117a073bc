//! A position as equations, for those who would solve it themselves.

use crate::solver::{Knowledge, Position};
use crate::{Result, memory};

/// One for each number that touches a hidden cell, in row order, and last one for the total.
pub struct Constraints {
    /// The flat index of each cell of each equation in turn.
    pub cells: Vec<u32>,
    /// How many cells each has, and how many mines they hold.
    pub equations: Vec<[u32; 2]>,
}

impl Constraints {
    pub fn of(position: &Position) -> Result<Self> {
        let bare = Knowledge::new(position)?;
        let around = bare.numbers().flat_map(|number| bare.unknown_around(number));
        let cells = around.chain(bare.unknown()).map(|cell| bare.unpadded(cell).index() as u32);
        let equation =
            |number| [bare.count_unknown_around(number).into(), bare.need(number) as u32];
        let total = [bare.unknown_cells() as u32, position.mines() as u32];
        Ok(Self {
            cells: memory::gather(cells)?,
            equations: memory::gather(bare.numbers().map(equation).chain([total]))?,
        })
    }
}
