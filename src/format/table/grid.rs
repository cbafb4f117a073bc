//! Rows of cells, a line to each, with the title and the labels around them.

use itertools::Itertools;

use super::builder::{TableBuilder, ragged};
use super::labels::{self, Labels, RowLabel};
use super::title::{self, LineKind, MOST_LINES, RowStyle};
use super::{Table, frame, is_row, row};
use crate::format::symbols::Alphabet;
use crate::format::text::{self, Line, Lines, quote};
use crate::game::Shape;
use crate::words::counted;
use crate::{Error, Result};

/// The grid of `lines`, which have no rules among them. `is_underlined` says of a line whether a
/// rule had set it apart from those below.
pub fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    is_underlined: impl Fn(Line) -> bool,
    alphabet: &Alphabet,
) -> Result<Table> {
    let mut start = start_of(lines.clone(), alphabet)?;
    let labels_from = |start: usize| {
        let above = start.checked_sub(1).and_then(|above| lines.clone().nth(above));
        Labels::of(above, above.is_some_and(&is_underlined), lines.clone().skip(start), alphabet)
    };
    // Up to ten labels read as a row themselves.
    let mut labels = labels_from(start + 1);
    if labels.has_heading {
        start += 1;
    } else {
        labels = labels_from(start);
    }
    let cells_of = |line| match (labels.rows, RowLabel::of(line)) {
        (Some(_), Some(label)) => label.rest,
        _ => frame::inside(line),
    };
    let width = |line| row::width(cells_of(line), alphabet);

    let mut rows = lines.clone().skip(start);
    let Some(first) = rows.clone().next() else { return Err(no_row(lines)) };
    let mut cells = Vec::new();
    row::split(cells_of(first), alphabet, &mut cells).map_err(|flaw| first.fault(flaw.cause()))?;
    let cols = cells.len();
    if !labels.has_heading
        && let Some(above) = lines.clone().take(start).last()
        && let Some(labelled @ labels::SURE_RUN..) = labels::columns_labelled(above)
    {
        let found = counted(cols, "cell");
        return Err(above
            .fault(format!("this line labels {labelled} columns, but the row below has {found}")));
    }
    let style = Some(RowStyle::of(first, cols + usize::from(labels.rows.is_some())));
    let doubts = check_title(lines.take(start - usize::from(labels.has_heading)), style, alphabet)?;
    if let Some((second, third)) = rows.clone().skip(1).next_tuple()
        && let Some(others) = width(second).filter(|&others| others != cols)
        && width(third) == Some(others)
    {
        return Err(ragged((first.number, cols), (second.number, others)));
    }

    // `numpy.savetxt` can write comments below. Labels show where the rows end, so any words may follow.
    let is_footer = |line| match labels.rows {
        None => title::is_comment(line) && title::is_title(line, style) && !is_row(line),
        Some(_) => {
            labels::columns_labelled(line) == Some(cols)
                || title::is_title(line, style) && !is_row(line)
        }
    };
    let mut table = TableBuilder::default();
    for _ in 0..labels.rows.unwrap_or(usize::MAX) {
        let Some(line) = rows.next() else { break };
        match row::split(cells_of(line), alphabet, &mut cells) {
            Ok(()) => table.push_line(line, &cells)?,
            Err(flaw) if labels.rows.is_some() || !title::is_title(line, style) => {
                return Err(line.fault(flaw.cause()));
            }
            Err(_) if is_footer(line) && rows.all(is_footer) => break,
            Err(_) => return Err(stray(line)),
        }
    }
    match rows.find(|&line| !is_footer(line)) {
        Some(line) => Err(stray(line)),
        None => Ok(Table { doubts, ..table.finish()? }),
    }
}

/// How many lines come before the first that reads as cells.
fn start_of<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    alphabet: &Alphabet,
) -> Result<usize> {
    let width = |line| row::width(frame::inside(line), alphabet);
    let below = lines.clone().skip(1).map(Some).chain([None]);
    let start = lines.clone().zip(below).take(MOST_LINES + 1).position(|(line, below)| {
        let is_underline = frame::is_underscores(line)
            && below.is_some_and(|below| width(below) != width(line) && !below.text.contains('_'));
        labels::may_start_a_grid(line, alphabet) && !is_underline
    });
    start.ok_or(()).or_else(|()| {
        check_title(lines.clone().take(MOST_LINES), None, alphabet)?;
        Err(no_row(lines))
    })
}

/// Refuses a damaged row among `lines`, and gives a doubt for the first that may be one.
pub fn check_title<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    style: Option<RowStyle>,
    alphabet: &Alphabet,
) -> Result<Vec<crate::Message>> {
    let mut doubts = Vec::new();
    for line in lines {
        match title::kind_of(line, style) {
            LineKind::DamagedRow => {
                row::split(frame::inside(line), alphabet, &mut Vec::new())
                    .map_err(|flaw| line.fault(flaw.cause()))?;
                return Err(stray(line));
            }
            LineKind::TitleOrRow if doubts.is_empty() => {
                let shown = quote(line.content());
                let cause = format!("{shown} is passed over as a title, but may be a damaged row");
                doubts.push(text::doubt(line.number, cause, "mend it"));
            }
            _ => {}
        }
    }
    Ok(doubts)
}

fn no_row<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Error {
    let (number, content) = lines.next().map_or((1, ""), |line| (line.number, line.content()));
    let cause = format!(
        "found no row of cells, in {} or the lines after it; this is in no format that is read, \
        and a grid's cells are digits and symbols such as * . ? #",
        quote(content)
    );
    text::fault(number, cause)
}

pub fn read_stated(
    lines: &mut Lines,
    header: Line,
    shape: Shape,
    alphabet: &Alphabet,
) -> Result<Table> {
    let (mut table, mut cells) = (TableBuilder::default(), Vec::new());
    let (mut last, stated) = (header, counted(shape.rows(), "row"));
    for found in 0..shape.rows() {
        let too_few =
            || last.fault(format!("the header states {stated}, but they end here, after {found}"));
        let line = lines.next().ok_or_else(too_few)?;
        match row::split(line.content(), alphabet, &mut cells) {
            Err(_) if title::is_title(line, Some(RowStyle::of(last, shape.cols()))) => {
                return Err(too_few());
            }
            result => result.map_err(|flaw| line.fault(flaw.cause()))?,
        }
        if cells.len() != shape.cols() {
            let (found, stated) = (counted(cells.len(), "cell"), shape.cols());
            return Err(line.fault(format!("the row has {found}, but the header states {stated}")));
        }
        table.push_line(line, &cells)?;
        last = line;
    }
    match lines.clone().next().filter(|&line| is_row(line)) {
        Some(line) => Err(line.fault(format!("the header states {stated}, and this is one more"))),
        None => table.finish(),
    }
}

/// The error for other text below the first row.
pub fn stray(line: Line) -> Error {
    line.fault(format!(
        "{} is not a row of cells; a title goes above the grid, and a file holds one grid",
        quote(line.content())
    ))
}
