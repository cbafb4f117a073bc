//! The `Key: value` lines above a replay's board.

use std::str::FromStr;

use super::words::{ending, entry, is_board, seconds};
use crate::Result;
use crate::format::text::{self, Line, Lines, quote};
use crate::format::{at, grid, stated_shape};
use crate::game::{Shape, Status};

const REQUIRED: [&str; 3] = ["Width", "Height", "Mines"];
const OPTIONAL: [&str; 7] = ["Mode", "Marks", "SuperClick", "SquareSize", "BBBV", "Time", "Status"];
/// Options under which clicks mean something else.
const UNSUPPORTED: [&str; 3] = ["SuperFlag", "ElmarTechnique", "NonoMouse"];

/// Each value that is checked against the game comes with its line, for the error.
pub struct ReplayHeader<'a> {
    /// The line above the rows: `Board:`, if there is one.
    pub last: Line<'a>,
    pub shape: Shape,
    pub mines: (Line<'a>, i64),
    /// Whether the mines were laid after the first click. Under `Mode: UPK` a board is played again.
    pub protects_first_click: bool,
    pub marks: bool,
    pub super_click: bool,
    pub square_size: i64,
    pub bbbv: Option<(Line<'a>, i64)>,
    pub time: Option<(Line<'a>, f64)>,
    pub ending: Option<(Line<'a>, Status)>,
}

/// Whether the text has a replay's header. One such key alone may be a grid's title.
pub fn is_replay(text: &str) -> bool {
    let top = text::lines(text).take(grid::LONGEST_TITLE);
    let entries = top.take_while(|&line| !grid::is_row(line)).filter_map(entry);
    let mut seen = None;
    entries.map(|(key, _)| key).any(|key| match known(&REQUIRED, key) {
        Some(key) => *seen.get_or_insert(key) != key,
        None => key.eq_ignore_ascii_case("RawVF_Version"),
    })
}

fn known(keys: &[&'static str], key: &str) -> Option<&'static str> {
    keys.iter().copied().find(|known| known.eq_ignore_ascii_case(key))
}

/// The entries that bear on the game.
struct Entries<'a>(Vec<(&'static str, Line<'a>, &'a str)>);

impl<'a> Entries<'a> {
    fn find(&self, key: &str) -> Option<(Line<'a>, &'a str)> {
        self.0.iter().find(|entry| entry.0 == key).map(|&(_, line, value)| (line, value))
    }

    fn add(&mut self, line: Line<'a>) -> Result<()> {
        let Some((key, value)) = entry(line) else { return Ok(()) };
        let all = [&REQUIRED[..], &OPTIONAL, &UNSUPPORTED];
        let Some(key) = all.into_iter().find_map(|keys| known(keys, key)) else { return Ok(()) };
        match self.find(key) {
            Some((first, other)) if !other.eq_ignore_ascii_case(value) => {
                let (value, other, first) = (quote(value), quote(other), first.number);
                Err(line.fault(format!("{key} is {value} here, but {other} on line {first}")))
            }
            Some(_) => Ok(()),
            None => {
                self.0.push((key, line, value));
                Ok(())
            }
        }
    }

    fn number(&self, key: &str) -> Result<Option<(Line<'a>, i64)>> {
        let Some((line, value)) = self.find(key) else { return Ok(None) };
        let number = u32::from_str(value).map_err(|_| {
            line.fault(format!("{key} must be a whole number below 2**32, not {}", quote(value)))
        })?;
        Ok(Some((line, number.into())))
    }

    fn switch(&self, key: &str) -> Result<bool> {
        let Some((line, value)) = self.find(key) else { return Ok(false) };
        known(&["On", "Off"], value)
            .map(|value| value == "On")
            .ok_or_else(|| line.fault(format!("{key} must be On or Off, not {}", quote(value))))
    }
}

impl<'a> ReplayHeader<'a> {
    pub fn read(lines: &mut Lines<'a>) -> Result<Self> {
        let has_board_line = lines.clone().any(is_board);
        let mut entries = Entries(Vec::new());
        let mut last_line = 1;
        let last = loop {
            let Some(line) = lines.next() else {
                let cause = "the replay ends with no board, so it may be cut short";
                return Err(text::fault(last_line, cause));
            };
            entries.add(line)?;
            last_line = line.number;
            if is_board(line) || !has_board_line && lines.clone().next().is_some_and(grid::is_row) {
                break line;
            }
        };
        let required = |key| {
            entries.number(key)?.ok_or_else(|| last.fault(format!("no {key} is stated above")))
        };
        let ((width_line, width), (height_line, height)) =
            (required("Width")?, required("Height")?);
        let culprit = if stated_shape(width, 1).is_err() { width_line } else { height_line };
        let shape = stated_shape(width, height).map_err(at(format!("line {}", culprit.number)))?;
        for key in UNSUPPORTED {
            if let (true, Some((line, _))) = (entries.switch(key)?, entries.find(key)) {
                return Err(line.fault(format!("games played with {key} are not supported")));
            }
        }
        let square_size = match entries.number("SquareSize")? {
            Some((line, 0)) => return Err(line.fault("SquareSize must be at least 1")),
            stated => stated.map_or(16, |(_, size)| size),
        };
        // Programs fill in BBBV, Time and Status as they like, so a value that is not understood is left.
        Ok(Self {
            last,
            shape,
            mines: required("Mines")?,
            protects_first_click: entries
                .find("Mode")
                .is_none_or(|(_, mode)| known(&["UPK"], mode).is_none()),
            marks: entries.switch("Marks")?,
            super_click: entries.switch("SuperClick")?,
            square_size,
            bbbv: entries.number("BBBV").ok().flatten().filter(|&(_, bbbv)| bbbv > 0),
            time: entries.find("Time").and_then(|(line, value)| Some((line, seconds(value)?))),
            ending: entries.find("Status").and_then(|(line, value)| Some((line, ending(value)?))),
        })
    }
}
