//! Rows of cells in a text, and the title above them. Layouts, positions and replays share these.

use std::fmt::Display;

use super::row::{self, MinusOne};
use super::text::{self, Line, Lines, count};
use super::title::{MOST_LINES, RowStyle, is_comment, is_title};
use crate::game::Shape;
use crate::{Error, Result, memory};

pub struct Table {
    pub shape: Shape,
    /// Each cell's [`row::symbol`], in row order.
    pub symbols: Vec<u8>,
    /// The number of each row's line.
    lines: Vec<usize>,
}

impl Table {
    /// The grid that a whole text holds, under any title.
    pub fn read(text: &str, minus: MinusOne) -> Result<Self> {
        let (mut rows, mut cells) = (TableBuilder::default(), Vec::new());
        let mut lines = text::lines(text);
        let first = lines
            .by_ref()
            .take(MOST_LINES + 1)
            .find(|&line| row::split(line, minus, &mut cells).is_ok());
        let pattern = first.map(|first| RowStyle::of(first, cells.len()));
        let end = first.map_or(usize::MAX, |first| first.number);
        for line in text::lines(text).take(MOST_LINES).take_while(|line| line.number < end) {
            if !is_title(line, pattern) {
                row::split(line, minus, &mut cells).map_err(|flaw| line.fault(flaw.cause()))?;
            }
        }
        let Some(first) = first else {
            let first = text::lines(text).next().map(|line| (line.number, line.content()));
            let (line, content) = first.unwrap_or((1, ""));
            let content = text::quote(content);
            return Err(text::fault(
                line,
                format!("found no row of cells, in {content} or the lines after it"),
            ));
        };
        rows.push(first, &cells)?;
        // `numpy.savetxt` can write one.
        let is_footer = |line| is_comment(line) && is_title(line, pattern) && !is_row(line);
        while let Some(line) = lines.next() {
            match row::split(line, minus, &mut cells) {
                Ok(()) => rows.push(line, &cells)?,
                Err(flaw) if !is_title(line, pattern) => return Err(line.fault(flaw.cause())),
                Err(_) if is_footer(line) && lines.all(is_footer) => {}
                Err(_) => return Err(stray(line)),
            }
        }
        let has_title = text::lines(text).next().is_some_and(|line| line.number < first.number);
        if has_title && rows.has_only_an_underline() {
            return Err(
                first.fault("this could be a row, or the title's underline; use dots or remove it")
            );
        }
        rows.finish()
    }

    /// The rows under a `header` that states their `shape`. The rest of `lines` is left.
    pub fn read_stated(lines: &mut Lines, header: Line, shape: Shape) -> Result<Self> {
        let (mut rows, mut cells) = (TableBuilder::default(), Vec::new());
        let mut last = header;
        for found in 0..shape.rows() {
            let too_few = || {
                let stated = count(shape.rows(), "row");
                last.fault(format!("the header states {stated}, but they end here, after {found}"))
            };
            let line = lines.next().ok_or_else(too_few)?;
            match row::split(line, MinusOne::Hidden, &mut cells) {
                Err(_) if is_title(line, Some(RowStyle::of(last, shape.cols()))) => {
                    return Err(too_few());
                }
                result => result.map_err(|flaw| line.fault(flaw.cause()))?,
            }
            if cells.len() != shape.cols() {
                let (found, stated) = (count(cells.len(), "cell"), shape.cols());
                return Err(
                    line.fault(format!("the row has {found}, but the header states {stated}"))
                );
            }
            rows.push(line, &cells)?;
            last = line;
        }
        match lines.clone().next() {
            Some(line) if is_row(line) => Err(line.fault(format!(
                "the header states {}, and this is one more",
                count(shape.rows(), "row")
            ))),
            _ => rows.finish(),
        }
    }

    /// The index of the first cell with any of `symbols`.
    pub fn find(&self, symbols: &[u8]) -> Option<usize> {
        symbols.iter().filter_map(|&symbol| memchr::memchr(symbol, &self.symbols)).min()
    }

    pub fn first_line(&self) -> usize {
        self.lines[0]
    }

    /// An error about the cell at `index`. It reads "line 3: cell 5 is '2', " and then `remark`.
    pub fn fault(&self, index: usize, remark: impl Display) -> Error {
        let (row, col) = (index / self.shape.cols(), index % self.shape.cols());
        let symbol = char::from(self.symbols[index]);
        text::fault(self.lines[row], format!("cell {} is {symbol:?}, {remark}", col + 1))
    }
}

/// A grid as it grows, kept rectangular and within the limits.
#[derive(Default)]
struct TableBuilder {
    symbols: Vec<u8>,
    lines: Vec<usize>,
    cols: usize,
    margin: usize,
}

impl TableBuilder {
    fn push(&mut self, line: Line, cells: &[u8]) -> Result<()> {
        let margin = row::margin(line);
        match self.lines.first() {
            None => (self.cols, self.margin) = (cells.len(), margin),
            Some(first) if margin != self.margin => {
                return Err(line.fault(format!(
                    "the row starts with {}, but line {first} with {}; give every cell a symbol",
                    count(margin, "empty cell"),
                    self.margin
                )));
            }
            Some(first) if cells.len() != self.cols => {
                let (found, cols) = (count(cells.len(), "cell"), self.cols);
                return Err(line.fault(format!("the row has {found}, but line {first} has {cols}")));
            }
            Some(_) if self.lines.len() == Shape::MAX_SIDE as usize => {
                return Err(
                    line.fault(format!("a board may have at most {} rows", Shape::MAX_SIDE))
                );
            }
            Some(_) => {
                if let Some(empty) = line.empty_row_above(self.cols) {
                    let cause = "every cell of this row is empty; give each a symbol, or remove it";
                    return Err(text::fault(empty, cause));
                }
            }
        }
        memory::reserve(&mut self.symbols, cells.len())?;
        self.symbols.extend_from_slice(cells);
        self.lines.push(line.number);
        Ok(())
    }

    /// Whether the first row is dashes, and the others write their safe cells in another way.
    fn has_only_an_underline(&self) -> bool {
        let (first, rest) = self.symbols.split_at(self.cols);
        first.iter().all(|&symbol| symbol == b'-')
            && !rest.contains(&b'-')
            && (rest.contains(&b'.') || rest.contains(&b'0'))
    }

    fn finish(self) -> Result<Table> {
        let shape = Shape::new(self.lines.len() as i64, self.cols as i64)?;
        Ok(Table { shape, symbols: self.symbols, lines: self.lines })
    }
}

/// The error for other text below the first row.
pub fn stray(line: Line) -> Error {
    line.fault(format!(
        "{} is not a row of cells; a title goes above the grid, and a file holds one grid",
        text::quote(line.content())
    ))
}

pub fn is_row(line: Line) -> bool {
    row::split(line, MinusOne::Hidden, &mut Vec::new()).is_ok()
}
