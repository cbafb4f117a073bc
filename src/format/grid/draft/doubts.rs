//! Looks for signs that a draft's table, though sound, is not the board that was meant. Each comes of
//! blanks, which may be cells, separators or a margin.

use itertools::Itertools;

use super::Draft;
use crate::format::grid::blanks::{self, Blanks};
use crate::format::grid::frame;
use crate::format::grid::symbols::{MINUS_ONE, NUMBERS};
use crate::format::grid::table::{Doubt, Table};
use crate::format::text::Line;

/// What tabulate puts between two columns.
const WIDE_GAP: &str = "  ";

impl<'a> Draft<'a> {
    /// `table` is the one that was made of `rows`.
    pub(super) fn doubt(&self, rows: &[Line<'a>], table: &Table) -> Option<Doubt> {
        let usual_gap = match self.blanks {
            Some(blanks) => {
                if let Some(doubt) = self.doubt_of_blank_cells(blanks, rows, table) {
                    return Some(doubt);
                }
                0
            }
            // Numbered rows show that none is missing, and that they are one board.
            None if self.labels > 0 => return None,
            None => {
                // Some files have a blank line under every row. A wider gap may part two boards.
                let gaps = rows[1..].iter().map(|&row| self.gap(row));
                let usual = gaps.min().filter(|_| rows.len() > 2).unwrap_or(0);
                if let Some(parted) = rows[1..].iter().find(|&&row| self.gap(row) > usual) {
                    let cause =
                        "a blank line is above this row, so it looks like two boards or more";
                    return Some(Doubt::Edges(parted.number, cause));
                }
                usual
            }
        };
        // A grid that has a symbol for an empty cell has left none of them blank.
        if self.labels > 0 || table.has(&self.alphabet.empty_cells) {
            return None;
        }
        let is_wider = |rule: &&Line| frame::columns_under(**rule) > table.shape().cols();
        if let Some(rule) = self.rules.iter().find(is_wider) {
            let cause = "this rule has more columns than the rows have cells";
            return Some(Doubt::Edges(rule.number, cause));
        }
        if let Some(row) = self.row_with_a_hole(rows, table) {
            let cause = "the uneven spaces in this row could hold cells; if so, write 0 in those";
            return Some(Doubt::Edges(row.number, cause));
        }
        if self.may_have_dropped_a_column(rows, table) {
            let cause = "the spaces beside the rows could be a column; if so, write 0 in its cells";
            return Some(Doubt::Edges(rows[0].number, cause));
        }
        let line = self.dropped_row(rows, table, usual_gap)?;
        let cause = "this blank line could be a row; if it is, write 0 in its cells";
        Some(Doubt::Edges(line.number, cause))
    }

    fn doubt_of_blank_cells(&self, blanks: Blanks, rows: &[Line], table: &Table) -> Option<Doubt> {
        if self.is_intended() {
            return None;
        }
        let mut is_open = rows.iter().any(|row| blanks.is_short(row)) || table.has_blank_edge();
        // Numbers vouch for the cells around them. Among mines alone, only padding shows where the
        // rows end, and so how far apart their cells are.
        if let (Blanks::Spaces { width, step }, false) = (blanks, table.has(NUMBERS)) {
            let is_padded = rows.iter().any(|row| row.text.ends_with(' ') || blanks::has_bars(row));
            let fits = |step| rows.iter().all(|row| blanks::has_a_cell_every(step, row));
            let may_be_further_apart = width > 1 && (step + 1..=WIDE_GAP.len() + 1).any(fits);
            if may_be_further_apart && !is_padded {
                let cause = "the spaces are ambiguous, since each could be a cell or only part two \
                    cells; write . in every empty cell";
                return Some(Doubt::Cells(rows[0].number, cause));
            }
            is_open |= may_be_further_apart || !is_padded;
        }
        let cause = "blanks are cells here, so the board's edges are ambiguous";
        is_open.then_some(Doubt::Edges(rows[0].number, cause))
    }

    /// Whether the cells are two spaces apart, as tabulate prints them. No draft takes blanks for
    /// cells in such a table. One with a heading has its columns counted, and one with `-1` was
    /// printed from numbers, and would have shown its zeros.
    fn is_tabulated(&self, rows: &[Line], table: &Table) -> bool {
        self.blanks.is_none()
            && !table.has(&[MINUS_ONE])
            && self.heading.is_none()
            && rows.iter().all(|row| row.content().contains(WIDE_GAP))
    }

    /// A row of a tabulated table whose cells are unevenly spaced, or not under those of the first
    /// row. Only cells of one character are sure to line up.
    fn row_with_a_hole(&self, rows: &[Line<'a>], table: &Table) -> Option<Line<'a>> {
        let places = |row: &Line| blanks::characters(row).positions(|it| it != ' ').collect_vec();
        let is_narrow = |row| places(row).len() == table.shape().cols();
        if !self.is_tabulated(rows, table) || !rows.iter().all(is_narrow) {
            return None;
        }
        let first = places(&rows[0]);
        let is_even = first.windows(2).map(|pair| pair[1] - pair[0]).all_equal();
        rows.iter().copied().find(|row| !is_even || places(row) != first)
    }

    /// Whether a tabulated table has room for one more column, beside numbers alone.
    fn may_have_dropped_a_column(&self, rows: &[Line], table: &Table) -> bool {
        let cols = table.shape().cols();
        let is_numbers = |col| table.symbols[col..].iter().step_by(cols).all(may_touch_zeros);
        let is_open_left = || rows.iter().all(|row| row.text.starts_with(WIDE_GAP));
        // Two spaces at the end of a line are Markdown's line break, and a column needs a third.
        let is_open_right = || rows.iter().all(|row| row.text.ends_with("   "));
        self.is_tabulated(rows, table)
            && (is_open_left() && is_numbers(0) || is_open_right() && is_numbers(cols - 1))
    }

    /// A blank line just above or below `rows` that looks like one more row. It lies under the
    /// columns' labels or within a frame. Or it lies beside numbers alone, and is as wide as a row,
    /// or is empty beside a tabulated table, whose lines have lost the spaces at their ends.
    fn dropped_row(&self, rows: &[Line], table: &Table, usual_gap: usize) -> Option<Line<'a>> {
        let (first, last, cols) = (rows[0], rows[rows.len() - 1], table.shape().cols());
        let is_edge = |line: Option<&Line>| {
            let mut edges = self.heading.iter().chain(&self.rules);
            line.is_some_and(|line| edges.any(|edge| edge.text == line.text))
        };
        let above = &self.lines[first.number - 1 - self.gap(first)..first.number - 1];
        let rest = &self.lines[last.number..];
        let (below, rest) = rest.split_at(rest.iter().take_while(|it| it.is_blank()).count());
        let has_top = is_edge(self.lines[..first.number - 1 - above.len()].last());
        let is_framed = has_top && is_edge(rest.first());

        let is_bare = self.rules.is_empty() && self.is_tabulated(rows, table);
        let is_spaces = |line: &&Line| {
            let is_wide = line.text.len() >= cols - 1 && line.text.len() > first.indentation();
            is_wide && line.text.bytes().all(|byte| byte == b' ')
        };
        let dropped = |blank: &'a [Line<'a>], is_enclosed: bool, beside: &[u8]| {
            let enclosed = blank.get(usual_gap).filter(|_| is_enclosed);
            let empty = blank.iter().filter(|it| is_bare && it.text.is_empty()).nth(usual_gap);
            let open = blank.iter().find(is_spaces).or(empty);
            enclosed.or(open.filter(|_| beside.iter().all(may_touch_zeros))).copied()
        };
        let cells = &table.symbols;
        dropped(above, is_framed || self.heading.is_some(), &cells[..cols])
            .or_else(|| dropped(below, is_framed, &cells[cells.len() - cols..]))
    }
}

fn may_touch_zeros(symbol: &u8) -> bool {
    NUMBERS.contains(symbol) || *symbol == b' '
}
