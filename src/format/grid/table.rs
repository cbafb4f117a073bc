//! A rectangle of symbols, which remembers the line of each row.

use std::fmt::Display;

use super::size::Size;
use super::symbols::{MIDDLE_DOT, MINUS_ONE};
use crate::format::text;
use crate::game::Shape;
use crate::words::counted;
use crate::{Error, Result, memory};

pub const MAX_SIDE: usize = Shape::MAX_SIDE as usize;

/// A grid's cells as symbols, before they are given a meaning. Every method but [`Self::push`] needs
/// the table to have a row.
#[derive(Default)]
pub struct Table {
    /// Each cell's symbol, in row order.
    pub symbols: Vec<u8>,
    /// The line number of each row in the text, for errors.
    pub lines: Vec<usize>,
    /// The size that the text states above the rows.
    pub size: Option<Size>,
    pub doubt: Option<Doubt>,
}

/// Why a table may not be the board that was meant: a line number, and the cause for an error.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// The text does not show where the board ends. A stated or given shape settles that.
    Edges(usize, &'static str),
    /// Another board of the same shape fits the text, so only a change to the text can settle it.
    Cells(usize, &'static str),
}

impl Table {
    /// Adds the row that is on line number `line`, if the table stays a rectangle within the limits.
    pub fn push(&mut self, line: usize, cells: &[u8]) -> Result<()> {
        let cols = self.symbols.len().checked_div(self.lines.len()).unwrap_or(cells.len());
        if cells.len() != cols {
            let (found, first) = (counted(cells.len(), "cell"), self.lines[0]);
            let other = if first == line { "the first".into() } else { format!("line {first}") };
            return Err(text::fault(line, format!("the row has {found}, but {other} has {cols}")));
        } else if self.lines.len() == MAX_SIDE {
            return Err(text::fault(line, format!("a board may have at most {MAX_SIDE} rows")));
        } else if cols == 0 {
            return Err(text::fault(line, "the row has no cells"));
        }
        memory::reserve(&mut self.symbols, cols)?;
        self.symbols.extend_from_slice(cells);
        self.lines.push(line);
        Ok(())
    }

    pub fn shape(&self) -> Shape {
        let rows = self.lines.len();
        Shape::new(rows as i64, (self.symbols.len() / rows) as i64).expect("push keeps the limits")
    }

    /// The index of the first cell with any of `symbols`.
    pub fn find(&self, symbols: &[u8]) -> Option<usize> {
        symbols.iter().filter_map(|&symbol| memchr::memchr(symbol, &self.symbols)).min()
    }

    pub fn has(&self, symbols: &[u8]) -> bool {
        self.find(symbols).is_some()
    }

    /// The index of the first cell with none of `symbols`.
    pub fn find_other(&self, symbols: &[u8]) -> Option<usize> {
        self.symbols.iter().position(|symbol| !symbols.contains(symbol))
    }

    /// For each cell that has `symbol`, whether a neighbour has any of `others`.
    pub fn touches(&self, symbol: u8, others: &[u8]) -> impl Iterator<Item = bool> {
        let (rows, cols) = (self.shape().rows(), self.shape().cols());
        let is_other: [bool; 256] = std::array::from_fn(|byte| others.contains(&(byte as u8)));
        let around = |index: usize, end: usize| index.saturating_sub(1)..end.min(index + 2);
        memchr::memchr_iter(symbol, &self.symbols).map(move |index| {
            around(index / cols, rows).any(|row| {
                let beside = &self.symbols[row * cols..][around(index % cols, cols)];
                beside.iter().any(|&next| is_other[usize::from(next)])
            })
        })
    }

    /// Whether an outermost row or column is all blank, and so may be only a margin around the board.
    pub fn has_blank_edge(&self) -> bool {
        let (cols, all) = (self.shape().cols(), &self.symbols);
        let is_blank = |cells: &[u8], step| cells.iter().step_by(step).all(|&it| it == b' ');
        [0, all.len() - cols].iter().any(|&start| is_blank(&all[start..][..cols], 1))
            || [0, cols - 1].iter().any(|&start| is_blank(&all[start..], cols))
    }

    /// An error about the table as a whole.
    pub fn fault(&self, cause: impl Display) -> Error {
        text::fault(self.lines[0], cause)
    }

    /// An error about the cell at `index`. It reads "line 3: cell 5 is '2', " and then `remark`.
    pub fn fault_at(&self, index: usize, remark: impl Display) -> Error {
        let symbol = match self.symbols[index] {
            MINUS_ONE => "-1".into(),
            MIDDLE_DOT => "'·'".into(),
            symbol => format!("{:?}", char::from(symbol)),
        };
        let (row, col) = (index / self.shape().cols(), index % self.shape().cols());
        text::fault(self.lines[row], format!("cell {} is {symbol}, {remark}", col + 1))
    }
}
