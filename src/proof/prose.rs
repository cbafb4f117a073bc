//! Text that knows where its sentences end and which cells each one names, so that no front end has
//! to parse English to page through a proof or to mark its cells.

use std::fmt::{self, Display};

use crate::game::{Cell, HIDDEN};
use crate::solver::Position;
use crate::words::append;

/// Room for a usual sentence, so that the text need not grow as it is written.
const USUAL_LENGTH: usize = 128;

/// A reason in words. A proof may have one for every cell, so its sentences share their storage.
#[derive(Default)]
pub struct Prose {
    text: String,
    /// For each sentence in turn, its numbers and then its hidden cells.
    named: Vec<Cell>,
    ends: Vec<End>,
}

pub struct Sentence<'a> {
    pub text: &'a str,
    /// The open numbers that the sentence names, in row order.
    pub numbers: &'a [Cell],
    /// The hidden cells that the sentence names, in row order.
    pub cells: &'a [Cell],
}

/// Where a sentence ends in the text, and where its numbers and its hidden cells end in `named`.
#[derive(Clone, Copy, Default)]
struct End {
    text: usize,
    numbers: usize,
    cells: usize,
}

impl Prose {
    /// The sentences, with a space between each and the next.
    pub fn into_text(self) -> String {
        self.text
    }

    pub fn sentences(&self) -> impl Iterator<Item = Sentence<'_>> {
        self.ends.iter().scan(End::default(), |last, &end| {
            let start = std::mem::replace(last, end);
            Some(Sentence {
                text: self.text[start.text..end.text].trim_start(),
                numbers: &self.named[start.cells..end.numbers],
                cells: &self.named[end.numbers..end.cells],
            })
        })
    }
}

/// A cell as a text names it, such as "(3, 4)".
pub struct Coordinates {
    row: usize,
    col: usize,
}

impl Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// Writes [`Prose`] about a position. Each cell that is named belongs to the next sentence said.
pub struct Writer<'a> {
    position: &'a Position,
    prose: Prose,
    /// The cells that have been named since the last sentence.
    naming: Vec<Cell>,
}

impl<'a> Writer<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, prose: Prose::default(), naming: Vec::new() }
    }

    pub fn name(&mut self, cell: Cell) -> Coordinates {
        self.naming.push(cell);
        let (row, col) = self.position.shape().row_col(cell);
        Coordinates { row, col }
    }

    /// Adds a sentence, and gives it its capital letter and its full stop.
    pub fn say(&mut self, sentence: impl Display) {
        let Prose { text, named, ends } = &mut self.prose;
        text.reserve(USUAL_LENGTH);
        if !text.is_empty() {
            text.push(' ');
        }
        let start = text.len();
        append(text, sentence);
        text.push('.');
        text[start..=start].make_ascii_uppercase();

        let is_hidden = |cell: &Cell| self.position.counts()[cell.index()] == HIDDEN;
        self.naming.sort_unstable_by_key(|cell| (is_hidden(cell), cell.index()));
        self.naming.dedup();
        let numbers = named.len() + self.naming.partition_point(|cell| !is_hidden(cell));
        named.append(&mut self.naming);
        ends.push(End { text: text.len(), numbers, cells: named.len() });
    }

    pub fn finish(self) -> Prose {
        self.prose
    }
}
