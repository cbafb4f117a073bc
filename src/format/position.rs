//! A position as text: digits among hidden cells. The mine total is the caller's, or a first line's.

use super::grid::symbols::{Alphabet, LAYOUT, MIDDLE_DOT, MINE, MINUS_ONE};
use super::grid::{Fit, Misfit, Size, Table, choose};
use super::{layout, text};
use crate::error::Argument;
use crate::game::{FirstClick, Shape};
use crate::solver::{Contradiction, Knowledge, LayoutCounter, Position};
use crate::words::counted;
use crate::work::{Meter, NEVER};
use crate::{Error, Result, memory};

/// Symbols that some write for an open 0, and others for a hidden cell. The likeliest 0 is first.
const BLANKS: &[u8] = &[b' ', b'-', MIDDLE_DOT, b'.', b'_'];
/// Symbols that can only mean a hidden cell.
const MARKS: &[u8] = &[b'?', b'#', b'X', b'H', MINUS_ONE];
/// Hidden cells that the writer takes for mines.
const FLAGS: &[u8] = b"F!*M";

pub const IS_A_LAYOUT: &str =
    "this is a layout, which shows where the mines are, and a position is wanted";

/// The solver's steps that a position may take to check: ample for those of real games.
const CHECKING_STEPS: u64 = 1 << 22;

pub fn write(position: &Position) -> Result<Vec<u8>> {
    layout::rows(position.shape(), &position.symbols(b'.')?)
}

pub fn read(
    text: &str,
    alphabet: &Alphabet,
    shape: Option<Shape>,
    mines: Option<i64>,
) -> Result<Position> {
    // The text is a layout if its every `x` or `*` can be a mine.
    let remark = format!("a mine, so {IS_A_LAYOUT}; if it is hidden, name its symbol in ");
    let refusal = |table: &Table| {
        let mine = table.find(MINE).or(table.find(b"9")).ok_or_else(|| table.fault("no mine"))?;
        Ok(layout::from_table(table).map(|_| table.fault_at(mine, &remark))?)
    };
    let may_mark_mines = !alphabet.is_given() && text.contains(['*', 'x', 'X', 'm', 'M', '9']);
    if may_mark_mines && let Ok(error) = choose(text, &LAYOUT, shape, refusal) {
        return Err(error.then(Argument::wanted("hidden")));
    }
    choose(text, alphabet, shape, |table| match table.find_other(b"01") {
        None if table.has(b"1") => Err(Misfit::Unsettled(table.fault(IS_A_LAYOUT))),
        _ => from_table(table, mines, alphabet),
    })
}

/// The position with the total that is `given`, or else that the table's first line states.
pub fn from_table(table: &Table, given: Option<i64>, alphabet: &Alphabet) -> Fit<Position> {
    let (shape, size) = (table.shape(), table.size.as_ref());
    let (line, cause) = match (given, size.zip(size.and_then(Size::total))) {
        (Some(mines), _) => {
            size.map_or(Ok(()), |it| it.check_total(shape, mines as usize, "the total given is"))?;
            return with_total(table, mines, alphabet);
        }
        (_, Some((size, total))) if !size.may_be_side(shape) => {
            return with_total(table, total as i64, alphabet).map_err(|misfit| match misfit {
                Misfit::Unsettled(error @ Error::Inconsistent(_)) => {
                    Error::InconsistentFile(text::fault(size.line, error).message()).into()
                }
                _ => misfit,
            });
        }
        (_, Some((size, _))) => (size.line, "this could be the total, or the grid's side; give "),
        (_, None) => (table.lines[0], "the text does not state how many mines there are; give "),
    };
    // Whatever the total is, the numbers can show that this reading is wrong.
    match with_total(table, 0, alphabet) {
        wrong @ Err(Misfit::Wrong(_)) => wrong,
        _ => Err(Misfit::Unsettled(text::fault(line, cause).then(Argument::wanted("mines")))),
    }
}

/// Decides which blank, if any, is an open 0.
fn with_total(table: &Table, mines: i64, alphabet: &Alphabet) -> Fit<Position> {
    if let Some(index) = table.find(b"9") {
        return Err(table.fault_at(index, "but an open cell shows 0 to 8").into());
    }
    if alphabet.is_given() {
        // The alphabet has already turned each hidden symbol but a space into `H`.
        let zeros: &[u8] = if alphabet.hides(' ') { b"-:." } else { b" -:." };
        return with_zeros(table, zeros, mines);
    }
    // A blank can be a 0 only in a grid with no `0`, and with another symbol for a hidden cell.
    let mut blanks = BLANKS.iter().copied().filter(|&blank| table.has(&[blank]));
    let (first, hidden) = (blanks.next(), [&Vec::from_iter(blanks), MARKS].concat());
    let zero = first.filter(|_| !table.has(b"0") && table.has(&hidden));
    // An open 0 opens all around it, so in a real game it touches no hidden cell.
    let unopened = [&hidden, FLAGS].concat();
    let flooded = zero.filter(|&zero| !table.touches(zero, &unopened).any(|touches| touches));
    let is_flooded = flooded.is_some();
    let asking = |index, remark| table.fault_at(index, remark).then(Argument::wanted("hidden"));

    // A dash or a space is never taken for a hidden cell unasked.
    let doubtful = Vec::from_iter(b"- ".iter().copied().filter(|&it| flooded != Some(it)));
    if let Some(index) = table.find(&doubtful) {
        return Err(asking(index, "which could be empty or hidden; write 0 or ., or give ").into());
    }
    let Some(zero) = zero else { return with_zeros(table, &[], mines) };
    let as_zeros = with_zeros(table, &[zero], mines);
    if is_flooded && as_zeros.is_ok() || b"- ".contains(&zero) {
        return as_zeros;
    }
    match (as_zeros, with_zeros(table, &[], mines)) {
        (Err(Misfit::Wrong(_)), as_hidden) if as_hidden.is_ok() || !is_flooded => as_hidden,
        (Err(misfit), Err(_)) => Err(misfit),
        _ => {
            let remark = "which is ambiguous: each could be an open 0 or a hidden cell; give ";
            Err(Misfit::Unsettled(asking(table.find(&[zero]).unwrap_or_default(), remark)))
        }
    }
}

/// Takes every cell as hidden but the digits and `zeros`. Numbers that disagree are the file's fault,
/// and are given their line. A total that does not suit them is left as [`Error::Inconsistent`].
fn with_zeros(table: &Table, zeros: &[u8], mines: i64) -> Fit<Position> {
    let numbers: [i8; 256] = std::array::from_fn(|symbol| match symbol as u8 {
        digit @ b'0'..=b'8' => (digit - b'0') as i8,
        symbol if zeros.contains(&symbol) => 0,
        _ => -1,
    });
    let counts = memory::collect(table.symbols.iter().map(|&symbol| numbers[usize::from(symbol)]))?;
    let blame = |(row, col): (usize, usize), cause: &str| {
        Error::InconsistentFile(table.fault_at(row * table.shape().cols() + col, cause).message())
    };
    let position = Position::new(table.shape(), &counts, mines, FirstClick::Any);
    Ok(position.and_then(checked).map_err(|error| match error {
        Error::Inconsistent(Contradiction::NoRoom { cell, room, .. }) => {
            blame(cell, &format!("but it touches {}", counted(room, "hidden cell")))
        }
        Error::Inconsistent(Contradiction::Conflict { cell }) => {
            blame(cell, "and no layout fits both that and the numbers around it")
        }
        _ => error,
    })?)
}

/// Looks for a contradiction. If that takes too long, a later question will find it.
fn checked(position: Position) -> Result<Position> {
    let (knowledge, mut counter) = (Knowledge::deduced(&position)?, LayoutCounter::default());
    Meter::new(NEVER).attempt(CHECKING_STEPS, |meter| counter.count(&knowledge, meter))?;
    Ok(position)
}
