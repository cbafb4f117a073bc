//! The bot, which opens what is provably safe, and otherwise guesses as well as its effort allows.
//!
//! Its move depends on the [`Position`] alone, and its effort is counted in ticks, not in time.

mod appraisal;
mod choice;
mod coin_flips;
mod endgame;
mod exploration;
mod games;
mod guesser;
mod justification;
mod lookahead;
mod many;
mod openings;
mod perfect;
mod perfect_guess;
mod shortlist;
mod start;
#[cfg(feature = "training")]
pub mod training;

use strum::{Display, EnumString, VariantNames};

use crate::game::{Cell, FirstClick, Shape};
use crate::solver::Scratch;
use crate::solver::{CountedPosition, Knowledge, LayoutCounter, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Error, Result};
pub use exploration::Exploration;
pub use games::{Course, Policy};
use guesser::{Effort, Guesser};
pub use justification::{Advice, Grounds, Justification, advise, justify};
pub use many::{Score, best_moves, estimate, play_out, record_clicks, score};
pub use perfect::win_chances;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Strength {
    Fast,
    Best,
}

/// Shares that differ by less than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

pub struct Bot {
    counter: LayoutCounter,
    guesser: Guesser,
    /// The last board and its first move, which can be slow to find and is often asked for again.
    start: Option<((Shape, usize, FirstClick), Cell)>,
}

impl Bot {
    pub fn new(strength: Strength) -> Self {
        Self {
            counter: LayoutCounter::default(),
            guesser: Guesser::new(strength.effort()),
            start: None,
        }
    }

    /// As [`Self::choose`], for a position that no layout may fit.
    pub fn check_and_choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Cell> {
        position.check(&mut Scratch::default(), meter)?;
        self.choose(position, meter)
    }

    pub fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Cell> {
        if !position.is_blank()
            && let Some(safe) = position.visible().find_safe_locally(&mut Scratch::default())?
        {
            return Ok(safe);
        }
        self.choose_by_counting(position, meter)
    }

    /// The move in a position where one or two numbers at a time prove no cell safe.
    fn choose_by_counting(&mut self, position: &Position, meter: &mut Meter) -> Result<Cell> {
        if !position.is_blank() {
            let mut knowledge = Knowledge::new(position)?;
            let cell = self.choose_in_play(&mut knowledge, meter)?;
            return Ok(knowledge.unpadded(cell));
        }
        let board = (position.shape(), position.mines(), position.first_click());
        let cell = match self.start {
            Some((known, cell)) if known == board => cell,
            _ => start::choose(position, self.guesser.effort, meter)?,
        };
        self.start = Some((board, cell));
        Ok(cell)
    }

    fn choose_in_play(
        &mut self,
        knowledge: &mut Knowledge,
        meter: &mut Meter,
    ) -> Result<PaddedCell> {
        // Each round settles what the count found certain and counts again, so that a guess is made
        // in the smallest problem there is.
        loop {
            if let Some(cell) = knowledge.find_safe_locally()? {
                return Ok(cell);
            }
            knowledge.drop_finished_numbers();
            let unknown = knowledge.unknown_cells();
            if unknown == 0 {
                return Err(Error::Cleared);
            }
            if meter.attempt(WORK_LIMIT, |meter| self.counter.count(knowledge, meter))?.is_none() {
                return Ok(safest_by_estimate(knowledge));
            }
            self.counter.settle_weighed(knowledge);
            if knowledge.unknown_cells() == unknown {
                return self
                    .guesser
                    .guess(CountedPosition { knowledge, counter: &self.counter }, meter);
            }
        }
    }
}

/// The unknown cell of least risk. A tie goes to the fewest unknown neighbours, which tells most.
fn safest(knowledge: &Knowledge, risk: impl Fn(PaddedCell) -> f64) -> PaddedCell {
    let ranked =
        knowledge.unknown().map(|cell| (risk(cell), knowledge.count_unknown_around(cell), cell));
    let best = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    best.expect("some cell is unknown").2
}

/// As [`safest`], where counting is too hard. A cell is taken to be as risky as its worst number.
fn safest_by_estimate(knowledge: &Knowledge) -> PaddedCell {
    let density = knowledge.mines_left() as f64 / knowledge.unknown_cells() as f64;
    let share = |number| {
        f64::from(knowledge.need(number)) / f64::from(knowledge.count_unknown_around(number))
    };
    safest(knowledge, |cell| {
        knowledge.numbers_around(cell).map(share).reduce(f64::max).unwrap_or(density)
    })
}
