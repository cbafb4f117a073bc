//! MBF as people paste it: in hex, with or without spaces.

use itertools::Itertools;

use super::text::{self, Line, Lines, is_separator};
use super::{grid, mbf};
use crate::Result;
use crate::game::Minefield;

/// The most that an MBF header can state, and one byte more.
const TOO_MANY_BYTES: usize = 4 + 2 * u16::MAX as usize + 1;

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    // The spaces keep the hex from being taken for a row of 0 and 1.
    Ok(format!("{:02X}\n", mbf::write(field)?.iter().format(" ")).into_bytes())
}

/// For a caller who says that the text is hex.
pub fn read(text: &str) -> Result<Minefield> {
    decode(below_title(text).unwrap_or(text::lines(text)))
}

/// The lines of `text` below any title, unless they are plainly no hex.
pub fn find(text: &str) -> Option<Lines<'_>> {
    let lines = below_title(text)?;
    let (first, second) = (lines.clone().next()?, lines.clone().nth(1));
    let has_bytes = |line| groups(line).all(|group| group.len().is_multiple_of(2));
    // Several lines of 0 and 1 are a grid.
    let is_binary = |line: Line| line.content().bytes().all(|it| b"01".contains(&it));
    (has_bytes(first) && !(second.is_some() && lines.clone().all(is_binary))).then_some(lines)
}

/// Whether text that is neither sound hex nor a grid is more likely meant as hex.
pub fn is_meant(mut lines: Lines) -> bool {
    let first = lines.next().map_or("", |line| line.content());
    let is_one_line = lines.next().is_none() && first.starts_with('0');
    let is_spaced_or_lettered = first.contains([' ', 'a', 'b', 'c', 'd', 'e']);
    let is_long_number = first.len() >= 8 && first.starts_with(|it: char| it.is_ascii_digit());
    is_long_number && (is_one_line || is_spaced_or_lettered)
}

fn below_title(text: &str) -> Option<Lines<'_>> {
    grid::below_title(text::lines(text), |line| groups(line).all(is_digits))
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

pub fn decode(lines: Lines) -> Result<Minefield> {
    let (mut bytes, mut line_numbers) = (Vec::new(), Vec::new());
    for line in lines {
        for group in groups(line) {
            let refuse = |cause| Err(line.fault(format!("{} {cause}", text::quote(group))));
            let pairs = match group.as_bytes().as_chunks::<2>() {
                _ if !is_digits(group) => return refuse("is not hex"),
                (pairs, []) => pairs,
                _ => return refuse("has an odd number of hex digits"),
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
