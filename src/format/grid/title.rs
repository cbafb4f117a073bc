//! Tells a title from a row with a slip in it. A title is skipped, but skipping a damaged row would
//! silently give another board.

use itertools::Itertools;

use super::row::{self, inside, is_bar};
use super::symbols::{Alphabet, POSITION, unquote};
use super::table::MAX_SIDE;
use super::{frame, labels};
use crate::Error;
use crate::format::text::{Line, Lines, is_separator, quote};

/// The most lines that a title may have. With this limit, a long file that is no board is soon refused.
pub const LONGEST_TITLE: usize = 1000;

/// What data tools write for a missing value. These do not count as words that make a line a title.
const MISSING: [&str; 9] = ["na", "n/a", "#n/a", "<na>", "nan", "nat", "none", "null", "inf"];

pub fn is_row(line: Line) -> bool {
    row::width(inside(line), &POSITION).is_some()
}

/// Whether a line has nothing but cells, labels and separators, and so cannot be a title.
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

/// Whether `line` is a title: it has a word, or a name such as `Q1`, and does not also hold a row.
/// A row of this grid has `cols` fields, its labels included, with `separator` between them.
pub fn is_title(line: Line, separator: Option<char>, cols: usize) -> bool {
    // Only as much of a giant line is looked at as the widest row has.
    let text = inside(line);
    let pieces = text.split(|next| is_separator(next) || is_bar(next)).filter(|it| !it.is_empty());
    let pieces = pieces.map(unquote).take(MAX_SIDE + 1).collect_vec();
    let (values, others): (Vec<&str>, Vec<&str>) = pieces.iter().partition(|it| is_value(it));
    let holds_a_row = match separator {
        None => pieces.iter().any(|piece| piece.len() == cols && is_plainly_a_row(piece)),
        Some(separator) if !text.contains(separator) => false,
        // A title may have separators and numbers too, so a row must be nearly all cells.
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
    // Letters make a word only if they differ, and outnumber the cells or stand apart from them.
    // Otherwise they may be slips that were typed into a row.
    let stands_apart = |it: &&str| it.chars().all(|it| !is_cell(it) || it.is_alphabetic());
    let has_a_word = !letters.iter().map(char::to_ascii_lowercase).all_equal()
        && (letters.len() > cells || others.iter().any(stands_apart));
    // The letters of a title in a legacy encoding were decoded as U+FFFD. But so was an ellipsis,
    // which stands for three cells, so a line is no name if it would be just as wide as a row.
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

/// How many columns a line labels, if it counts up so far that it can only be a heading.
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

/// The error for a line that is no row, but stands among the rows or below them.
pub fn stray(line: Line) -> Error {
    let advice = "a title goes above the grid, and a file holds one grid";
    line.fault(format!("{} is not a row of cells; {advice}", quote(line.content())))
}

/// Skips a title, and returns the lines from the first one that `is_wanted`. It returns `None` if
/// anything but a title comes before that line.
pub fn below_title<'a>(lines: Lines<'a>, is_wanted: impl Fn(Line) -> bool) -> Option<Lines<'a>> {
    let is_passed = |it| is_comment(it) || frame::is_rule(it) || is_title(it, None, usize::MAX);
    let found = lines.take(LONGEST_TITLE + 1).find(|&line| is_wanted(line) || !is_passed(line));
    found.filter(|&line| is_wanted(line)).map(Line::and_below)
}
