//! A line below a replay's board, such as `3.070 lr 7 5 (99 67)`.

use itertools::Itertools;

use super::mouse::MouseAction;
use super::words::{ending, is_board, seconds};
use crate::Result;
use crate::format::text::{Line, is_separator, quote};
use crate::game::{Cell, Shape, Status};

pub enum ReplayEvent {
    /// `cell` is `None` where the pointer is off the board.
    Mouse {
        time: f64,
        action: MouseAction,
        cell: Option<Cell>,
    },
    /// A remark that the game is won or lost.
    Ending(Status),
    Commentary,
}

impl ReplayEvent {
    pub fn read(line: Line, shape: Shape, square_size: i64) -> Result<Self> {
        let (first, rest) = first_word(line.content());
        let (second, place) = first_word(rest);
        let (time, action) = match (seconds(first), action(second)) {
            (Some(time), Some(action)) => (time, action),
            (time, _) => return commentary(line, time.is_some()),
        };
        if action == MouseAction::ToggleMarks {
            return Ok(Self::Mouse { time, action, cell: None });
        }
        let (named, [x, y]) = read_place(place).ok_or_else(|| damaged(line))?;
        let cell = shape.cell(y.div_euclid(square_size), x.div_euclid(square_size)).ok();
        // Off the board, programs round or clamp the column and the row, so the pixels decide.
        if let (Some([col, row]), Some(cell)) = (named, cell)
            && action != MouseAction::Move
            && shape.cell(row - 1, col - 1).ok() != Some(cell)
        {
            return Err(line.fault(format!(
                "pixel ({x} {y}) is not in column {col}, row {row}, with {square_size} to a cell"
            )));
        }
        Ok(Self::Mouse { time, action, cell })
    }
}

/// Passes over a line that is no mouse event, unless it looks like a damaged one.
fn commentary(line: Line, is_timed: bool) -> Result<ReplayEvent> {
    let (first, rest) = first_word(line.content());
    let (word, rest) = if is_timed { first_word(rest) } else { (first, rest) };
    let is_scrolling = ["sx", "sy"].iter().any(|name| name.eq_ignore_ascii_case(word));
    let has_pixels = rest.rfind('(').is_some_and(|start| read_place(&rest[start..]).is_some());
    let is_event = has_pixels
        || is_timed && word.len() <= 2
        || !is_timed && first.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        || action(word).or(action(first_word(rest).0)).is_some();
    if is_event && !is_scrolling {
        return Err(damaged(line));
    }
    if is_board(line) {
        return Err(line.fault("a second board begins here, and a file holds one replay"));
    }
    Ok(ending(word)
        .filter(|_| rest.is_empty())
        .map_or(ReplayEvent::Commentary, ReplayEvent::Ending))
}

fn damaged(line: Line) -> crate::Error {
    line.fault(format!(
        "{} is cut short or is no known event; one reads \"3.070 lr 7 5 (99 67)\"",
        quote(line.content())
    ))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn action(word: &str) -> Option<MouseAction> {
    let letters: [u8; 2] = word.as_bytes().try_into().ok()?;
    Some(match &letters.map(|letter| letter.to_ascii_lowercase()) {
        b"lc" => MouseAction::LeftDown,
        b"lr" => MouseAction::LeftUp,
        b"rc" => MouseAction::RightDown,
        b"rr" => MouseAction::RightUp,
        b"mc" => MouseAction::MiddleDown,
        b"mr" => MouseAction::MiddleUp,
        b"sc" => MouseAction::ShiftLeftDown,
        b"mt" => MouseAction::ToggleMarks,
        b"mv" => MouseAction::Move,
        _ => return None,
    })
}

/// The column and row, if they are there, and the pixels. The buttons' state may follow.
fn read_place(text: &str) -> Option<(Option<[i64; 2]>, [i64; 2])> {
    let pair = |text: &str| {
        let numbers = text.split(is_separator).filter(|number| !number.is_empty());
        let [first, second] = numbers.collect_array()?.map(|number| number.parse::<i32>().ok());
        Some([first?.into(), second?.into()])
    };
    let (named, rest) = text.split_once('(')?;
    let (pixels, state) = rest.split_once(')')?;
    let named = if named.is_empty() { None } else { Some(pair(named)?) };
    let is_state = |next: char| next.is_whitespace() || "(lrmLRM)".contains(next);
    state.chars().all(is_state).then_some((named, pair(pixels)?))
}
