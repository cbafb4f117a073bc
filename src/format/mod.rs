//! Games, layouts, positions, replays and batches as they are stored. Whatever a release has
//! written, every later one must read.
//!
//! Each format has a file, and [`content`] tells them apart. A grid as text is read in stages: [`text`]
//! gives lines, [`grid`] every table that they can be, and [`layout`] or [`position`] a board that is
//! checked against its numbers.

pub mod batch;
mod binary;
mod content;
mod fallible;
mod file;
mod grid;
mod hex;
pub mod json;
mod layout;
mod mbf;
mod mine;
mod position;
mod rawvf;
mod text;
mod uci;
mod versioned;

use std::path::Path;

use serde::Deserialize;

use self::file::check_length;
use self::versioned::parse_versioned;
use crate::error::{choice, in_range};
use crate::game::{FirstClick, Minefield, Rules, Shape};
use crate::solver::Position;
use crate::{Error, Message, Result};

pub use content::{ReadOptions, parse_game, parse_position};
pub use file::{MAX_BYTES, read};

choice! {
    /// Only JSON holds the whole game. The others hold its layout.
    "a game's format" => Format {
        Json = "json",
        Text = "text",
        Mbf = "mbf",
        MbfHex = "mbf-hex",
    }
}

choice! {
    "a position's format" => PositionFormat {
        Mine = "mine",
        Text = "text",
    }
}

choice! {
    /// What a caller may say that a file is, so that it is not told by its content.
    "format" => InputFormat {
        Json = "json",
        Text = "text",
        Mbf = "mbf",
        MbfHex = "mbf-hex",
        Rawvf = "rawvf",
        Uci = "uci",
        Mine = "mine",
    }
}

impl Format {
    pub fn from_suffix(path: &Path) -> Result<Self> {
        match suffix(path).as_str() {
            "json" => Ok(Self::Json),
            "txt" => Ok(Self::Text),
            "mbf" => Ok(Self::Mbf),
            "mine" => Err(Error::Invalid(
                "a .mine file holds a position, not a game; save the game's position".into(),
            )),
            _ => Err(unknown_suffix(path, "game", ".json, .txt or .mbf")),
        }
    }
}

impl PositionFormat {
    pub fn from_suffix(path: &Path) -> Result<Self> {
        match suffix(path).as_str() {
            "mine" => Ok(Self::Mine),
            "txt" => Ok(Self::Text),
            _ => Err(unknown_suffix(path, "position", ".mine or .txt")),
        }
    }
}

fn suffix(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn unknown_suffix(path: &Path, subject: &str, suffixes: &str) -> Error {
    Error::Invalid(format!(
        "the name {:?} gives no format for a {subject}; end it in {suffixes}, or name a format",
        path.file_name().unwrap_or_default()
    ))
}

pub fn dump(field: &Minefield, format: Format) -> Result<Vec<u8>> {
    let bytes = match format {
        Format::Json => json::write(field),
        Format::Text => layout::write(field),
        Format::Mbf => mbf::write(field),
        Format::MbfHex => hex::write(field),
    }?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn dump_position(position: &Position, format: PositionFormat) -> Result<Vec<u8>> {
    if position.is_protected() {
        return Err(Error::Invalid(format!(
            "the format \"{format}\" cannot say that the first click is protected; save the game \
            as \"json\", or make the position with first_click=\"any\""
        )));
    }
    match format {
        PositionFormat::Mine => mine::write(position),
        PositionFormat::Text => position::write(position),
    }
}

/// The shape that another program's header states, with errors that call the sides width and height.
fn stated_shape(width: i64, height: i64) -> Result<Shape> {
    in_range("the width", width, 1..=Shape::MAX_SIDE)?;
    in_range("the height", height, 1..=Shape::MAX_SIDE)?;
    Shape::new(height, width)
}

/// Turns an error into a fault of the file at `place`. Failures of the machine pass through.
pub fn at(place: impl std::fmt::Display) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::OutOfMemory { .. } | Error::Io(_) => error,
        _ => Error::format(Message::from(format!("{place}: ")).then(error.message())),
    }
}

#[derive(serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRules {
    rows: i64,
    cols: i64,
    mines: i64,
    first_click: FirstClick,
    flood: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_guess: bool,
}

impl StoredRules {
    fn of(rules: &Rules) -> Self {
        Self {
            rows: rules.shape().rows() as i64,
            cols: rules.shape().cols() as i64,
            mines: rules.mines() as i64,
            first_click: rules.first_click(),
            flood: rules.flood(),
            no_guess: rules.no_guess(),
        }
    }

    fn check(&self) -> Result<Rules> {
        Shape::new(self.rows, self.cols)
            .and_then(|shape| Rules::new(shape, self.mines, self.first_click, self.flood))
            .and_then(|rules| rules.with_no_guess(self.no_guess))
            .map_err(at("\"rules\""))
    }
}
