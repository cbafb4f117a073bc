//! Telling the formats apart by what a file holds.

use std::borrow::Cow;

use super::check_length;
use super::grid::symbols::{Alphabet, POSITION};
use super::layout::IS_A_POSITION;
use super::position::IS_A_LAYOUT;
use super::text::{self, fault, is_padding};
use super::{InputFormat, binary, hex, json, layout, mbf, mine, position, rawvf, uci};
use crate::error::Argument;
use crate::game::{Minefield, Shape};
use crate::solver::Position;
use crate::words::counted;
use crate::{Error, Result};

/// What a caller may say of a file, instead of leaving the reader to tell it from the content.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    pub format: Option<InputFormat>,
    /// Chooses between the boards that a text fits. Any other file must have this shape.
    pub shape: Option<Shape>,
    /// A position's total, which must agree with any that the file states.
    pub mines: Option<i64>,
    /// The symbols for a position's hidden cell.
    pub hidden: Option<&'a str>,
}

enum Content<'a> {
    /// A saved game, a replay or a UCI world.
    Game(Minefield),
    Mbf(Minefield),
    /// A layout or a position, whichever the caller wants.
    Text(Cow<'a, str>),
}

impl<'a> Content<'a> {
    fn of(bytes: &'a [u8], format: Option<InputFormat>) -> Result<Self> {
        check_length(bytes.len() as u64)?;
        let as_mbf = || mbf::read(bytes, |offset| format!("byte {offset}"));
        // MBF has no signature, and can start like UTF-16. But no grid has the very length that its
        // third and fourth bytes state, with no pair of bytes twice.
        let not_mbf = match format.is_none_or(|it| it == InputFormat::Mbf).then(as_mbf) {
            Some(field) if field.is_ok() || format.is_some() => return field.map(Self::Mbf),
            other => other.and_then(Result::err),
        };
        let text = text::decode(bytes)?;
        binary::refuse(bytes, &text, not_mbf)?;
        if text.chars().all(is_padding) {
            return Err(fault(1, "there is nothing to read: it is empty, or cut short"));
        }
        let is = |it, seems: fn(&str) -> bool| format.map_or_else(|| seems(&text), |f| f == it);
        match format {
            _ if is(InputFormat::Json, json::is_saved_game) => json::read(&text).map(Self::Game),
            _ if is(InputFormat::Rawvf, rawvf::is_replay) => rawvf::read(&text).map(Self::Game),
            _ if is(InputFormat::Uci, uci::is_world) => uci::read(&text).map(Self::Game),
            Some(InputFormat::MbfHex) => hex::read(&text).map(Self::Mbf),
            _ => Ok(Self::Text(text)),
        }
    }
}

/// A saved game, a layout, a UCI world or a replay.
pub fn parse_game(bytes: &[u8], options: ReadOptions) -> Result<Minefield> {
    let field = match Content::of(bytes, options.format)? {
        Content::Game(field) | Content::Mbf(field) => field,
        Content::Text(text) => text_layout(&text, options)?,
    };
    check_shape(field.rules().shape(), options).map(|()| field)
}

/// A position, or the one that a game ends in.
pub fn parse_position(bytes: &[u8], options: ReadOptions) -> Result<Position> {
    let alphabet = options.hidden.map_or_else(|| Ok(POSITION.clone()), Alphabet::hiding)?;
    let position = match Content::of(bytes, options.format)? {
        Content::Game(field) => match (field.rules().mines() as i64, options.mines) {
            (stated, Some(given)) if given != stated => {
                let stated = counted(stated, "mine");
                Err(Error::format(format!("the game has {stated}, but {given} were given")))
            }
            _ => Position::of(&field),
        },
        Content::Mbf(_) => Err(Error::format(format!("byte 0: as MBF, {IS_A_LAYOUT}"))),
        Content::Text(text) => text_position(&text, options, &alphabet),
    }?;
    check_shape(position.shape(), options).map(|()| position)
}

fn check_shape(found: Shape, options: ReadOptions) -> Result<()> {
    let Some(given) = options.shape.filter(|&given| given != found) else { return Ok(()) };
    let cause = Error::format(format!("the board is {found}, but "));
    Err(cause.then(Argument::wanted("shape")).then(format!(" is {given}")))
}

fn text_layout(text: &str, ReadOptions { format, shape, .. }: ReadOptions) -> Result<Minefield> {
    if format == Some(InputFormat::Mine) {
        return Err(fault(1, format!("as a .mine file, {IS_A_POSITION}")));
    }
    let lines = hex::find(text).filter(|_| format.is_none());
    match (layout::read(text, shape, format.is_some()), lines.clone().map(hex::decode)) {
        (Ok(grid), Some(Ok(hex))) => {
            let (grid, hex) = (grid.rules().shape(), hex.rules().shape());
            let both = format!("the board could be {grid}, or {hex} if it is MBF in hex; give ");
            let [as_grid, as_hex] = ["text", "mbf-hex"].map(|name| Argument::text("format", name));
            Err(fault(1, "this is ambiguous: ").then(both).then(as_grid).then(" or ").then(as_hex))
        }
        (Err(Error::Format(_)), Some(hex)) if hex.is_ok() || lines.is_some_and(hex::is_meant) => {
            hex
        }
        (grid, _) => grid,
    }
}

fn text_position(text: &str, options: ReadOptions, alphabet: &Alphabet) -> Result<Position> {
    let ReadOptions { format, shape, mines, .. } = options;
    let as_grid = || position::read(text, alphabet, shape, mines);
    match (format, mine::find_header(text)) {
        (Some(InputFormat::Text), _) => as_grid(),
        (Some(_), None) => Err(fault(1, "a .mine file starts with WIDTHxHEIGHTxMINES")),
        // A row such as `1x2x1` is a header too.
        (None, Some(header)) if alphabet.hides('x') || alphabet.hides('X') => {
            mine::read(header, mines, alphabet).or_else(|error| as_grid().or(Err(error)))
        }
        (_, Some(header)) => mine::read(header, mines, alphabet),
        (None, None) => as_grid().map_err(|error| match hex::find(text).map(hex::decode) {
            Some(Ok(_)) => fault(1, format!("as MBF in hex, {IS_A_LAYOUT}")),
            _ => error,
        }),
    }
}
