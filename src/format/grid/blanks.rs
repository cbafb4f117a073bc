//! Grids whose empty cells are not written at all: they are spaces, or a spreadsheet's empty fields.

use itertools::Itertools;

use super::row::{self, between_bars, is_bar};
use super::symbols::{Alphabet, unquote};
use super::table::MAX_SIDE;
use crate::Result;
use crate::format::text::Line;

#[derive(Clone, Copy)]
pub enum Blanks {
    /// The longest row has `width` characters. Each is a cell, or with a `step` of 2 every other one.
    Spaces { width: usize, step: usize },
    /// Two of this separator stand side by side.
    Fields(char),
}

impl Blanks {
    /// Each way in which `rows` may have blank cells. `blank` has the blank lines beside them.
    pub fn possible(rows: &[Line], blank: &[Line], alphabet: &Alphabet) -> Vec<Self> {
        if let Some(separator @ (',' | ';' | '\t')) = row::separator(rows[0].text) {
            return vec![Self::Fields(separator)];
        }
        let is_cell =
            |next| alphabet.symbol(next).is_some_and(|it| !alphabet.empty_cells.contains(&it));
        let has_spaces = !blank.is_empty() || rows.iter().any(|row| row.text.contains(' '));
        if !has_spaces || !rows.iter().all(|row| characters(row).all(is_cell)) {
            return Vec::new();
        }
        // Where every second character is a space, those may only separate the cells.
        let width = rows.iter().map(|row| characters(row).count()).max().unwrap_or(0);
        let every_other =
            |skip| rows.iter().flat_map(move |it| characters(it).skip(skip).step_by(2));
        let has_gaps =
            every_other(0).contains(&' ') || blank.iter().any(|it| it.text.len() == width);
        let steps: &[usize] = match width > 2 && every_other(1).all(|next| next == ' ') {
            true if has_gaps => &[2, 1],
            true if !alphabet.hides(' ') => &[2],
            _ => &[1],
        };
        steps.iter().map(|&step| Self::Spaces { width, step }).collect()
    }

    /// Whether a blank line is a row. Outside the other rows, it must be as wide as they are.
    pub fn is_row(self, line: &Line, is_between_rows: bool) -> bool {
        match self {
            Self::Spaces { width, .. } => is_between_rows || line.text == " ".repeat(width),
            Self::Fields(separator) => line.text.contains(separator),
        }
    }

    /// Whether a row lacks cells, as when an editor has cut the spaces from its end.
    pub fn is_short(self, line: &Line) -> bool {
        matches!(self, Self::Spaces { width, .. } if characters(line).count() < width)
    }

    /// The cells of a row, after its labels. A symbol for an empty cell is a fault here.
    pub fn split(self, line: Line, labels: usize, alphabet: &Alphabet) -> Result<Vec<u8>> {
        let written = |symbol: Option<u8>| symbol.filter(|&it| !alphabet.empty_cells.contains(&it));
        let is_unseen = |next: char| next.is_whitespace() || next == '\u{feff}';
        match self {
            Self::Spaces { width, step } => {
                let cells = characters(&line).pad_using(width, |_| ' ').step_by(step);
                row::collect(line.number, cells.map(|it| (" ", written(alphabet.symbol(it)))))
            }
            Self::Fields(separator) => {
                let fields = line.text.split(separator).skip(labels);
                let fields = fields.map(|field| unquote(field.trim_matches(is_unseen)));
                let fields = fields.map(|field| if field.is_empty() { " " } else { field });
                row::collect(line.number, fields.map(|it| (it, written(alphabet.field_symbol(it)))))
            }
        }
    }
}

/// A line's characters between any bars, with its spaces kept: a few more than any row has.
pub fn characters<'a>(line: &Line<'a>) -> impl Iterator<Item = char> + use<'a> {
    let text = if has_bars(line) { between_bars(line.content()) } else { line.text };
    text.trim_start_matches('\u{feff}').chars().take(3 * MAX_SIDE)
}

pub fn has_bars(line: &Line) -> bool {
    line.content().starts_with(is_bar)
}
