//! Reads a saved game. It plays the moves again and checks the rest of the file against the result,
//! so a file that was edited to say something untrue is refused.

use std::borrow::Cow;

use serde::Deserialize;

use super::{BLANK, EXPLODED, FORMAT, MINE, OPEN, VERSION, symbols};
use crate::format::fallible::{JsonList, check_values_are_short};
use crate::format::text::{is_padding, quote};
use crate::format::{at, check_rules, versioned};
use crate::game::{
    Cell, FirstClick, LayoutRequest, Minefield, Move, MoveKind, Rules, Seed, Shape, Start,
    StatedRules, bits,
};
use crate::generate::Generator;
use crate::work::{Meter, NEVER};
use crate::{Error, Result, memory};

const QUOTED_FORMAT: &str = "\"minesweeper-game\"";
const EARLIER_LAYOUTS: &str = "\"earlier_layouts\"";

type StoredGrid<'a> = JsonList<StoredRow<'a>>;

/// A row is borrowed from the file, unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
struct StoredRow<'a>(#[serde(borrow)] Cow<'a, str>);

/// `S` is the seed's type. Version 1 has a number, which many JSON tools round to a double, and
/// later versions have a string.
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
    /// What a game without luck draws its mines again from, if it has no seed of its own.
    redraw_seed: Option<String>,
    /// For each move that had the mines drawn again, its index and the layout before it.
    #[serde(borrow)]
    earlier_layouts: Option<JsonList<(usize, StoredGrid<'a>)>>,
    #[serde(borrow)]
    board: StoredGrid<'a>,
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

    let has_redraws = saved.earlier_layouts.is_some() || saved.redraw_seed.is_some();
    if rules.luck() && has_redraws {
        return Err(Error::format("only a game with \"luck\": false has its mines drawn again"));
    }
    let earlier = saved.earlier_layouts.map(|list| read_earlier_layouts(shape, list));
    let earlier = earlier.transpose().map_err(at(EARLIER_LAYOUTS))?.unwrap_or_default();
    let first_layout = earlier.first().map(|(_, layout)| layout).or(layout.as_ref());

    let mut field = match (seed, first_layout, saved.start) {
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
    match saved.redraw_seed {
        Some(_) if seed.is_some() => Err(Error::Invalid("the game has a seed of its own".into())),
        Some(digits) => read_seed(&digits).map(|seed| field.seed_redraws(seed)),
        None => Ok(()),
    }
    .map_err(at("\"redraw_seed\""))?;
    let mut earlier = earlier.iter().peekable();
    for (index, (kind, row, col)) in saved.moves.0?.into_iter().enumerate() {
        let before = earlier.next_if(|(until, _)| *until == index).map(|(_, layout)| &layout[..]);
        let after = earlier.peek().map(|(_, layout)| layout).or(layout.as_ref());
        replay(&mut field, (kind, row, col), before, after.map(|layout| &layout[..]))
            .map_err(at(format_args!("move {} ({kind} {row} {col})", index + 1)))?;
    }
    if let Some((until, _)) = earlier.next() {
        let cause =
            format!("{EARLIER_LAYOUTS}: {until} is out of order, or is the index of no move");
        return Err(Error::format(cause));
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

fn read_earlier_layouts(
    shape: Shape,
    list: JsonList<(usize, StoredGrid)>,
) -> Result<Vec<(usize, Vec<u8>)>> {
    let mut layouts = Vec::new();
    for (until, rows) in list.0? {
        memory::push(&mut layouts, (until, read_grid(shape, rows, &[BLANK, MINE])?))?;
    }
    Ok(layouts)
}

fn plane_of_mines(shape: Shape, layout: Option<&[u8]>) -> Result<Vec<u64>> {
    let layout = layout.ok_or_else(|| Error::Invalid("it needs a \"layout\"".into()))?;
    bits::pack(shape, layout.iter().map(|&symbol| symbol == MINE))
}

/// A no-guess game is played on its stored layout, since another release may repair a board in
/// another way.
fn no_guess_layout(layout: Option<&[u8]>, request: LayoutRequest) -> Result<Vec<u64>> {
    let mines = plane_of_mines(request.rules.shape(), layout)?;
    if Generator::new(request.rules)?.accepts(&mines, request.first, &mut Meter::new(NEVER))? {
        return Ok(mines);
    }
    Err(Error::Invalid("\"layout\" is not a no-guess board that starts there".into()))
}

/// A game without luck is played on its stored layouts too, since another release may draw others.
fn redrawn_layout(field: &Minefield, before: &[u8], after: Option<&[u8]>) -> Result<Vec<u64>> {
    let (shape, open) = (field.rules().shape(), field.as_it_stands().open);
    compare(shape, before, &symbols(shape, field.layout()?, MINE)?, "the seed and the moves")
        .map_err(at(EARLIER_LAYOUTS))?;
    let mines = plane_of_mines(shape, after)?;
    let fits = bits::count(&mines) == field.rules().mines()
        && mines.iter().zip(open).all(|(mines, open)| mines & open == 0)
        && field.setup().counts(&mines, open)? == field.counts()?;
    fits.then_some(mines).ok_or_else(|| {
        Error::Invalid("the layout after it does not fit the board that was shown before it".into())
    })
}

/// `before` is the layout that the move replaced, if it did, and `after` the one that it was made on.
fn replay(
    field: &mut Minefield,
    (kind, row, col): (MoveKind, i64, i64),
    before: Option<&[u8]>,
    after: Option<&[u8]>,
) -> Result<()> {
    let moves = field.moves().len();
    let played = Move { kind, cell: field.rules().shape().cell(row, col)? };
    let layout = match before {
        Some(before) => Some(redrawn_layout(field, before, after)),
        None => field.layout_request(played).map(|request| no_guess_layout(after, request)),
    };
    match field.play_on(played, layout.transpose()?) {
        Err(Error::GameOver) => Err(Error::Invalid("it comes after the end of the game".into())),
        Ok(_) if field.moves().len() == moves => Err(Error::Invalid("it changes nothing".into())),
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
