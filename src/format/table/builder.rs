//! A table as it grows, kept rectangular and within the limits.

use super::{Table, row};
use crate::format::text::{self, Line};
use crate::game::Shape;
use crate::words::counted;
use crate::{Result, memory};

#[derive(Default)]
pub struct TableBuilder {
    symbols: Vec<u8>,
    lines: Vec<usize>,
    cols: usize,
    margin: usize,
}

impl TableBuilder {
    /// Adds the row that is on line `number`.
    pub fn push(&mut self, number: usize, cells: &[u8]) -> Result<()> {
        match self.lines.first() {
            None => self.cols = cells.len(),
            Some(&first) if cells.len() != self.cols => {
                return Err(ragged((number, cells.len()), (first, self.cols)));
            }
            Some(_) if self.lines.len() == Shape::MAX_SIDE as usize => {
                let cause = format!("a board may have at most {} rows", Shape::MAX_SIDE);
                return Err(text::fault(number, cause));
            }
            Some(_) => {}
        }
        memory::reserve(&mut self.symbols, cells.len())?;
        self.symbols.extend_from_slice(cells);
        memory::push(&mut self.lines, number)
    }

    /// As [`Self::push`], for a line that may be a spreadsheet's, with empty cells around it.
    pub fn push_line(&mut self, line: Line, cells: &[u8]) -> Result<()> {
        let margin = row::margin(line);
        let Some(&first) = self.lines.first() else {
            self.margin = margin;
            return self.push(line.number, cells);
        };
        if margin != self.margin {
            return Err(line.fault(format!(
                "the row starts with {}, but line {first} with {}; give every cell a symbol",
                counted(margin, "empty cell"),
                self.margin
            )));
        }
        self.push(line.number, cells)?;
        let cause = "every cell of this row is empty; give each a symbol, or remove it";
        line.empty_row_above(self.cols).map_or(Ok(()), |empty| Err(text::fault(empty, cause)))
    }

    pub fn finish(self) -> Result<Table> {
        let shape = Shape::new(self.lines.len() as i64, self.cols as i64)?;
        Ok(Table { shape, symbols: self.symbols, lines: self.lines, doubts: Vec::new() })
    }
}

/// The error for a row that is not as wide as another. Each is a line's number and its width.
pub fn ragged((line, width): (usize, usize), (other, cols): (usize, usize)) -> crate::Error {
    let found = counted(width, "cell");
    let other = if other == line { "the first".into() } else { format!("line {other}") };
    text::fault(line, format!("the row has {found}, but {other} has {cols}"))
}
