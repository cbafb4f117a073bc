//! Telling a title, which is passed over, from a row with a slip in it, which must not be.
//!
//! A line with a word in it is a title, unless it holds a row beside the word. A line with no word is
//! a damaged row if it is mostly cells, or as wide as the grid.

use itertools::Itertools;

use super::frame::{self, is_bar};
use super::row;
use crate::format::symbols::{POSITION_ALPHABET, unquote};
use crate::format::text::{Line, is_separator};
use crate::game::Shape;

/// How far down a grid or a header is looked for, so that a long file of another kind is soon refused.
pub const MOST_LINES: usize = 1000;

/// What tables have in place of a value. These are no words.
const MISSING: [&str; 9] = ["na", "n/a", "#n/a", "<na>", "nan", "nat", "none", "null", "inf"];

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
        let text = frame::inside(row);
        Self { cols, separator: row::separator(text), has_hashes: text.contains('#') }
    }
}

/// What a line is that does not read as cells.
#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    Title,
    /// It is passed over, with a warning.
    TitleOrRow,
    DamagedRow,
}

pub fn is_comment(line: Line) -> bool {
    line.content().strip_prefix("# ").is_some_and(|rest| !rest.contains('#'))
}

pub fn is_title(line: Line, style: Option<RowStyle>) -> bool {
    kind_of(line, style) != LineKind::DamagedRow
}

pub fn kind_of(line: Line, style: Option<RowStyle>) -> LineKind {
    // Enough for the widest row, and no more of a giant line.
    let (text, most) = (frame::inside(line), Shape::MAX_SIDE as usize + 1);
    let is_gap = |next| is_separator(next) || is_bar(next);
    let characters = text.chars().filter(|&next| !is_gap(next) && next != '"').take(most);
    let pieces = text.split(is_gap).filter(|piece| !piece.is_empty()).take(most).collect_vec();
    let RowStyle { cols, separator, has_hashes } =
        style.unwrap_or(RowStyle { cols: usize::MAX, separator: None, has_hashes: false });
    let is_value = |piece: &&str| is_cell_field(piece) || is_missing(piece);
    if pieces.iter().all(is_value) && (pieces.len() > 1 || cols == 1) {
        return LineKind::DamagedRow;
    }

    // Its cells would be its characters, or its pieces if it has the grid's separator.
    let has_fields = separator.is_some_and(|separator| text.contains(separator));
    let fields = if has_fields { &pieces[..] } else { &[] };
    // A 9 is more often a board's side, as in `9 x 9 board`.
    let cell_fields = fields.iter().filter(|&&field| is_cell_field(field) && field != "9").count();
    let has_mostly_cell_fields = 2 * cell_fields > fields.len();
    let length = characters.clone().count();
    let is_mostly_cells = has_mostly_cell_fields
        || 2 * characters.clone().filter(|&next| is_cell(next)).count() > length;

    let holds_a_row = match separator {
        None => pieces.iter().any(|piece| piece.len() == cols && is_plainly_a_row(piece)),
        Some(_) if fields.len() == cols && has_mostly_cell_fields => true,
        // Titles have spaces and numbers too.
        Some(separator) => cell_fields >= (cols - 1).max(if separator == ' ' { 3 } else { 2 }),
    };
    let letters = characters.filter(|&next| next.is_alphabetic() && !is_cell(next));
    let has_a_word = !letters.map(|letter| letter.to_ascii_lowercase()).all_equal()
        && (!is_mostly_cells || pieces.iter().any(|piece| stands_apart(piece)))
        || is_comment(line) && !has_hashes;
    let is_as_wide = length == cols || fields.len() == cols;

    if holds_a_row || !has_a_word && is_mostly_cells {
        LineKind::DamagedRow
    } else if !has_a_word && is_as_wide {
        // A word in a legacy encoding has lost its letters.
        let may_be_a_word = text.contains("\u{fffd}\u{fffd}")
            && !text.contains(|next: char| is_cell(next) && !next.is_alphanumeric());
        if may_be_a_word { LineKind::TitleOrRow } else { LineKind::DamagedRow }
    } else if fields.len() == cols
        && fields.iter().any(|field| is_cell_field(field) && !field.contains(char::is_alphabetic))
        && (separator != Some(' ') && !text.contains(' ') || length == cols)
        && !is_comment(line)
    {
        LineKind::TitleOrRow
    } else {
        LineKind::Title
    }
}

/// Names have underscores too, so those do not count.
fn is_cell(character: char) -> bool {
    character != '_' && POSITION_ALPHABET.symbol(character).is_some()
}

fn is_cell_field(piece: &str) -> bool {
    POSITION_ALPHABET.field_symbol(piece).is_some()
}

fn is_missing(piece: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(unquote(piece)))
}

/// A word of its own, and not letters that were typed into the midst of a row.
fn stands_apart(piece: &str) -> bool {
    !piece.chars().all(is_cell)
        && !piece.contains(|next: char| is_cell(next) && !next.is_alphabetic())
}

/// Cells, and not also a year, a date or a size such as `5x5`.
fn is_plainly_a_row(piece: &str) -> bool {
    let is_binary = piece.len() > 3 && piece.bytes().all(|digit| b"01".contains(&digit));
    piece.len() > 2
        && piece.chars().all(|character| character != '9' && is_cell(character))
        && (is_binary || piece.contains(['*', '.', '?', 'H']))
}
