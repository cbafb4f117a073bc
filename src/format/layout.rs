//! A layout as text: mines among blanks or neighbour counts, or a grid of only 0 and 1.

use super::grid::symbols::{HIDDEN, LAYOUT, MINE, MINUS_ONE, NUMBERS};
use super::grid::{Misfit, Size, Table, choose};
use super::{at, json};
use crate::error::Argument;
use crate::game::{Minefield, Shape, Start, bits};
use crate::words::counted;
use crate::{Error, Result, memory};

pub const IS_A_POSITION: &str =
    "this is a position, which does not say where the mines are, and a layout is wanted";

/// A symbol for each cell as a file, with a whole line to a row.
pub fn rows(shape: Shape, symbols: &[u8]) -> Result<Vec<u8>> {
    let mut text = shape.lines(symbols)?;
    text.push(b'\n');
    Ok(text)
}

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    let shape = field.rules().shape();
    let mut symbols = json::symbols(shape, field.layout()?, b'*')?;
    // Nothing but dots would be a position with nothing open.
    if field.rules().mines() == 0 {
        symbols.fill(b'0');
    }
    rows(shape, &symbols)
}

/// `is_stated` is whether the caller has said that the text is a layout.
pub fn read(text: &str, shape: Option<Shape>, is_stated: bool) -> Result<Minefield> {
    choose(text, &LAYOUT, shape, |table| {
        let field = from_table(table)?;
        // The hidden cells of a game just begun can all be mines, as far as its numbers tell.
        let is_mostly_unseen = 2 * field.rules().mines() > table.shape().cells()
            && table.touches(MINUS_ONE, NUMBERS).any(|touches| !touches);
        if is_mostly_unseen && !is_stated {
            let cause = table.fault("-1 could be a hidden cell or a mine; if it is a mine, give ");
            return Err(Misfit::Unsettled(cause.then(Argument::text("format", "text"))));
        }
        Ok(field)
    })
}

pub fn from_table(table: &Table) -> Result<Minefield> {
    let may_be_a_position = !table.has(MINE) && !table.has(b"-9");
    let as_position = |advice| table.fault(format!("{IS_A_POSITION}; {advice}"));
    if may_be_a_position && (table.has(HIDDEN) || table.has(b".:")) {
        return Err(as_position("one marks its mines with *, x or m, or is all zeros"));
    }
    let field = Notation::of(table).and_then(|notation| notation.read(table));
    field.map_err(|error| match error {
        Error::Format(cause) if may_be_a_position && table.has(&[MINUS_ONE]) => {
            as_position("if -1 is a mine, see ").then(cause)
        }
        _ => error,
    })
}

/// One way to write a layout.
struct Notation {
    mines: &'static [u8],
    safe: &'static [u8],
    /// Whether each digit, and each space, tells how many mines it touches.
    has_counts: bool,
}

/// A table is in the first notation that has all of its symbols. No notation has dashes beside another
/// symbol for an empty cell, since a line of dashes is then a rule.
const NOTATIONS: [Notation; 9] = [
    Notation { mines: b"1", safe: b"0 ", has_counts: false },
    Notation { mines: MINE, safe: b"0.: ", has_counts: false },
    Notation { mines: MINE, safe: b"-", has_counts: false },
    Notation { mines: MINE, safe: b"E", has_counts: false },
    Notation { mines: MINE, safe: b"012345678.: ", has_counts: true },
    Notation { mines: MINE, safe: b"12345678-", has_counts: true },
    Notation { mines: MINE, safe: b"012345678E", has_counts: true },
    Notation { mines: b"9", safe: b"012345678 ", has_counts: true },
    Notation { mines: &[MINUS_ONE], safe: b"012345678 ", has_counts: true },
];

impl Notation {
    fn of(table: &Table) -> Result<&'static Self> {
        let all = [b"0123456789.:- E", MINE, HIDDEN, &[MINUS_ONE]].concat();
        let used: Vec<u8> = all.into_iter().filter(|&symbol| table.has(&[symbol])).collect();
        let foreign = |notation: &Self| -> Vec<u8> {
            let known = [notation.mines, notation.safe].concat();
            used.iter().copied().filter(|symbol| !known.contains(symbol)).collect()
        };
        // Numbers with no mine to count are no layout, but zeros or dashes alone are a layout.
        let has_mines = |notation: &&Self| notation.mines.iter().any(|mine| used.contains(mine));
        let is_meant = |notation: &&Self| has_mines(notation) || used == b"0" || used == b"-";
        let sound = NOTATIONS.iter().filter(is_meant).find(|it| foreign(it).is_empty());
        sound.ok_or_else(|| {
            let nearest = NOTATIONS.iter().filter(has_mines).find(|it| it.has_counts);
            let (index, remark) = match nearest.map(|it| table.find(&foreign(it))) {
                Some(index) => (index, "which does not go with a layout's other symbols"),
                None => (table.find_other(b"01"), "but with no *, x or m, a grid has only 0 and 1"),
            };
            table.fault_at(index.unwrap_or_default(), remark)
        })
    }

    fn read(&self, table: &Table) -> Result<Minefield> {
        let field = with_mines(table, self.mines)?;
        if self.has_counts {
            check_counts(table, &field)?;
        }
        let mines = field.rules().mines();
        let check = |size: &Size| size.check_total(table.shape(), mines, "the grid has");
        table.size.as_ref().map_or(Ok(()), check).map(|()| field)
    }
}

/// The game with a mine wherever `table` has one of the symbols `mines`.
pub fn with_mines(table: &Table, mines: &[u8]) -> Result<Minefield> {
    let is_mine: [bool; 256] = std::array::from_fn(|symbol| mines.contains(&(symbol as u8)));
    let cells = table.symbols.iter().map(|&symbol| is_mine[usize::from(symbol)]);
    let plane = bits::pack(table.shape(), cells)?;
    fixed(table.shape(), plane).map_err(at(format_args!("line {}", table.lines[0])))
}

/// A game on a fixed layout, with nothing open.
pub fn fixed(shape: Shape, mines: Vec<u64>) -> Result<Minefield> {
    let start = Start { mines, open: bits::empty(shape)?, exploded: None };
    Minefield::starting_at(start.fixed_rules(shape, true)?, None, start)
}

/// Opens the numbered cells in a second game on the layout, and compares the counts that it shows.
fn check_counts(table: &Table, field: &Minefield) -> Result<()> {
    let number = |it: &u8| if *it == b' ' { Some(0) } else { char::from(*it).to_digit(9) };
    let open = bits::pack(table.shape(), table.symbols.iter().map(|it| number(it).is_some()))?;
    let start = Start { mines: memory::copy_of(field.layout()?)?, open, exploded: None };
    let counts = Minefield::starting_at(*field.rules(), None, start)?.counts()?;
    let differs = |(symbol, &count)| number(symbol).is_some_and(|it| it != u32::from(count));
    let Some(index) = table.symbols.iter().zip(&counts).position(differs) else { return Ok(()) };
    Err(table.fault_at(index, format!("but it touches {}", counted(counts[index], "mine"))))
}
