//! Reads rows whose shape a header has stated, as in a `.mine` file, a UCI world or a replay.

use super::row;
use super::symbols::Alphabet;
use super::table::Table;
use super::title;
use crate::Result;
use crate::format::text::{Line, Lines};
use crate::game::Shape;
use crate::words::counted;

/// Takes a board of this `shape` from `lines`, and leaves the lines after it for the caller.
pub fn read_stated(
    lines: &mut Lines,
    header: Line,
    shape: Shape,
    alphabet: &Alphabet,
) -> Result<Table> {
    let (mut table, mut last) = (Table::default(), header);
    let stated = format!("the header states {}", counted(shape.rows(), "row"));
    for found in 0..shape.rows() {
        let too_few = || last.fault(format!("{stated}, but they end here, after {found}"));
        let line = lines.next().ok_or_else(too_few)?;
        let has_ended = || title::is_title(line, row::separator(last.content()), shape.cols());
        let cells = row::split(line.content(), line.number, alphabet);
        let cells = cells.map_err(|flaw| if has_ended() { too_few() } else { flaw })?;
        if cells.len() != shape.cols() {
            let (found, cols) = (counted(cells.len(), "cell"), shape.cols());
            return Err(line.fault(format!("the row has {found}, but the header states {cols}")));
        }
        table.push(line.number, &cells)?;
        last = line;
    }
    match lines.clone().next().filter(|&line| title::is_row(line)) {
        Some(line) => Err(line.fault(format!("{stated}, and this is one more"))),
        None => Ok(table),
    }
}

pub fn expect_end(mut lines: Lines) -> Result<()> {
    lines.next().map_or(Ok(()), |line| Err(title::stray(line)))
}
