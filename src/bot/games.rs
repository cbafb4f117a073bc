//! Whole games played by the built-in policies.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::{Display, EnumString, VariantNames};

use super::{Bot, Exploration, Strength};
use crate::episode::{Click, FirstCell, open_safe_cells};
use crate::game::{Cell, Minefield, Move, Status};
use crate::solver::{Knowledge, Position, Scratch, Verdict};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};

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

/// How every game of a trial begins, is played and is cut off.
#[derive(Clone, Copy, Default)]
pub struct Course {
    /// A first click to make for the policy.
    pub start: Option<FirstCell>,
    pub max_steps: Option<u64>,
    /// Whether provably safe cells are opened for the policy, and count as no steps.
    pub guesses_only: bool,
    pub exploration: Exploration,
    /// Whether the game is part of an estimate, as [`crate::luck`] describes.
    pub is_estimate: bool,
}

pub(super) struct Player {
    bot: Option<Bot>,
    course: Course,
    scratch: Scratch,
    /// The clicks of a game under `guesses_only`, whose moves have the safe cells too.
    guesses: Vec<Cell>,
    /// In an estimate, the chance of having lived through the clicks so far.
    chance: f64,
}

impl Player {
    pub fn new(policy: Policy, course: Course) -> Self {
        let strength = match policy {
            Policy::Random => None,
            Policy::Fast => Some(Strength::Fast),
            Policy::Best => Some(Strength::Best),
        };
        let (bot, scratch) = (strength.map(Bot::new), Scratch::default());
        Self { bot, course, scratch, guesses: Vec::new(), chance: 1.0 }
    }

    /// Plays a game until it is over or cut off.
    pub fn play(&mut self, field: &mut Minefield, meter: &mut Meter) -> Result<()> {
        self.guesses.clear();
        self.chance = 1.0;
        if let Some(start) = self.course.start {
            let cell = start.of_game(field.as_it_stands().state.seed, field.rules().shape());
            self.click(field, cell, meter)?;
        }
        if self.bot.is_none() || self.course.guesses_only {
            return self.play_click_by_click(field, meter);
        }
        self.play_with_memory(field, meter)?;
        while self.course.max_steps.is_some_and(|most| field.moves().len() as u64 > most) {
            field.undo();
        }
        Ok(())
    }

    /// The steps of the game that was just played.
    pub fn clicks(&self, field: &Minefield) -> Result<Vec<Cell>> {
        if self.course.guesses_only {
            return memory::copy_of(&self.guesses);
        }
        memory::collect(field.moves().map(|played| played.cell))
    }

    /// What the game that was just played adds to an estimate.
    pub fn chance(&self, field: &Minefield) -> f64 {
        if field.status() == Status::Won { self.chance } else { 0.0 }
    }

    /// The verdict on the click that lost a game, if one did.
    pub fn judge_loss(&mut self, field: &Minefield, meter: &mut Meter) -> Result<Option<Verdict>> {
        let Some(cell) = field.exploded() else { return Ok(None) };
        Position::of(field)?.blame(cell, &mut self.scratch.counter, meter).map(Some)
    }

    fn steps(&self, field: &Minefield) -> usize {
        if self.course.guesses_only { self.guesses.len() } else { field.moves().len() }
    }

    fn explore(&self, field: &Minefield) -> Option<Cell> {
        let shape = field.rules().shape();
        self.course.exploration.click(shape, field.as_it_stands(), self.steps(field))
    }

    /// Makes a click that is not known to be safe.
    fn click(&mut self, field: &mut Minefield, cell: Cell, meter: &mut Meter) -> Result<()> {
        if self.course.guesses_only {
            memory::push(&mut self.guesses, cell)?;
        }
        let chance = self.course.is_estimate.then_some(&mut self.chance);
        let click = Click::new(field, Move::reveal(cell), chance.is_some())?;
        let layout = click.prepare_with(chance, &mut self.scratch, meter)?.layout;
        field.play_on(Move::reveal(cell), layout).map(drop)
    }

    fn play_click_by_click(&mut self, field: &mut Minefield, meter: &mut Meter) -> Result<()> {
        // Random clicks have a stream of their own, or they would follow the draws that laid the mines.
        let seed = field.as_it_stands().state.seed.member(0);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
        let shape = field.rules().shape();
        while self.course.max_steps.is_none_or(|most| (self.steps(field) as u64) < most) {
            if self.course.guesses_only {
                open_safe_cells(field, &mut self.scratch.counter, meter)?;
            }
            if field.is_over() {
                break;
            }
            let explored = self.explore(field);
            let cell = match &mut self.bot {
                Some(bot) => {
                    explored.map_or_else(|| bot.choose(&Position::of(field)?, meter), Ok)?
                }
                None => loop {
                    meter.allow(1).spend(1)?;
                    let cell = shape.action(rng.random_range(0..shape.cells() as i64))?;
                    if !field.is_open(cell) {
                        break cell;
                    }
                },
            };
            self.click(field, cell, meter)?;
        }
        Ok(())
    }

    /// Makes the moves that asking the bot at every turn would, apart from the order of the safe ones.
    /// It is quicker, because it keeps its deductions from one move to the next.
    fn play_with_memory(&mut self, field: &mut Minefield, meter: &mut Meter) -> Result<()> {
        while !field.is_over() {
            let cell = match self.explore(field) {
                Some(cell) => cell,
                None => self.bot().choose(&Position::of(field)?, meter)?,
            };
            self.click(field, cell, meter)?;
            if field.is_over() {
                break;
            }
            let mut knowledge = Knowledge::new(&Position::of(field)?)?;
            // After a random click, or in a position beyond the work limit, the deductions start afresh.
            meter.attempt(WORK_LIMIT, |meter| {
                while !field.is_over() && self.explore(field).is_none() {
                    self.play_from(&mut knowledge, field, meter)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Makes one move by `knowledge`, and adds to it what the move shows.
    #[inline]
    fn play_from(
        &mut self,
        knowledge: &mut Knowledge,
        field: &mut Minefield,
        meter: &mut Meter,
    ) -> Result<()> {
        let safe = self.scratch.counter.find_safe(knowledge, meter)?;
        let guess = || self.bot().choose_in_play(knowledge.in_row_order(), meter);
        let chosen = safe.map_or_else(guess, Ok)?;
        let cell = knowledge.unpadded(chosen);
        match safe {
            Some(_) => field.play_on(Move::reveal(cell), None).map(drop)?,
            None => self.click(field, cell, meter)?,
        }
        if !field.is_over() {
            knowledge.open(chosen, field.number(cell));
        }
        Ok(())
    }

    fn bot(&mut self) -> &mut Bot {
        self.bot.as_mut().expect("the random policy is played click by click")
    }
}
