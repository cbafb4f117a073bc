//! A layout as text: mines among blanks or neighbour counts, or a grid of only 0 and 1.

use super::grid::Table;
use super::row::{HIDDEN, MINE, MinusOne};
use super::text::{self, count};
use super::{at, json, mine};
use crate::game::{Minefield, Shape, Start, bits};
use crate::{Error, Result, memory};

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    let shape = field.rules().shape();
    let mut symbols = json::symbols(shape, field.layout()?, b'*')?;
    // Nothing but dots would be a position with nothing open.
    if field.rules().mines() == 0 {
        symbols.fill(b'0');
    }
    text::rows(shape, &symbols)
}

pub fn read(text: &str) -> Result<Minefield> {
    // A position is looked for last, since a row such as `1x2x1` is also a `.mine` header.
    Table::read(text, MinusOne::TwoCells).and_then(|grid| from_grid(&grid)).map_err(|error| {
        if let Some((header, ..)) = mine::find_header(text) {
            return header.fault(format!("with this .mine header, {IS_A_POSITION}"));
        }
        match Table::read(text, MinusOne::Hidden) {
            Ok(grid) if grid.find(MINE).is_none() && grid.find(b"-").is_none() => {
                as_position(&grid).unwrap_or(error)
            }
            _ => error,
        }
    })
}

const IS_A_POSITION: &str =
    "this is a position, which does not say where the mines are, and a layout is wanted";

/// The error for a grid that marks no mine, if it has hidden cells.
fn as_position(grid: &Table) -> Option<Error> {
    grid.find(HIDDEN).or(grid.find(b"."))?;
    let advice = if grid.symbols.iter().all(|&symbol| symbol == b'.') {
        "write one with no mines as zeros"
    } else {
        "one marks its mines with *, x or m"
    };
    Some(text::fault(grid.first_line(), format!("{IS_A_POSITION}; {advice}")))
}

fn from_grid(grid: &Table) -> Result<Minefield> {
    if let Some(index) = grid.find(HIDDEN) {
        return Err(grid.fault(index, "which is a position's hidden cell, and not in a layout"));
    }
    let mines = match grid.find(MINE) {
        Some(_) => MINE,
        None if grid.symbols.iter().all(|symbol| b"01".contains(symbol)) => b"1",
        None if grid.symbols.iter().all(|symbol| b"0-".contains(symbol)) => MINE,
        None => {
            let index = grid.find(b"2345678").or(grid.find(b"1.")).unwrap_or_default();
            return Err(grid.fault(index, "but a grid with no *, x or m may hold only 0 and 1"));
        }
    };
    let field = with_mines(grid, mines)?;
    // Without other numbers, 0 is merely a safe cell.
    if mines == MINE && grid.find(b"12345678").is_some() {
        check_counts(grid, &field)?;
    }
    Ok(field)
}

/// The game with a mine wherever `grid` has one of the symbols `mines`.
pub fn with_mines(grid: &Table, mines: &[u8]) -> Result<Minefield> {
    let is_mine: [bool; 256] = std::array::from_fn(|symbol| mines.contains(&(symbol as u8)));
    let plane =
        bits::pack(grid.shape, grid.symbols.iter().map(|&symbol| is_mine[usize::from(symbol)]))?;
    fixed(grid.shape, plane).map_err(at(format_args!("line {}", grid.first_line())))
}

/// A game on a fixed layout, with nothing open.
pub fn fixed(shape: Shape, mines: Vec<u64>) -> Result<Minefield> {
    let start = Start { mines, open: bits::empty(shape)?, exploded: None };
    Minefield::starting_at(start.fixed_rules(shape, true)?, None, start)
}

/// Opens the numbered cells in another game, and compares what it shows.
fn check_counts(grid: &Table, field: &Minefield) -> Result<()> {
    let mines = memory::collect(field.layout()?.iter().copied())?;
    let open = bits::pack(grid.shape, grid.symbols.iter().map(u8::is_ascii_digit))?;
    let shown =
        Minefield::starting_at(*field.rules(), None, Start { mines, open, exploded: None })?;
    let differs = |(symbol, count): (&u8, &u8)| symbol.is_ascii_digit() && symbol - b'0' != *count;
    match grid.symbols.iter().zip(shown.counts().iter()).position(differs) {
        Some(index) => {
            let touched = count(shown.counts()[index].into(), "mine");
            Err(grid.fault(index, format!("but it touches {touched}")))
        }
        None => Ok(()),
    }
}
