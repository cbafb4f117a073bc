//! MBF as people paste it: in hex, with or without spaces.

use itertools::Itertools;

use super::text::{self, Line, is_separator};
use super::{grid, mbf, row, title};
use crate::Result;
use crate::game::Minefield;

/// The most that an MBF header can state, and one byte more.
const TOO_MANY_BYTES: usize = 4 + 2 * u16::MAX as usize + 1;

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    // With spaces, it cannot be taken for a row of 0 and 1.
    Ok(format!("{:02X}\n", mbf::write(field)?.iter().format(" ")).into_bytes())
}

/// The layout, or `None` if the text is not meant as hex.
pub fn read(text: &str) -> Option<Result<Minefield>> {
    let is_hex = |line: Line| groups(line).all(is_digits);
    let is_title =
        |&line: &Line| !is_hex(line) && !grid::is_row(line) && title::is_title(line, None);
    let titles = text::lines(text).take(title::MOST_LINES).take_while(is_title).count();
    let lines = text::lines(text).skip(titles);
    let first = lines.clone().next()?;
    let is_bytes = |group: &str| group.len().is_multiple_of(2) && is_digits(group);
    if groups(first).take(2).filter(|group| is_bytes(group)).count() == 2 {
        return Some(decode(lines));
    }
    // Without spaces, it can look like the rows of a grid.
    if !lines.clone().all(|line| groups(line).exactly_one().is_ok_and(is_digits)) {
        return None;
    }
    let digits = || lines.clone().flat_map(groups).flat_map(str::bytes);
    let is_one_line = lines.clone().nth(1).is_none();
    if digits().all(|digit| b"01".contains(&digit)) {
        let cause = "this could be a row of 0 and 1, or MBF in hex; put spaces between the cells \
            or between the bytes";
        return (is_one_line && decode(lines).is_ok()).then(|| Err(first.fault(cause)));
    }
    let field = decode(lines.clone());
    // An F may be a position's flag, and one strange digit a slip in a grid.
    let is_unlike_a_grid = first.content().len() >= 8
        && (is_one_line && !digits().any(|digit| b"fF".contains(&digit))
            || digits().filter(|&digit| row::symbol(digit.into()).is_none()).nth(1).is_some());
    (field.is_ok() || is_unlike_a_grid).then_some(field)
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
