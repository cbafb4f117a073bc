//! One line of a grid, split into cells.

use super::frame::is_bar;
use crate::format::symbols::{Alphabet, MINUS_ONE, VARIATION_SELECTOR, unquote};
use crate::format::text::{Line, is_padding, quote};
use crate::game::Shape;

/// Why a line is no row. It is worded only if the line turns out to be no title either.
#[derive(Clone, Copy)]
pub enum Flaw<'a> {
    NotACell { col: usize, text: &'a str },
    TooWide,
}

impl Flaw<'_> {
    pub fn cause(self) -> String {
        let Self::NotACell { col, text } = self else {
            return format!("a row may have at most {} cells", Shape::MAX_SIDE);
        };
        let remark = match text {
            "" => "is empty; give every cell a symbol".into(),
            "..." | "…" => format!("is {text:?}; {SHORTENED}"),
            _ if text.contains(char::REPLACEMENT_CHARACTER) => {
                "is not ASCII, UTF-8 or UTF-16; save the file as one of those".into()
            }
            _ => format!("is {}, which is not a cell's symbol", quote(text)),
        };
        format!("cell {} {remark}", col + 1)
    }
}

pub const SHORTENED: &str = "numpy and pandas write that where they have left cells out, so write \
    the whole board with numpy.savetxt or to_csv";

/// Adds the next cell of a row, which is written as `text`.
pub fn push<'a>(cells: &mut Vec<u8>, text: &'a str, symbol: Option<u8>) -> Result<(), Flaw<'a>> {
    let col = cells.len();
    if col == Shape::MAX_SIDE as usize {
        return Err(Flaw::TooWide);
    }
    symbol.map(|symbol| cells.push(symbol)).ok_or(Flaw::NotACell { col, text })
}

/// Replaces `cells` with the symbols of `text`, which has no frame or label.
pub fn split<'a>(text: &'a str, alphabet: &Alphabet, cells: &mut Vec<u8>) -> Result<(), Flaw<'a>> {
    cells.clear();
    if split_plainly(text.as_bytes(), alphabet, cells) {
        return Ok(());
    }
    cells.clear();
    let separator = separator(text);
    if separator.is_some() || text.is_empty() {
        return for_each_field(text, |field| match field {
            "" if separator.is_none_or(is_bar) => push(cells, field, Some(b' ')),
            _ => push(cells, unquote(field), alphabet.field_symbol(field)),
        });
    }
    // One column, such as `True` or `1.0e+00`. `1.0` is three cells.
    let is_one_field = text.contains(['e', 'E']) && alphabet.field_symbol(text).is_some();
    if is_one_field || text == "-1" && alphabet.is_given() || unquote(text).is_empty() {
        return push(cells, unquote(text), alphabet.field_symbol(text));
    }
    let mut rest = unquote(text);
    while let Some(first) = rest.chars().next() {
        let is_joined = alphabet.joins_minus_one && rest.starts_with("-1");
        let (cell, after) = rest.split_at(first.len_utf8() + usize::from(is_joined));
        push(cells, cell, if is_joined { Some(MINUS_ONE) } else { alphabet.symbol(first) })?;
        rest = after.trim_start_matches(VARIATION_SELECTOR);
    }
    Ok(())
}

/// The quick way for most rows: a byte to a cell, and one and the same byte between them or none.
fn split_plainly(text: &[u8], alphabet: &Alphabet, cells: &mut Vec<u8>) -> bool {
    let separator = text.get(1).filter(|byte| b" \t,;".contains(byte));
    let step = 1 + usize::from(separator.is_some());
    // An E may be a number's exponent.
    let is_special = memchr::memchr3(b'-', b'e', b'E', text).is_some();
    if text.len() > step * Shape::MAX_SIDE as usize || is_special {
        return false;
    }
    cells.extend(text.iter().step_by(step).map(|&byte| alphabet.ascii[usize::from(byte)]));
    let is_even = |&separator| text[1..].iter().step_by(2).all(|&byte| byte == separator);
    !cells.is_empty() && !cells.contains(&0) && separator.is_none_or(is_even)
}

/// How many cells `text` has, if it is a row.
pub fn width(text: &str, alphabet: &Alphabet) -> Option<usize> {
    let mut cells = Vec::new();
    split(text, alphabet, &mut cells).ok().map(|()| cells.len())
}

/// Visits what lies between the separators, trimmed.
pub fn for_each_field<'a, E>(
    text: &'a str,
    mut visit: impl FnMut(&'a str) -> Result<(), E>,
) -> Result<(), E> {
    match separator(text) {
        None => visit(text),
        Some(' ') => text.split_whitespace().try_for_each(visit),
        Some(separator @ (',' | ';')) => text.split(separator).map(str::trim).try_for_each(visit),
        Some(separator) => text.split(separator).try_for_each(|field| match field.trim() {
            "" => visit(""),
            field => field.split_whitespace().try_for_each(&mut visit),
        }),
    }
}

/// How many empty cells a spreadsheet has put before the row.
pub fn margin(line: Line) -> usize {
    let indentation = line.text.chars().take_while(|&character| is_padding(character));
    let has_tabs = || separator(line.content()) == Some('\t');
    let (commas, tabs) = indentation.fold((0, 0), |(commas, tabs), next| {
        (commas + usize::from(matches!(next, ',' | ';')), tabs + usize::from(next == '\t'))
    });
    commas + if tabs > 0 && has_tabs() { tabs } else { 0 }
}

/// A comma comes after the others, since among them it is a decimal one.
pub fn separator(text: &str) -> Option<char> {
    if let Some(bar) = text.chars().find(|&next| is_bar(next)) {
        Some(bar)
    } else if text.contains(';') {
        Some(';')
    } else if text.contains('\t') && !text.contains(",\t") {
        Some('\t')
    } else if text.contains(',') {
        Some(',')
    } else {
        text.contains(char::is_whitespace).then_some(' ')
    }
}
