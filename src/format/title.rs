//! Telling a title, which is passed over, from a row with a slip in it, which must not be.

use itertools::Itertools;

use super::row;
use super::text::{Line, is_separator};
use crate::game::Shape;

/// How far down a grid or a header is looked for, so that a long file of another kind is soon refused.
pub const MOST_LINES: usize = 1000;

/// How the rows of a grid are written.
#[derive(Clone, Copy)]
pub struct Pattern {
    cols: usize,
    separator: Option<char>,
}

impl Pattern {
    pub fn of(row: Line, cols: usize) -> Self {
        Self { cols, separator: row::separator(row.content()) }
    }
}

pub fn is_comment(line: Line) -> bool {
    line.content().starts_with("# ")
}

/// Whether a line that is no row is unlike one too. It must not hold a row beside its words, nor
/// show two of three signs: it has no words, it is mostly cells, it is as wide as the grid.
pub fn is_title(line: Line, pattern: Option<Pattern>) -> bool {
    // Enough for the widest row, and no more of a giant line.
    let (text, most) = (line.content(), Shape::MAX_SIDE as usize + 1);
    let characters = text.chars().filter(|&next| !is_separator(next) && next != '"').take(most);
    let is_cell = |character: char| character == '9' || row::symbol(character).is_some();
    let letters = characters.clone().filter(|&next| next.is_alphabetic() && !is_cell(next));
    let has_words = !letters.map(|letter| letter.to_ascii_lowercase()).all_equal();

    // Whether each character is a cell, and each field, if the grid has fields.
    let characters = characters.map(is_cell).collect_vec();
    let fields = pattern.and_then(|pattern| pattern.separator).map_or(Vec::new(), |separator| {
        let fields = text.split(separator).map(str::trim).filter(|field| !field.is_empty());
        fields.take(most).map(|field| row::field_symbol(field).is_some()).collect()
    });
    let cells = |pieces: &[bool]| pieces.iter().filter(|&&is_cell| is_cell).count();
    let holds_a_row = pattern.is_some_and(|Pattern { cols, separator }| match separator {
        Some(_) => cells(&fields) >= (cols - 1).max(3),
        None => text.split(is_separator).any(|word| word.len() == cols && is_plainly_a_row(word)),
    });
    let signs = [
        !has_words && !is_comment(line),
        [&characters, &fields].iter().any(|pieces| 2 * cells(pieces) > pieces.len()),
        pattern.is_some_and(|pattern| [characters.len(), fields.len()].contains(&pattern.cols)),
    ];
    !holds_a_row && signs.into_iter().filter(|&sign| sign).count() < 2
}

/// Cells, and not also a year, a date or a size such as `5x5`.
fn is_plainly_a_row(word: &str) -> bool {
    let is_binary = word.len() > 3 && word.bytes().all(|digit| b"01".contains(&digit));
    word.len() > 2
        && word.chars().all(|character| row::symbol(character).is_some())
        && (is_binary || word.contains(['*', '.', '?', 'H']))
}
