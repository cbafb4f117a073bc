//! The ways in which one text can be a table, and the choice between them.
//!
//! A reading holds if its symbols make a board, and the numbers agree. The plain one comes first. If
//! another holds too, the plain one is kept with a doubt, since a program may rely on it.

use super::size_line::SizeLine;
use super::symbols::Alphabet;
use super::table::spaces::{self, SpacedTable};
use super::table::{self, Table};
use super::text;
use crate::{Error, Message, Result};

/// What was read, and where the text could as well mean something else.
pub struct Reading<T> {
    pub value: T,
    pub doubts: Vec<Message>,
}

impl<T> Reading<T> {
    pub fn sure(value: T) -> Self {
        Self { value, doubts: Vec::new() }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { value: change(self.value), doubts: self.doubts }
    }
}

/// Parts the failure of one reading, which leaves others to try, from a failure of the machine.
pub fn attempt<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error @ Error::OutOfMemory { .. }) => Err(error),
        result => Ok(result),
    }
}

/// Makes a board of a table, which may have a size line above it.
pub trait MakeBoard<T>: Fn(&mut Table, Option<&SizeLine>) -> Result<T> {}

impl<T, F: Fn(&mut Table, Option<&SizeLine>) -> Result<T>> MakeBoard<T> for F {}

/// The reading that holds, or the error of the one that was most likely meant.
pub fn choose<T>(text: &str, alphabet: &Alphabet, make: impl MakeBoard<T>) -> Result<Reading<T>> {
    let lines = text::lines(text);
    let whole = attempt(Table::read(lines.clone(), alphabet))?;
    // Numbers that label the columns, or lie in an array, are no size line.
    let size = SizeLine::find(lines.clone())
        .filter(|size| !whole.as_ref().is_ok_and(|whole| whole.first_line() != size.line.number));
    let cols = whole.as_ref().ok().map(|table| table.shape.cols());
    let mut chosen = attempt(whole.and_then(|table| board_of(table, None, &make)))?;
    if let Some(size) = &size {
        chosen = attempt(or_below_size(chosen, cols, size, alphabet, &make))?;
    }
    let size = size.filter(|_| cols.is_none());
    match spaces::read(size.as_ref().map_or(lines, |size| size.below.clone()), alphabet)? {
        Some(spaced) => or_with_spaces(chosen, spaced, size.as_ref(), alphabet, &make),
        None => chosen,
    }
}

fn board_of<T>(
    mut table: Table,
    size: Option<&SizeLine>,
    make: &impl MakeBoard<T>,
) -> Result<Reading<T>> {
    size.map_or(Ok(()), |size| size.check_shape(table.shape))?;
    Ok(Reading { value: make(&mut table, size)?, doubts: table.doubts })
}

/// Chooses between the `plain` reading, whose table has `cols` if the first line fits it as a row, and
/// the one in which that line is `size`.
fn or_below_size<T>(
    plain: Result<Reading<T>>,
    cols: Option<usize>,
    size: &SizeLine,
    alphabet: &Alphabet,
    make: &impl MakeBoard<T>,
) -> Result<Reading<T>> {
    let mut below = attempt(Table::read(size.below.clone(), alphabet))?;
    let fits_as_a_row =
        below.as_ref().is_ok_and(|table| table::width(size.line) == Some(table.shape.cols()));
    if fits_as_a_row && cols.is_none() && size.is_below_title {
        // Then the fault is above it, in a title that is more like a row.
        return plain;
    }
    let was_meant = cols.is_none()
        && match size.numbers[..] {
            [total] => below.as_ref().is_ok_and(|table| total <= table.shape.cells()),
            _ => {
                let next = size.below.clone().next().and_then(table::width);
                below.is_ok()
                    || !table::is_row(size.line)
                    || next.is_some() && next != table::width(size.line)
            }
        };
    if let (Ok(table), true) = (&mut below, size.has_sides()) {
        // They settle which lines are rows.
        table.doubts.clear();
    }
    match (plain, attempt(below.and_then(|table| board_of(table, Some(size), make)))?) {
        (Ok(_), Err(_)) if size.numbers == [9] && !size.is_below_title && !alphabet.hides('9') => {
            let cause = "alone on the first line, a 9 is the mine total, which does not fit the \
                grid; write * if it is a mine";
            Err(size.line.fault(cause))
        }
        // Any column could be a total and the rest, so that is no cause for doubt.
        (Ok(mut plain), Ok(_)) if cols > Some(1) => {
            let cause = "this line is read as a row, but may state the size or the mine total";
            plain.doubts.push(text::doubt(size.line.number, cause, "remove it if it does"));
            Ok(plain)
        }
        (Err(_), sized) if sized.is_ok() || was_meant => sized,
        (plain, _) => plain,
    }
}

/// Chooses between the reading so far, and the one in which each space is a cell.
fn or_with_spaces<T>(
    chosen: Result<Reading<T>>,
    SpacedTable { table, is_width_known, is_framed }: SpacedTable,
    size: Option<&SizeLine>,
    alphabet: &Alphabet,
    make: &impl MakeBoard<T>,
) -> Result<Reading<T>> {
    let (line, shape) = (table.first_line(), table.shape);
    let is_width_known = is_width_known || size.is_some_and(SizeLine::has_sides);
    match (chosen, attempt(board_of(table, size, make))?) {
        (_, Ok(spaced)) if alphabet.is_given() || is_framed && is_width_known => Ok(spaced),
        (Ok(mut chosen), Ok(_)) => {
            let cause = format!("spaces are passed over, but may be the cells of a {shape} board");
            chosen.doubts.push(text::doubt(line, cause, "write 0 for each that is one"));
            Ok(chosen)
        }
        (Err(_), Ok(spaced)) if is_width_known => Ok(spaced),
        (Err(Error::Format(cause)), Ok(_)) => Err(Error::format(
            cause.then("; if spaces are cells, the width is ambiguous, so write 0 for each"),
        )),
        (Err(_), Err(error)) if alphabet.is_given() && is_width_known => Err(error),
        (chosen, _) => chosen,
    }
}
