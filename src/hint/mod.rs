//! The simplest thing that can be said about a position, and why it is so.

mod guess;
mod percent;

use crate::Result;
use crate::game::Cell;
use crate::proof::{Deduction, Prose, Prover};
use crate::solver::Position;
use crate::work::Meter;
pub use guess::why_guess;
pub use percent::Percent;

pub struct Hint {
    pub cell: Cell,
    pub is_mine: bool,
    pub probability: f64,
    /// The open numbers that the reason uses. It may use the known mines too.
    pub because: Vec<Cell>,
    pub prose: Prose,
}

/// The certain cell with the simplest reason, or else a guess. The reason may build on the
/// cells of the plane `known_mines` that are provably mines, and ignores its other cells.
pub fn hint(position: &Position, known_mines: &[u64], meter: &mut Meter) -> Result<Hint> {
    if !position.is_protected()
        && let Some(Deduction { cell, is_mine, because, prose, .. }) =
            Prover::new(position, meter)?.simplest(known_mines, meter)?
    {
        return Ok(Hint { cell, is_mine, probability: is_mine.into(), because, prose });
    }
    guess::advise(position, meter)
}
