//! From bytes to lines, as editors save them, and the errors that point to a line.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::UTF_8;

use crate::{Error, Message, Result, memory};

pub const ENCODINGS: &str = "save it as UTF-8, or as UTF-16 with a byte-order mark";

/// UTF-8, or UTF-16 with a byte-order mark. Bytes of a legacy encoding become U+FFFD, which is an
/// error in a grid, and does no harm in a title or a player's name, since neither is kept.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // The decoder aborts if it has no room for a copy, so that much room is asked for first.
    memory::check_room(4 * bytes.len())?;
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    if is_damaged && encoding != UTF_8 {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(fault(
            last_line(sound),
            "the text starts as UTF-16 but is cut short or damaged",
        ));
    }
    Ok(text)
}

/// A line, without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1, as editors count.
    pub number: usize,
    pub text: &'a str,
    /// All the text from the start of this line on.
    pub onward: &'a str,
}

impl<'a> Line<'a> {
    /// The text without its indentation, or the empty fields that a spreadsheet adds at either end.
    pub fn content(self) -> &'a str {
        self.text.trim_matches(is_padding)
    }

    /// A spreadsheet's empty row counts as blank, and so does Markdown's fence.
    pub fn is_blank(self) -> bool {
        self.text.chars().all(|next| is_padding(next) || matches!(next, '"' | '`'))
    }

    /// The length of the spaces and empty fields before the content.
    pub fn indentation(self) -> usize {
        self.text.len() - self.text.trim_start_matches(is_padding).len()
    }

    pub fn and_below(self) -> Lines<'a> {
        Lines { number: self.number - 1, ..lines(self.onward) }
    }

    pub fn fault(self, cause: impl Display) -> Error {
        fault(self.number, cause)
    }
}

/// The lines of a text. Blank lines are passed over, unless `keeps_blanks` is set.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
    pub keeps_blanks: bool,
}

pub fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text, number: 0, keeps_blanks: false }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut every_line = std::iter::from_fn(|| {
            let onward = Some(self.rest).filter(|rest| !rest.is_empty())?;
            let end = memchr::memchr2(b'\n', b'\r', onward.as_bytes());
            let (text, rest) = onward.split_at(end.unwrap_or(onward.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.number += 1;
            Some(Line { number: self.number, text, onward })
        });
        every_line.find(|line| self.keeps_blanks || !line.is_blank())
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

impl Error {
    /// This fault of a file, with more words or the name of an argument after it.
    pub(super) fn then(self, next: impl Into<Message>) -> Self {
        Self::format(self.message().then(next))
    }
}

/// Some of a file, cut short and with its control characters escaped, for an error to show.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
