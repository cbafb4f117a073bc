//! A position as text: digits among hidden cells. The mine total is the caller's, or a first line's.

use itertools::Itertools;

use super::layout;
use super::readings::{Reading, attempt, choose};
use super::size_line::SizeLine;
use super::symbols::{Alphabet, MINUS_ONE};
use super::table::Table;
use super::text;
use crate::error::Argument;
use crate::game::FirstClick;
use crate::solver::{Contradiction, Knowledge, LayoutCounter, Position};
use crate::words::counted;
use crate::work::{Meter, NEVER};
use crate::{Error, Result, memory};

/// Symbols that some write for an open 0, and others for a hidden cell. The likeliest 0 is first.
const BLANKS: &[u8] = b" -._";
/// Symbols that can only mean a hidden cell.
const MARKS: &[u8] = &[b'?', b'#', b'X', b'H', MINUS_ONE];
/// Hidden cells that are taken for mines.
const FLAGS: &[u8] = b"F!*M";

pub const IS_A_LAYOUT: &str =
    "this is a layout, which shows where the mines are, and a position is wanted";

/// The solver's steps that a position may take to check: ample for those of real games.
const CHECKING_STEPS: u64 = 1 << 22;

pub fn write(position: &Position) -> Result<Vec<u8>> {
    text::rows(position.shape(), &position.symbols(b'.')?)
}

pub fn read(text: &str, mines: Option<i64>, alphabet: &Alphabet) -> Result<Reading<Position>> {
    let may_mark_mines = !alphabet.is_given() && text.contains(['*', 'x', 'X', 'm', 'M', '9']);
    if may_mark_mines
        && let Some(error) = layout::marked_mine(text, &format!("a mine, so {IS_A_LAYOUT}"))?
    {
        let advice = error.message().then("; if those cells are hidden, name their symbol in ");
        return Err(Error::format(advice.then(Argument::wanted("hidden"))));
    }
    let joined = attempt(read_in(text, mines, alphabet))?;
    // Beside another symbol for hidden, `-1` with nothing around it may be an open 0 and a 1.
    if alphabet.is_given()
        || !text.contains("-1")
        || !text.contains(['?', '#', 'x', 'X', 'H', '_', '.'])
    {
        return joined;
    }
    let mut apart = alphabet.clone();
    apart.joins_minus_one = false;
    match (joined, attempt(read_in(text, mines, &apart))?) {
        (Ok(mut joined), Ok(apart)) if joined.value != apart.value => {
            let cause = "each -1 is read as a hidden cell, but may be an open 0 and a 1";
            joined.doubts.push(text::doubt(
                text::last_line(text),
                cause,
                "write 0 for each dash if it is",
            ));
            Ok(joined)
        }
        (Err(_), Ok(apart)) => Ok(apart),
        (joined, _) => joined,
    }
}

fn read_in(text: &str, mines: Option<i64>, alphabet: &Alphabet) -> Result<Reading<Position>> {
    // A reading that lacks only the total still holds, so that no other is taken in its place.
    let Reading { value, doubts } =
        choose(text, alphabet, |table: &mut Table, size: Option<&SizeLine>| {
            if table.has_only(b"01") && table.has(b"1") {
                return Err(text::fault(
                    table.first_line(),
                    format!("with only 0 and 1, {IS_A_LAYOUT}"),
                ));
            }
            match total(table, size, mines)? {
                Ok(total) => from_table(table, total, alphabet).map(Ok).map_err(|error| {
                    match (error, size) {
                        (error @ Error::Inconsistent(_), Some(size)) if mines.is_none() => {
                            Error::InconsistentFile(size.line.fault(error).message())
                        }
                        (error, _) => error,
                    }
                }),
                Err(unknown) => match from_table(table, 0, alphabet) {
                    Ok(_) | Err(Error::Inconsistent(_)) => Ok(Err(unknown)),
                    Err(error) => Err(error),
                },
            }
        })?;
    Ok(Reading { value: value?, doubts })
}

/// The outer error is for a size line that is wrong, and the inner for a total that is not known.
fn total(table: &Table, size: Option<&SizeLine>, given: Option<i64>) -> Result<Result<i64>> {
    let ask = |line, cause| {
        Err(Error::format(text::fault(line, cause).message().then(Argument::wanted("mines"))))
    };
    Ok(match (given, size.and_then(|size| Some((size, size.total()?)))) {
        (Some(given), Some((size, _))) => {
            size.check_total(table.shape, given as usize, &format!("{given} were given"))?;
            Ok(given)
        }
        (Some(given), None) => Ok(given),
        (None, Some((size, _))) if size.may_be_side(table.shape) => {
            ask(size.line.number, "this could be the mine total, or the side of the grid; give ")
        }
        (None, Some((_, stated))) => Ok(stated as i64),
        (None, None) => ask(
            table.first_line(),
            "a position as text does not state how many mines there are; give ",
        ),
    })
}

/// Numbers that disagree are the file's fault, and have a line. A total that does not suit them is
/// left as [`Error::Inconsistent`].
pub fn from_table(table: &mut Table, mines: i64, alphabet: &Alphabet) -> Result<Position> {
    if let Some((line, cell)) = table.find(b"9").map(|index| table.place(index)) {
        let cause = format!("cell {cell} is \"9\", but an open cell shows 0 to 8");
        return Err(text::fault(line, cause));
    }
    if alphabet.is_given() {
        let zeros: Vec<u8> =
            " .-".chars().filter(|&next| !alphabet.hides(next)).map(|next| next as u8).collect();
        return with_zeros(table, &zeros, mines);
    }
    let zero = blank_for_zero(table);
    let (first_row, others) = table.symbols.split_at(table.shape.cols());
    let is_underline = first_row.len() > 2
        && first_row.iter().all(|&symbol| symbol == b'_')
        && !others.contains(&b'_');
    if is_underline && zero != Some(b'_') && (table.has(MARKS) || zero.is_none() && table.has(b"."))
    {
        let cause = "this could be a row, or a rule; use the grid's own symbols or remove it";
        return Err(text::fault(table.first_line(), cause));
    }
    // With no sign of what they mean, `.` and `_` are hidden, and the other two are not guessed at.
    let unsettled: Vec<u8> = b"- ".iter().copied().filter(|&blank| Some(blank) != zero).collect();
    if let Some(index) = table.find(&unsettled) {
        let cause = table.fault(index, "which could be empty or hidden; write 0 or ., or give ");
        return Err(Error::format(cause.message().then(Argument::wanted("hidden"))));
    }
    let error = match attempt(with_zeros(table, zero.as_slice(), mines))? {
        Err(error) if zero == Some(b'.') => error,
        position => return position,
    };
    // The dots cannot be zeros after all, so they may yet be hidden.
    let Ok(position) = attempt(with_zeros(table, &[], mines))? else { return Err(error) };
    if let Error::Inconsistent(_) = error {
        let cause = format!("each . is read as hidden, but may be an open 0, and then {error}");
        table.doubts.push(text::doubt(table.first_line(), cause, "check the total"));
    }
    Ok(position)
}

/// The symbol that stands for an open 0, in a grid with no `0` and with another symbol for hidden. An
/// open 0 opens all around it, so it touches no hidden cell.
fn blank_for_zero(table: &Table) -> Option<u8> {
    if table.has(b"0") {
        return None;
    }
    let blank = BLANKS.iter().copied().find(|&blank| table.has(&[blank]))?;
    let others =
        [&BLANKS.iter().copied().filter(|&other| other != blank).collect_vec(), MARKS].concat();
    let touches_hidden = table.touches(blank, &[&others, FLAGS].concat()).any(|touches| touches);
    (table.has(&others) && !touches_hidden).then_some(blank)
}

/// Takes every cell as hidden but the digits and `zeros`.
fn with_zeros(table: &Table, zeros: &[u8], mines: i64) -> Result<Position> {
    let numbers: [i8; 256] = std::array::from_fn(|symbol| match symbol as u8 {
        digit @ b'0'..=b'8' => (digit - b'0') as i8,
        symbol if zeros.contains(&symbol) => 0,
        _ => -1,
    });
    let counts = memory::collect(table.symbols.iter().map(|&symbol| numbers[usize::from(symbol)]))?;
    let blame = |(row, col): (usize, usize), cause: &str| {
        Error::InconsistentFile(table.fault(row * table.shape.cols() + col, cause).message())
    };
    Position::new(table.shape, &counts, mines, FirstClick::Any)
        .and_then(|position| check(&position).map(|()| position))
        .map_err(|error| match error {
            Error::Inconsistent(Contradiction::NoRoom { cell, room, .. }) => {
                let room = counted(room as usize, "hidden cell");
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
    let (knowledge, mut counter) = (Knowledge::deduced(position)?, LayoutCounter::default());
    Meter::new(NEVER).attempt(CHECKING_STEPS, |meter| counter.count(&knowledge, meter)).map(drop)
}
