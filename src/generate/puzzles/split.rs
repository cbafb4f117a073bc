//! Which puzzles are for training, and which for testing.
//!
//! A position's *core* is what is left to think about once the mines that single numbers force are
//! taken off: the other hidden cells, the numbers that touch them, and the count of mines left. A
//! hash of the core decides the split, so puzzles that differ only in cells that do not matter fall
//! on one side. Users compare scores across releases, so that hash must never change.

use crate::game::Seed;
use crate::solver::{Knowledge, Mark, PaddedCell};
use crate::{Result, memory};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Split {
    Train,
    Test,
}

/// One core in this many is for testing.
const CORES_PER_TEST_CORE: usize = 8;
/// The symbol of a hidden cell in a fingerprint. An open cell's is a number from 0 to 8.
const HIDDEN: i8 = 9;

impl Split {
    /// The split of a position. In `game`, single numbers must have settled all that they can.
    pub fn of(game: &Knowledge) -> Result<Self> {
        let is_undecided = |cell| matches!(game.mark(cell), Mark::Unknown | Mark::Safe);
        // Only a "single" puzzle has cells marked safe, and only then must neighbours be looked at.
        let has_safe_cells = game.cells().any(|cell| game.mark(cell) == Mark::Safe);
        let touches_undecided = |cell| {
            game.count_unknown_around(cell) > 0
                || has_safe_cells && game.neighbours(cell).any(is_undecided)
        };
        let core = fingerprint(game, game.mines_left(), |cell| match game.mark(cell) {
            Mark::Open => touches_undecided(cell).then(|| game.need(cell)),
            _ => is_undecided(cell).then_some(HIDDEN),
        })?;
        Ok(if core.choose(CORES_PER_TEST_CORE) == 0 { Self::Test } else { Self::Train })
    }
}

/// A hash that a whole position shares only with its turns and mirrors, by which repeats are known.
pub fn position_fingerprint(game: &Knowledge) -> Result<Seed> {
    let known_mines_around =
        |cell| game.neighbours(cell).filter(|&next| game.mark(next) == Mark::Mine).count() as i8;
    fingerprint(game, game.mines(), |cell| match game.mark(cell) {
        Mark::Open => Some(game.need(cell) + known_mines_around(cell)),
        _ => Some(HIDDEN),
    })
}

/// A hash of a count of mines and of the cells that have a symbol, which no shift, turn or mirror
/// of those cells changes.
fn fingerprint(
    game: &Knowledge,
    mines: usize,
    symbol: impl Fn(PaddedCell) -> Option<i8>,
) -> Result<Seed> {
    let mut figure = memory::with_capacity(game.shape().cells())?;
    for cell in game.cells() {
        if let Some(symbol) = symbol(cell) {
            figure.push((symbol, game.row_col(cell)));
        }
    }
    let (mut top, mut bottom, mut left, mut right) = (usize::MAX, 0, usize::MAX, 0);
    for &(_, (row, col)) in &figure {
        (top, bottom, left, right) = (top.min(row), bottom.max(row), left.min(col), right.max(col));
    }
    // Each of the figure's eight images is hashed as a sum, in which the order of cells is lost.
    let mut images = [0_i64; 8];
    for (symbol, (row, col)) in figure {
        for (turn, image) in images.iter_mut().enumerate() {
            let down = if turn & 1 == 0 { row - top } else { bottom - row } as i64;
            let across = if turn & 2 == 0 { col - left } else { right - col } as i64;
            let (down, across) = if turn & 4 == 0 { (down, across) } else { (across, down) };
            let code = down << 24 | across << 4 | i64::from(symbol);
            *image = image.wrapping_add(Seed::new(code)?.next().get()) & i64::MAX;
        }
    }
    Ok(Seed::new(images.into_iter().fold(i64::MAX, i64::min))?.member(mines))
}
