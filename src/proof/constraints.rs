//! A position as equations, for users who want to solve it themselves.

use crate::solver::{Knowledge, Position};
use crate::{Result, memory};

/// An equation for each number that touches a hidden cell, in row order, and one for the total.
pub struct Constraints {
    /// The flat index of each cell of each equation in turn.
    pub cells: Vec<u32>,
    /// For each equation, how many cells it has and how many mines they hold.
    pub equations: Vec<[u32; 2]>,
}

impl Constraints {
    pub fn of(position: &Position) -> Result<Self> {
        let knowledge = Knowledge::new(position)?;
        let around = knowledge.numbers().flat_map(|number| knowledge.unknown_around(number));
        let cells =
            around.chain(knowledge.unknown()).map(|cell| knowledge.unpadded(cell).index() as u32);
        let equation =
            |number| [knowledge.count_unknown_around(number).into(), knowledge.need(number) as u32];
        let total = [knowledge.unknown_cells() as u32, position.mines() as u32];
        Ok(Self {
            cells: memory::gather(cells)?,
            equations: memory::gather(knowledge.numbers().map(equation).chain([total]))?,
        })
    }
}
