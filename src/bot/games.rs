//! Whole games played by the built-in policies, and the verdict on a lost one.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Bot, Strength};
use crate::error::choice;
use crate::game::{Cell, Minefield, Move, MoveKind};
use crate::solver::{Census, Knowledge, Mark, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Error, Result, generate};

choice! {
    "a built-in policy" => Policy {
        /// Any hidden cell.
        Random = "random",
        Fast = "fast",
        Best = "best",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// No cell was provably safe, and the one chosen was not provably a mine.
    Forced,
    Avoidable,
    /// The position is beyond the solver's limit.
    Unclassified,
}

impl Loss {
    /// The verdict on dying at `cell` in `position`. `census` is only scratch space.
    pub fn of(
        position: &Position,
        cell: Cell,
        census: &mut Census,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut knowledge = Knowledge::new(position)?;
        let cell = knowledge.padded(cell);
        let is_avoidable = meter.attempt(WORK_LIMIT, |meter| {
            let has_safe = census.find_safe(&mut knowledge, meter)?.is_some();
            Ok(has_safe || knowledge.mark(cell) == Mark::Mine)
        })?;
        Ok(match is_avoidable {
            Some(true) => Self::Avoidable,
            Some(false) => Self::Forced,
            None => Self::Unclassified,
        })
    }
}

pub(super) struct Player {
    bot: Option<Bot>,
    census: Census,
}

impl Player {
    pub fn new(policy: Policy) -> Self {
        let strength = match policy {
            Policy::Random => None,
            Policy::Fast => Some(Strength::Fast),
            Policy::Best => Some(Strength::Best),
        };
        Self { bot: strength.map(Bot::new), census: Census::default() }
    }

    /// Plays a new game to its end, from `start` if there is one, and gives the verdict if it lost.
    pub fn play(
        &mut self,
        field: &mut Minefield,
        start: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Option<Loss>> {
        if let Some(cell) = start {
            reveal(field, cell, meter)?;
        }
        match &mut self.bot {
            Some(bot) => play_well(field, bot, &mut self.census, meter)?,
            None => play_at_random(field, meter)?,
        }
        let verdict = |cell| Loss::of(&Position::of(field)?, cell, &mut self.census, meter);
        field.exploded().map(verdict).transpose()
    }
}

fn reveal(field: &mut Minefield, cell: Cell, meter: &mut Meter) -> Result<()> {
    let played = Move { kind: MoveKind::Reveal, cell };
    field.play_with(played, |request| generate::layout(request, meter)).map(drop)
}

fn play_at_random(field: &mut Minefield, meter: &mut Meter) -> Result<()> {
    // A stream of its own, or the clicks would follow the draws that laid the mines.
    let seed = field.seed().unwrap_or_default().member(0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
    let shape = field.rules().shape();
    while !field.is_over() {
        meter.allow(1).spend(1)?;
        // An open cell is no move, so this is uniform over the hidden ones.
        reveal(field, shape.action(rng.random_range(0..shape.cells() as i64))?, meter)?;
    }
    Ok(())
}

/// Makes the moves that asking the bot at every turn would, up to the order of the safe ones, but
/// carries its deductions from turn to turn.
fn play_well(
    field: &mut Minefield,
    bot: &mut Bot,
    census: &mut Census,
    meter: &mut Meter,
) -> Result<()> {
    while !field.is_over() {
        let cell = bot.choose(&Position::of(field)?, meter)?;
        reveal(field, cell, meter)?;
        if field.is_over() {
            break;
        }
        let mut knowledge = Knowledge::new(&Position::of(field)?)?;
        while let Some(safe) = next_safe(census, &mut knowledge, meter)? {
            let cell = knowledge.unpadded(safe);
            reveal(field, cell, meter)?;
            knowledge.open(safe, field.number(cell));
        }
    }
    Ok(())
}

/// A position beyond the limit is left to the bot, which always has a move.
fn next_safe(
    census: &mut Census,
    knowledge: &mut Knowledge,
    meter: &mut Meter,
) -> Result<Option<PaddedCell>> {
    match census.find_safe(knowledge, meter) {
        Err(Error::SolverLimit { .. }) => Ok(None),
        found => found,
    }
}
