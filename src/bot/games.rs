//! Whole games played by the built-in policies.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::{Display, EnumString, VariantNames};

use super::{Bot, Exploration, Strength};
use crate::game::{Cell, Minefield, Move, MoveKind};
use crate::solver::{Knowledge, LayoutCounter, Position, Verdict};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, generate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Policy {
    /// Clicks any hidden cell.
    Random,
    Fast,
    Best,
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
    exploration: Exploration,
    counter: LayoutCounter,
}

impl Player {
    pub fn new(policy: Policy, exploration: Exploration) -> Self {
        let strength = match policy {
            Policy::Random => None,
            Policy::Fast => Some(Strength::Fast),
            Policy::Best => Some(Strength::Best),
        };
        Self { bot: strength.map(Bot::new), exploration, counter: LayoutCounter::default() }
    }

    /// Plays a game to its end, after a click at `start` if there is one.
    pub fn play(
        &mut self,
        field: &mut Minefield,
        start: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<()> {
        if let Some(cell) = start {
            reveal(field, cell, meter)?;
        }
        match &mut self.bot {
            Some(bot) => play_well(field, bot, self.exploration, &mut self.counter, meter),
            None => play_at_random(field, meter),
        }
    }

    /// The verdict on the click that lost a game, if one did.
    pub fn judge_loss(&mut self, field: &Minefield, meter: &mut Meter) -> Result<Option<Verdict>> {
        let Some(cell) = field.exploded() else { return Ok(None) };
        Position::of(field)?.blame(cell, &mut self.counter, meter).map(Some)
    }
}

fn reveal(field: &mut Minefield, cell: Cell, meter: &mut Meter) -> Result<()> {
    let played = Move { kind: MoveKind::Reveal, cell };
    field.play_with(played, |request| generate::layout(request, meter)).map(drop)
}

fn play_at_random(field: &mut Minefield, meter: &mut Meter) -> Result<()> {
    // The clicks have a stream of their own, or they would follow the draws that laid the mines.
    let seed = field.as_it_stands().state.seed.member(0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
    let shape = field.rules().shape();
    while !field.is_over() {
        meter.allow(1).spend(1)?;
        // A click on an open cell does nothing, so the moves are uniform over the hidden cells.
        reveal(field, shape.action(rng.random_range(0..shape.cells() as i64))?, meter)?;
    }
    Ok(())
}

/// Makes the moves that asking the bot at every turn would, apart from the order of the safe ones.
/// It is quicker, because it keeps its deductions from one move to the next.
fn play_well(
    field: &mut Minefield,
    bot: &mut Bot,
    exploration: Exploration,
    counter: &mut LayoutCounter,
    meter: &mut Meter,
) -> Result<()> {
    let random_click = |field: &Minefield| {
        exploration.click(field.rules().shape(), field.as_it_stands(), field.moves().len())
    };
    while !field.is_over() {
        let chosen = || bot.choose(&Position::of(field)?, meter);
        let cell = random_click(field).map_or_else(chosen, Ok)?;
        reveal(field, cell, meter)?;
        if field.is_over() {
            break;
        }
        let mut knowledge = Knowledge::new(&Position::of(field)?)?;
        // After a random click, or in a position beyond the work limit, the deductions start afresh.
        meter.attempt(WORK_LIMIT, |meter| {
            while random_click(field).is_none() {
                let chosen = match counter.find_safe(&mut knowledge, meter)? {
                    Some(safe) => safe,
                    None => bot.choose_in_play(knowledge.in_row_order(), meter)?,
                };
                let cell = knowledge.unpadded(chosen);
                field.play(Move { kind: MoveKind::Reveal, cell })?;
                if field.is_over() {
                    break;
                }
                knowledge.open(chosen, field.number(cell));
            }
            Ok(())
        })?;
    }
    Ok(())
}
