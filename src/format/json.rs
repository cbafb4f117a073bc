//! The saved game, and how it is written.

mod reading;

use std::io::Write;

use serde::Serialize;

use crate::game::{EarlierLayout, Minefield, Move, Shape, Start, bits};
use crate::{Result, memory};
pub use reading::{is_saved_game, read};

const FORMAT: &str = "minesweeper-game";
/// Only a game without luck is written in the newest version, so that earlier releases open the others.
const VERSION: u32 = 3;

const BLANK: u8 = b'.';
const MINE: u8 = b'*';
const OPEN: u8 = b'o';
const EXPLODED: u8 = b'!';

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
    let grids = 3 + field.earlier_layouts().len();
    let grid_bytes = grids.saturating_mul(32 + shape.rows() * (shape.cols() + 8));
    let mut out = memory::with_capacity(grid_bytes.saturating_add(512 + 28 * moves.len()))?;
    let version = if field.rules().luck() { 2 } else { VERSION };
    write!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {version}")?;
    write_value(&mut out, "rules", &field.rules().stated())?;
    write_value(&mut out, "seed", &field.seed().map(|seed| seed.get().to_string()))?;
    write_grid(&mut out, "layout", shape, layout)?;
    write_grid(&mut out, "start", shape, start)?;
    if let Some(cell) = field.protected_click {
        write_value(&mut out, "protected_click", &shape.row_col(cell))?;
    }
    write_list(&mut out, "moves", moves)?;
    if !field.rules().luck() {
        write_redraws(&mut out, field)?;
    }
    write_grid(&mut out, "board", shape, Some(board))?;
    out.extend(b"\n}\n");
    Ok(out)
}

fn write_redraws(out: &mut Vec<u8>, field: &Minefield) -> Result<()> {
    let (shape, state) = (field.rules().shape(), field.as_it_stands().state);
    if state.is_fixed {
        write_value(out, "redraw_seed", &state.seed.get().to_string())?;
    }
    let mut layouts = memory::with_capacity(field.earlier_layouts().len())?;
    for EarlierLayout { mines, until } in field.earlier_layouts() {
        layouts.push((until, symbols(shape, mines, MINE)?));
    }
    let entries = layouts.iter().map(|(until, symbols)| {
        (until, Vec::from_iter(symbols.chunks(shape.cols()).map(String::from_utf8_lossy)))
    });
    Ok(write_list(out, "earlier_layouts", entries)?)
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
