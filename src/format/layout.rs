//! A layout as text: mines among blanks or neighbour counts, or a grid of only 0 and 1.

use super::readings::{MakeBoard, Reading, attempt, choose};
use super::size_line::SizeLine;
use super::symbols::{HIDDEN, LAYOUT_ALPHABETS, MINE, MINUS_ONE, NUMBERS, POSITION_ALPHABET};
use super::table::Table;
use super::text;
use super::{at, json, mine};
use crate::error::Argument;
use crate::game::{Minefield, Shape, Start, bits};
use crate::words::counted;
use crate::{Error, Result, memory};

pub const IS_A_POSITION: &str =
    "this is a position, which does not say where the mines are, and a layout is wanted";

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    let shape = field.rules().shape();
    let mut symbols = json::symbols(shape, field.layout()?, b'*')?;
    // Nothing but dots would be a position with nothing open.
    if field.rules().mines() == 0 {
        symbols.fill(b'0');
    }
    text::rows(shape, &symbols)
}

/// `is_stated` is whether the caller has said that the text is a layout.
pub fn read(text: &str, is_stated: bool) -> Result<Reading<Minefield>> {
    in_any_alphabet(text, |table, size| {
        let field = from_table(table, size)?;
        // The hidden cells of a game just begun can all be mines, as far as its numbers tell.
        let is_mostly_unseen = || {
            2 * field.rules().mines() > table.shape.cells()
                && table.touches(MINUS_ONE, NUMBERS).any(|touches| !touches)
        };
        if !is_stated && is_mostly_unseen() {
            let cause =
                text::fault(table.first_line(), "-1 could be a hidden cell or a mine; give ");
            let advice = cause.message().then(Argument::text("format", "text"));
            return Err(Error::format(advice.then(" if it is a mine")));
        }
        Ok(field)
    })
}

/// What to tell a caller who wants a position, if the text is a layout that marks its mines.
pub fn marked_mine(text: &str, remark: &str) -> Result<Option<Error>> {
    let found = in_any_alphabet(text, |table, size| {
        let mine = table.find(MINE).or(table.find(b"9")).ok_or(Error::NotLaid)?;
        from_table(table, size).map(|_| table.fault(mine, remark))
    });
    Ok(attempt(found)?.ok().map(|reading| reading.value))
}

fn in_any_alphabet<T>(text: &str, make: impl MakeBoard<T>) -> Result<Reading<T>> {
    let [usual, other] = &*LAYOUT_ALPHABETS;
    let error = match attempt(choose(text, usual, &make))? {
        Err(error) if text.contains("-1") || text.contains(['M', 'm']) => error,
        reading => return reading,
    };
    let is_table = |alphabet| Table::read(text::lines(text), alphabet).is_ok();
    attempt(choose(text, other, &make))?
        .map_err(|second| if !is_table(usual) && is_table(other) { second } else { error })
}

/// What to tell a caller who wants a layout, if the text is plainly a position. `error` is why it is
/// no layout.
pub fn as_position(text: &str, error: Option<&Error>) -> Result<Option<Error>> {
    if let Some(header) = mine::find_header(text).filter(|_| !text.contains('*')) {
        return Ok(Some(header.line.fault(format!("with this .mine header, {IS_A_POSITION}"))));
    }
    let found = choose(text, &POSITION_ALPHABET, |table, _| {
        let has_hidden = table.has(HIDDEN) || table.has(&[b'.', MINUS_ONE]);
        if !has_hidden || table.has(MINE) || table.has(b"-9") {
            return Err(Error::NotLaid);
        }
        let fault = |advice| text::fault(table.first_line(), format!("{IS_A_POSITION}; {advice}"));
        Ok(match error {
            _ if table.has_only(b".") => fault("write one with no mines as zeros"),
            Some(error) if table.has(&[MINUS_ONE]) && table.has(NUMBERS) => {
                Error::format(fault("if -1 is a mine, see ").message().then(error.message()))
            }
            _ => fault("one marks its mines with *, x or m"),
        })
    });
    Ok(attempt(found)?.ok().map(|reading| reading.value))
}

fn from_table(table: &Table, size: Option<&SizeLine>) -> Result<Minefield> {
    if let Some(index) = table.find(HIDDEN) {
        return Err(table.fault(index, "which is a position's hidden cell, and not in a layout"));
    }
    let notation = Notation::of(table)?;
    let field = with_mines(table, notation.mines)?;
    if notation.has_counts {
        check_counts(table, &field)?;
    }
    let mines = field.rules().mines();
    let source = format!("the grid has {mines}");
    size.map_or(Ok(()), |size| size.check_total(table.shape, mines, &source))?;
    Ok(field)
}

/// One way to write a layout.
#[derive(Clone, Copy)]
struct Notation {
    mines: &'static [u8],
    safe: &'static [u8],
    /// Whether each digit, and each space, tells how many mines it touches.
    has_counts: bool,
}

/// A table is in the first that has all of its symbols.
const NOTATIONS: [Notation; 7] = [
    Notation { mines: b"1", safe: b"0", has_counts: false },
    Notation { mines: MINE, safe: b"0.- ", has_counts: false },
    Notation { mines: MINE, safe: b"012345678.- ", has_counts: true },
    Notation { mines: MINE, safe: b"E", has_counts: false },
    Notation { mines: MINE, safe: b"012345678E", has_counts: true },
    Notation { mines: b"9", safe: b"012345678", has_counts: true },
    Notation { mines: &[MINUS_ONE], safe: b"012345678", has_counts: true },
];

impl Notation {
    fn of(table: &Table) -> Result<Self> {
        let all = [b"0123456789.- E", MINE, &[MINUS_ONE]].concat();
        let used = all.into_iter().filter(|&symbol| table.has(&[symbol])).collect::<Vec<_>>();
        // With no mine, dots are a position, and numbers have nothing to count.
        let is_meant = |notation: &&Self| {
            table.has(notation.mines) || used.iter().all(|symbol| b"0-".contains(symbol))
        };
        let strangers = |notation: &Self| {
            let is_known =
                |symbol| notation.mines.contains(symbol) || notation.safe.contains(symbol);
            used.iter().filter(|symbol| !is_known(symbol)).copied().collect::<Vec<_>>()
        };
        if let Some(notation) =
            NOTATIONS.iter().filter(is_meant).find(|&next| strangers(next).is_empty())
        {
            return Ok(*notation);
        }
        let counted = NOTATIONS.iter().find(|next| next.has_counts && table.has(next.mines));
        let (index, remark) = match counted {
            Some(notation) => (
                table.find(&strangers(notation)),
                "which does not go with the grid's other symbols",
            ),
            None => (
                table.find(b"2345678").or(table.find(b"1.")),
                "but a grid with no *, x or m may hold only 0 and 1",
            ),
        };
        Err(table.fault(index.unwrap_or_default(), remark))
    }
}

/// The game with a mine wherever `table` has one of the symbols `mines`.
pub fn with_mines(table: &Table, mines: &[u8]) -> Result<Minefield> {
    let is_mine: [bool; 256] = std::array::from_fn(|symbol| mines.contains(&(symbol as u8)));
    let plane =
        bits::pack(table.shape, table.symbols.iter().map(|&symbol| is_mine[usize::from(symbol)]))?;
    fixed(table.shape, plane).map_err(at(format_args!("line {}", table.first_line())))
}

/// A game on a fixed layout, with nothing open.
pub fn fixed(shape: Shape, mines: Vec<u64>) -> Result<Minefield> {
    let start = Start { mines, open: bits::empty(shape)?, exploded: None };
    Minefield::starting_at(start.fixed_rules(shape, true)?, None, start)
}

/// Opens the numbered cells in another game, and compares what it shows.
fn check_counts(table: &Table, field: &Minefield) -> Result<()> {
    let number = |symbol| match symbol {
        b'0'..=b'8' => Some(symbol - b'0'),
        b' ' => Some(0),
        _ => None,
    };
    let mines = memory::collect(field.layout()?.iter().copied())?;
    let open =
        bits::pack(table.shape, table.symbols.iter().map(|&symbol| number(symbol).is_some()))?;
    let counts =
        Minefield::starting_at(*field.rules(), None, Start { mines, open, exploded: None })?
            .true_counts()?;
    let differs =
        |(symbol, count): (&u8, &u8)| number(*symbol).is_some_and(|number| number != *count);
    match table.symbols.iter().zip(&counts).position(differs) {
        Some(index) => {
            let touched = counted(counts[index], "mine");
            Err(table.fault(index, format!("but it touches {touched}")))
        }
        None => Ok(()),
    }
}
