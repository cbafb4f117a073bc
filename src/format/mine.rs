//! The `.mine` position: a line `WIDTHxHEIGHTxMINES`, then the rows.

use itertools::Itertools;

use super::readings::Reading;
use super::symbols::Alphabet;
use super::table::{self, Table};
use super::text::{self, Line, Lines};
use super::{at, position, stated_shape};
use crate::solver::Position;
use crate::{Error, Result, memory};

pub fn write(position: &Position) -> Result<Vec<u8>> {
    let shape = position.shape();
    let rows = text::rows(shape, &position.symbols(b'H')?)?;
    let mut out = format!("{}x{}x{}\n", shape.cols(), shape.rows(), position.mines()).into_bytes();
    memory::reserve(&mut out, rows.len())?;
    out.extend(rows);
    Ok(out)
}

pub struct MineHeader<'a> {
    pub line: Line<'a>,
    numbers: [&'a str; 3],
    below: Lines<'a>,
}

/// The header, if there is one with nothing but a title above it.
pub fn find_header(text: &str) -> Option<MineHeader<'_>> {
    let mut below = table::below_title(text::lines(text), |line| numbers(line).is_some())?;
    let line = below.next()?;
    Some(MineHeader { line, numbers: numbers(line)?, below })
}

fn numbers(line: Line<'_>) -> Option<[&str; 3]> {
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    // The last is what is left of × in a legacy encoding.
    let times = ['x', 'X', '×', char::REPLACEMENT_CHARACTER];
    let parts = line.content().trim_matches('"').split(times).map(str::trim);
    parts.collect_array().filter(|parts| parts.iter().all(is_number))
}

pub fn read(
    header: MineHeader,
    given: Option<i64>,
    alphabet: &Alphabet,
) -> Result<Reading<Position>> {
    let MineHeader { line: header, numbers, below: mut lines } = header;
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
    let mut table = Table::read_stated(&mut lines, header, shape, alphabet)?;
    if let Some(line) = lines.next() {
        return Err(table::stray(line));
    }
    // `m` and `M` are here too, as hidden cells that the writer knew to be mines.
    if let Some(index) = table.find(b"*X") {
        return Err(table.fault(index, "which is a layout's mine, and not in a .mine position"));
    }
    let position =
        position::from_table(&mut table, mines, alphabet).map_err(|error| match error {
            Error::Inconsistent(_) => Error::InconsistentFile(header.fault(error).message()),
            _ => error,
        })?;
    Ok(Reading { value: position, doubts: table.doubts })
}
