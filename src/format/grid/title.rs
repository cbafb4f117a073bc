//! Telling a title, which is passed over, from a row with a slip in it, which must not be.

use itertools::Itertools;

use super::row::{self, inside, is_bar};
use super::symbols::{Alphabet, POSITION, unquote};
use super::table::MAX_SIDE;
use super::{frame, labels};
use crate::Error;
use crate::format::text::{Line, Lines, is_separator, quote};

/// How far down a grid or a header is looked for, so that a long file of another kind is soon refused.
pub const LONGEST_TITLE: usize = 1000;

/// What tables have in place of a value. These are no words.
const MISSING: [&str; 9] = ["na", "n/a", "#n/a", "<na>", "nan", "nat", "none", "null", "inf"];

pub fn is_row(line: Line) -> bool {
    row::width(inside(line), &POSITION).is_some()
}

/// Whether a line has nothing but cells, numbers and what parts them, so that it is no title.
pub fn has_only_cells(line: Line, alphabet: &Alphabet) -> bool {
    let is_mark = |it| alphabet.symbol(it).is_some() || is_bar(it) || "×:,;\t\"".contains(it);
    let mut rows = [0, 1].into_iter().filter_map(|labels| labels::after_labels(line, labels));
    inside(line).chars().all(is_mark) || rows.any(|text| row::width(text, alphabet).is_some())
}

/// Whether a line looks like a comment of `numpy.savetxt`. It may read as cells too.
pub fn is_comment(line: Line) -> bool {
    let text = line.content();
    text == "#" || text.strip_prefix("# ").is_some_and(|rest| !rest.contains('#'))
}

/// Whether `line` has a word, or a name such as `Q1`, and no row beside it. The rows have `separator`
/// between their `cols` cells and labels.
pub fn is_title(line: Line, separator: Option<char>, cols: usize) -> bool {
    // Only as much of a giant line is looked at as the widest row has.
    let text = inside(line);
    let pieces = text.split(|next| is_separator(next) || is_bar(next)).filter(|it| !it.is_empty());
    let pieces = pieces.map(unquote).take(MAX_SIDE + 1).collect_vec();
    let (values, others): (Vec<&str>, Vec<&str>) = pieces.iter().partition(|it| is_value(it));
    let holds_a_row = match separator {
        None => pieces.iter().any(|piece| piece.len() == cols && is_plainly_a_row(piece)),
        Some(separator) if !text.contains(separator) => false,
        // Titles have spaces and numbers too.
        Some(separator) => {
            let has_figure =
                !text.contains(' ') && values.iter().any(|it| !it.contains(char::is_alphabetic));
            pieces.len() == cols && (2 * values.len() > cols || has_figure)
                || values.len() >= (cols - 1).max(if separator == ' ' { 3 } else { 2 })
        }
    };

    let characters = || others.iter().flat_map(|piece| piece.chars()).take(MAX_SIDE + 1);
    let letters = characters().filter(|&next| next.is_alphabetic() && !is_cell(next)).collect_vec();
    let cells = values.len() + characters().filter(|&next| is_cell(next)).count();
    // Letters that were typed into the midst of a row are no word.
    let stands_apart = |it: &&str| it.chars().all(|it| !is_cell(it) || it.is_alphabetic());
    let has_a_word = !letters.iter().map(char::to_ascii_lowercase).all_equal()
        && (letters.len() > cells || others.iter().any(stands_apart));
    // A word in a legacy encoding has lost its letters. So has an ellipsis, which is three cells.
    let length = values.len() + characters().count();
    let is_a_name = (letters.len() >= cells.max(1) || text.contains("\u{fffd}\u{fffd}"))
        && !text.contains(|next: char| is_cell(next) && !next.is_alphanumeric())
        && ![length, 3 * length, pieces.len()].contains(&cols);
    !holds_a_row && columns_numbered(line).is_none() && (has_a_word || is_a_name)
}

/// Whether `character` is a cell. An underscore does not count, since names have underscores too.
fn is_cell(character: char) -> bool {
    character == '…' || !"_ ".contains(character) && POSITION.symbol(character).is_some()
}

/// Whether `piece` is a cell or a missing value. A 9 is more often a side, as in `9 x 9 board`.
fn is_value(piece: &str) -> bool {
    let is_missing = MISSING.iter().any(|word| word.eq_ignore_ascii_case(piece));
    is_missing || piece != "9" && POSITION.field_symbol(piece).is_some()
}

/// Whether `piece` is cells, and not also a year, a date or a size such as `5x5`.
fn is_plainly_a_row(piece: &str) -> bool {
    let is_binary = piece.len() > 3 && piece.bytes().all(|digit| b"01".contains(&digit));
    let is_cells = piece.len() > 2 && piece.chars().all(|next| next != '9' && is_cell(next));
    is_cells && (is_binary || piece.contains(['*', '.', '?', 'H']))
}

/// How many columns a line numbers, if they are too many for it to be a row or a title.
fn columns_numbered(line: Line) -> Option<usize> {
    labels::numbered(&row::fields(line)).filter(|&cols| cols >= labels::SURE_RUN)
}

/// The error for a line that is neither a row nor a title.
pub fn damaged(line: Line, alphabet: &Alphabet) -> Error {
    match (columns_numbered(line), row::split(inside(line), line.number, alphabet)) {
        (Some(cols), _) => line.fault(format!("this line labels {cols} columns, unlike the rows")),
        (_, Err(flaw)) => flaw,
        _ => stray(line),
    }
}

/// The error for other text below the first row.
pub fn stray(line: Line) -> Error {
    let advice = "a title goes above the grid, and a file holds one grid";
    line.fault(format!("{} is not a row of cells; {advice}", quote(line.content())))
}

/// The lines from the first that `is_wanted`, provided that only a title comes before that line.
pub fn below_title<'a>(lines: Lines<'a>, is_wanted: impl Fn(Line) -> bool) -> Option<Lines<'a>> {
    let is_passed = |it| is_comment(it) || frame::is_rule(it) || is_title(it, None, usize::MAX);
    let found = lines.take(LONGEST_TITLE + 1).find(|&line| is_wanted(line) || !is_passed(line));
    found.filter(|&line| is_wanted(line)).map(Line::and_below)
}
