//! Makes the examples to which `examples/bot/fit.py` fits the bot's network.
//!
//! An example is a position in which a guess is forced, a few guesses there, and how often each went
//! on to win from the same layouts. The games are played by scores alone, so the examples of a seed
//! do not depend on the network.

mod game;

use bytemuck::cast_slice;
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::appraisal::{GuessFeatures, mean_over_features};
use super::choice::{Measure, Round};
use super::endgame::Endgame;
use super::shortlist::{Breadth, Candidate, shortlist};
use super::{Effort, Guesser, Strength, start};
use crate::Result;
use crate::game::{FirstClick, HIDDEN, Seed, Shape};
use crate::solver::{CountedPosition, LayoutCounter, PaddedCell, Position, Supposition};
use crate::work::{Meter, NEVER, WORK_LIMIT};
use game::Game;

/// The player of the games, which is between the two strengths.
const PLAYER: Effort = Effort {
    endgame_layouts: 250.0,
    breadth: Breadth { tolerance: 0.92, most: 5, most_interior: 1 },
    rounds: Strength::Fast.effort().rounds,
    ..Strength::Best.effort()
};

/// An example compares the guesses that score best, and a few others that score nearly as well.
const BEST_GUESSES: usize = 3;
const OTHER_GUESSES: usize = 2;
const CONTENDERS: Round = Round { measure: Measure::Score, share: 0.92, most: 12 };

/// A game is left once the chance of having got so far is below this.
const SLIM_CHANCE: f64 = 0.01;

#[derive(Serialize, Deserialize)]
pub struct Example {
    sides: [i64; 2],
    mines: i64,
    counts: Vec<i8>,
    /// Each guess, with the sum of its chances of winning over the layouts that were drawn.
    wins: Vec<(PaddedCell, f64)>,
}

#[derive(Clone, Copy)]
enum Decision {
    Guess(PaddedCell),
    /// Perfect play wins with this chance.
    Won(f64),
}

pub struct Trainer {
    guesser: Guesser,
    counter: LayoutCounter,
    suppositions: [Supposition; 2],
    meter: Meter<'static>,
    /// The games that follow different guesses soon meet, and are played only once from there.
    decisions: FxHashMap<i64, Decision>,
    chances: FxHashMap<(i64, i64), f64>,
}

impl Default for Trainer {
    fn default() -> Self {
        Self {
            guesser: Guesser::new(PLAYER),
            counter: LayoutCounter::default(),
            suppositions: Default::default(),
            meter: Meter::new(NEVER),
            decisions: FxHashMap::default(),
            chances: FxHashMap::default(),
        }
    }
}

/// Half of the boards are expert, and the others are of many sizes and densities.
fn draw_board(rng: &mut impl RngExt) -> Result<Position> {
    let (rows, cols) = match rng.random_range(0..6) {
        0..3 => (16, 30),
        3..5 => (rng.random_range(5..17), rng.random_range(7..17)),
        _ => (rng.random_range(9..27), rng.random_range(16..33)),
    };
    let shape = Shape::new(rows, cols)?;
    let cells = shape.cells() as f64;
    let density = rng.random_range(0.12..0.22 + 1.0 / cells.sqrt());
    let mines = if (rows, cols) == (16, 30) { 99 } else { (cells * density) as i64 };
    let first_click = if rng.random_bool(0.4) { FirstClick::Opening } else { FirstClick::Safe };
    Position::new(shape, &vec![-1; shape.cells()], mines, first_click)
}

impl Trainer {
    /// The examples from the game of one seed.
    pub fn play(&mut self, seed: Seed) -> Result<Vec<Example>> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
        let mut game = self.begin(&draw_board(rng)?, seed.next())?;
        let (mut examples, mut chance) = (Vec::new(), 1.0);
        let counter = &mut LayoutCounter::default();
        while chance > SLIM_CHANCE && !game.open_safe_cells(counter, &mut self.meter)? {
            let Decision::Guess(guess) =
                decide(&mut self.guesser, game.counted(counter), &mut self.meter)?
            else {
                break;
            };
            // The first guesses are much alike from game to game, and dear to play on from.
            let is_early = game.counts.iter().filter(|&&count| count != HIDDEN).count() < 10;
            if rng.random_bool(chance.sqrt() * if is_early { 0.15 } else { 1.0 }) {
                examples.extend(self.compare_guesses(&game, counter, rng)?);
            }
            chance *= game.guess(guess, counter, &mut self.suppositions, &mut self.meter)?;
        }
        Ok(examples)
    }

    /// A game whose first click is known to be safe.
    fn begin(&mut self, blank: &Position, seed: Seed) -> Result<Game> {
        let first = start::choose(blank, PLAYER, &mut self.meter)?;
        let mut game = Game::at(blank, |knowledge| {
            let first = knowledge.padded(first);
            let is_opening = blank.first_click() == FirstClick::Opening;
            knowledge.unknown_around(first).filter(|_| is_opening).chain([first]).collect()
        })?;
        game.draw(seed, &mut self.counter, &mut self.meter)?;
        self.decisions.clear();
        self.chances.clear();
        Ok(game)
    }

    fn compare_guesses(
        &mut self,
        game: &Game,
        counter: &mut LayoutCounter,
        rng: &mut impl RngExt,
    ) -> Result<Option<Example>> {
        let position = game.counted(counter);
        let candidates = self.candidates(position)?;
        let mut leaders =
            CONTENDERS.leaders(position, &candidates, &mut self.suppositions, &mut self.meter)?;
        while leaders.len() > BEST_GUESSES + OTHER_GUESSES {
            leaders.remove(rng.random_range(BEST_GUESSES..leaders.len()));
        }
        if leaders.len() < 2 {
            return Ok(None);
        }
        let (shape, mines) = (position.knowledge.shape(), position.knowledge.mines() as i64);
        // The later a guess is, the less it costs to play on from, and the more it matters.
        let layouts = (1000 / position.knowledge.unknown_cells()).clamp(3, 12);
        let mut wins = leaders.iter().map(|(_, guess)| (guess.cell, 0.0)).collect_vec();
        let [mut drawn, mut played] = [Game::default(), Game::default()];
        drawn.copy_from(game)?;
        for _ in 0..layouts {
            drawn.draw(Seed::new(rng.random_range(0..i64::MAX))?, counter, &mut self.meter)?;
            for (guess, wins) in &mut wins {
                played.copy_from(&drawn)?;
                let safety =
                    played.guess(*guess, counter, &mut self.suppositions, &mut self.meter)?;
                *wins += self.play_on(&mut played, safety)?;
            }
        }
        let counts = game.counts.iter().map(|&count| count as i8).collect();
        Ok(Some(Example { sides: shape.sides().map(i64::from), mines, counts, wins }))
    }

    /// The best bot's candidates. There are none where a coin flip is to be taken at once.
    fn candidates(&mut self, position: CountedPosition) -> Result<Vec<Candidate>> {
        let Effort { missing_mines, breadth, .. } = Strength::Best.effort();
        let (flips, meter) = (&mut self.guesser.coin_flips, self.meter.allow(WORK_LIMIT));
        match flips.find(position, missing_mines, &mut self.suppositions[0], meter)? {
            None => shortlist(position, flips, breadth),
            Some(_) => Ok(Vec::new()),
        }
    }

    /// The chance of winning a game whose last guess had this `safety`.
    fn play_on(&mut self, game: &mut Game, safety: f64) -> Result<f64> {
        let Self { guesser, counter, suppositions, meter, decisions, chances } = self;
        if safety == 0.0 || game.open_safe_cells(counter, meter)? {
            return Ok(safety);
        }
        let key = (game.position_key, game.layout_key);
        if let Some(chance) = chances.get(&key) {
            return Ok(safety * chance);
        }
        let known = decisions.get(&game.position_key).copied();
        let decision = known.map_or_else(|| decide(guesser, game.counted(counter), meter), Ok)?;
        decisions.insert(game.position_key, decision);
        let chance = match decision {
            Decision::Won(chance) => chance,
            Decision::Guess(guess) => {
                let safety = game.guess(guess, counter, suppositions, meter)?;
                self.play_on(game, safety)?
            }
        };
        self.chances.insert(key, chance);
        Ok(safety * chance)
    }

    /// A row of numbers for each outcome of each guess of an example: the guess's index, its wins,
    /// the outcome's share of its score, and then the features of the guess and of the outcome.
    pub fn describe(&mut self, example: &Example, is_deep: bool) -> Result<Vec<Vec<f32>>> {
        let shape = Shape::new(example.sides[0], example.sides[1])?;
        let position = Position::new(shape, &example.counts, example.mines, FirstClick::Any)?;
        let (mut game, mut counter) =
            (Game::at(&position, |_| Vec::new())?, LayoutCounter::default());
        game.open_safe_cells(&mut counter, &mut self.meter)?;
        let (position, mut rows) = (game.counted(&counter), Vec::new());
        let compared = self.candidates(position)?.into_iter().filter_map(|guess| {
            Some((guess, example.wins.iter().find(|(cell, _)| *cell == guess.cell)?.1))
        });
        let compared = compared.collect_vec();
        // Rounding can break a tie for the shortlist differently from how it did in the game.
        if compared.len() < 2 {
            return Ok(rows);
        }
        for (index, (guess, wins)) in compared.into_iter().enumerate() {
            let own = [GuessFeatures::of(position, guess)];
            let add_row = |chance: f64, score: f64, features| {
                let share = guess.coin_flip_bonus * chance * score;
                let start = [index as f32, wins as f32, share as f32];
                rows.push([&start, cast_slice(&own), cast_slice(&[features])].concat());
                score
            };
            let [first, second] = &mut self.suppositions;
            let second = is_deep.then_some(second);
            mean_over_features(position, guess, first, second, &mut self.meter, add_row)?;
        }
        Ok(rows)
    }
}

fn decide(guesser: &mut Guesser, position: CountedPosition, meter: &mut Meter) -> Result<Decision> {
    let Effort { endgame_layouts, endgame_ticks, .. } = guesser.effort;
    let search = |meter: &mut Meter| {
        let endgame = Endgame::of_board(position, endgame_layouts, meter)?;
        endgame.map(|mut endgame| endgame.win_rate(&[], meter)).transpose()
    };
    if let Some(chance) = meter.attempt(endgame_ticks, search)?.flatten() {
        return Ok(Decision::Won(chance));
    }
    guesser.guess(position, meter).map(Decision::Guess)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_of_an_example_add_up_to_its_scores() {
        let mut trainer = Trainer::default();
        let games = (0..4).flat_map(|seed| trainer.play(Seed::new(seed).unwrap()).unwrap());
        let examples = games.collect_vec();
        assert!(examples.len() > 3);
        for example in examples {
            let rows = trainer.describe(&example, false).unwrap();
            let guesses = rows.chunk_by(|one, other| one[0] == other[0]);
            let scores = guesses.map(|rows| rows.iter().map(|row| row[2]).sum()).collect_vec();
            let best = scores.iter().copied().fold(0.0, f32::max);
            assert_eq!(scores.len(), example.wins.len());
            assert!(scores.iter().all(|&score| f64::from(score / best) > CONTENDERS.share - 1e-6));
            assert!(rows.iter().flatten().all(|number| number.is_finite()));
        }
    }
}
