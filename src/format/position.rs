//! A position as text: digits among hidden cells. The mine total comes from elsewhere.

use super::grid::Table;
use super::row::{MINE, MinusOne};
use super::text::{self, count};
use crate::error::Argument;
use crate::game::FirstClick;
use crate::solver::{Census, Contradiction, Knowledge, Position};
use crate::work::{Meter, NEVER};
use crate::{Error, Result, memory};

pub const IS_A_LAYOUT: &str =
    "this is a layout, which shows where the mines are, and a position is wanted";

/// The solver's steps that a position may take to check: ample for those of real games.
const CHECKING_STEPS: u64 = 1 << 22;

pub fn write(position: &Position) -> Result<Vec<u8>> {
    let mut text = position.text()?;
    text.push(b'\n');
    Ok(text)
}

pub fn read(text: &str, mines: Option<i64>) -> Result<Position> {
    let grid = Table::read(text, MinusOne::Hidden).or_else(|error| {
        // Where a layout has `-` before a 1, its rows look ragged.
        let layout = Table::read(text, MinusOne::TwoCells).ok();
        layout.filter(|grid| grid.find(MINE).is_some()).ok_or(error)
    })?;
    if let Some(index) = grid.find(MINE) {
        return Err(grid.fault(index, format!("a mine, so {IS_A_LAYOUT}")));
    }
    if grid.symbols.iter().all(|symbol| b"01".contains(symbol)) && grid.find(b"1").is_some() {
        return Err(text::fault(grid.first_line(), format!("with only 0 and 1, {IS_A_LAYOUT}")));
    }
    let mines = mines.ok_or_else(|| {
        let cause = "a position as text does not state how many mines there are; give ";
        Error::Format(
            text::fault(grid.first_line(), cause).message().then(Argument::wanted("mines")),
        )
    })?;
    from_grid(&grid, mines)
}

/// Takes every cell but a number as hidden. Numbers that disagree are the file's fault, and have
/// a line. A total that does not suit them is left as [`Error::Inconsistent`].
pub fn from_grid(grid: &Table, mines: i64) -> Result<Position> {
    if let Some(index) = grid.find(b"-") {
        return Err(grid.fault(index, "which could be empty or hidden; write 0 or ."));
    }
    let number = |&symbol: &u8| if symbol.is_ascii_digit() { (symbol - b'0') as i8 } else { -1 };
    let counts = memory::collect(grid.symbols.iter().map(number))?;
    let blame = |(row, col): (usize, usize), cause: &str| {
        Error::InconsistentFile(grid.fault(row * grid.shape.cols() + col, cause).message())
    };
    Position::new(grid.shape, &counts, mines, FirstClick::Any)
        .and_then(|position| check(&position).map(|()| position))
        .map_err(|error| match error {
            Error::Inconsistent(Contradiction::NoRoom { cell, room, .. }) => {
                let room = count(room as usize, "hidden cell");
                blame(cell, &format!("but it touches {room}"))
            }
            Error::Inconsistent(Contradiction::Conflict { cell }) => {
                blame(cell, "and no layout fits both that and the numbers around it")
            }
            _ => error,
        })
}

/// Looks for a contradiction. One that is too hard to find comes out when a question is asked.
fn check(position: &Position) -> Result<()> {
    let (mut knowledge, mut census) = (Knowledge::new(position)?, Census::default());
    knowledge.deduce()?;
    Meter::new(NEVER).attempt(CHECKING_STEPS, |meter| census.take(&knowledge, meter)).map(drop)
}
