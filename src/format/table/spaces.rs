//! A grid in which a space is a cell, so that its rows cannot be split at spaces, or trimmed.

use super::builder::TableBuilder;
use super::frame::{between_bars, is_bar, is_rule};
use super::{Table, below_title};
use crate::Result;
use crate::format::symbols::{Alphabet, NUMBERS};
use crate::format::text::{Line, Lines};
use crate::game::Shape;

pub struct SpacedTable {
    pub table: Table,
    /// Whether its width is certain. An editor may have cut the spaces from the ends of the lines,
    /// and without numbers, a space after each cell may be a separator or another cell.
    pub is_width_known: bool,
    /// Whether bars show where its rows begin and end.
    pub is_framed: bool,
}

/// The grid with each space as a cell, unless it has none or has another symbol for an empty cell.
pub fn read(lines: Lines, alphabet: &Alphabet) -> Result<Option<SpacedTable>> {
    let Some(rows) = rows_of(lines.clone(), alphabet) else { return Ok(None) };
    let width = rows.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
    let is_spaced = |(_, text): &(_, &str)| text.chars().skip(1).step_by(2).all(|next| next == ' ');
    let has_separators = width > 2 && rows.iter().all(is_spaced);
    let read = |step: usize| {
        let (mut table, mut cells) = (TableBuilder::default(), Vec::new());
        for &(number, text) in &rows {
            cells.clear();
            cells.extend(
                text.chars().step_by(step).filter_map(|next| alphabet.symbol_or_space(next)),
            );
            cells.resize(width.div_ceil(step), b' ');
            table.push(number, &cells)?;
        }
        table.finish()
    };
    if width == 0 || !has_separators && width > Shape::MAX_SIDE as usize {
        return Ok(None);
    }
    let mut table = read(if has_separators { 2 } else { 1 })?;
    if !table.has(b" ") && alphabet.hides(' ') && width <= Shape::MAX_SIDE as usize {
        table = read(1)?;
    }
    let is_width_known = rows.iter().all(|(_, text)| text.chars().count() == width)
        && (!has_separators || table.has(NUMBERS));
    let mut rows_as_written = lines.skip_while(|line| line.number < table.first_line());
    // Bars that have a space inside them on every row may only be padded.
    let is_framed = rows_as_written.next().is_some_and(|line| line.content().starts_with(is_bar))
        && rows.iter().any(|(_, text)| !text.starts_with(' '));
    Ok(table.has(b" ").then_some(SpacedTable { table, is_width_known, is_framed }))
}

/// Each row's line number and its text, those of nothing but spaces included.
fn rows_of<'a>(lines: Lines<'a>, alphabet: &Alphabet) -> Option<Vec<(usize, &'a str)>> {
    let most = Shape::MAX_SIDE as usize;
    let is_cell = |next| alphabet.symbol_or_space(next).is_some();
    let is_rival = |next| {
        !alphabet.hides(' ')
            && alphabet.symbol(next).is_some_and(|next| alphabet.blanks.contains(&next))
    };
    let is_row = |line: Line| !is_rule(line) && inside(line.text).chars().all(is_cell);
    let from_first = below_title(lines.clone(), is_row)?;
    let (mut first, mut last, mut width) = (usize::MAX, 0, 0);
    for line in from_first.filter(|&line| !is_rule(line)) {
        let text = inside(line.text);
        (first, last) = (first.min(line.number), line.number);
        width = width.max(text.chars().count());
        if last - first >= most || width >= 2 * most || text.contains(is_rival) || !is_row(line) {
            return None;
        }
    }
    // Above and below the others, a blank line is a row only if it is just as long.
    let is_edge_row = |text: &str| text.len() == width && text.bytes().all(|byte| byte == b' ');
    let mut rows = Vec::new();
    for line in lines.with_blanks() {
        if (first..=last).contains(&line.number) || is_edge_row(line.text) {
            if !is_rule(line) {
                rows.push((line.number, inside(line.text)));
            }
        } else if line.number < first {
            // A title as long as the rows may be one of them, with a slip in it.
            if line.text.chars().count() == width && !is_rule(line) {
                return None;
            }
            rows.clear();
        } else {
            break;
        }
        if rows.len() > most {
            return None;
        }
    }
    // A line that passed for blank may hold a spreadsheet's commas, or more spaces than any row.
    let is_plain = |text: &str| text.chars().all(is_cell) && text.chars().count() <= width;
    rows.iter().all(|(_, text)| is_plain(text)).then_some(rows)
}

fn inside(text: &str) -> &str {
    let trimmed = text.trim();
    if trimmed.starts_with(is_bar) {
        between_bars(trimmed)
    } else {
        text.trim_start_matches('\u{feff}')
    }
}
