//! Tests of the crate's public interface. In `tests/`, they would have the crate compiled twice.

mod engine;
mod luck;
mod reasoning;
mod work;

use itertools::Itertools;

use crate::game::{Minefield, bits};

/// Every layout of a board of up to 64 cells that agrees with what the game shows, by trying them all.
fn layouts_that_fit(field: &Minefield) -> Vec<u64> {
    let (shape, open) = (field.rules().shape(), field.as_it_stands().open);
    let hidden = shape.all_cells().filter(|&cell| !field.is_open(cell));
    let layouts = hidden.map(|cell| 1 << cell.index()).combinations(field.rules().mines());
    let fits = |&layout: &u64| {
        let number = |cell| field.setup().grid.count_around(&[layout, 0], cell);
        bits::members(open).all(|cell| number(cell) == field.number(cell))
    };
    layouts.map(|mines| mines.into_iter().sum()).filter(fits).collect()
}
