//! A batch's storage, and everything done to it but stepping.

use super::{Encoding, Outcome, Referee};
use crate::error::{choice, in_range};
use crate::game::{
    Board, FloodQueue, HIDDEN, Minefield, Picture, Rules, Seed, Setup, Start, State, bits,
};
use crate::memory::{self, Buffer};
use crate::solver::Position;
use crate::work::Workers;
use crate::{Error, Result};

choice! {
    /// When a finished game gives way to the next one.
    "autoreset" => Autoreset {
        /// In the step that ends it.
        SameStep = "same_step",
        /// In the step after, whose action is ignored.
        NextStep = "next_step",
        /// Only when the caller resets it.
        Disabled = "disabled",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub rules: Rules,
    pub referee: Referee,
    pub autoreset: Autoreset,
    /// `None` uses as many as the batch gains from.
    pub threads: Option<i64>,
}

/// Where new games get their seeds. A game given none moves on to its next seed.
pub enum Seeding {
    Next,
    /// One seed for the batch, from which each game's is derived.
    Shared(Seed),
    Each(Vec<Option<Seed>>),
}

impl Seeding {
    fn of_game(&self, index: usize) -> Option<Seed> {
        match self {
            Self::Next => None,
            Self::Shared(seed) => Some(seed.member(index)),
            Self::Each(seeds) => seeds[index],
        }
    }
}

/// One game's record. A game that has ended keeps its slot and its planes until the following step,
/// even under a same-step reset, where the picture already shows its successor. That is how
/// [`Batch::finished`] costs a step nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub state: State,
    pub steps: u64,
    pub outcome: Outcome,
    pub just_ended: bool,
}

/// All that there is to store of one game.
pub struct Snapshot {
    pub seed: Seed,
    pub steps: u64,
    pub just_ended: bool,
    pub position: Start,
}

pub struct Batch {
    pub(super) options: Options,
    pub(super) setup: Setup,
    pub(super) slots: Vec<Slot>,
    /// For each game, its mines and then its open cells.
    pub(super) planes: Buffer<u64>,
    pub(super) no_flags: Vec<u64>,
    pub(super) counts: Buffer<u8>,
    pub(super) revealed: Buffer<u8>,
    pub(super) workers: Workers,
    /// One for each thread.
    pub(super) queues: Vec<FloodQueue>,
}

impl Batch {
    pub const MAX_SIZE: i64 = 1 << 24;
    pub const MAX_CELLS: u64 = 1 << 31;
    pub const MAX_THREADS: i64 = 256;
    /// A thread's share of plane words below which waking it costs more than it saves.
    const WORDS_PER_THREAD: usize = 8192;

    /// Checks the number of games against the limits.
    pub fn check_size(size: i64, rules: &Rules) -> Result<usize> {
        let size = in_range("size", size, 1..=Self::MAX_SIZE)?;
        let most = Self::MAX_CELLS / rules.shape().cells() as u64;
        if size > most {
            return Err(Error::Invalid(format!(
                "size={size} is too large: a batch holds at most {} cells, which is {most} boards of {}",
                Self::MAX_CELLS,
                rules.shape()
            )));
        }
        Ok(size as usize)
    }

    pub fn new(size: i64, options: Options, seeding: &Seeding) -> Result<Self> {
        let size = Self::check_size(size, &options.rules)?;
        let setup = Setup::new(options.rules)?;
        let (cells, words) = (options.rules.shape().cells(), setup.words());
        let threads = match options.threads {
            Some(threads) => in_range("threads", threads, 1..=Self::MAX_THREADS)? as usize,
            None => Workers::available(size * words.max(4) / Self::WORDS_PER_THREAD),
        }
        .min(size);
        let unseeded = Seed::from_system()?;
        let slot = |index| Slot { state: State::new(unseeded.member(index)), ..Slot::default() };
        let mut batch = Self {
            options,
            slots: memory::collect((0..size).map(slot))?,
            planes: Buffer::new(size * 2 * words)?,
            no_flags: memory::zeroed(words)?,
            counts: Buffer::new(size * cells)?,
            revealed: Buffer::new(size * cells)?,
            workers: Workers::new(threads),
            queues: (0..threads).map(|_| FloodQueue::new(words)).collect::<Result<_>>()?,
            setup,
        };
        batch.reset(seeding, None)?;
        Ok(batch)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new(self.size() as i64, self.options, &Seeding::Next)?;
        copy.slots.copy_from_slice(&self.slots);
        copy.planes.copy_from_slice(&self.planes);
        (0..self.size()).for_each(|index| copy.draw(index));
        Ok(copy)
    }

    /// Draws a game from its planes, on a picture that is all hidden.
    fn draw(&mut self, index: usize) {
        if !self.is_replaced(index) {
            let mut board = self.board(index);
            board.setup.draw(board.mines, board.open, &mut board.picture);
        }
    }

    /// Starts a new game on every board, or on those where `mask` is true.
    pub fn reset(&mut self, seeding: &Seeding, mask: Option<&[bool]>) -> Result<()> {
        if let Seeding::Each(seeds) = seeding {
            Self::check_one_each("seeds", seeds.len(), self.size())?;
        }
        if let Some(mask) = mask {
            Self::check_one_each("mask values", mask.len(), self.size())?;
        }
        for index in (0..self.size()).filter(|&index| mask.is_none_or(|mask| mask[index])) {
            let seed = seeding.of_game(index).unwrap_or(self.current(index).state.seed.next());
            self.slots[index] = Slot::default();
            let mut board = self.board(index);
            board.restart(seed);
            board.picture.hide_all();
        }
        Ok(())
    }

    pub fn check_one_each(what: &str, len: usize, size: usize) -> Result<()> {
        if len == size {
            return Ok(());
        }
        Err(Error::Invalid(format!("expected {size} {what}, one for each game, but got {len}")))
    }

    pub(super) fn board(&mut self, index: usize) -> Board<'_> {
        let (cells, words) = (self.cells(), self.setup.words());
        let (mines, open) = self.planes[index * 2 * words..][..2 * words].split_at_mut(words);
        Board {
            setup: &self.setup,
            state: &mut self.slots[index].state,
            mines,
            open,
            flags: &self.no_flags,
            picture: Picture {
                counts: &mut self.counts[index * cells..][..cells],
                revealed: &mut self.revealed[index * cells..][..cells],
            },
            queue: &mut self.queues[0],
        }
    }

    /// The mines and the open cells in a slot.
    fn planes(&self, index: usize) -> (&[u64], &[u64]) {
        let words = self.setup.words();
        self.planes[index * 2 * words..][..2 * words].split_at(words)
    }

    /// Whether the slot holds an ended game that users already see replaced.
    fn is_replaced(&self, index: usize) -> bool {
        self.options.autoreset == Autoreset::SameStep
            && self.slots[index].outcome != Outcome::Running
    }

    /// The record of the game that users see.
    pub(super) fn current(&self, index: usize) -> Slot {
        let slot = self.slots[index];
        if self.is_replaced(index) {
            Slot { state: State::new(slot.state.seed.next()), ..Slot::default() }
        } else {
            slot
        }
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn cells(&self) -> usize {
        self.options.rules.shape().cells()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn counts(&self) -> &Buffer<u8> {
        &self.counts
    }

    pub fn revealed(&self) -> &Buffer<u8> {
        &self.revealed
    }

    pub fn seed(&self, index: usize) -> Seed {
        self.current(index).state.seed
    }

    pub fn steps(&self, index: usize) -> u64 {
        self.current(index).steps
    }

    pub fn won(&self, index: usize) -> bool {
        self.slots[index].outcome == Outcome::Won
    }

    pub fn is_running(&self, index: usize) -> bool {
        self.current(index).outcome == Outcome::Running
    }

    pub fn position(&self, index: usize) -> Result<Position> {
        let (mines, open) = self.planes(index);
        let open = if self.is_replaced(index) { &self.no_flags } else { open };
        Ok(Position::in_game(&self.options.rules, self.setup.counts(mines, open)?))
    }

    /// The games that the last step ended: their indices, their seeds and their last counts.
    pub fn finished(&self) -> Result<(Vec<i64>, Vec<i64>, Vec<u8>)> {
        let ended = || self.slots.iter().enumerate().filter(|(_, slot)| slot.just_ended);
        let (count, cells) = (ended().count(), self.cells());
        let (mut indices, mut seeds) =
            (memory::with_capacity(count)?, memory::with_capacity(count)?);
        let (mut counts, mut revealed) = (memory::zeroed(count * cells)?, memory::zeroed(cells)?);
        for ((index, slot), counts) in ended().zip(counts.chunks_exact_mut(cells)) {
            indices.push(index as i64);
            seeds.push(slot.state.seed.get());
            let (mines, open) = self.planes(index);
            self.setup.draw(mines, open, &mut Picture { counts, revealed: &mut revealed });
        }
        Ok((indices, seeds, counts))
    }

    /// Writes 1 for each hidden cell and 0 for each open one.
    pub fn action_masks(&mut self, out: &mut [u8]) {
        self.observe(out, |counts, out| {
            for (hidden, &count) in out.iter_mut().zip(counts) {
                *hidden = u8::from(count == HIDDEN);
            }
        });
    }

    pub fn observe_counts(&mut self, out: &mut [u8]) {
        self.observe(out, |counts, out| out.copy_from_slice(counts));
    }

    pub fn observe_one_hot(&mut self, out: &mut [f32]) {
        let cells = self.cells();
        self.observe(out, |counts, out| Encoding::one_hot(counts, cells, out));
    }

    /// Has `encode` fill each part of `out` from the same games' counts.
    fn observe<T: Send>(&mut self, out: &mut [T], encode: impl Fn(&[u8], &mut [T]) + Sync) {
        let games = self.workers.part_size(self.size());
        let outputs = out.chunks_mut(games * (out.len() / self.size()));
        let parts = self.counts.chunks(games * self.cells()).zip(outputs);
        self.workers.run(parts, &mut self.queues, |(counts, out), _| encode(counts, out));
    }

    /// Writes 1 for each mine, and 0 elsewhere and where the mines are not laid yet.
    pub fn peek_mines(&self, out: &mut [u8]) -> Result<()> {
        let mut unplayed = memory::zeroed(self.setup.words())?;
        for (index, out) in out.chunks_exact_mut(self.cells()).enumerate() {
            let state = self.current(index).state;
            if state.opened > 0 {
                bits::unpack(self.planes(index).0, out);
            } else {
                self.setup.lay_in_advance(state.seed, &mut unplayed);
                bits::unpack(&unplayed, out);
            }
        }
        Ok(())
    }

    /// A copy of one game as it stands, with no history.
    pub fn game(&self, index: usize) -> Result<Minefield> {
        let Slot { state, steps, .. } = self.current(index);
        if steps == 0 {
            return Minefield::new(self.options.rules, state.seed);
        }
        Minefield::starting_at(self.options.rules, Some(state.seed), self.snapshot(index)?.position)
    }

    pub fn snapshot(&self, index: usize) -> Result<Snapshot> {
        let Slot { state, steps, just_ended, .. } = self.slots[index];
        let (mines, open) = self.planes(index);
        let is_laid = state.is_laid(&self.options.rules);
        let position = Start {
            mines: memory::collect(mines.iter().map(|&word| if is_laid { word } else { 0 }))?,
            open: memory::collect(open.iter().copied())?,
            exploded: state.exploded,
        };
        Ok(Snapshot { seed: state.seed, steps, just_ended, position })
    }

    /// Puts a stored game in an unplayed slot, if it is one that this batch could have come to.
    pub fn restore(&mut self, index: usize, snapshot: &Snapshot) -> Result<()> {
        let &Snapshot { seed, steps, just_ended, ref position } = snapshot;
        let Options { rules, referee, .. } = self.options;
        let state = position.state(&self.setup, seed)?;
        let outcome = referee.outcome(state.status(&rules), steps);
        let is_played = state.opened > 0 || state.exploded.is_some();
        if steps > referee.max_steps()
            || is_played != (steps > 0)
            || just_ended && outcome == Outcome::Running
        {
            return Err(Error::Invalid(format!("it cannot stand as it does after {steps} steps")));
        }
        self.slots[index] = Slot { state, steps, outcome, just_ended };
        let board = self.board(index);
        board.mines.copy_from_slice(&position.mines);
        board.open.copy_from_slice(&position.open);
        self.draw(index);
        Ok(())
    }
}
