//! MBF as people paste it: in hex, with or without spaces.

use itertools::Itertools;

use super::text::{self, Line, Lines, is_separator};
use super::{mbf, table};
use crate::error::Argument;
use crate::game::Minefield;
use crate::{Error, Message, Result};

/// The most that an MBF header can state, and one byte more.
const TOO_MANY_BYTES: usize = 4 + 2 * u16::MAX as usize + 1;

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    // With spaces, it cannot be taken for a row of 0 and 1.
    Ok(format!("{:02X}\n", mbf::write(field)?.iter().format(" ")).into_bytes())
}

/// For a caller who says that the text is hex.
pub fn read(text: &str) -> Result<Minefield> {
    decode(below_title(text).unwrap_or(text::lines(text)))
}

/// What a text is, taken as hex.
pub enum AsHex {
    Layout(Box<Minefield>),
    /// It is a layout both as hex and as a row of 0 and 1.
    Ambiguous(Error),
    /// It looks like hex, and so this is the fault, unless it reads as a grid.
    Damaged(Error),
    Unlike,
}

pub fn detect(text: &str) -> AsHex {
    let Some((lines, first)) =
        below_title(text).and_then(|lines| Some((lines.clone(), lines.clone().next()?)))
    else {
        return AsHex::Unlike;
    };
    let starts_with_bytes = |line, count| {
        let is_bytes = |group: &&str| group.len().is_multiple_of(2) && is_digits(group);
        groups(line).take(count).filter(is_bytes).count() == count
    };
    let second = lines.clone().nth(1);
    let looks_like_hex = if starts_with_bytes(first, 2) {
        // A size such as `16 30` and names such as `c0,c1` are bytes too, but none come below them.
        let least = if starts_with_bytes(first, 4) { 1 } else { 2 };
        second.is_none_or(|second| starts_with_bytes(second, least))
    } else {
        // Without spaces, it can look like the rows of a grid.
        if !lines.clone().all(|line| groups(line).exactly_one().is_ok_and(is_digits)) {
            return AsHex::Unlike;
        }
        let digits = || lines.clone().flat_map(groups).flat_map(str::bytes);
        if digits().all(|digit| b"01".contains(&digit)) {
            return if second.is_none() && decode(lines).is_ok() {
                ambiguous(first)
            } else {
                AsHex::Unlike
            };
        }
        // An F may be a position's flag, and one strange digit a slip in a grid.
        let strange = digits().filter(|digit| b"abcdeABCDE".contains(digit));
        has_a_header(first.content())
            && (second.is_none() && !digits().any(|digit| b"fF".contains(&digit))
                || strange.take(2).count() == 2)
    };
    match decode(lines) {
        Ok(field) => AsHex::Layout(Box::new(field)),
        Err(error) if looks_like_hex => AsHex::Damaged(error),
        Err(_) => AsHex::Unlike,
    }
}

fn ambiguous(line: Line) -> AsHex {
    let cause = line.fault("this could be a row of 0 and 1, or MBF in hex");
    AsHex::Ambiguous(Error::format(with_choice(cause)))
}

/// The warning for hex that is also a grid of counts.
pub fn doubt(text: &str) -> Message {
    let cause = "this is read as MBF in hex, but may be a grid of counts";
    with_choice(text::fault(text::last_line(text), cause))
}

fn with_choice(cause: Error) -> Message {
    let format = |name| Argument::text("format", name);
    cause.message().then("; give ").then(format("text")).then(" or ").then(format("mbf-hex"))
}

fn below_title(text: &str) -> Option<Lines<'_>> {
    table::below_title(text::lines(text), |line| groups(line).all(is_digits))
}

/// Whether the first four bytes state a board that has room for its mines.
fn has_a_header(digits: &str) -> bool {
    let header = digits.get(..8).and_then(|header| u32::from_str_radix(header, 16).ok());
    header.is_some_and(|header| header & 0xffff < (header >> 24) * (header >> 16 & 0xff))
}

fn groups(line: Line<'_>) -> impl Iterator<Item = &str> {
    let content = line.content();
    content.split(is_separator).filter(|group| !group.is_empty()).map(move |group| {
        // Alone on its line, `0x00` is a layout's row.
        let digits = group.strip_prefix("0x").or(group.strip_prefix("0X"));
        digits.filter(|_| group.len() < content.len()).unwrap_or(group)
    })
}

fn is_digits(group: &str) -> bool {
    !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn decode<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Minefield> {
    let (mut bytes, mut line_numbers) = (Vec::new(), Vec::new());
    for line in lines {
        for group in groups(line) {
            if !is_digits(group) {
                return Err(line.fault(format!("{} is not hex", text::quote(group))));
            }
            let (pairs, []) = group.as_bytes().as_chunks::<2>() else {
                let group = text::quote(group);
                return Err(line.fault(format!("{group} has an odd number of hex digits")));
            };
            if bytes.len() + pairs.len() >= TOO_MANY_BYTES {
                return Err(line.fault("the hex is longer than any MBF board"));
            }
            let value = |digit: u8| char::from(digit).to_digit(16).unwrap_or_default() as u8;
            bytes.extend(pairs.iter().map(|&[high, low]| 16 * value(high) + value(low)));
            line_numbers.resize(bytes.len(), line.number);
        }
    }
    mbf::read(&bytes, |offset| {
        let line = line_numbers.get(offset).or(line_numbers.last()).unwrap_or(&1);
        format!("line {line}, byte {offset}")
    })
}
