//! Telling the formats apart by what a file holds.

use super::position::IS_A_LAYOUT;
use super::text::{self, is_padding};
use super::{binary, check_length, hex, json, layout, mbf, mine, position, rawvf};
use crate::game::Minefield;
use crate::solver::Position;
use crate::{Error, Result};

enum Content {
    /// A saved game or a replay.
    Game(Minefield),
    Mbf(Minefield),
    /// A layout or a position, which may be read as the caller wants.
    Text(String),
}

impl Content {
    fn of(bytes: &[u8]) -> Result<Self> {
        check_length(bytes.len() as u64)?;
        // MBF has no signature, and can start like UTF-16. But no grid has the very length that
        // its third and fourth bytes state, with no pair of bytes twice.
        let as_mbf = match mbf::read(bytes, |offset| format!("byte {offset}")) {
            Ok(field) => return Ok(Self::Mbf(field)),
            Err(error) => error,
        };
        if let Some(error) = binary::signed_replay(bytes) {
            return Err(error);
        }
        let text = text::decode(bytes)?;
        if binary::is_binary(&text) {
            return Err(binary::explain(bytes, as_mbf));
        }
        match text.trim_start_matches(is_padding).chars().next() {
            None => Err(text::fault(1, "there is nothing to read: it is empty, or cut short")),
            Some(first) if first == '{' || text.contains(&format!("{:?}", json::FORMAT)) => {
                json::read(text.trim_start_matches('\u{feff}').as_bytes()).map(Self::Game)
            }
            Some(_) if rawvf::is_replay(&text) => rawvf::read(&text).map(Self::Game),
            Some(_) => Ok(Self::Text(text)),
        }
    }
}

/// A saved game, a layout or a replay.
pub fn parse(bytes: &[u8]) -> Result<Minefield> {
    match Content::of(bytes)? {
        Content::Game(field) | Content::Mbf(field) => Ok(field),
        Content::Text(text) => hex::read(&text).unwrap_or_else(|| layout::read(&text)),
    }
}

/// A position, or the one that a saved game or a replay ends in. `mines` must agree with the file
/// if that states them.
pub fn parse_position(bytes: &[u8], mines: Option<i64>) -> Result<Position> {
    match Content::of(bytes)? {
        Content::Game(field) => match (field.rules().mines() as i64, mines) {
            (stated, Some(given)) if given != stated => {
                let stated = text::count(stated as usize, "mine");
                Err(Error::format(format!("the game has {stated}, but {given} were given")))
            }
            _ => Position::of(&field),
        },
        Content::Mbf(_) => Err(Error::format(format!("byte 0: as MBF, {IS_A_LAYOUT}"))),
        Content::Text(text) => match mine::find_header(&text) {
            Some(header) => mine::read(header, mines),
            None => position::read(&text, mines).map_err(|error| match hex::read(&text) {
                Some(Ok(_)) => {
                    text::fault(text::last_line(&text), format!("as MBF in hex, {IS_A_LAYOUT}"))
                }
                _ => error,
            }),
        },
    }
}
