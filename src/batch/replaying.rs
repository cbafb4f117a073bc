//! Plays recorded clicks again, and writes down the board before each one and what it paid.

use super::Games;
use crate::episode::{Click, Episode, PreparedClick, Referee, open_safe_cells};
use crate::game::{Cell, Move, Status};
use crate::memory::{self, Sink};
use crate::solver::Scratch;
use crate::work::Threads;
use crate::{Error, Result};

/// Where a replay writes. The first three parts have an item for each click, and the others have
/// one for each game.
pub struct Transcript<'a> {
    pub counts: Sink<'a, u8>,
    pub rewards: &'a mut [f32],
    /// The sum of the rewards from each click to the end of its game.
    pub returns: &'a mut [f32],
    pub won: Sink<'a, u8>,
    pub truncated: Sink<'a, u8>,
    pub last_counts: Sink<'a, u8>,
}

impl Transcript<'_> {
    /// Takes off the part for the first game, which has this many clicks.
    fn split_off(&mut self, clicks: usize, cells: usize) -> Self {
        Self {
            counts: self.counts.split_off(clicks * cells),
            rewards: self.rewards.split_off_mut(..clicks).unwrap_or_default(),
            returns: self.returns.split_off_mut(..clicks).unwrap_or_default(),
            won: self.won.split_off(1),
            truncated: self.truncated.split_off(1),
            last_counts: self.last_counts.split_off(cells),
        }
    }
}

impl Games {
    /// Makes `clicks` in copies of these games. Each game takes the next `lengths[game]` of them.
    /// With `guesses_only`, a click is also paid for the provably safe cells that are opened after it.
    pub fn replay(
        &self,
        referee: &Referee,
        mut clicks: &[Cell],
        lengths: &[i64],
        guesses_only: bool,
        threads: Threads,
        mut transcript: Transcript,
    ) -> Result<()> {
        super::check_one_each("lengths", lengths.len(), self.size())?;
        let (cells, mut parts) = (self.cells(), memory::with_capacity(self.size())?);
        for &length in lengths {
            let own = clicks.split_off(..length as usize);
            let own = own.ok_or_else(|| Error::Invalid("too few clicks were recorded".into()))?;
            parts.push((own, transcript.split_off(own.len(), cells)));
        }
        let games = parts.into_iter().enumerate();
        threads.run(
            games,
            cells,
            || Ok((self.field(0)?, Scratch::default())),
            |(index, (clicks, mut out)), (field, scratch), meter| {
                field.copy_from(self.get(index))?;
                if guesses_only {
                    open_safe_cells(field, &mut scratch.counter, meter)?;
                }
                let mut episode = Episode::default();
                for (&cell, reward) in clicks.iter().zip(&mut *out.rewards) {
                    field.write_counts(out.counts.split_off(cells));
                    let click = Click::new(field, Move::reveal(cell), referee.judges_clicks())?;
                    let PreparedClick { layout, judgement } =
                        click.prepare_with(None, scratch, meter)?;
                    let mut opened = field.play_on(Move::reveal(cell), layout)?;
                    if guesses_only && episode.steps + 1 < referee.max_steps() {
                        opened += open_safe_cells(field, &mut scratch.counter, meter)?;
                    }
                    let state = field.as_it_stands().state;
                    *reward = episode.step(referee, opened, &state, judgement.as_ref());
                }
                let mut still_to_come = 0.0;
                for (&reward, sum) in out.rewards.iter().zip(out.returns).rev() {
                    still_to_come += f64::from(reward);
                    *sum = still_to_come as f32;
                }
                out.won.set(0, (field.status() == Status::Won).into());
                out.truncated.set(0, (!field.is_over()).into());
                field.write_counts(out.last_counts);
                Ok(())
            },
        )
    }
}
