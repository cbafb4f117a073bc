//! Tells the labels of a grid's rows and columns from its cells. Labels count up from 0 or 1.
//!
//! A whole edge of three or more cells never counts up, because the last cell of an open edge touches
//! no more mines than the cell before it. So `0 1 2` is labels, but `0 1` may be labels or cells.

use super::blanks::has_bars;
use super::row::{self, inside, is_bar};
use super::symbols::{POSITION, unquote};
use crate::format::text::{Line, is_separator};

/// This many numbers that count up along a whole edge can only be labels.
pub const SURE_RUN: usize = 3;

fn is_gap(character: char) -> bool {
    is_separator(character) || is_bar(character) || character == ':'
}

/// The rest of `line` after its first few numbers, or `None` if it does not start with so many.
pub fn after_labels(line: Line<'_>, labels: usize) -> Option<&str> {
    (0..labels).try_fold(inside(line), |text, _| {
        let (label, rest) = text.split_at(text.find(is_gap)?);
        let rest = rest.trim_start();
        number(unquote(label)).and(Some(rest.strip_prefix(is_gap).unwrap_or(rest).trim()))
    })
}

/// How many of `rows`, from the first, are numbered in order.
pub fn run(rows: &[Line]) -> usize {
    let numbers =
        rows.iter().map_while(|&line| number(unquote(inside(line).split(is_gap).next()?)));
    let Some(start @ 0..=1) = numbers.clone().next() else { return 0 };
    numbers.zip(start..).take_while(|(number, next)| number == next).count()
}

/// Whether `line` labels the `cols` columns of `row`, which has `labels` labels before its cells.
pub fn is_heading(line: Line, row: Line, labels: usize, cols: usize) -> bool {
    let all = row::fields(line);
    if labels <= 1 && cols >= SURE_RUN && numbered(&all) == Some(cols) {
        return true;
    }
    // The *corner* is the part of the heading above the rows' labels. Each time that pandas loads and
    // saves a table, the rows gain a label and the corner gains a field.
    let Some(corner) = all.len().checked_sub(cols) else { return false };
    let (corner, names) = all.split_at(corner);
    let is_a_name = |field: &&str| POSITION.field_symbol(field).is_none();
    let starts_empty = row::margin(line) > row::margin(row) || has_bars(&line) && !has_bars(&row);
    let is_sound = match labels.checked_sub(corner.len()) {
        // A heading that starts with an empty field has that for its corner. What was taken for the
        // corner then labels a column, which the row lacks.
        Some(0) if labels > 0 && starts_empty => false,
        Some(0) => corner.iter().all(is_a_name) || cols > 1 && numbered(&all).is_some(),
        Some(1) => corner.iter().all(is_a_name) && line.indentation() > row.indentation(),
        _ => false,
    };
    // Columns may have names that are not numbers, but only after an empty corner. A line that starts
    // with a name may be a title.
    let is_bare = labels > 0 && corner.iter().all(|it| it.is_empty() || it.starts_with("Unnamed"));
    let are_names =
        is_bare && cols > 1 && !names[0].starts_with("Unnamed") && numbered(&names[1..]).is_none();
    let are_names = are_names && row::width(inside(line), &POSITION).is_none();
    // Above rows with no labels, a line such as `0.0 1.0` is cells.
    let is_sound = is_sound && (labels > 0 || !line.text.contains('.'));
    is_sound && (numbered(names) == Some(cols) || are_names)
}

/// How many columns these labels stand for, if they count up: as `0 1 2`, as `c0 c1 c2`, or by their
/// last digits alone, as `012345678901`.
pub fn numbered(labels: &[&str]) -> Option<usize> {
    let first = labels.first()?;
    let prefix = first.trim_end_matches(|next: char| next.is_ascii_digit() || next == '.');
    let numbers: Vec<usize> = match labels {
        [_] if prefix.is_empty() => {
            first.split_inclusive(|_| true).take(9999).map(number).collect()
        }
        // A prefix may itself be cells, as in `x1` or `1.0e+00`, and then these are no labels.
        _ if !prefix.is_empty() && row::width(first, &POSITION).is_some() => None,
        _ => labels.iter().map(|label| number(label.strip_prefix(prefix)?)).collect(),
    }?;
    let start = *numbers.first().filter(|&&start| start <= 1)?;
    let is_run = |wrap| (start..).zip(&numbers).all(|(next, &number)| number == next % wrap);
    (is_run(usize::MAX) || is_run(10)).then_some(numbers.len())
}

fn number(text: &str) -> Option<usize> {
    let text = text.strip_suffix(".0").unwrap_or(text);
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}
