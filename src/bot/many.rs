//! The bots at work on many boards, across threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::games::Player;
use super::{Bot, Loss, Policy, Strength};
use crate::Result;
use crate::game::{Cell, Minefield, Rules, Seed};
use crate::solver::Position;
use crate::work::Threads;

/// Writes the flat action for each position, and 0 where there is none.
pub fn best_moves(
    positions: &[Option<Position>],
    strength: Strength,
    threads: Threads,
    actions: &mut [i64],
) -> Result<()> {
    let cells = positions.iter().flatten().next().map_or(0, |position| position.shape().cells());
    let bot = || Ok(Bot::new(strength));
    threads.run(positions.iter().zip(actions), cells, bot, |(position, action), bot, meter| {
        let cell = position.as_ref().map(|position| bot.choose(position, meter)).transpose()?;
        *action = cell.map_or(0, Cell::index) as i64;
        Ok(())
    })
}

/// A stretch of the games that a seed gives an evaluation.
pub struct Trials {
    pub rules: Rules,
    pub seed: Seed,
    pub games: Range<usize>,
    pub start: Option<Cell>,
}

#[derive(Default)]
pub struct Score {
    pub wins: usize,
    /// By [`Loss`].
    pub losses: [usize; 3],
    /// The earliest few, by their place among the games.
    pub lost_games: BTreeMap<usize, Minefield>,
}

impl Score {
    fn add(
        &mut self,
        game: usize,
        field: &Minefield,
        loss: Option<Loss>,
        keep: usize,
    ) -> Result<()> {
        let Some(loss) = loss else {
            self.wins += 1;
            return Ok(());
        };
        self.losses[loss as usize] += 1;
        let is_earlier = self.lost_games.last_key_value().is_some_and(|(&last, _)| game < last);
        if self.lost_games.len() < keep || is_earlier {
            self.lost_games.insert(game, field.try_clone()?);
        }
        if self.lost_games.len() > keep {
            self.lost_games.pop_last();
        }
        Ok(())
    }
}

impl Trials {
    /// Plays them all, and keeps the first `keep` that are lost.
    pub fn play(&self, policy: Policy, keep: usize, threads: Threads) -> Result<Score> {
        let score = Mutex::new(Score::default());
        let seat = || Ok((Player::new(policy), Minefield::new(self.rules, self.seed)?));
        threads.run(
            self.games.clone(),
            self.rules.shape().cells(),
            seat,
            |game, (player, field), meter| {
                field.reset(Some(self.seed.trial(game as u64)));
                let loss = player.play(field, self.start, meter)?;
                score.lock().unwrap_or_else(PoisonError::into_inner).add(game, field, loss, keep)
            },
        )?;
        Ok(score.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
