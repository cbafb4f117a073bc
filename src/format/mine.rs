//! The `.mine` position: a line `WIDTHxHEIGHTxMINES`, then the rows.

use itertools::Itertools;

use super::grid::{self, Misfit, Size, Table, symbols::Alphabet};
use super::text::{self, Line, Lines};
use super::{at, layout, position, stated_shape};
use crate::solver::Position;
use crate::{Result, memory};

pub fn write(position: &Position) -> Result<Vec<u8>> {
    let shape = position.shape();
    let rows = layout::rows(shape, &position.symbols(b'H')?)?;
    let mut out = format!("{}x{}x{}\n", shape.cols(), shape.rows(), position.mines()).into_bytes();
    memory::reserve(&mut out, rows.len())?;
    out.extend(rows);
    Ok(out)
}

/// The lines from the header on, if the text has a header with nothing but a title above it.
pub fn find_header(text: &str) -> Option<Lines<'_>> {
    grid::below_title(text::lines(text), |line| numbers(line).is_some())
}

fn numbers(line: Line<'_>) -> Option<[&str; 3]> {
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    // The last of these is what is left of × in a legacy encoding.
    let times = ['x', 'X', '×', char::REPLACEMENT_CHARACTER];
    let parts = line.content().trim_matches('"').split(times).map(str::trim);
    parts.collect_array().filter(|parts| parts.iter().all(is_number))
}

/// `lines` are those that [`find_header`] gave.
pub fn read(mut lines: Lines, given: Option<i64>, alphabet: &Alphabet) -> Result<Position> {
    let header = lines.next().expect("the header is the first line");
    let [cols, rows, mines] = numbers(header).unwrap_or_default().map(|number| {
        let too_large = |_| header.fault(format!("{} is too large", text::quote(number)));
        number.parse::<i64>().map_err(too_large)
    });
    let shape = stated_shape(cols?, rows?).map_err(at(format!("line {}", header.number)))?;
    let numbers = vec![shape.cols(), shape.rows(), mines? as usize];
    let size = Size { line: header.number, numbers };
    given.map_or(Ok(()), |given| size.check_total(shape, given as usize, "the total given is"))?;
    let table = grid::read_stated(&mut lines, header, shape, alphabet)?;
    grid::expect_end(lines)?;
    // `m` and `M` are allowed: they are hidden cells that the writer knew to be mines.
    if let Some(index) = table.find(b"*X") {
        return Err(table.fault_at(index, "which is a layout's mine, and not in a .mine position"));
    }
    position::from_table(&Table { size: Some(size), ..table }, None, alphabet)
        .map_err(|(Misfit::Wrong(error) | Misfit::Unsettled(error))| error)
}
