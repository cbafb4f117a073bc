//! Whether a guess that was made while some cell was safe cost the player nothing.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::bot::win_chances;
use crate::game::Cell;
use crate::solver::{Knowledge, LayoutCounter, Layouts, Mark, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Error, Result, memory};

/// [`win_chances`] refuses any position with more layouts than this.
const TOO_MANY_LAYOUTS: f64 = 100_000.0;

/// How many layouts are played out before the search. This changes the speed, never the answer.
const LAYOUTS_TRIED: usize = 32;

/// Whether no cell has a higher chance to win than `cell`, which must be in doubt in `proved`. It
/// is false if the game is too large to search.
pub fn wins_most(
    position: &Position,
    proved: &Knowledge,
    cell: Cell,
    meter: &mut Meter,
) -> Result<bool> {
    let mut search = || {
        let mut counter = LayoutCounter::default();
        counter.count(proved, meter.allow(WORK_LIMIT))?;
        if counter.ln_layouts() > TOO_MANY_LAYOUTS.ln()
            || may_be_proved_a_mine(proved, proved.padded(cell), meter)?
        {
            return Ok(false);
        }
        let mut chances = memory::collect(position.counts().iter().map(|_| 0.0))?;
        win_chances(position, meter, &mut chances)?;
        Ok(!chances.iter().any(|&other| other > chances[cell.index()]))
    };
    match search() {
        Err(Error::SolverLimit { .. } | Error::TooLargeToSearch { .. }) => Ok(false),
        result => result,
    }
}

/// Looks for a layout in which opening only safe cells ends by proving `cell` a mine. Guessing it
/// now loses a game there that waiting could win, and waiting never does harm. So one such layout
/// shows that the guess was avoidable, far sooner than a search of the whole game would.
fn may_be_proved_a_mine(proved: &Knowledge, cell: PaddedCell, meter: &mut Meter) -> Result<bool> {
    let (mut supposed, mut counter) = (Knowledge::default(), LayoutCounter::default());
    supposed.copy_from(proved)?;
    supposed.settle(cell, true);
    counter.count(&supposed, meter)?;
    let mut layouts = Layouts::new(&counter, &supposed, meter)?;

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut seen, mut solver) = (Knowledge::default(), LayoutCounter::default());
    for _ in 0..LAYOUTS_TRIED {
        let mut drawn = Vec::new();
        layouts.draw(&mut rng, |mine| drawn.push(mine));
        let is_mine = |at: &PaddedCell| supposed.mark(*at) == Mark::Mine || drawn.contains(at);
        seen.copy_from(proved)?;
        solver.open_safe_cells(&mut seen, meter, |safe| {
            Ok(proved.neighbours(proved.padded(safe)).filter(is_mine).count() as u8)
        })?;
        if seen.mark(cell) == Mark::Mine {
            return Ok(true);
        }
    }
    Ok(false)
}
