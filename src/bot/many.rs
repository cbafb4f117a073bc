//! The bots at work on many boards, across threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::games::Player;
use super::{Bot, Course, Policy, Strength};
use crate::Result;
use crate::batch::Games;
use crate::game::{Cell, Minefield, Status};
use crate::memory::{self, Sink};
use crate::solver::{Scratch, Verdict};
use crate::work::{Meter, Threads};

/// Writes the flat action for each game, and 0 where the game has ended.
pub fn best_moves(
    games: &Games,
    strength: Strength,
    threads: Threads,
    out: Sink<i64>,
) -> Result<()> {
    // One guess of the best bot is work enough for a task.
    let per_task =
        if strength == Strength::Best { 1 } else { Threads::items_per_task(games.cells()) };
    let tools = || Ok((Bot::new(strength), Scratch::default()));
    let tasks = out.chunks(per_task).enumerate();
    threads.run(tasks, per_task * games.cells(), tools, |(task, mut out), (bot, scratch), meter| {
        for (place, index) in (0..out.len()).zip(task * per_task..) {
            let cell = games.is_running(index).then(|| {
                let safe = games.visible(index).find_safe_locally(scratch)?;
                safe.map_or_else(|| bot.choose_by_counting(&games.position(index)?, meter), Ok)
            });
            out.set(place, cell.transpose()?.map_or(0, Cell::index) as i64);
        }
        Ok(())
    })
}

/// Writes 1 for each game that the bot wins from where it stands, and 0 for the others.
pub fn play_out(games: &Games, strength: Strength, threads: Threads, out: Sink<u8>) -> Result<()> {
    let (policy, course) = (strength.into(), Course::default());
    play_each(games, policy, course, threads, out.chunks(1), |_, mut out, _, field, _| {
        out.set(0, (field.status() == Status::Won).into());
        Ok(())
    })
}

/// Writes what each game adds to an estimate of the policy's win rate.
pub fn estimate(
    games: &Games,
    policy: Policy,
    course: Course,
    threads: Threads,
    out: Sink<f64>,
) -> Result<()> {
    let course = Course { is_estimate: true, ..course };
    play_each(games, policy, course, threads, out.chunks(1), |_, mut out, player, field, _| {
        out.set(0, player.chance(field));
        Ok(())
    })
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
        policy,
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
    course: Course,
    threads: Threads,
) -> Result<Vec<Vec<Cell>>> {
    let mut clicks = memory::collect((0..games.size()).map(|_| Vec::new()))?;
    play_each(games, policy, course, threads, clicks.iter_mut(), |_, clicks, player, field, _| {
        *clicks = player.clicks(field)?;
        Ok(())
    })?;
    Ok(clicks)
}

/// Plays a copy of every game to its end. `finish` then gets the game's index, its item of
/// `results`, the player and the finished game.
fn play_each<T>(
    games: &Games,
    policy: Policy,
    course: Course,
    threads: Threads,
    results: impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Send,
    finish: impl Fn(usize, T, &mut Player, &Minefield, &mut Meter) -> Result<()> + Sync,
) -> Result<()> {
    let tools = || Ok((Player::new(policy, course), games.field(0)?));
    threads.run(
        results.enumerate(),
        games.cells(),
        tools,
        |(index, result), (player, field), meter| {
            field.copy_from(games.get(index))?;
            player.play(field, meter)?;
            finish(index, result, player, field, meter)
        },
    )
}
