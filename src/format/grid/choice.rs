//! Chooses among the tables that a text could be. Exactly one of them must make a board.

use super::draft::{self, Draft, MOST_LINES};
use super::size::Size;
use super::symbols::{Alphabet, MinusOne};
use super::table::{Doubt, Table};
use crate::error::{Argument, Value};
use crate::format::text;
use crate::game::Shape;
use crate::{Error, Result};

/// The board that a table makes, or the reason why the table makes no board.
pub type Fit<T> = std::result::Result<T, Misfit>;

pub enum Misfit {
    /// The table is not a valid board, so another table of the same text may be chosen.
    Wrong(Error),
    /// The table may be the board that was meant, but the caller must say more, or has given an
    /// unsuitable total. No other table may be chosen in its place.
    Unsettled(Error),
}

impl From<Error> for Misfit {
    fn from(error: Error) -> Self {
        let is_wrong = matches!(error, Error::Format(_) | Error::InconsistentFile(_));
        if is_wrong { Self::Wrong(error) } else { Self::Unsettled(error) }
    }
}

/// One way to read the text, which gives a board or might do so if the caller said more.
struct Reading<'a, T> {
    draft: Draft<'a>,
    table: Table,
    board: Fit<T>,
}

/// Reads `text` in every possible way, calls `make` on each table, and returns the only board that
/// results. If there are several, the caller's `shape` chooses one.
pub fn choose<T>(
    text: &str,
    alphabet: &Alphabet,
    shape: Option<Shape>,
    make: impl Fn(&Table) -> Fit<T>,
) -> Result<T> {
    let mut lines = text::lines(text);
    lines.keeps_blanks = true;
    let lines = Vec::from_iter(lines.take(MOST_LINES + 1));
    let apart = Alphabet { minus_one: MinusOne::TwoCells, ..alphabet.clone() };
    let may_be_apart = alphabet.minus_one == MinusOne::OneCell && text.contains("-1");
    let alphabets = std::iter::once(alphabet).chain(may_be_apart.then_some(&apart));

    // If no reading gives a board, one error is reported. An error that `make` found in a table
    // tells the user more than an error that kept the text from parsing.
    let (mut readings, mut table_fault, mut text_fault) = (Vec::new(), None, None);
    for draft in alphabets.flat_map(|alphabet| draft::drafts(&lines, alphabet)) {
        match draft.table().map(|table| (make(&table), table)) {
            // This draft only guessed that blanks are cells, so an error about one would mislead.
            Ok((Err(Misfit::Wrong(_)), _)) if draft.blanks.is_some() && !draft.is_intended() => {}
            Ok((Err(Misfit::Wrong(error)), _)) => table_fault = table_fault.or(Some(error)),
            Ok((board, table)) => readings.push(Reading { draft, table, board }),
            Err(error @ Error::OutOfMemory { .. }) => return Err(error),
            Err(error) => text_fault = text_fault.or(Some(error)),
        }
    }
    table_fault.or(text_fault).filter(|_| readings.is_empty()).map_or(Ok(()), Err)?;
    the_only(readings, shape)
}

/// The board of the best reading, unless an equally good reading gives another board.
fn the_only<T>(mut readings: Vec<Reading<T>>, shape: Option<Shape>) -> Result<T> {
    // A reading ranks higher if it has the caller's shape, and next if its spaces were plainly meant
    // as open zeros. A space beside a hidden cell was not, since a 0 would have opened that cell.
    let is_flooded = |table: &Table| !table.touches(b' ', b"H").any(|touches| touches);
    let is_intended =
        |it: &Reading<T>| it.draft.is_intended() && it.board.is_ok() && is_flooded(&it.table);
    let claim = |it: &Reading<T>| (Some(it.table.shape()) != shape, !is_intended(it));
    readings.sort_by_cached_key(|it| (claim(it), it.board.is_err(), it.table.doubt.is_some()));
    let chosen = readings.remove(0);
    let (table, found) = (&chosen.table, chosen.table.shape());
    let is_other = |other: &Table| other.shape() != found || other.symbols != table.symbols;
    let rival = readings.iter().find(|it| claim(it) == claim(&chosen) && is_other(&it.table));
    let is_told = shape == Some(found) || table.size.as_ref().is_some_and(Size::has_sides);
    match (&chosen.board, rival, table.doubt) {
        (Ok(_), Some(rival), _) => {
            let (one, other) = (describe(&chosen, rival), describe(rival, &chosen));
            let cause = format!("this is ambiguous: the board could be {one}, or {other}; give ");
            let error = table.fault(cause).then(shape_argument(found));
            Err(error.then(" or ").then(shape_argument(rival.table.shape())))
        }
        (Ok(_), _, Some(Doubt::Cells(line, cause))) => Err(text::fault(line, cause)),
        (Ok(_), _, Some(Doubt::Edges(line, cause))) if !is_told => {
            let cause = format!("{cause}; if it is one {found} board, give ");
            Err(text::fault(line, cause).then(shape_argument(found)))
        }
        _ => chosen.board.map_err(|(Misfit::Wrong(error) | Misfit::Unsettled(error))| error),
    }
}

/// Such as "3x4 if blanks are cells": the shape of `reading`, and what it assumes that `other` does
/// not.
fn describe<T>(reading: &Reading<T>, other: &Reading<T>) -> String {
    let own = reading.draft.assumptions.iter().find(|it| !other.draft.assumptions.contains(it));
    format!("{}{}", reading.table.shape(), own.map_or(String::new(), |it| format!(" if {it}")))
}

fn shape_argument(shape: Shape) -> Argument {
    Argument { name: "shape", value: Value::Sides(shape.sides()) }
}
