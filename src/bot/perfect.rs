//! The chance of winning after each click, with perfect play.

use super::endgame::{Endgame, MOST_CELLS, MOST_LAYOUTS};
use crate::game::{FirstClick, HIDDEN};
use crate::solver::{CountedPosition, Knowledge, LayoutCounter, Mark, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Error, Result};

/// Writes the chance for each hidden cell, and NaN for each open one.
pub fn win_chances(position: &Position, meter: &mut Meter, out: &mut [f64]) -> Result<()> {
    let is_searched = search(position, MOST_LAYOUTS as f64, meter.allow(WORK_LIMIT), out)?;
    is_searched
        .then_some(())
        .ok_or(Error::TooLargeToSearch { layouts: MOST_LAYOUTS, cells: MOST_CELLS })
}

/// As [`win_chances`], but returns false if there are too many layouts or cells to search.
pub(super) fn search(
    position: &Position,
    most_layouts: f64,
    meter: &mut Meter,
    out: &mut [f64],
) -> Result<bool> {
    let (mut solved, mut counter) = (Knowledge::deduced(position)?, LayoutCounter::default());
    counter.count(&solved, meter)?;
    counter.settle_weighed(&mut solved);
    if solved.unknown_cells() > MOST_CELLS {
        return Ok(false);
    }
    // A safe cell is left unsettled, and so stays in the search, if its number may tell something.
    let mut knowledge = Knowledge::new(position)?;
    for cell in solved.cells() {
        match solved.mark(cell) {
            Mark::Mine => knowledge.settle(cell, true),
            Mark::Safe if solved.count_unknown_around(cell) == 0 => knowledge.settle(cell, false),
            _ => {}
        }
    }
    counter.count(&knowledge, meter)?;
    let counted = CountedPosition { knowledge: &knowledge, counter: &counter };
    let Some(mut endgame) = Endgame::of_board(counted, most_layouts, meter)? else {
        return Ok(false);
    };
    let (is_blank, mut after_safe_cell) = (position.is_blank(), None);
    for (index, cell) in solved.cells().enumerate() {
        let image = if is_blank { first_mirror_image(&solved, cell) } else { index };
        out[index] = match solved.mark(cell) {
            _ if position.counts()[index] != HIDDEN => f64::NAN,
            _ if image < index => out[image],
            Mark::Mine => 0.0,
            // Opening a safe cell never does harm, so it wins whatever can be won.
            Mark::Safe => match after_safe_cell {
                Some(chance) => chance,
                None => *after_safe_cell.insert(endgame.win_rate(&[], meter)?),
            },
            _ => match position.first_click() {
                FirstClick::Any => endgame.win_rate_after(cell, meter)?,
                FirstClick::Safe => endgame.win_rate(&[cell], meter)?,
                FirstClick::Opening => {
                    let block: Vec<_> = knowledge.unknown_around(cell).chain([cell]).collect();
                    endgame.win_rate(&block, meter)?
                }
            },
        };
    }
    Ok(true)
}

/// The lowest flat index among `cell` and its images under the board's mirrors and rotations.
fn first_mirror_image(knowledge: &Knowledge, cell: PaddedCell) -> usize {
    let (shape, (row, col)) = (knowledge.shape(), knowledge.row_col(cell));
    let (row, col) = (row.min(shape.rows() - 1 - row), col.min(shape.cols() - 1 - col));
    let (row, col) =
        if shape.rows() == shape.cols() && col < row { (col, row) } else { (row, col) };
    row * shape.cols() + col
}
