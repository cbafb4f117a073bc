//! The bots at work on many boards, across threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::games::Player;
use super::{Bot, Policy, Strength};
use crate::Result;
use crate::batch::Games;
use crate::episode::Pool;
use crate::game::{Cell, Minefield, Rules, Seed, Status};
use crate::memory::{self, Sink};
use crate::solver::Verdict;
use crate::work::Threads;

/// Writes the flat action for each game, and 0 where it has ended.
pub fn best_moves(
    games: &Games,
    strength: Strength,
    threads: Threads,
    out: Sink<i64>,
) -> Result<()> {
    let bot = || Ok(Bot::new(strength));
    threads.run(out.chunks(1).enumerate(), games.cells(), bot, |(index, mut out), bot, meter| {
        let cell = games.is_running(index).then(|| bot.choose(&games.position(index)?, meter));
        out.set(0, cell.transpose()?.map_or(0, Cell::index) as i64);
        Ok(())
    })
}

/// Writes 1 for each game that the bot wins from where it stands, and 0 for the others.
pub fn play_out(games: &Games, strength: Strength, threads: Threads, out: Sink<u8>) -> Result<()> {
    let seat = || Ok((Player::new(strength.into()), games.field(0)?));
    threads.run(
        out.chunks(1).enumerate(),
        games.cells(),
        seat,
        |(index, mut out), (player, field), meter| {
            let game = games.get(index);
            field.copy_from(game)?;
            player.play(field, game.state.seed, None, meter)?;
            out.set(0, (field.status() == Status::Won).into());
            Ok(())
        },
    )
}

/// A stretch of an evaluation's games.
pub struct Trials {
    pub rules: Rules,
    pub seed: Seed,
    pub games: Range<usize>,
    /// One game for each of `games`, in place of the fresh boards of their seeds.
    pub pool: Option<Arc<Pool>>,
    pub start: Option<Cell>,
}

pub struct Score {
    /// For each game, the verdict on the click that lost it, or `None` if it was won.
    pub losses: Vec<Option<Verdict>>,
    /// The earliest few, by their place among the games.
    pub lost_games: BTreeMap<usize, Minefield>,
}

impl Trials {
    /// Plays them all, and keeps the first `keep` that are lost.
    pub fn play(&self, policy: Policy, keep: usize, threads: Threads) -> Result<Score> {
        let mut losses = memory::collect(self.games.clone().map(|_| None))?;
        let lost_games = Mutex::new(BTreeMap::new());
        let seat = || Ok((Player::new(policy), Minefield::new(self.rules, self.seed)?));
        let (games, cells) = (self.games.clone().zip(&mut losses), self.rules.shape().cells());
        threads.run(games, cells, seat, |(game, loss), (player, field), meter| {
            let seed = self.seed.trial(game as u64);
            match &self.pool {
                Some(pool) => field.copy_from(pool.game(game - self.games.start, seed))?,
                None => field.reset(Some(seed)),
            }
            player.play(field, seed, self.start, meter)?;
            *loss = player.judge_loss(field, meter)?;
            if loss.is_some() {
                let mut kept = lost_games.lock().unwrap_or_else(PoisonError::into_inner);
                if kept.len() < keep || kept.last_key_value().is_some_and(|(&last, _)| game < last)
                {
                    kept.insert(game, field.try_clone()?);
                }
                if kept.len() > keep {
                    kept.pop_last();
                }
            }
            Ok(())
        })?;
        Ok(Score {
            losses,
            lost_games: lost_games.into_inner().unwrap_or_else(PoisonError::into_inner),
        })
    }
}
