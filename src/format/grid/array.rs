//! Reads arrays, nested lists and tuples, as numpy, PyTorch, Python and JSON print them.

use super::row::{self, SHORTENED};
use super::symbols::{Alphabet, truth, unquote};
use super::table::{MAX_SIDE, Table};
use crate::format::text::{self, Line, is_padding, quote};
use crate::{Error, Result};

/// The text of the array that starts on `line`, if any. A name may come first, as in `board = [`.
pub fn start(line: Line<'_>) -> Option<&str> {
    let before = &line.text[..memchr::memchr2(b'[', b'(', line.text.as_bytes())?];
    let array = &line.onward[before.rfind(['=', ':']).map_or(0, |end| end + 1)..];
    let mut tokens = Tokens { rest: array, line: 0, calls: 0 };
    let [first, second] = [tokens.next()?, tokens.next()?];
    // A title such as `[3] Easy` starts with a bracket too. Only an array also ends the text with one.
    let is_closed = || array.trim_end_matches(is_gap).ends_with([']', ')']);
    let is_value = !second.starts_with(char::is_alphabetic) || truth(second).is_some();
    (first == "[" && (second == "[" || is_value && is_closed())).then_some(array)
}

/// Parses the array that starts on line number `line`. It may be a list of lists, a separate list on
/// each line, or one list with a string for each row.
pub fn read(array: &str, line: usize, alphabet: &Alphabet) -> Result<Table> {
    let (mut tokens, mut table) = (Tokens { rest: array, line, calls: 0 }, Table::default());
    let is_nested = tokens.clone().nth(1) == Some("[");
    let is_one_list = !tokens.clone().skip(1).any(|token| token == "[");
    let (mut last_line, mut next) = (0, tokens.nth(is_nested.into()));
    while next == Some("[") && (is_nested || tokens.line > last_line) {
        let (line, items) = (tokens.line, tokens.list()?);
        if is_one_list {
            return tokens.end().and_then(|()| read_strings(&items, alphabet));
        }
        let cells = items.iter().map(|&(_, item)| (item, alphabet.field_symbol(item)));
        table.push(line, &row::collect(line, cells)?)?;
        (last_line, next) = (tokens.line, tokens.next());
    }
    let is_whole = next == is_nested.then_some("]");
    if is_whole { tokens.end().map(|()| table) } else { Err(tokens.unexpected(next)) }
}

fn read_strings(items: &[(usize, &str)], alphabet: &Alphabet) -> Result<Table> {
    // A space in a string is an empty cell, unless every second character of every string is one.
    let is_separator = |(index, next)| (next == ' ') == (index % 2 == 1);
    let has_separators = items.iter().all(|it| unquote(it.1).chars().enumerate().all(is_separator));
    let (mut table, cell) = (Table::default(), |text| (text, alphabet.field_symbol(text)));
    for &(line, item) in items {
        let row = unquote(item);
        let cells = if row == item || row.is_empty() {
            Err(text::fault(line, "a flat list does not say where its rows end; nest it"))
        } else if has_separators || row.contains(',') || !row.contains(' ') {
            row::split(row, line, alphabet)
        } else {
            row::collect(line, row.split_inclusive(|_| true).map(cell))
        };
        table.push(line, &cells?)?;
    }
    Ok(table)
}

/// Splits an array's text into brackets, words and quoted strings. A round bracket comes out as a
/// square one. Of a call such as `array(..., dtype=int8)` or `np.int8(1)`, only the first argument
/// comes out.
#[derive(Clone)]
struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token.
    line: usize,
    /// A stack with a bit for each open bracket, the innermost lowest. A bit is set if its bracket
    /// belongs to a call.
    calls: u64,
}

impl<'a> Tokens<'a> {
    /// Takes the items of a list whose opening bracket has been read. Each comes with its line number.
    fn list(&mut self) -> Result<Vec<(usize, &'a str)>> {
        let mut items = Vec::new();
        while items.len() <= MAX_SIDE {
            match self.next() {
                Some("]") if !items.is_empty() => return Ok(items),
                Some(item) if !matches!(item, "[" | "]" | "...") => items.push((self.line, item)),
                other => return Err(self.unexpected(other)),
            }
        }
        Err(text::fault(self.line, format!("a list may have at most {MAX_SIDE} items")))
    }

    fn end(&mut self) -> Result<()> {
        self.next().map_or(Ok(()), |token| Err(self.unexpected(Some(token))))
    }

    fn unexpected(&self, token: Option<&str>) -> Error {
        let cause = match token {
            None => "the array is cut short, with a bracket still open".into(),
            Some("...") => format!("the array has \"...\"; {SHORTENED}"),
            Some("[" | "]") => "the brackets are not those of one array of two dimensions".into(),
            Some(word) => format!("{} is not in any row of the array", quote(word)),
        };
        text::fault(self.line, cause)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        // Most tokens are a lone digit just after a comma or a space, so those have a fast path.
        let start = match self.rest.as_bytes() {
            [b',' | b' ', b'0'..=b'9', b',' | b' ', ..] => 1,
            [b',', b' ', b'0'..=b'9', b',', ..] => 2,
            _ => return self.next_of_any_kind(),
        };
        let (digit, rest) = self.rest[start..].split_at(1);
        self.rest = rest;
        Some(digit)
    }
}

impl<'a> Tokens<'a> {
    fn next_of_any_kind(&mut self) -> Option<&'a str> {
        loop {
            let rest = self.rest.trim_start_matches(is_gap);
            let gap = &self.rest[..self.rest.len() - rest.len()];
            let breaks = gap.bytes().filter(|byte| b"\r\n".contains(byte)).count();
            self.line += if breaks > 1 { breaks - gap.matches("\r\n").count() } else { breaks };
            // `taken` is the character that joins the token if it comes next: a string's closing
            // quote, or the `(` after a function's name.
            let (end, taken) = match rest.chars().next()? {
                '[' | ']' | '(' | ')' => (Some(0), ""),
                '"' | '\'' => (rest[1..].find([rest.as_bytes()[0].into(), '\n', '\r']), &rest[..1]),
                _ => (rest.find(|it| is_gap(it) || matches!(it, '[' | ']' | '(' | ')')), "("),
            };
            let end = end.map_or(rest.len(), |end| end + usize::from(taken != "("));
            let end = end + if rest[end..].starts_with(taken) { taken.len() } else { 0 };
            let token = &rest[..end];
            self.rest = &rest[end..];
            let is_in_a_call = self.calls & 1 == 1;
            self.calls = match token {
                "[" | "(" => self.calls << 1,
                "]" | ")" => self.calls >> 1,
                _ if is_call(token) => self.calls << 1 | 1,
                _ => self.calls,
            };
            return Some(match token {
                "(" => "[",
                ")" if !is_in_a_call => "]",
                "np.True_" | "np.False_" => &token[3..token.len() - 1],
                _ if token == ")" || is_call(token) => continue,
                _ if token.starts_with("dtype=") || token.starts_with("device=") => continue,
                _ => token,
            });
        }
    }
}

fn is_gap(character: char) -> bool {
    is_padding(character) || character == '`'
}

/// Whether `word` opens a call that leaves its argument's values as they are.
fn is_call(word: &str) -> bool {
    let Some(function) = word.strip_suffix('(') else { return false };
    let name = function.rsplit('.').next().unwrap_or_default().trim_end_matches(char::is_numeric);
    ["array", "matrix", "tensor", "int", "uint", "float", "str_"].contains(&name)
}
