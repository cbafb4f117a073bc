//! The numbers of the rows and the columns, counted from 0 or 1.
//!
//! No board has such a run along a whole edge: the last cell touches no more mines than the one before
//! it. But a grid of 0 and 1 can start with `0 1`, and any can start with `0`. So a run of fewer than
//! three is taken for labels only if something else sets it apart.

use super::frame::{self, is_bar};
use super::row;
use crate::format::symbols::{Alphabet, POSITION_ALPHABET, truth, unquote};
use crate::format::text::{Line, is_separator};
use crate::game::Shape;

pub const SURE_RUN: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Labels {
    /// Whether the line above the rows labels the columns.
    pub has_heading: bool,
    /// How many rows there are, if each starts with its label.
    pub rows: Option<usize>,
}

impl Labels {
    /// Those of `rows`, which may have a heading `above` them, and a rule that sets it apart.
    pub fn of<'a>(
        above: Option<Line>,
        is_underlined: bool,
        rows: impl Iterator<Item = Line<'a>> + Clone,
        alphabet: &Alphabet,
    ) -> Self {
        let Some(first) = rows.clone().next() else { return Self::default() };
        let text = frame::inside(first);
        let has_truths = text.split(is_separator).any(|field| truth(field).is_some());
        let heading = above.map(|above| Heading::of(above, first));

        if let Some((run, label)) = run_of(rows, alphabet).zip(RowLabel::of(first)) {
            let cols = row::width(label.rest, alphabet).unwrap_or(fields(label.rest).len());
            let is_sure = run >= SURE_RUN || label.is_set_apart || has_truths;
            let has_heading = heading.as_ref().is_some_and(|heading| {
                let is_numbered = |labels: &[&str]| numbered(labels) == Some(cols);
                match &heading.fields[..] {
                    labels if heading.has_corner && labels.len() == cols => {
                        is_numbered(labels) || row::width(heading.text, alphabet).is_none()
                    }
                    labels if is_numbered(labels) => {
                        is_sure || cols >= SURE_RUN || heading.is_indented
                    }
                    // Above row 1, `0,0,1` is row 0.
                    fields if label.number == 1 && is_row_zero(fields) => false,
                    // The corner has the name of the index.
                    [_, labels @ ..] if !heading.has_corner && is_numbered(labels) => {
                        let is_csv =
                            row::separator(text) != Some(' ') && !heading.text.contains(' ');
                        is_sure || cols >= SURE_RUN && is_csv && numbered(&heading.fields).is_none()
                    }
                    _ => false,
                }
            });
            if is_sure || has_heading {
                return Self { has_heading, rows: Some(run) };
            }
        }
        let has_heading = above.zip(heading).is_some_and(|(above, heading)| {
            let cols = row::width(text, alphabet).unwrap_or(fields(text).len());
            let is_no_row = || row::width(frame::inside(above), alphabet).is_none();
            numbered(&heading.fields) == Some(cols)
                && (cols >= SURE_RUN || has_truths || is_underlined || is_no_row())
        });
        Self { has_heading, rows: None }
    }
}

/// Whether `fields` are the label 0, and cells that are 0 or 1.
fn is_row_zero(fields: &[&str]) -> bool {
    let is_bit = |field: &&str| matches!(number(field), Some(0 | 1));
    fields.first().is_some_and(|label| number(label) == Some(0)) && fields.iter().all(is_bit)
}

/// The number that a line starts with.
pub struct RowLabel<'a> {
    pub number: usize,
    pub rest: &'a str,
    /// By a colon, or by a bar that the cells do not have between them.
    is_set_apart: bool,
}

impl<'a> RowLabel<'a> {
    pub fn of(line: Line<'a>) -> Option<Self> {
        let text = frame::inside(line);
        let is_mark = |next| is_bar(next) || next == ':';
        let (label, rest) = text.split_at(text.find(|next| is_separator(next) || is_mark(next))?);
        let number = number(unquote(label))?;
        let rest = rest.trim_start();
        let is_marked = rest.starts_with(is_mark) && !line.content().starts_with(is_bar);
        let has_bar = rest.starts_with(is_bar);
        let rest = rest.strip_prefix(|next| is_separator(next) || is_mark(next)).unwrap_or(rest);
        let rest = rest.trim();
        // Before a single cell, a bar may as well part two cells.
        let parts_cells =
            rest.contains(is_bar) || has_bar && row::width(rest, &POSITION_ALPHABET) == Some(1);
        Some(Self { number, rest, is_set_apart: is_marked && !parts_cells })
    }
}

/// Whether a line is a row, with a first label or with none.
pub fn may_start_a_grid(line: Line, alphabet: &Alphabet) -> bool {
    let is_row = |text| row::width(text, alphabet).is_some();
    is_row(frame::inside(line))
        || RowLabel::of(line).is_some_and(|label| label.number <= 1 && is_row(label.rest))
}

/// How many rows there are, if they are numbered to the last.
fn run_of<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, alphabet: &Alphabet) -> Option<usize> {
    let start = RowLabel::of(rows.clone().next()?).filter(|label| label.number <= 1)?.number;
    let is_next = |&(line, number): &(Line, usize)| {
        RowLabel::of(line).is_some_and(|label| label.number == number)
    };
    let run = rows.clone().zip(start..).take_while(is_next).count();
    // The columns may be labelled below as well.
    let goes_on = |line: Line| {
        let text = frame::inside(line);
        row::width(text, alphabet).is_some() && numbered(&fields(text)) < Some(SURE_RUN)
    };
    (!rows.clone().nth(run).is_some_and(goes_on)).then_some(run)
}

/// A line that may label the columns.
struct Heading<'a> {
    text: &'a str,
    /// Without an empty corner.
    fields: Vec<&'a str>,
    /// Whether it leaves the first field of the row below empty, and lines up with the others.
    has_corner: bool,
    is_indented: bool,
}

impl<'a> Heading<'a> {
    fn of(line: Line<'a>, row: Line) -> Self {
        let mut fields = fields(frame::inside(line));
        let starts_empty = fields.first() == Some(&"");
        fields.drain(..usize::from(starts_empty));
        let is_further_in = |gap| {
            let indentation =
                |line: Line| line.text.chars().take_while(|&next| next == gap).count();
            indentation(line) > indentation(row)
        };
        let is_indented = is_further_in(' ');
        let has_corner = starts_empty
            || row::margin(line) > row::margin(row)
            || is_further_in('\t') && row.content().contains('\t')
            || is_indented && line.text.trim_end().len() == row.text.trim_end().len();
        Self { text: frame::inside(line), fields, has_corner, is_indented }
    }
}

/// As many as a row and its label can have, and one more.
fn fields(text: &str) -> Vec<&str> {
    let mut fields = Vec::new();
    _ = row::for_each_field(text, |field| {
        fields.push(unquote(field));
        if fields.len() > Shape::MAX_SIDE as usize + 1 { Err(()) } else { Ok(()) }
    });
    fields
}

/// How many columns a line numbers, if it does nothing else.
pub fn columns_labelled(line: Line) -> Option<usize> {
    let fields = fields(frame::inside(line));
    numbered(fields.strip_prefix(&[""]).unwrap_or(&fields))
}

/// How many columns `labels` number: as `0 1 2`, as `c0 c1 c2`, or by last digits, as `8901`.
fn numbered(labels: &[&str]) -> Option<usize> {
    let first = labels.first()?;
    let prefix = first.trim_end_matches(|next: char| next.is_ascii_digit() || next == '.');
    if labels.len() == 1 && prefix.is_empty() {
        let is_run =
            |start| first.bytes().zip((b'0'..=b'9').cycle().skip(start)).all(|(a, b)| a == b);
        return (!first.is_empty() && (is_run(0) || is_run(1))).then_some(first.len());
    }
    let value = |label: &&str| number(label.strip_prefix(prefix)?);
    let start = value(first).filter(|&start| start <= 1)?;
    let is_run =
        |wrap| (start..).zip(labels).all(|(next, label)| value(label) == Some(next % wrap));
    let is_name = prefix.is_empty() || prefix.starts_with(char::is_alphabetic);
    (is_name && (is_run(usize::MAX) || is_run(10))).then_some(labels.len())
}

fn number(text: &str) -> Option<usize> {
    let text = text.strip_suffix(".0").unwrap_or(text);
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}
