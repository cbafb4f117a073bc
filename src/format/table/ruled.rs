//! What the rules and the blank lines around a grid's rows mean.

use itertools::Itertools;

use super::frame::{is_dashes, is_empty_heading, is_rule};
use super::title::MOST_LINES;
use super::{Table, grid};
use crate::Result;
use crate::format::readings::attempt;
use crate::format::symbols::{Alphabet, NUMBERS};
use crate::format::text::{self, Line, Lines};
use crate::game::Shape;

/// A title, and the most rows with a rule under each.
const MOST_RULED_LINES: usize = MOST_LINES + 2 * Shape::MAX_SIDE as usize + 4;

pub fn read(lines: Lines, alphabet: &Alphabet) -> Result<Table> {
    let bounded = lines.clone().take(MOST_RULED_LINES).collect_vec();
    let empty_heading = (bounded.iter().tuple_windows())
        .find(|&(&line, &below)| is_empty_heading(line, below))
        .map(|(line, _)| line.number);
    let is_underlined = |line: Line| {
        let below = &bounded[bounded.partition_point(|other| other.number <= line.number)..];
        // Some tables have a rule under every row, and then a double one under the heading.
        below.first().is_some_and(|&rule| {
            is_rule(rule)
                && (rule.text.contains(['=', '═'])
                    || !below.get(2).is_some_and(|&next| is_rule(next)))
        })
    };
    let read = |keeps_dashes: bool| -> Result<Table> {
        let is_kept = |&line: &Line| {
            !is_rule(line)
                && (keeps_dashes || !is_dashes(line))
                && Some(line.number) != empty_heading
        };
        let mut table = grid::read(lines.clone().filter(is_kept), is_underlined, alphabet)?;
        check_rules(&table, &bounded)?;
        doubt_blocks(&mut table);
        Ok(table)
    };
    let dashes = bounded.iter().copied().filter(|&line| is_dashes(line)).collect_vec();
    let bare = match attempt(read(false))? {
        Ok(bare) if !dashes.is_empty() => bare,
        Err(error) if !dashes.is_empty() => return attempt(read(true))?.or(Err(error)),
        bare => return bare,
    };
    match meaning(&dashes, &bare, alphabet) {
        Dashes::Rules => check_underline(&dashes, &bare, &bounded).map(|()| bare),
        Dashes::Rows => read(true),
        Dashes::RowsOrRules => {
            let mut table = read(true)?;
            let cause = "these dashes are read as a row of cells, but may be a rule";
            table.doubts.push(text::doubt(dashes[0].number, cause, "remove them if they are one"));
            Ok(table)
        }
    }
}

enum Dashes {
    Rules,
    Rows,
    /// They are taken for rows, with a warning.
    RowsOrRules,
}

/// Lines of dashes are rules around a grid whose other rows, `bare`, write an empty cell in another way.
fn meaning(dashes: &[Line], bare: &Table, alphabet: &Alphabet) -> Dashes {
    let (top, bottom) = (bare.first_line(), bare.lines[bare.lines.len() - 1]);
    let within = dashes.iter().filter(|line| (top..bottom).contains(&line.number)).count();
    let are_around = dashes[0].number < top && dashes[dashes.len() - 1].number > bottom;
    let are_a_frame = are_around && (within == 0 || within == bare.shape.rows() - 1);
    // With more than two such lines, the others are rows, and so the outer ones may be.
    let may_be_tabulated = are_around && dashes[0].content().contains("-  -");
    let are_tabulated = may_be_tabulated && dashes.len() == 2;
    let is_markdown = dashes.len() == 1 && dashes[0].content().starts_with("|-|");
    let has_blanks = bare.has(&alphabet.blanks);
    if bare.has(b"-") || alphabet.hides('-') {
        if may_be_tabulated { Dashes::RowsOrRules } else { Dashes::Rows }
    } else if are_tabulated || is_markdown || are_a_frame && (has_blanks || bare.has(b".?#HF_~")) {
        Dashes::Rules
    } else if bare.shape.cols() == 1 {
        Dashes::Rows
    } else if has_blanks {
        if within == 0 { Dashes::Rules } else { Dashes::RowsOrRules }
    } else if may_be_tabulated || are_a_frame && bare.has(NUMBERS) {
        Dashes::RowsOrRules
    } else {
        Dashes::Rows
    }
}

/// Under words, and just as wide as the rows, one line of dashes is as likely to be either.
fn check_underline(dashes: &[Line], bare: &Table, lines: &[Line]) -> Result<()> {
    let &[only] = dashes else { return Ok(()) };
    let above = lines.iter().take_while(|line| line.number < only.number).last();
    if only.number < bare.first_line()
        && only.content() == "-".repeat(bare.shape.cols())
        && above.is_some_and(|above| above.text.contains(char::is_alphabetic))
    {
        let cause = "this could be a row, or the title's underline; use dots or remove it";
        return Err(only.fault(cause));
    }
    Ok(())
}

/// Rules may lie between all the rows, or under the first, which Markdown takes for a heading. One
/// anywhere else parts two grids.
fn check_rules(table: &Table, lines: &[Line]) -> Result<()> {
    let rows = table.shape.rows();
    let rows_above = |rule: &Line| table.lines.partition_point(|&row| row < rule.number);
    let within =
        lines.iter().filter(|&&line| is_rule(line) && (1..rows).contains(&rows_above(&line)));
    let within = within.dedup_by(|a, b| rows_above(a) == rows_above(b)).collect_vec();
    match within[..] {
        [only] if rows_above(only) == 1 => Ok(()),
        [first, ..] if within.len() < rows - 1 => {
            Err(first.fault("this rule cuts the grid in two, and a file holds one grid"))
        }
        _ => Ok(()),
    }
}

/// Blank lines that cut the rows into equal blocks of several may part as many boards.
fn doubt_blocks(table: &mut Table) {
    // In some files every row has a blank line under it.
    let usual_gap = table.lines.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1);
    let heights = table.lines.chunk_by(|above, below| below - above == usual_gap).map(<[_]>::len);
    let height = heights.clone().next().unwrap_or(0);
    if height < table.shape.rows() && heights.clone().all_equal() {
        let boards = match heights.count() {
            2 => "two".into(),
            boards => boards.to_string(),
        };
        let cause = format!(
            "blank lines cut the grid into equal blocks, so it looks like {boards} boards of \
            {height} rows, but it is read as one"
        );
        table.doubts.push(text::doubt(table.lines[height], cause, "keep one board to a file"));
    }
}
