//! Whole games played by the built-in policies.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Bot, Strength};
use crate::error::choice;
use crate::game::{Cell, Minefield, Move, MoveKind, Seed};
use crate::solver::{Knowledge, LayoutCounter, PaddedCell, Position, Verdict};
use crate::work::Meter;
use crate::{Error, Result, generate};

choice! {
    "a built-in policy" => Policy {
        /// Any hidden cell.
        Random = "random",
        Fast = "fast",
        Best = "best",
    }
}

impl From<Strength> for Policy {
    fn from(strength: Strength) -> Self {
        match strength {
            Strength::Fast => Self::Fast,
            Strength::Best => Self::Best,
        }
    }
}

pub(super) struct Player {
    bot: Option<Bot>,
    counter: LayoutCounter,
}

impl Player {
    pub fn new(policy: Policy) -> Self {
        let strength = match policy {
            Policy::Random => None,
            Policy::Fast => Some(Strength::Fast),
            Policy::Best => Some(Strength::Best),
        };
        Self { bot: strength.map(Bot::new), counter: LayoutCounter::default() }
    }

    /// Plays a game to its end, after a click at `start` if there is one. `seed` is that of the game,
    /// or of its place.
    pub fn play(
        &mut self,
        field: &mut Minefield,
        seed: Seed,
        start: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<()> {
        if let Some(cell) = start {
            reveal(field, cell, meter)?;
        }
        match &mut self.bot {
            Some(bot) => play_well(field, bot, &mut self.counter, meter),
            None => play_at_random(field, seed, meter),
        }
    }

    /// The verdict on the click that lost a game, if one did.
    pub fn judge_loss(&mut self, field: &Minefield, meter: &mut Meter) -> Result<Option<Verdict>> {
        let Some(cell) = field.exploded() else { return Ok(None) };
        Ok(Some(Position::of(field)?.judge_in_game(cell, &mut self.counter, meter)?.verdict))
    }
}

fn reveal(field: &mut Minefield, cell: Cell, meter: &mut Meter) -> Result<()> {
    let played = Move { kind: MoveKind::Reveal, cell };
    field.play_with(played, |request| generate::layout(request, meter)).map(drop)
}

fn play_at_random(field: &mut Minefield, seed: Seed, meter: &mut Meter) -> Result<()> {
    // A stream of its own, or the clicks would follow the draws that laid the mines.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.member(0).get() as u64);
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
    counter: &mut LayoutCounter,
    meter: &mut Meter,
) -> Result<()> {
    while !field.is_over() {
        let cell = bot.choose(&Position::of(field)?, meter)?;
        reveal(field, cell, meter)?;
        if field.is_over() {
            break;
        }
        let mut knowledge = Knowledge::new(&Position::of(field)?)?;
        while let Some(safe) = next_safe(counter, &mut knowledge, meter)? {
            let cell = knowledge.unpadded(safe);
            reveal(field, cell, meter)?;
            knowledge.open(safe, field.number(cell));
        }
    }
    Ok(())
}

/// A position beyond the limit is left to the bot, which always has a move.
fn next_safe(
    counter: &mut LayoutCounter,
    knowledge: &mut Knowledge,
    meter: &mut Meter,
) -> Result<Option<PaddedCell>> {
    match counter.find_safe(knowledge, meter) {
        Err(Error::SolverLimit { .. }) => Ok(None),
        found => found,
    }
}
