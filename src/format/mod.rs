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

use strum::{Display, EnumString, VariantNames};

use self::versioned::parse_versioned;
use crate::error::{Argument, in_range};
use crate::game::{Minefield, Rules, Shape, StatedRules};
use crate::solver::Position;
use crate::{Error, Message, Result};

pub use content::{ReadOptions, parse_game, parse_position};

/// The most bytes that are read or written as one game or position.
pub const MAX_BYTES: usize = 1 << 30;

/// Only JSON holds the whole game. The others hold its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    Json,
    Text,
    Mbf,
    MbfHex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum PositionFormat {
    Mine,
    Text,
}

/// What a caller may say that a file is, so that it is not told by its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum InputFormat {
    Json,
    Text,
    Mbf,
    MbfHex,
    Rawvf,
    Uci,
    Mine,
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
        let cause = Message::from(format!(
            "the format \"{format}\" cannot say that the first click is protected; save the game \
            as \"json\", or make the position with "
        ));
        return Err(Error::Conflict(cause.then(Argument::text("first_click", "any"))));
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

fn check_rules(stored: StatedRules) -> Result<Rules> {
    stored.check().map_err(at("\"rules\""))
}

pub fn check_length(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES as u64 {
        return Err(Error::format(format!("a file may be at most {MAX_BYTES} bytes long")));
    }
    Ok(())
}
