//! Text as editors save it: any usual encoding, and any line ending.

use std::borrow::Cow;
use std::fmt::Display;

use crate::game::Shape;
use crate::{Error, Result, memory};

/// The text of UTF-8 or UTF-16, without a byte-order mark. Anything else is in some legacy
/// encoding, and is read as Latin-1: only titles and names go beyond ASCII, and neither is kept.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if starts_as_utf16(bytes, u16::from_le_bytes) => utf16(bytes, u16::from_le_bytes),
        _ if starts_as_utf16(bytes, u16::from_be_bytes) => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(Cow::from).or_else(|_| latin1(rest))
        }
    }
}

type ByteOrder = fn([u8; 2]) -> u16;

fn starts_as_utf16(bytes: &[u8], unit: ByteOrder) -> bool {
    let is_ascii_text = |&pair| matches!(unit(pair), 0x09..=0x0d | 0x20..=0x7e);
    bytes.len() >= 2 && bytes.as_chunks().0.iter().take(8).all(is_ascii_text)
}

fn utf16(bytes: &[u8], unit: ByteOrder) -> Result<Cow<'static, str>> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = string_with_capacity(3 * pairs.len())?;
    let is_whole = char::decode_utf16(pairs.iter().copied().map(unit))
        .all(|decoded| decoded.map(|character| text.push(character)).is_ok());
    if is_whole && odd_byte.is_empty() {
        return Ok(text.into());
    }
    Err(fault(last_line(&text), "the text starts as UTF-16 but is cut short or damaged"))
}

fn latin1(bytes: &[u8]) -> Result<Cow<'static, str>> {
    let mut text = string_with_capacity(2 * bytes.len())?;
    // Latin-1 has controls here, one of them a kind of space, where Windows has punctuation.
    text.extend(bytes.iter().map(|&byte| if byte >> 5 == 4 { '¿' } else { char::from(byte) }));
    Ok(text.into())
}

fn string_with_capacity(bytes: usize) -> Result<String> {
    Ok(String::from_utf8(memory::with_capacity(bytes)?).unwrap_or_default())
}

/// A line that is not blank, without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1, as editors count.
    pub number: usize,
    pub text: &'a str,
    /// The number and the text of the longest blank line since the last that was not.
    blank_above: (usize, &'a str),
}

impl<'a> Line<'a> {
    /// The text without indentation, or the empty cells that a spreadsheet puts around it.
    pub fn content(self) -> &'a str {
        self.text.trim_matches(is_padding)
    }

    /// The number of a spreadsheet's row of empty cells just above this one, which has `cols`.
    pub fn empty_row_above(self, cols: usize) -> Option<usize> {
        let (number, blank) = self.blank_above;
        let separates = |separator: char| {
            blank.matches(separator).count() + 1 >= cols && self.content().contains(separator)
        };
        (!blank.is_empty() && [',', ';', '\t'].into_iter().any(separates)).then_some(number)
    }

    pub fn fault(self, cause: impl Display) -> Error {
        fault(self.number, cause)
    }
}

#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

pub fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text, number: 0 }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut blank_above = (0, "");
        while !self.rest.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes());
            let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.number += 1;
            // A spreadsheet's empty row is separators and quotes, and Markdown's fence is backticks.
            if !text.chars().all(|next| is_padding(next) || matches!(next, '"' | '`')) {
                return Some(Line { number: self.number, text, blank_above });
            }
            if text.len() > blank_above.1.len() {
                blank_above = (self.number, text);
            }
        }
        None
    }
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// A separator, or something unseen: a stray byte-order mark, a zero-width space, DOS's Ctrl-Z.
pub fn is_padding(character: char) -> bool {
    is_separator(character) || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The number of the last line that is not blank.
pub fn last_line(text: &str) -> usize {
    lines(text).last().map_or(1, |line| line.number)
}

pub fn fault(line: usize, cause: impl Display) -> Error {
    Error::format(format!("line {line}: {cause}"))
}

/// Some of a file, quoted for an error, which stays one short line.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// "1 cell" or "2 cells".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A symbol for each cell as a file, with a whole line to a row.
pub fn rows(shape: Shape, symbols: &[u8]) -> Result<Vec<u8>> {
    let mut text = shape.lines(symbols)?;
    text.push(b'\n');
    Ok(text)
}
