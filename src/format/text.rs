//! The first stage of reading text: from bytes to lines, as editors save them.

use std::fmt::Display;

use encoding_rs::{CoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::Argument;
use crate::game::Shape;
use crate::{Error, Message, Result};

/// The text of UTF-8 or UTF-16, without a byte-order mark. What a legacy encoding has beyond ASCII
/// becomes U+FFFD, which does no harm in a title or a name, since neither is kept.
pub fn decode(mut bytes: &[u8]) -> Result<String> {
    let unmarked = match bytes {
        [b'\t'..=b'~', 0, ..] => UTF_16LE,
        [0, b'\t'..=b'~', ..] => UTF_16BE,
        _ => UTF_8,
    };
    // The decoder fills the room that it is given, so no allocation of its own can abort.
    let (mut decoder, mut text, mut is_damaged) = (unmarked.new_decoder(), String::new(), false);
    loop {
        reserve(&mut text, bytes.len() + 16)?;
        let (result, read, replaced) = decoder.decode_to_string(bytes, &mut text, true);
        (bytes, is_damaged) = (&bytes[read..], is_damaged || replaced);
        if result == CoderResult::InputEmpty {
            break;
        }
    }
    match text.find(char::REPLACEMENT_CHARACTER) {
        Some(end) if is_damaged && decoder.encoding() != UTF_8 => {
            let cause = "the text starts as UTF-16 but is cut short or damaged";
            Err(fault(last_line(&text[..end]), cause))
        }
        _ => Ok(text),
    }
}

pub fn reserve(text: &mut String, more: usize) -> Result<()> {
    text.try_reserve(more).map_err(|_| Error::OutOfMemory { bytes: text.len() + more })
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

impl<'a> Lines<'a> {
    /// The text that is still to come.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn with_blanks(mut self) -> impl Iterator<Item = Line<'a>> {
        std::iter::from_fn(move || self.next_or_blank())
    }

    fn next_or_blank(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes());
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        Some(Line { number: self.number, text, blank_above: (0, "") })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut blank_above = (0, "");
        loop {
            let line = self.next_or_blank()?;
            // A spreadsheet's empty row is separators and quotes, and Markdown's fence is backticks.
            if !line.text.chars().all(|next| is_padding(next) || matches!(next, '"' | '`')) {
                return Some(Line { blank_above, ..line });
            }
            if line.text.len() > blank_above.1.len() {
                blank_above = (line.number, line.text);
            }
        }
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

/// The warning for a text that is read in one way, and could mean another board.
pub fn doubt(line: usize, cause: impl Display, remedy: &str) -> Message {
    Message::from(format!("line {line}: {cause}; {remedy}, or give "))
        .then(Argument::text("format", "text"))
        .then(" to read it so without this warning")
}

/// Some of a file, quoted for an error, which stays one short line.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A symbol for each cell as a file, with a whole line to a row.
pub fn rows(shape: Shape, symbols: &[u8]) -> Result<Vec<u8>> {
    let mut text = shape.lines(symbols)?;
    text.push(b'\n');
    Ok(text)
}
