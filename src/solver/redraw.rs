//! Draws the hidden mines again, so that a move has a given result.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::{Knowledge, LayoutCounter, Layouts, Mark, Position};
use crate::Result;
use crate::game::{Cell, Seed};
use crate::work::{Meter, WORK_LIMIT};

/// A redraw counts a part of a position that was counted within the limit. It gets more all the
/// same, because it keeps wider numbers and may sweep in another order.
const REDRAW_TICKS: u64 = 4 * WORK_LIMIT;

/// What a move comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Every cell that it opens is safe.
    Safe,
    /// At least one is a mine.
    Mine,
}

impl Position {
    /// A plane of mines, drawn uniformly from the layouts that fit and that give a move on `cells`
    /// this `fate`. The fate must be in doubt. Beyond the work limit there is no layout.
    pub fn redraw(
        &self,
        cells: &[Cell],
        fate: Fate,
        seed: Seed,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
        let mut knowledge = Knowledge::new(self)?;
        meter.attempt(REDRAW_TICKS, |meter| {
            let safe_cells = match fate {
                Fate::Safe => cells.len(),
                Fate::Mine => draw_first_mine(&mut knowledge, cells, rng, meter)?,
            };
            for (index, &cell) in cells.iter().enumerate().take(safe_cells + 1) {
                let cell = knowledge.padded(cell);
                if knowledge.mark(cell) == Mark::Unknown {
                    knowledge.settle(cell, index == safe_cells);
                }
            }
            knowledge.deduce()?;
            counter.sweep(&knowledge, meter)?;
            let mut mines = knowledge.plane_of_mines()?;
            Layouts::new(counter, &knowledge, meter)?.draw_onto(&mut mines, rng);
            Ok(mines)
        })
    }
}

/// The index of the first mine among `cells`, in a layout drawn from those that have one there.
fn draw_first_mine(
    knowledge: &mut Knowledge,
    cells: &[Cell],
    rng: &mut impl Rng,
    meter: &mut Meter,
) -> Result<usize> {
    if cells.len() == 1 {
        return Ok(0);
    }
    knowledge.deduce()?;
    let chances = knowledge.chances_of_first_mine(cells, meter)?;
    let (mut first, mut total) = (0, 0.0);
    // Each cell takes over from those before it, with its share of the chance so far.
    for (index, chance) in chances.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0) {
        total += chance;
        if rng.random_bool(chance / total) {
            first = index;
        }
    }
    Ok(first)
}
