//! The second stage of reading text: from lines to a table of symbols, with the title, the frame and
//! the labels taken off. Layouts, positions and replays share it.

mod array;
mod builder;
mod frame;
mod grid;
mod labels;
mod row;
mod ruled;
pub mod spaces;
mod title;

use std::fmt::Display;

pub use self::grid::stray;
use super::symbols::{self, Alphabet, POSITION_ALPHABET};
use super::text::{self, Line, Lines};
use crate::game::Shape;
use crate::{Error, Message, Result};

pub struct Table {
    pub shape: Shape,
    /// Each cell's symbol, in row order.
    pub symbols: Vec<u8>,
    /// The number of each row's line.
    lines: Vec<usize>,
    /// Where the text could as well mean another board.
    pub doubts: Vec<Message>,
}

impl Table {
    /// The table that all of `lines` hold, as an array in brackets or as a grid.
    pub fn read(lines: Lines, alphabet: &Alphabet) -> Result<Self> {
        if array::is_array(&lines) {
            array::read(lines, alphabet)
        } else {
            ruled::read(lines, alphabet)
        }
    }

    /// The rows under a `header` that states their `shape`. The rest of `lines` is left.
    pub fn read_stated(
        lines: &mut Lines,
        header: Line,
        shape: Shape,
        alphabet: &Alphabet,
    ) -> Result<Self> {
        grid::read_stated(lines, header, shape, alphabet)
    }

    /// The index of the first cell with any of `symbols`.
    pub fn find(&self, symbols: &[u8]) -> Option<usize> {
        symbols.iter().filter_map(|&symbol| memchr::memchr(symbol, &self.symbols)).min()
    }

    pub fn has(&self, symbols: &[u8]) -> bool {
        symbols.iter().any(|&symbol| memchr::memchr(symbol, &self.symbols).is_some())
    }

    /// The index of the first cell with none of `symbols`.
    pub fn find_other(&self, symbols: &[u8]) -> Option<usize> {
        self.symbols.iter().position(|symbol| !symbols.contains(symbol))
    }

    pub fn has_only(&self, symbols: &[u8]) -> bool {
        self.find_other(symbols).is_none()
    }

    /// For each cell that has `symbol`, whether any of `others` is next to it.
    pub fn touches(&self, symbol: u8, others: &[u8]) -> impl Iterator<Item = bool> {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let is_other: [bool; 256] = std::array::from_fn(|byte| others.contains(&(byte as u8)));
        let around = |index: usize, end: usize| index.saturating_sub(1)..end.min(index + 2);
        memchr::memchr_iter(symbol, &self.symbols).map(move |index| {
            around(index / cols, rows).any(|row| {
                let beside = &self.symbols[row * cols..][around(index % cols, cols)];
                beside.iter().any(|&next| is_other[usize::from(next)])
            })
        })
    }

    pub fn first_line(&self) -> usize {
        self.lines[0]
    }

    /// The line of the cell at `index`, and its place there, from 1.
    pub fn place(&self, index: usize) -> (usize, usize) {
        (self.lines[index / self.shape.cols()], index % self.shape.cols() + 1)
    }

    /// An error about the cell at `index`. It reads "line 3: cell 5 is '2', " and then `remark`.
    pub fn fault(&self, index: usize, remark: impl Display) -> Error {
        let ((line, cell), symbol) = (self.place(index), symbols::quoted(self.symbols[index]));
        text::fault(line, format!("cell {cell} is {symbol}, {remark}"))
    }
}

pub fn is_row(line: Line) -> bool {
    width(line).is_some() && !frame::is_underscores(line)
}

/// How many cells a line has, if it is a row.
pub fn width(line: Line) -> Option<usize> {
    row::width(line.content(), &POSITION_ALPHABET)
}

/// The lines from the first that `is_wanted`, if it has nothing but a title above it.
pub fn below_title<'a>(
    mut lines: Lines<'a>,
    is_wanted: impl Fn(Line) -> bool,
) -> Option<Lines<'a>> {
    for _ in 0..=title::MOST_LINES {
        let from_here = lines.clone();
        let line = lines.next()?;
        if is_wanted(line) {
            return Some(from_here);
        }
        let is_title = || !is_row(line) && title::is_title(line, None);
        if !frame::is_rule(line) && !is_title() {
            break;
        }
    }
    None
}

/// The lines that can be a title, or a replay's header: those above the first row.
pub fn above_rows(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> {
    lines.take(title::MOST_LINES).take_while(|&line| !is_row(line))
}
