//! The first move.

use super::{Effort, endgame, perfect};
use crate::game::{Cell, FirstClick};
use crate::solver::Position;
use crate::work::Meter;
use crate::{Error, Result};

pub(super) fn choose(position: &Position, effort: Effort, meter: &mut Meter) -> Result<Cell> {
    let shape = position.shape();
    if position.mines() == shape.cells() {
        return Err(Error::Cleared);
    }
    let search = |meter: &mut Meter| search(position, effort.endgame_layouts, meter);
    if let Some(cell) = meter.attempt(START_SEARCHES * effort.endgame_ticks, search)?.flatten() {
        return Ok(cell);
    }
    // A corner is the cell most likely to be a 0. Where the rules make every first click a 0, a cell
    // a little way in from a corner is better: it has room for a larger opening, and still leaves the
    // rest of the board in one piece.
    let inset = |side: usize| match position.first_click() {
        FirstClick::Opening if shape.rows().min(shape.cols()) >= 16 && shape.cells() >= 400 => 3,
        FirstClick::Opening => 2.min((side - 1) / 2),
        FirstClick::Safe | FirstClick::Any => 0,
    };
    shape.cell(inset(shape.rows()) as i64, inset(shape.cols()) as i64)
}

/// The first move may take as long as this many searches in the course of a game.
const START_SEARCHES: u64 = 16;

/// The start from which perfect play wins most, if the board has few enough layouts.
pub(super) fn search(
    position: &Position,
    most_layouts: f64,
    meter: &mut Meter,
) -> Result<Option<Cell>> {
    if position.shape().cells() > endgame::MOST_CELLS {
        return Ok(None);
    }
    let mut chances = vec![0.0; position.shape().cells()];
    if !perfect::search(position, most_layouts, meter, &mut chances)? {
        return Ok(None);
    }
    let cells = position.shape().all_cells();
    Ok(cells.min_by(|a, b| chances[b.index()].total_cmp(&chances[a.index()])))
}
