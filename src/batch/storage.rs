//! How many games are kept side by side.

use std::sync::Arc;

use crate::Result;
use crate::episode::{Deal, Episode, Outcome};
use crate::game::{Board, GameRef, Minefield, Rules, Seed, Setup, State};
use crate::memory::{self, Aligned};
use crate::solver::Position;

/// What a batch records about each place, besides the game itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub episode: Episode,
    pub pool_index: Option<u32>,
    /// How the last step ended a game in this place. Under a same-step reset, that game has already
    /// been replaced.
    pub ending: Outcome,
}

impl Record {
    #[inline(always)]
    pub fn just_ended(&self) -> bool {
        self.ending != Outcome::Running
    }

    #[inline(always)]
    pub fn won(&self) -> bool {
        (self.ending == Outcome::Won) | (self.episode.outcome == Outcome::Won)
    }
}

/// Everything about one place except its planes, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Slot {
    pub state: State,
    pub record: Record,
}

/// The true state of many games, without the layers that users watch.
pub struct Games {
    pub(super) setup: Arc<Setup>,
    pub(super) slots: Vec<Slot>,
    /// For each game, its mines and then its open cells.
    pub(super) planes: Aligned<u64>,
    /// Grows whenever a game changes.
    pub(super) revision: u64,
}

impl Games {
    pub(super) fn vacant(setup: Arc<Setup>, size: usize) -> Result<Self> {
        Ok(Self {
            slots: memory::collect(std::iter::repeat_n(Slot::default(), size))?,
            planes: Aligned::new(size * 2 * setup.words())?,
            revision: 0,
            setup,
        })
    }

    /// One game, with no steps taken.
    pub fn of_field(field: &Minefield) -> Result<Self> {
        let mut games = Self::vacant(field.setup().clone(), 1)?;
        games.set(0, field.as_it_stands(), Record::default());
        Ok(games)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut planes = Aligned::new(self.planes.len())?;
        planes.copy_from_slice(&self.planes);
        let slots = memory::copy_of(&self.slots)?;
        Ok(Self { setup: self.setup.clone(), slots, planes, revision: self.revision })
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn cells(&self) -> usize {
        self.setup.rules.shape().cells()
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> GameRef<'_> {
        let words = self.setup.words();
        let (mines, open) = self.planes[index * 2 * words..][..2 * words].split_at(words);
        GameRef { state: self.slots[index].state, mines, open }
    }

    pub(super) fn set(&mut self, index: usize, game: GameRef, record: Record) {
        let (_, slot, mines, open) = self.parts_mut(index);
        *slot = Slot { state: game.state, record };
        mines.copy_from_slice(game.mines);
        open.copy_from_slice(game.open);
    }

    /// The setup, and a game's slot, mines and open cells.
    pub(super) fn parts_mut(
        &mut self,
        index: usize,
    ) -> (&Setup, &mut Slot, &mut [u64], &mut [u64]) {
        self.revision += 1;
        let words = self.setup.words();
        let (mines, open) = self.planes[index * 2 * words..][..2 * words].split_at_mut(words);
        (&self.setup, &mut self.slots[index], mines, open)
    }

    pub fn rules(&self, index: usize) -> Rules {
        self.slots[index].state.rules(&self.setup.rules)
    }

    /// The number of mines in one game.
    #[inline]
    pub fn total(&self, index: usize) -> i64 {
        self.cells() as i64 - i64::from(self.slots[index].state.safe_cells)
    }

    pub fn is_laid(&self, index: usize) -> bool {
        self.slots[index].state.is_laid(&self.setup.rules)
    }

    pub fn is_running(&self, index: usize) -> bool {
        self.slots[index].record.episode.is_running()
    }

    pub fn position(&self, index: usize) -> Result<Position> {
        Position::of_game(&self.setup, self.get(index))
    }

    /// A copy of one game as it stands, with no history.
    pub fn field(&self, index: usize) -> Result<Minefield> {
        Minefield::of(self.setup.clone(), self.get(index))
    }
}

/// One place in a batch, borrowed with its picture.
pub(super) struct Place<'a> {
    pub board: Board<'a>,
    pub record: &'a mut Record,
}

impl Place<'_> {
    #[inline(always)]
    pub fn start(&mut self, seed: Seed, deal: Deal) {
        *self.record = Record::default();
        match deal {
            Deal::Fresh { safe_cells } => self.board.restart(seed, safe_cells),
            Deal::Pooled { pool, index } => {
                self.board.copy_from(pool.game(index, seed));
                self.record.pool_index = Some(index as u32);
            }
        }
    }

    pub fn set(&mut self, game: GameRef, record: Record) {
        self.board.copy_from(game);
        *self.record = record;
    }
}
