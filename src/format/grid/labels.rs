//! The numbers of the rows and of the columns, counted from 0 or 1.
//!
//! No board has a run of three along a whole edge, since the last cell touches no more mines than the
//! cell before it. A shorter run, as in a grid that starts with `0 1`, may be labels or cells.

use super::row::{self, inside, is_bar};
use super::symbols::{POSITION, unquote};
use crate::format::text::{Line, is_separator};

pub const SURE_RUN: usize = 3;

fn is_gap(character: char) -> bool {
    is_separator(character) || is_bar(character) || character == ':'
}

/// What `line` has after that many labels.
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
    // The corner is what stands above the rows' labels. pandas widens it at each save.
    let Some(corner) = all.len().checked_sub(cols) else { return false };
    let (corner, names) = all.split_at(corner);
    let is_a_name = |field: &&str| POSITION.field_symbol(field).is_none();
    let is_sound = match labels.checked_sub(corner.len()) {
        // An empty field before the names is the corner, so the first name is a column's.
        Some(0) if labels > 0 && row::margin(line) > row::margin(row) => false,
        Some(0) => corner.iter().all(is_a_name) || cols > 1 && numbered(&all).is_some(),
        Some(1) => corner.iter().all(is_a_name) && line.indentation() > row.indentation(),
        _ => false,
    };
    // Any names will do if the corner is empty, since a line that starts with a name may be a title.
    let is_bare = labels > 0 && corner.iter().all(|it| it.is_empty() || it.starts_with("Unnamed"));
    let are_names =
        is_bare && cols > 1 && !names[0].starts_with("Unnamed") && numbered(&names[1..]).is_none();
    let are_names = are_names && row::width(inside(line), &POSITION).is_none();
    // One or two labels that are written as decimals are cells.
    let is_sound = is_sound && (labels > 0 || !line.text.contains('.'));
    is_sound && (numbered(names) == Some(cols) || are_names)
}

/// How many columns `labels` number: as `0 1 2`, as `c0 c1 c2`, or by last digits, as `8901`.
pub fn numbered(labels: &[&str]) -> Option<usize> {
    let first = labels.first()?;
    let prefix = first.trim_end_matches(|next: char| next.is_ascii_digit() || next == '.');
    let numbers: Vec<usize> = match labels {
        [_] if prefix.is_empty() => {
            first.split_inclusive(|_| true).take(9999).map(number).collect()
        }
        // `x1` and `1.0e+00` are cells.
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
