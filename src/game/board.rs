//! What a reveal does. A single game and a batch both play through [`Board`].

use super::bits::{self, WORD};
use super::{Cell, FirstClick, FloodQueue, Kernel, Picture, Rules, Seed, Setup, with_kernel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ready,
    Playing,
    Won,
    Lost,
}

/// What a game holds besides its planes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub seed: Seed,
    pub opened: u32,
    /// The cells less the mines. It is kept here because each game of a batch may have its own.
    pub safe_cells: u32,
    pub exploded: Option<Cell>,
    /// Whether the layout was given, and does not follow from the seed.
    pub is_fixed: bool,
}

impl State {
    #[inline(always)]
    pub fn new(seed: Seed, safe_cells: usize) -> Self {
        Self { seed, safe_cells: safe_cells as u32, ..Self::default() }
    }

    #[inline(always)]
    pub fn status(&self) -> Status {
        match self.opened {
            _ if self.exploded.is_some() => Status::Lost,
            opened if opened == self.safe_cells => Status::Won,
            0 => Status::Ready,
            _ => Status::Playing,
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status(), Status::Won | Status::Lost)
    }

    /// Whether the mines are laid. Until they are, their plane holds leftovers.
    #[inline(always)]
    pub fn is_laid(&self, shared: &Rules) -> bool {
        self.opened > 0 || self.is_fixed || shared.first_click() == FirstClick::Any
    }

    /// This game's own rules, given those that it shares with the others in its batch.
    #[inline(always)]
    pub fn rules(&self, shared: &Rules) -> Rules {
        shared.of_game(self.safe_cells as usize, self.is_fixed)
    }
}

/// A read-only view of one game, wherever it is kept.
#[derive(Clone, Copy)]
pub struct GameRef<'a> {
    pub state: State,
    pub mines: &'a [u64],
    pub open: &'a [u64],
}

/// One game that can be played. A `Minefield` or a batch owns the parts and lends them.
pub struct Board<'a> {
    pub setup: &'a Setup,
    pub state: &'a mut State,
    pub mines: &'a mut [u64],
    pub open: &'a mut [u64],
    pub flags: &'a [u64],
    pub picture: Picture<'a>,
    pub queue: &'a mut FloodQueue,
}

impl Board<'_> {
    /// Starts the game of `seed`. The flags are the caller's to clear.
    #[inline(always)]
    pub fn restart(&mut self, seed: Seed, safe_cells: usize) {
        *self.state = State::new(seed, safe_cells);
        self.open.fill(0);
        self.picture.hide_all();
        if self.setup.rules.first_click() == FirstClick::Any {
            self.setup.lay_for(self.state, None, self.mines);
        }
    }

    /// Becomes a copy of `game`, which has the same shape.
    #[inline(always)]
    pub fn copy_from(&mut self, game: GameRef) {
        *self.state = game.state;
        self.mines.copy_from_slice(game.mines);
        self.open.copy_from_slice(game.open);
        self.setup.draw(game.mines, game.open, self.picture.reborrow());
    }

    /// Opens `cell`, and the whole opening around it if it touches no mine, and returns how many
    /// safe cells that opened. `on_open` is called with a cell's index and a mask, which marks the
    /// newly opened cells among the 64 that begin there.
    #[inline(always)]
    pub fn reveal(&mut self, cell: Cell, on_open: impl FnMut(usize, u64)) -> u32 {
        if !self.state.is_laid(&self.setup.rules) && !bits::contains(self.flags, cell) {
            self.setup.lay_for(self.state, Some(cell), self.mines);
        }
        let number = self.setup.grid.count_around(self.mines, cell);
        self.open(cell, number, on_open, flood)
    }

    /// Like [`Self::reveal`], for a caller that has laid the mines and has already picked a kernel.
    #[inline(always)]
    pub fn reveal_laid(
        &mut self,
        kernel: impl Kernel,
        cell: Cell,
        on_open: impl FnMut(usize, u64),
    ) -> u32 {
        let number = kernel.count_around(&self.setup.grid, self.mines, cell);
        self.open(
            cell,
            number,
            on_open,
            #[inline(always)]
            |board, cell, on_open| kernel.flood(board, cell, on_open),
        )
    }

    /// `number` is how many mines touch the cell.
    #[inline(always)]
    fn open<OnOpen: FnMut(usize, u64)>(
        &mut self,
        cell: Cell,
        number: u8,
        mut on_open: OnOpen,
        flood: impl FnOnce(Board, Cell, OnOpen) -> u32,
    ) -> u32 {
        let (word, bit) = bits::locate(cell);
        if (self.open[word] | self.flags[word]) & bit != 0 {
            return 0;
        }
        if self.mines[word] & bit != 0 {
            self.state.exploded.get_or_insert(cell);
            return 0;
        }
        let opened = if number == 0 && self.setup.rules.flood() {
            flood(self.reborrow(), cell, on_open)
        } else {
            self.open[word] |= bit;
            self.picture.draw(cell, number);
            on_open(word * WORD, bit);
            1
        };
        self.state.opened += opened;
        opened
    }

    /// Another borrow of the same game to hand to a call, so that this one can stay in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Board<'_> {
        let Self { setup, state, mines, open, flags, picture, queue } = self;
        Board { setup, state, mines, open, flags, picture: picture.reborrow(), queue }
    }
}

/// The flood is kept out of line, so that the common reveal of a single number stays short.
#[inline(never)]
fn flood(board: Board, start: Cell, on_open: impl FnMut(usize, u64)) -> u32 {
    with_kernel!(board.setup.engine, kernel => kernel.flood(board, start, on_open))
}
