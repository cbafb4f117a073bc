//! The `.mine` position: a line `WIDTHxHEIGHTxMINES`, then the rows.

use itertools::Itertools;

use super::grid::{self, Table};
use super::text::{self, Line, Lines};
use super::{at, position, stated_shape, title};
use crate::game::HIDDEN;
use crate::solver::Position;
use crate::{Error, Result, memory};

pub fn write(position: &Position) -> Result<Vec<u8>> {
    let shape = position.shape();
    let symbol = |&count: &u8| if count == HIDDEN { b'H' } else { b'0' + count };
    let rows = text::rows(shape, &memory::collect(position.counts().iter().map(symbol))?)?;
    let mut out = format!("{}x{}x{}\n", shape.cols(), shape.rows(), position.mines()).into_bytes();
    memory::reserve(&mut out, rows.len())?;
    out.extend(rows);
    Ok(out)
}

/// A header's line, its three numbers, and the lines below it.
pub type MineHeader<'a> = (Line<'a>, [&'a str; 3], Lines<'a>);

/// The header, if there is one with nothing but a title above it.
pub fn find_header(text: &str) -> Option<MineHeader<'_>> {
    let mut lines = text::lines(text);
    for _ in 0..=title::MOST_LINES {
        let line = lines.next()?;
        let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let parts = line.content().trim_matches('"').split(['x', 'X', '×']).map(str::trim);
        if let Some(numbers) = parts.collect_array().filter(|parts| parts.iter().all(is_number)) {
            return Some((line, numbers, lines));
        }
        if grid::is_row(line) || !title::is_title(line, None) {
            break;
        }
    }
    None
}

pub fn read((header, numbers, mut lines): MineHeader, given: Option<i64>) -> Result<Position> {
    let place = at(format!("line {}", header.number));
    let [cols, rows, mines] = numbers.map(|number| {
        let too_large = |_| header.fault(format!("{} is too large", text::quote(number)));
        number.parse::<i64>().map_err(too_large)
    });
    let (shape, mines) = (stated_shape(cols?, rows?).map_err(place)?, mines?);
    if let Some(given) = given.filter(|&given| given != mines) {
        return Err(
            header.fault(format!("the header states {mines} mines, but {given} were given"))
        );
    }
    let grid = Table::read_stated(&mut lines, header, shape)?;
    if let Some(line) = lines.next() {
        return Err(grid::stray(line));
    }
    // `m` and `M` are here too, as hidden cells that the writer knew to be mines.
    if let Some(index) = grid.find(b"*X") {
        return Err(grid.fault(index, "which is a layout's mine, and not in a .mine position"));
    }
    position::from_grid(&grid, mines).map_err(|error| match error {
        Error::Inconsistent(_) => Error::InconsistentFile(header.fault(error).message()),
        _ => error,
    })
}
