//! A world of UC Irvine's CS171 course: a line `rows cols`, a line `x y` for the start cell, from 1 and
//! with `y` counted from the bottom, and then the rows of 0 and 1.

use super::grid::{self, symbols::POSITION};
use super::text::{self, Line, Lines, is_separator};
use super::{at, layout, stated_shape};
use crate::Result;
use crate::game::{Minefield, Move, MoveKind, bits};

fn pair(line: Line) -> Option<[usize; 2]> {
    let is_pair =
        |numbers: &Vec<usize>| !numbers.contains(&0) && !line.text.contains(['x', 'X', '#']);
    grid::numbers(line).filter(is_pair)?.try_into().ok()
}

fn from_size(text: &str) -> Option<Lines<'_>> {
    grid::below_title(text::lines(text), |line| pair(line).is_some())
}

pub fn is_world(text: &str) -> bool {
    let is_world = |mut lines: Lines| {
        let ([rows, cols], _) = (pair(lines.next()?)?, pair(lines.next()?)?);
        let cells = lines.clone().next()?.content().chars().filter(|&next| !is_separator(next));
        // Two numbers are also a row, of a grid that is two cells wide.
        let is_wide = cells.clone().count() != 2;
        let is_binary = cells.clone().all(|cell| matches!(cell, '0' | '1'));
        Some(is_binary && (is_wide || cols == 2 && lines.count() == rows))
    };
    from_size(text).and_then(is_world).unwrap_or(false)
}

/// The game with its start cell revealed, as the first move.
pub fn read(text: &str) -> Result<Minefield> {
    let mut lines = from_size(text).unwrap_or(text::lines(text));
    let mut next_pair = |meaning| {
        let line = lines.next();
        line.and_then(|line| Some((line, pair(line)?))).ok_or_else(|| {
            let number = line.map_or(text::last_line(text), |line| line.number);
            text::fault(number, format!("a UCI world needs two numbers here, from 1: {meaning}"))
        })
    };
    let (size, [rows, cols]) = next_pair("its rows and its columns")?;
    let (start, [x, y]) = next_pair("the x and y of its start cell")?;
    let shape =
        stated_shape(cols as i64, rows as i64).map_err(at(format!("line {}", size.number)))?;
    let table = grid::read_stated(&mut lines, start, shape, &POSITION)?;
    grid::expect_end(lines)?;
    if let Some(index) = table.find_other(b"01") {
        return Err(table.fault_at(index, "but a UCI world has only 0 and 1"));
    }
    let mut field = layout::with_mines(&table, b"1")?;
    let fault = |remark| start.fault(format!("the start cell, at x {x} and y {y}, {remark}"));
    let cell = shape.cell(rows as i64 - y as i64, x as i64 - 1);
    let cell = cell.map_err(|_| {
        fault(format!("is outside the world, which is {cols} wide and {rows} high"))
    })?;
    if bits::contains(field.layout()?, cell) {
        return Err(fault("is a mine; y is counted from the bottom".into()));
    }
    field.play(Move { kind: MoveKind::Reveal, cell })?;
    field.protected_click = Some(cell);
    Ok(field)
}
