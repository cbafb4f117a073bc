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
    play_each(
        games,
        player,
        Course::default(),
        threads,
        out.chunks(1),
        |_, mut out, _, field, _| {
            out.set(0, (field.status() == Status::Won).into());
            Ok(())
        },
    )
}

/// How every game of a trial begins and is cut off.
#[derive(Clone, Copy, Default)]
pub struct Course {
    /// A first click to make for the policy.
    pub start: Option<Cell>,
    pub max_steps: Option<u64>,
}

pub struct Score {
    /// For each game, where it stood at the end, and the verdict on the click that lost it.
    pub endings: Vec<(Status, Option<Verdict>)>,
    pub lost_games: Vec<Minefield>,
    pub stalled_games: Vec<Minefield>,
}

/// Copies of the first few games that are offered, in whatever order the threads finish them.
struct Earliest {
    wanted: usize,
    games: Mutex<BTreeMap<usize, Minefield>>,
}

impl Earliest {
    fn offer(&self, index: usize, field: &Minefield) -> Result<()> {
        let mut kept = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() < self.wanted || kept.last_key_value().is_some_and(|(&last, _)| index < last)
        {
            kept.insert(index, field.try_clone()?);
        }
        if kept.len() > self.wanted {
            kept.pop_last();
        }
        Ok(())
    }

    fn into_games(self) -> Vec<Minefield> {
        self.games.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
    }
}

/// Plays every game, and judges the losses. `keep` is how many lost games and how many stalled ones
/// are wanted.
pub fn score(
    games: &Games,
    policy: Policy,
    course: Course,
    keep: [usize; 2],
    threads: Threads,
) -> Result<Score> {
    let mut endings = memory::collect((0..games.size()).map(|_| (Status::Ready, None)))?;
    let [lost, stalled] = keep.map(|wanted| Earliest { wanted, games: Mutex::default() });
    play_each(
        games,
        || Player::new(policy, Exploration::default()),
        course,
        threads,
        endings.iter_mut(),
        |index, ending, player, field, meter| {
            *ending = (field.status(), player.judge_loss(field, meter)?);
            match field.status() {
                Status::Won => Ok(()),
                Status::Lost => lost.offer(index, field),
                Status::Ready | Status::Playing => stalled.offer(index, field),
            }
        },
    )?;
    Ok(Score { endings, lost_games: lost.into_games(), stalled_games: stalled.into_games() })
}

/// Plays every game, and returns its clicks.
pub fn record_clicks(
    games: &Games,
    policy: Policy,
    exploration: Exploration,
    course: Course,
    threads: Threads,
) -> Result<Vec<Vec<Cell>>> {
    let mut clicks = memory::collect((0..games.size()).map(|_| Vec::new()))?;
    let player = || Player::new(policy, exploration);
    play_each(games, player, course, threads, clicks.iter_mut(), |_, clicks, _, field, _| {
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
    course: Course,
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
            player.play(field, course.start, meter)?;
            while course.max_steps.is_some_and(|most| field.moves().len() as u64 > most) {
                field.undo();
            }
            finish(index, result, player, field, meter)
        },
    )
}
