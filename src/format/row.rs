//! One line of a grid, split into cells.

use std::sync::LazyLock;

use super::text::{Line, is_padding, quote};
use crate::game::Shape;

/// The symbols of a mine in a layout.
pub const MINE: &[u8] = b"*XM";
/// The symbols of a hidden cell that no layout has. `.` is in both, and `-1` is read as `H`.
pub const HIDDEN: &[u8] = b"?#HF!";

/// What `-1` is where nothing separates the cells.
#[derive(Clone, Copy, PartialEq)]
pub enum MinusOne {
    /// A safe cell and then a 1, in a layout.
    TwoCells,
    /// In a position.
    Hidden,
}

/// Why a line is no row. It is worded only if the line turns out to be no title either.
#[derive(Clone, Copy)]
pub enum Flaw<'a> {
    NotACell { col: usize, text: &'a str },
    TooWide,
}

impl Flaw<'_> {
    pub fn cause(self) -> String {
        match self {
            Self::NotACell { col, text: "" } => {
                format!("cell {} is empty; give every cell a symbol", col + 1)
            }
            Self::NotACell { col, text } => {
                format!("cell {} is {}, which is not a cell's symbol", col + 1, quote(text))
            }
            Self::TooWide => format!("a row may have at most {} cells", Shape::MAX_SIDE),
        }
    }
}

/// A cell's symbol in upper case, if a layout or a position has it.
pub fn symbol(character: char) -> Option<u8> {
    SYMBOLS.get(character as usize).copied().filter(|&symbol| symbol != 0)
}

/// Each byte's symbol, or 0.
static SYMBOLS: LazyLock<[u8; 256]> = LazyLock::new(|| {
    let mut symbols = [0; 256];
    for &symbol in [b"012345678.-", MINE, HIDDEN].into_iter().flatten() {
        symbols[usize::from(symbol)] = symbol;
        symbols[usize::from(symbol.to_ascii_lowercase())] = symbol;
    }
    symbols
});

/// The quick way for most rows: a byte to a cell, and one and the same byte between them or none.
fn split_plainly(text: &[u8], cells: &mut Vec<u8>) -> bool {
    let separator = text.get(1).filter(|byte| b" \t,;".contains(byte));
    let step = 1 + usize::from(separator.is_some());
    if text.len() > step * Shape::MAX_SIDE as usize || text.contains(&b'-') {
        return false;
    }
    let symbols = &*SYMBOLS;
    cells.extend(text.iter().step_by(step).map(|&byte| symbols[usize::from(byte)]));
    let is_even = |&separator| text[1..].iter().step_by(2).all(|&byte| byte == separator);
    !cells.is_empty() && !cells.contains(&0) && separator.is_none_or(is_even)
}

/// Replaces `cells` with the symbols of `line`.
pub fn split<'a>(line: Line<'a>, minus: MinusOne, cells: &mut Vec<u8>) -> Result<(), Flaw<'a>> {
    let text = line.content();
    cells.clear();
    if split_plainly(text.as_bytes(), cells) {
        return Ok(());
    }
    cells.clear();
    let mut push = |text: &'a str, symbol: Option<u8>| {
        let col = cells.len();
        if col == Shape::MAX_SIDE as usize {
            return Err(Flaw::TooWide);
        }
        symbol.map(|symbol| cells.push(symbol)).ok_or(Flaw::NotACell { col, text })
    };
    let mut push_field = |field: &'a str| push(unquote(field.trim()), field_symbol(field.trim()));
    match separator(text) {
        Some('\t') => text.split('\t').try_for_each(|field| match field.trim() {
            "" => push_field(""),
            field => field.split_whitespace().try_for_each(&mut push_field),
        }),
        Some(' ') => text.split_whitespace().try_for_each(push_field),
        Some(separator) => text.split(separator).try_for_each(push_field),
        // One column from `numpy.savetxt`.
        None if text.contains(['e', 'E']) && field_symbol(text).is_some() => push_field(text),
        None if unquote(text).is_empty() => push_field(text),
        None => {
            let mut rest = unquote(text);
            while let Some(first) = rest.chars().next() {
                let is_hidden = minus == MinusOne::Hidden && rest.starts_with("-1");
                let (cell, after) = rest.split_at(first.len_utf8() + usize::from(is_hidden));
                push(cell, if is_hidden { Some(b'H') } else { symbol(first) })?;
                rest = after;
            }
            Ok(())
        }
    }
}

/// How many empty cells a spreadsheet has put before the row.
pub fn margin(line: Line) -> usize {
    let indentation = line.text.chars().take_while(|&character| is_padding(character));
    let has_tabs = separator(line.content()) == Some('\t');
    indentation.filter(|&next| matches!(next, ',' | ';') || next == '\t' && has_tabs).count()
}

/// A comma comes after the others, since among them it is a decimal one.
pub fn separator(text: &str) -> Option<char> {
    if text.contains(';') {
        Some(';')
    } else if text.contains('\t') && !text.contains(",\t") {
        Some('\t')
    } else if text.contains(',') {
        Some(',')
    } else {
        text.contains(char::is_whitespace).then_some(' ')
    }
}

fn unquote(text: &str) -> &str {
    let inside = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// The symbol of a cell that stands apart, which may be a number in any notation.
pub fn field_symbol(field: &str) -> Option<u8> {
    let field = unquote(field);
    let value: f64 = match field.as_bytes() {
        &[only] => return symbol(only.into()),
        // Digits that run together are cells, or bytes in hex, and not one number.
        [b'0'..=b'9' | b'.', b'0'..=b'9', ..] => return None,
        b"-1" => -1.0,
        _ if field.contains([',', '−']) => {
            field.replace(',', ".").replace('−', "-").parse().ok()?
        }
        _ => field.parse().ok()?,
    };
    let whole = (-1..=8).find(|&whole| f64::from(whole) == value)?;
    Some(if whole == -1 { b'H' } else { b'0' + whole as u8 })
}
