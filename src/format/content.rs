//! Telling the formats apart by what a file holds.

use super::hex::AsHex;
use super::layout::IS_A_POSITION;
use super::position::IS_A_LAYOUT;
use super::readings::{Reading, attempt};
use super::symbols::{Alphabet, POSITION_ALPHABET};
use super::text::{self, is_padding};
use super::{
    InputFormat, binary, check_length, hex, json, layout, mbf, mine, position, rawvf, uci,
};
use crate::game::Minefield;
use crate::solver::Position;
use crate::words::counted;
use crate::{Error, Result};

/// What a caller may say of a position.
#[derive(Clone, Copy, Default)]
pub struct PositionOptions<'a> {
    pub format: Option<InputFormat>,
    /// It must agree with the file, if that states the total.
    pub mines: Option<i64>,
    /// The symbols that mean a hidden cell.
    pub hidden: Option<&'a str>,
}

pub enum GameOrPosition {
    Game(Box<Minefield>),
    Position(Position),
}

enum Content {
    /// A saved game, a replay or a UCI world.
    Game(Minefield),
    Mbf(Minefield),
    /// A layout or a position, which may be read as the caller wants.
    Text(String),
}

impl Content {
    fn of(bytes: &[u8], format: Option<InputFormat>) -> Result<Self> {
        check_length(bytes.len() as u64)?;
        let as_mbf = || mbf::read(bytes, |offset| format!("byte {offset}"));
        let text = match format {
            Some(InputFormat::Mbf) => return as_mbf().map(Self::Mbf),
            Some(_) => text::decode(bytes)?,
            None => {
                // MBF has no signature, and can start like UTF-16. But no grid has the very length
                // that its third and fourth bytes state, with no pair of bytes twice.
                let not_mbf = match attempt(as_mbf())? {
                    Ok(field) => return Ok(Self::Mbf(field)),
                    Err(error) => error,
                };
                binary::by_signature(bytes).map_or(Ok(()), Err)?;
                let text = text::decode(bytes)?;
                if binary::is_binary(&text) {
                    return Err(binary::explain(bytes, not_mbf));
                }
                text
            }
        };
        if text.chars().all(is_padding) {
            return Err(text::fault(1, "there is nothing to read: it is empty, or cut short"));
        }
        match format.or_else(|| game_format(&text)) {
            Some(InputFormat::Json) => json::read(&text).map(Self::Game),
            Some(InputFormat::Rawvf) => rawvf::read(&text).map(Self::Game),
            Some(InputFormat::Uci) => uci::read(&text).map(Self::Game),
            Some(InputFormat::MbfHex) => hex::read(&text).map(Self::Mbf),
            _ => Ok(Self::Text(text)),
        }
    }
}

fn game_format(text: &str) -> Option<InputFormat> {
    if json::is_saved_game(text) {
        Some(InputFormat::Json)
    } else if rawvf::is_replay(text) {
        Some(InputFormat::Rawvf)
    } else {
        uci::is_world(text).then_some(InputFormat::Uci)
    }
}

/// As [`parse_game`], by the content alone and with no word of any doubts.
pub fn parse(bytes: &[u8]) -> Result<Minefield> {
    parse_game(bytes, None).map(|reading| reading.value)
}

/// A saved game, a layout, a UCI world or a replay.
pub fn parse_game(bytes: &[u8], format: Option<InputFormat>) -> Result<Reading<Minefield>> {
    match Content::of(bytes, format)? {
        Content::Game(field) | Content::Mbf(field) => Ok(Reading::sure(field)),
        // A position is looked for last, since a row such as `1x2x1` is also a `.mine` header.
        Content::Text(text) => attempt(text_layout(&text, format))?
            .or_else(|error| Err(layout::as_position(&text, Some(&error))?.unwrap_or(error))),
    }
}

/// A position, or the one that a game ends in.
pub fn parse_position(bytes: &[u8], options: PositionOptions) -> Result<Reading<Position>> {
    let alphabet = alphabet(options)?;
    match Content::of(bytes, options.format)? {
        Content::Game(field) => match (field.rules().mines() as i64, options.mines) {
            (stated, Some(given)) if given != stated => {
                let stated = counted(stated as usize, "mine");
                Err(Error::format(format!("the game has {stated}, but {given} were given")))
            }
            _ => Position::of(&field).map(Reading::sure),
        },
        Content::Mbf(_) => Err(Error::format(format!("byte 0: as MBF, {IS_A_LAYOUT}"))),
        Content::Text(text) => text_position(&text, options, &alphabet),
    }
}

/// A game, or else a position. Where a text can be either, a total or hidden symbols ask for the position.
pub fn parse_either(bytes: &[u8], options: PositionOptions) -> Result<Reading<GameOrPosition>> {
    let alphabet = alphabet(options)?;
    let game = |field| GameOrPosition::Game(Box::new(field));
    let text = match Content::of(bytes, options.format)? {
        Content::Game(field) | Content::Mbf(field) => return Ok(Reading::sure(game(field))),
        Content::Text(text) => text,
    };
    let position = || Ok(text_position(&text, options, &alphabet)?.map(GameOrPosition::Position));
    if options.hidden.is_some() || options.format == Some(InputFormat::Mine) {
        return position();
    }
    let is_a_position = layout::as_position(&text, None)?.is_some();
    match attempt(text_layout(&text, options.format))? {
        Ok(layout) if is_a_position && options.mines.is_some() => {
            Ok(attempt(position())?.unwrap_or(layout.map(game)))
        }
        Ok(layout) => Ok(layout.map(game)),
        Err(_) if is_a_position => position(),
        Err(error) => attempt(position())?.or(Err(error)),
    }
}

fn alphabet(options: PositionOptions) -> Result<Alphabet> {
    options.hidden.map_or_else(|| Ok(POSITION_ALPHABET.clone()), Alphabet::hiding)
}

fn text_layout(text: &str, format: Option<InputFormat>) -> Result<Reading<Minefield>> {
    match format {
        Some(InputFormat::Mine) => Err(text::fault(1, format!("as a .mine file, {IS_A_POSITION}"))),
        Some(_) => Ok(Reading::sure(layout::read(text, true)?.value)),
        None => match hex::detect(text) {
            AsHex::Layout(field) => {
                let is_a_grid = attempt(layout::read(text, false))?.is_ok();
                let doubts = is_a_grid.then(|| hex::doubt(text)).into_iter().collect();
                Ok(Reading { value: *field, doubts })
            }
            AsHex::Ambiguous(error) => Err(error),
            AsHex::Damaged(error) => attempt(layout::read(text, false))?.or(Err(error)),
            AsHex::Unlike => layout::read(text, false),
        },
    }
}

fn text_position(
    text: &str,
    options: PositionOptions,
    alphabet: &Alphabet,
) -> Result<Reading<Position>> {
    let as_grid = || position::read(text, options.mines, alphabet);
    match (options.format, mine::find_header(text)) {
        (Some(InputFormat::Text), _) => Ok(Reading::sure(as_grid()?.value)),
        (Some(_), None) => Err(text::fault(1, "a .mine file starts with WIDTHxHEIGHTxMINES")),
        // A row such as `1x2x1` is also a header.
        (None, Some(header)) if alphabet.hides('x') || alphabet.hides('X') => {
            attempt(mine::read(header, options.mines, alphabet))?
                .or_else(|error| attempt(as_grid())?.or(Err(error)))
        }
        (_, Some(header)) => mine::read(header, options.mines, alphabet),
        (None, None) => attempt(as_grid())?.map_err(|error| match hex::detect(text) {
            AsHex::Layout(_) => {
                text::fault(text::last_line(text), format!("as MBF in hex, {IS_A_LAYOUT}"))
            }
            _ => error,
        }),
    }
}
