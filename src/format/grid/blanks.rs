//! Grids whose empty cells are not written at all: they are spaces, or a spreadsheet's empty fields.

use itertools::Itertools;

use super::labels;
use super::row::{self, between_bars, is_bar};
use super::symbols::{Alphabet, unquote};
use super::table::MAX_SIDE;
use crate::Result;
use crate::format::text::Line;

#[derive(Clone, Copy)]
pub enum Blanks {
    /// An empty cell is a space. The longest row has `width` characters, and there is a cell at
    /// every `step` of them: 2 if spaces also separate the cells, and otherwise 1.
    Spaces { width: usize, step: usize },
    /// An empty cell is an empty field, between two of this separator.
    Fields(char),
}

impl Blanks {
    /// Each way in which `rows` may have blank cells. `blank` holds the blank lines among and around
    /// those rows.
    pub fn possible(rows: &[Line], blank: &[Line], alphabet: &Alphabet) -> Vec<Self> {
        if let Some(separator @ (',' | ';' | '\t')) = row::separator(rows[0].text) {
            return vec![Self::Fields(separator)];
        }
        let is_cell =
            |next| alphabet.symbol(next).is_some_and(|it| !alphabet.empty_cells.contains(&it));
        let has_spaces = !blank.is_empty() || rows.iter().any(|row| row.text.contains(' '));
        // The columns' labels may have a 0, which does not show how an empty cell is written.
        let has_heading = rows.len() > 1 && labels::numbered(&row::fields(rows[0])).is_some();
        let mut below_heading = rows.iter().skip(has_heading.into());
        if !has_spaces || !below_heading.all(|row| characters(row).all(is_cell)) {
            return Vec::new();
        }
        // If every second character is a space, those spaces may be separators and not cells.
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

    /// Whether a blank line is a row of empty cells. A line of spaces above or below all the other
    /// rows is one only if it is as wide as they are.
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

    /// The cells of a row, after its labels. A grid does not write empty cells in two ways, so a
    /// symbol for one, such as `0`, is an error.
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

/// A line's characters, spaces included, within any bars at its ends. A giant line is cut short,
/// but stays too long to be a row.
pub fn characters<'a>(line: &Line<'a>) -> impl Iterator<Item = char> + use<'a> {
    let text = if has_bars(line) { between_bars(line.content()) } else { line.text };
    text.trim_start_matches('\u{feff}').chars().take(3 * MAX_SIDE)
}

/// Whether a line has only spaces between every `step`th character and the next.
pub fn has_a_cell_every(step: usize, line: &Line) -> bool {
    characters(line).enumerate().all(|(index, next)| next == ' ' || index % step == 0)
}

pub fn has_bars(line: &Line) -> bool {
    line.content().starts_with(is_bar)
}
