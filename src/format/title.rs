//! Telling a title, which is passed over, from a row with a slip in it, which must not be.

use itertools::Itertools;

use super::row;
use super::text::{Line, is_separator};
use crate::game::Shape;

/// How far down a grid or a header is looked for, so that a long file of another kind is soon refused.
pub const MOST_LINES: usize = 1000;

/// How the rows of a grid are written.
#[derive(Clone, Copy)]
pub struct RowStyle {
    cols: usize,
    separator: Option<char>,
    /// Then `#` is a hidden cell, and cannot be trusted to start a comment.
    has_hashes: bool,
}

impl RowStyle {
    pub fn of(row: Line, cols: usize) -> Self {
        let text = row.content();
        Self { cols, separator: row::separator(text), has_hashes: text.contains('#') }
    }
}

pub fn is_comment(line: Line) -> bool {
    line.content().strip_prefix("# ").is_some_and(|rest| !rest.contains('#'))
}

/// Whether a line that is no row is unlike one too. It must not hold a row beside its words, nor
/// show two of three signs: it has no words, it is mostly cells, it is as wide as the grid.
pub fn is_title(line: Line, pattern: Option<RowStyle>) -> bool {
    // Enough for the widest row, and no more of a giant line.
    let (text, most) = (line.content(), Shape::MAX_SIDE as usize + 1);
    let characters = text.chars().filter(|&next| !is_separator(next) && next != '"').take(most);
    let words = text.split(is_separator).filter(|word| !word.is_empty()).take(most);
    // Its cells would be its characters, or its words if it has the grid's separator.
    let separator = pattern.and_then(|pattern| pattern.separator);
    let has_fields = separator.is_some_and(|separator| text.contains(separator));
    let fields = words.clone().take_while(|_| has_fields);
    let by_character = CellShare::of(characters.clone().map(is_cell));
    let by_field = CellShare::of(fields.map(|field| row::field_symbol(field).is_some()));

    let holds_a_row = pattern.is_some_and(|RowStyle { cols, separator, .. }| match separator {
        // Titles have spaces and numbers too.
        Some(' ') => by_field.cells >= (cols - 1).max(3),
        Some(_) => by_field.cells >= (cols - 1).max(2),
        None => words.clone().any(|word| word.len() == cols && is_plainly_a_row(word)),
    });
    let is_mostly_cells = by_character.is_mostly_cells() || by_field.is_mostly_cells();
    let letters = characters.filter(|&next| next.is_alphabetic() && !is_cell(next));
    let has_words = !letters.map(|letter| letter.to_ascii_lowercase()).all_equal()
        && (!is_mostly_cells || words.clone().any(stands_apart))
        || is_comment(line) && !pattern.is_some_and(|pattern| pattern.has_hashes);
    let is_as_wide =
        pattern.is_some_and(|pattern| [by_character.all, by_field.all].contains(&pattern.cols));
    !holds_a_row
        && [!has_words, is_mostly_cells, is_as_wide].into_iter().filter(|&sign| sign).count() < 2
}

/// How many pieces a line has, and how many of them could be cells.
#[derive(Default)]
struct CellShare {
    all: usize,
    cells: usize,
}

impl CellShare {
    fn of(pieces: impl Iterator<Item = bool>) -> Self {
        pieces.fold(Self::default(), |Self { all, cells }, is_cell| Self {
            all: all + 1,
            cells: cells + usize::from(is_cell),
        })
    }

    fn is_mostly_cells(&self) -> bool {
        2 * self.cells > self.all
    }
}

fn is_cell(character: char) -> bool {
    character == '9' || row::symbol(character).is_some()
}

/// A word of its own, and not letters that were typed into the midst of a row.
fn stands_apart(word: &str) -> bool {
    !word.chars().all(is_cell)
        && !word.contains(|next: char| is_cell(next) && !next.is_alphabetic())
}

/// Cells, and not also a year, a date or a size such as `5x5`.
fn is_plainly_a_row(word: &str) -> bool {
    let is_binary = word.len() > 3 && word.bytes().all(|digit| b"01".contains(&digit));
    word.len() > 2
        && word.chars().all(|character| row::symbol(character).is_some())
        && (is_binary || word.contains(['*', '.', '?', 'H']))
}
