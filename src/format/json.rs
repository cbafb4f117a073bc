//! The saved game. The reader plays the moves again and checks the rest of the file against the
//! result, so a file that was edited to say something untrue is refused.

use std::borrow::Cow;
use std::io::Write;

use serde::{Deserialize, Serialize};

use super::fallible::{JsonList, check_values_are_short};
use super::text::{is_padding, quote};
use super::{at, check_rules, versioned};
use crate::game::{
    Cell, FirstClick, LayoutRequest, Minefield, Move, MoveKind, Rules, Seed, Shape, Start,
    StatedRules, bits,
};
use crate::generate::Generator;
use crate::work::{Meter, NEVER};
use crate::{Error, Result, memory};

const FORMAT: &str = "minesweeper-game";
const QUOTED_FORMAT: &str = "\"minesweeper-game\"";
const VERSION: u32 = 2;

const BLANK: u8 = b'.';
const MINE: u8 = b'*';
const OPEN: u8 = b'o';
const EXPLODED: u8 = b'!';

type StoredGrid<'a> = JsonList<StoredRow<'a>>;

/// A row is borrowed from the file, unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
struct StoredRow<'a>(#[serde(borrow)] Cow<'a, str>);

/// `S` is the seed's type. Version 1 has a number, which many JSON tools round to a double, and
/// version 2 has a string. Only version 2 is written with a `protected_click`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "S: Deserialize<'de>")]
struct SavedGame<'a, S> {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u32,
    rules: StatedRules,
    // The seed, the layout and the start may be null, but must be there.
    #[serde(deserialize_with = "Option::deserialize")]
    seed: Option<S>,
    #[serde(deserialize_with = "Option::deserialize")]
    layout: Option<StoredGrid<'a>>,
    #[serde(deserialize_with = "Option::deserialize")]
    start: Option<StoredGrid<'a>>,
    /// As [`Minefield::protected_click`].
    protected_click: Option<(i64, i64)>,
    moves: JsonList<(MoveKind, i64, i64)>,
    #[serde(borrow)]
    board: StoredGrid<'a>,
}

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    let shape = field.rules().shape();
    let layout = field.layout().ok().map(|mines| symbols(shape, mines, MINE)).transpose()?;
    let start = field.start()?.map(|start| start_symbols(shape, &start)).transpose()?;
    let board = field.symbols()?;
    let moves = field.moves().map(|Move { kind, cell }| {
        let (row, col) = shape.row_col(cell);
        (kind, row, col)
    });

    // The JSON is laid out with a row or a move to a line, so that people can read it.
    let mut out =
        memory::with_capacity(512 + 3 * shape.rows() * (shape.cols() + 8) + 28 * moves.len())?;
    write!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION}")?;
    write_value(&mut out, "rules", &field.rules().stated())?;
    write_value(&mut out, "seed", &field.seed().map(|seed| seed.get().to_string()))?;
    write_grid(&mut out, "layout", shape, layout)?;
    write_grid(&mut out, "start", shape, start)?;
    if let Some(cell) = field.protected_click {
        write_value(&mut out, "protected_click", &shape.row_col(cell))?;
    }
    write_list(&mut out, "moves", moves)?;
    write_grid(&mut out, "board", shape, Some(board))?;
    out.extend(b"\n}\n");
    Ok(out)
}

fn write_value(out: &mut Vec<u8>, key: &str, value: &impl Serialize) -> std::io::Result<()> {
    write!(out, ",\n  \"{key}\": ")?;
    Ok(serde_json::to_writer(out, value)?)
}

fn write_list(
    out: &mut Vec<u8>,
    key: &str,
    items: impl Iterator<Item: Serialize>,
) -> std::io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    for (index, item) in items.enumerate() {
        out.extend(if index == 0 { &b"\n    "[..] } else { b",\n    " });
        serde_json::to_writer(&mut *out, &item)?;
    }
    write!(out, "\n  ]")
}

fn write_grid(
    out: &mut Vec<u8>,
    key: &str,
    shape: Shape,
    symbols: Option<Vec<u8>>,
) -> std::io::Result<()> {
    match symbols {
        Some(symbols) => {
            write_list(out, key, symbols.chunks(shape.cols()).map(String::from_utf8_lossy))
        }
        None => write_value(out, key, &()),
    }
}

/// A symbol for each cell: `member` for those of `plane`, and a dot for the others.
pub(super) fn symbols(shape: Shape, plane: &[u64], member: u8) -> Result<Vec<u8>> {
    let mut symbols = memory::collect(std::iter::repeat_n(BLANK, shape.cells()))?;
    for cell in bits::members(plane) {
        symbols[cell.index()] = member;
    }
    Ok(symbols)
}

fn start_symbols(shape: Shape, start: &Start) -> Result<Vec<u8>> {
    let mut symbols = symbols(shape, &start.open, OPEN)?;
    if let Some(cell) = start.exploded {
        symbols[cell.index()] = EXPLODED;
    }
    Ok(symbols)
}

/// Whether a text is meant as a saved game, if perhaps a damaged one.
pub fn is_saved_game(text: &str) -> bool {
    text.trim_start_matches(is_padding).starts_with('{') || text.contains(QUOTED_FORMAT)
}

/// Reads a saved game, which may be in a Markdown fence with words around it.
pub fn read(text: &str) -> Result<Minefield> {
    let text = text.trim_start_matches('\u{feff}');
    let mut fenced =
        text.split("```").skip(1).step_by(2).filter(|block| block.contains(QUOTED_FORMAT));
    match (fenced.next(), fenced.next()) {
        (None, _) => read_document(text.as_bytes()),
        (Some(block), None) => {
            // The fence may be longer, and may name a language.
            let json = block
                .trim_matches('`')
                .trim_start_matches(|next: char| next.is_ascii_alphanumeric());
            read_document(json.as_bytes()).map_err(at("in the Markdown fence"))
        }
        _ => Err(Error::format(
            "more than one Markdown fence has a saved game, and a file holds one",
        )),
    }
}

fn read_document(json: &[u8]) -> Result<Minefield> {
    check_values_are_short(json)?;
    match versioned::stated_version(json, FORMAT, 1..=VERSION)? {
        1 => restore::<i64>(versioned::parse(json, FORMAT)?),
        _ => restore::<String>(versioned::parse(json, FORMAT)?),
    }
}

fn read_seed(digits: &str) -> Result<Seed> {
    let no_seed =
        |_| Error::Invalid(format!("{} is not a whole number below 2**63", quote(digits)));
    Seed::new(digits.parse().map_err(no_seed)?)
}

fn restore<S: ToString>(saved: SavedGame<S>) -> Result<Minefield> {
    let rules = check_rules(saved.rules)?;
    let shape = rules.shape();
    let seed = saved.seed.map(|seed| read_seed(&seed.to_string()));
    let seed = seed.transpose().map_err(at("\"seed\""))?;
    let board = read_grid(shape, saved.board, b".012345678F!").map_err(at("\"board\""))?;
    let layout = saved.layout.map(|rows| read_grid(shape, rows, &[BLANK, MINE]));
    let layout = layout.transpose().map_err(at("\"layout\""))?;

    let mut field = match (seed, &layout, saved.start) {
        (Some(seed), _, None) => Minefield::new(rules, seed)?,
        (_, Some(layout), Some(start)) => {
            begin(rules, seed, layout, start).map_err(at("\"layout\" and \"start\""))?
        }
        (None, ..) => {
            return Err(Error::format(
                "a game with no \"seed\" needs a \"layout\" and a \"start\"",
            ));
        }
        (_, None, _) => {
            return Err(Error::format("a game with a \"start\" needs a \"layout\""));
        }
    };
    for (index, (kind, row, col)) in saved.moves.0?.into_iter().enumerate() {
        replay(&mut field, layout.as_deref(), kind, row, col)
            .map_err(at(format_args!("move {} ({kind} {row} {col})", index + 1)))?;
    }

    match (field.layout().ok(), layout) {
        (Some(mines), Some(layout)) => {
            compare(shape, &layout, &symbols(shape, mines, MINE)?, "the seed and the first reveal")
        }
        (None, None) => Ok(()),
        (None, Some(_)) => {
            Err(Error::Invalid("there is one, but no move has laid the mines".into()))
        }
        (Some(_), None) => Err(Error::Invalid("it is null, but the mines are laid".into())),
    }
    .map_err(at("\"layout\""))?;
    compare(shape, &board, &field.symbols()?, "the moves").map_err(at("\"board\""))?;
    let protected = saved.protected_click.map(|(row, col)| protected_click(&field, row, col));
    field.protected_click = protected.transpose().map_err(at("\"protected_click\""))?;
    Ok(field)
}

fn protected_click(field: &Minefield, row: i64, col: i64) -> Result<Cell> {
    let cell = field.rules().shape().cell(row, col)?;
    if field.seed().is_some() || bits::contains(field.layout()?, cell) {
        return Err(Error::Invalid("it must be a safe cell of a game with no seed".into()));
    }
    Ok(cell)
}

fn read_grid(shape: Shape, rows: StoredGrid, allowed: &[u8]) -> Result<Vec<u8>> {
    let rows = rows.0?;
    if rows.len() != shape.rows() {
        return Err(Error::Invalid(format!(
            "it has {} rows, but the board is {shape}",
            rows.len()
        )));
    }
    let mut symbols = memory::with_capacity(shape.cells())?;
    for (row, StoredRow(text)) in rows.into_iter().enumerate() {
        let is_allowed =
            |symbol: char| u8::try_from(symbol).is_ok_and(|byte| allowed.contains(&byte));
        if let Some((col, symbol)) =
            text.chars().enumerate().find(|&(_, symbol)| !is_allowed(symbol))
        {
            let allowed = String::from_utf8_lossy(allowed);
            return Err(Error::Invalid(format!(
                "({row}, {col}) is {symbol:?}, which is not one of {allowed:?}"
            )));
        }
        if text.len() != shape.cols() {
            return Err(Error::Invalid(format!(
                "row {row} has {} cells, but the board is {shape}",
                text.len()
            )));
        }
        symbols.extend(text.bytes());
    }
    Ok(symbols)
}

fn begin(rules: Rules, seed: Option<Seed>, layout: &[u8], start: StoredGrid) -> Result<Minefield> {
    let shape = rules.shape();
    if seed.is_none() && rules.first_click() != FirstClick::Any {
        return Err(Error::Invalid(
            "with no seed they are fixed, so first_click must be \"any\"".into(),
        ));
    }
    let start = read_grid(shape, start, &[BLANK, OPEN, EXPLODED])?;
    let plane =
        |symbols: &[u8], member| bits::pack(shape, symbols.iter().map(|&symbol| symbol == member));
    let exploded: Vec<Cell> = bits::members(&plane(&start, EXPLODED)?).take(2).collect();
    if exploded.len() > usize::from(seed.is_some()) {
        return Err(Error::Invalid("too many mines have gone off before the first move".into()));
    }
    let start = Start {
        mines: plane(layout, MINE)?,
        open: plane(&start, OPEN)?,
        exploded: exploded.first().copied(),
    };
    Minefield::starting_at(rules, seed, start)
}

/// A no-guess game is played on its stored layout, since another release may repair a board in
/// another way.
fn stored_layout(layout: Option<&[u8]>, request: LayoutRequest) -> Result<Vec<u64>> {
    let rules = request.rules;
    let layout = layout.ok_or_else(|| Error::Invalid("it needs a \"layout\"".into()))?;
    let mines = bits::pack(rules.shape(), layout.iter().map(|&symbol| symbol == MINE))?;
    if Generator::new(rules)?.accepts(&mines, request.first, &mut Meter::new(NEVER))? {
        return Ok(mines);
    }
    Err(Error::Invalid("\"layout\" is not a no-guess board that starts there".into()))
}

fn replay(
    field: &mut Minefield,
    layout: Option<&[u8]>,
    kind: MoveKind,
    row: i64,
    col: i64,
) -> Result<()> {
    let (rules, before) = (*field.rules(), field.moves().len());
    let played = Move { kind, cell: rules.shape().cell(row, col)? };
    match field.play_with(played, |request| stored_layout(layout, request)) {
        Err(Error::GameOver) => Err(Error::Invalid("it comes after the end of the game".into())),
        Ok(_) if field.moves().len() == before => Err(Error::Invalid("it changes nothing".into())),
        played => played.map(drop),
    }
}

fn compare(shape: Shape, stored: &[u8], replayed: &[u8], source: &str) -> Result<()> {
    let Some(index) = stored.iter().zip(replayed).position(|(stored, replayed)| stored != replayed)
    else {
        return Ok(());
    };
    let cell = shape.row_col(shape.action(index as i64)?);
    let (stored, replayed) = (char::from(stored[index]), char::from(replayed[index]));
    Err(Error::Invalid(format!("{cell:?} is {stored:?}, but {source} make it {replayed:?}")))
}
