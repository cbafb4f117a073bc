//! The bots at work on many boards, across threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::games::Player;
use super::{Bot, Exploration, Policy, Strength};
use crate::Result;
use crate::batch::Games;
use crate::game::{Cell, Minefield, Status};
use crate::memory::{self, Sink};
use crate::solver::Verdict;
use crate::work::{Meter, Threads};

/// Writes the flat action for each game, and 0 where the game has ended.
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
    let player = || Player::new(strength.into(), Exploration::default());
    play_each(games, player, None, threads, out.chunks(1), |_, mut out, _, field, _| {
        out.set(0, (field.status() == Status::Won).into());
        Ok(())
    })
}

pub struct Score {
    /// For each game, the verdict on the click that lost it, or `None` if it was won.
    pub losses: Vec<Option<Verdict>>,
    /// The earliest few games that were lost, by their index.
    pub lost_games: BTreeMap<usize, Minefield>,
}

/// Plays every game to its end, from a click at `start` if there is one. Judges the losses, and
/// keeps the first `keep` of them.
pub fn score(
    games: &Games,
    policy: Policy,
    start: Option<Cell>,
    keep: usize,
    threads: Threads,
) -> Result<Score> {
    let mut losses = memory::collect((0..games.size()).map(|_| None))?;
    let lost_games = Mutex::new(BTreeMap::new());
    play_each(
        games,
        || Player::new(policy, Exploration::default()),
        start,
        threads,
        losses.iter_mut(),
        |index, loss, player, field, meter| {
            *loss = player.judge_loss(field, meter)?;
            if loss.is_some() {
                let mut kept = lost_games.lock().unwrap_or_else(PoisonError::into_inner);
                if kept.len() < keep || kept.last_key_value().is_some_and(|(&last, _)| index < last)
                {
                    kept.insert(index, field.try_clone()?);
                }
                if kept.len() > keep {
                    kept.pop_last();
                }
            }
            Ok(())
        },
    )?;
    let lost_games = lost_games.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Score { losses, lost_games })
}

/// Plays every game to its end, from a click at `start` if there is one, and returns its clicks.
pub fn record_clicks(
    games: &Games,
    policy: Policy,
    exploration: Exploration,
    start: Option<Cell>,
    threads: Threads,
) -> Result<Vec<Vec<Cell>>> {
    let mut clicks = memory::collect((0..games.size()).map(|_| Vec::new()))?;
    let player = || Player::new(policy, exploration);
    play_each(games, player, start, threads, clicks.iter_mut(), |_, clicks, _, field, _| {
        *clicks = memory::collect(field.moves().map(|played| played.cell))?;
        Ok(())
    })?;
    Ok(clicks)
}

/// Plays a copy of every game to its end. `finish` then gets the game's index, its item of
/// `results`, the player and the finished game.
fn play_each<T>(
    games: &Games,
    player: impl Fn() -> Player,
    start: Option<Cell>,
    threads: Threads,
    results: impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Send,
    finish: impl Fn(usize, T, &mut Player, &Minefield, &mut Meter) -> Result<()> + Sync,
) -> Result<()> {
    let tools = || Ok((player(), games.field(0)?));
    threads.run(
        results.enumerate(),
        games.cells(),
        tools,
        |(index, result), (player, field), meter| {
            field.copy_from(games.get(index))?;
            player.play(field, start, meter)?;
            finish(index, result, player, field, meter)
        },
    )
}
