//! Splits one line of a grid into its cells.

use super::symbols::{Alphabet, MINUS_ONE, MinusOne, VARIATION_SELECTOR, unquote};
use super::table::MAX_SIDE;
use crate::error::Argument;
use crate::format::text::{self, ENCODINGS, Line, quote};
use crate::{Error, Result};

pub const SHORTENED: &str = "numpy and pandas write that where they have left cells out, so write \
    the whole board with numpy.savetxt or to_csv";

pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// `text` without a bar at either end.
pub fn between_bars(text: &str) -> &str {
    let text = text.strip_prefix(is_bar).unwrap_or(text);
    text.strip_suffix(is_bar).unwrap_or(text)
}

/// A line without its padding, or the bars of a frame at its ends.
pub fn inside(line: Line<'_>) -> &str {
    between_bars(line.content()).trim()
}

/// Gathers a row's symbols. Each of `cells` is a cell's text with its symbol, or with `None` if it
/// is no cell. An error names line number `line`.
pub fn collect<'a>(
    line: usize,
    cells: impl Iterator<Item = (&'a str, Option<u8>)>,
) -> Result<Vec<u8>> {
    let mut row = Vec::with_capacity(cells.size_hint().0.min(MAX_SIDE));
    for (text, symbol) in cells {
        if row.len() == MAX_SIDE {
            return Err(text::fault(line, format!("a row may have at most {MAX_SIDE} cells")));
        }
        let Some(symbol) = symbol else { return Err(not_a_cell(line, row.len(), unquote(text))) };
        row.push(symbol);
    }
    Ok(row)
}

#[cold]
fn not_a_cell(line: usize, col: usize, text: &str) -> Error {
    let cell = text::fault(line, format!("cell {} is ", col + 1));
    match text {
        "" => cell.then("empty; give every cell a symbol"),
        "..." | "…" => cell.then(format!("{text:?}; {SHORTENED}")),
        _ if text.contains([char::REPLACEMENT_CHARACTER, '\0']) => {
            cell.then(format!("in another encoding, such as Windows-1252; {ENCODINGS}"))
        }
        _ if text.len() == 2 && matches!(text.parse(), Ok(-9..=-2)) => {
            let advice = Argument::text("hidden", text);
            cell.then(format!("{text}; if that is a hidden cell, give ")).then(advice)
        }
        _ => cell.then(format!("{}, which is not a cell's symbol", quote(text))),
    }
}

/// The symbols of a row whose frame and labels have been taken off. An error names line number `line`.
pub fn split(text: &str, line: usize, alphabet: &Alphabet) -> Result<Vec<u8>> {
    if let Some(cells) = split_bytes(text.as_bytes(), alphabet) {
        return Ok(cells);
    }
    // A row with no separators is mostly a cell to a character, so `1.0` is three cells. But the row
    // of a table with one column is a single field, such as `1.0e+00`.
    let is_negative = text.starts_with("-1.0") || text.starts_with('-') && alphabet.is_given();
    let is_one_field = is_negative || text.contains(['e', 'E']);
    let separator = separator(text);
    if separator.is_some()
        || unquote(text).is_empty()
        || is_one_field && alphabet.field_symbol(text).is_some()
    {
        // Between bars, an empty field is an empty cell.
        let framed = |it: &'_ str| it.is_empty() && separator.is_none_or(is_bar);
        let symbol = |it| alphabet.field_symbol(if framed(it) { " " } else { it });
        return collect(line, each_field(text, separator).map(|field| (field, symbol(field))));
    }
    let mut rest = unquote(text);
    let characters = std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let is_joined = alphabet.minus_one == MinusOne::OneCell && rest.starts_with("-1");
        let (cell, after) = rest.split_at(first.len_utf8() + usize::from(is_joined));
        rest = after.trim_start_matches(VARIATION_SELECTOR);
        // An editor may have put one character for three dots.
        let (first, times) = if first == '…' { ('.', 3) } else { (first, 1) };
        let symbol = if is_joined { Some(MINUS_ONE) } else { alphabet.symbol(first) };
        Some(std::iter::repeat_n((cell, symbol), times))
    });
    collect(line, characters.flatten())
}

/// The fast path of [`split`], for a row with one byte to a cell, and either no separator or the same
/// byte between all its cells. It returns `None` for any other row.
fn split_bytes(text: &[u8], alphabet: &Alphabet) -> Option<Vec<u8>> {
    let separator = text.get(1).filter(|byte| b" \t,;".contains(byte));
    let step = 1 + usize::from(separator.is_some());
    // A dash or an E may be part of a longer number, so a row with either takes the slow path.
    if text.len() > step * MAX_SIDE || memchr::memchr3(b'-', b'e', b'E', text).is_some() {
        return None;
    }
    let cells =
        Vec::from_iter(text.iter().step_by(step).map(|&it| alphabet.ascii[usize::from(it)]));
    let is_even = |&separator| text[1..].iter().step_by(2).all(|&byte| byte == separator);
    (!cells.is_empty() && !cells.contains(&0) && separator.is_none_or(is_even)).then_some(cells)
}

/// How many cells `text` has, if it is a row.
pub fn width(text: &str, alphabet: &Alphabet) -> Option<usize> {
    split(text, 0, alphabet).ok().map(|cells| cells.len())
}

/// A line's fields, without their quotes. No more are taken than the widest row and its labels have.
pub fn fields(line: Line<'_>) -> Vec<&str> {
    each_field(inside(line), separator(inside(line))).map(unquote).take(MAX_SIDE + 4).collect()
}

fn each_field(text: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let is_spaced = separator == Some(' ');
    let is_gap = move |next: char| Some(next) == separator || is_spaced && next.is_whitespace();
    text.split(is_gap).map(str::trim).filter(move |field| !is_spaced || !field.is_empty())
}

/// How many empty fields a spreadsheet has put before the row.
pub fn margin(line: Line) -> usize {
    let is_mark = |next| matches!(next, ',' | ';') || next == '\t' && inside(line).contains('\t');
    line.text[..line.indentation()].matches(is_mark).count()
}

/// The character that separates the cells of `text`. A comma is tried after bars, semicolons and
/// tabs, because beside one of those it is a decimal mark.
pub fn separator(text: &str) -> Option<char> {
    let is_used = |&mark: &char| text.contains(mark) && (mark != '\t' || !text.contains(",\t"));
    let mark = ['|', '│', '┃', '║', ';', '\t', ','].into_iter().find(is_used);
    mark.or_else(|| text.contains(char::is_whitespace).then_some(' '))
}
