//! What a reveal does. A single game and a batch both play through [`Board`].

use fearless_simd::dispatch;

use super::bits::{self, Run, WORD};
use super::grid::Grid;
use super::kernel::Engine;
use super::laying::Laying;
use super::{Cell, FirstClick, FloodQueue, Kernel, Picture, Rules, Seed, with_kernel};
use crate::{Result, memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ready,
    Playing,
    Won,
    Lost,
}

/// The rules with all that follows from them alone, shared by every game played under them.
pub struct Setup {
    pub rules: Rules,
    pub grid: Grid,
    pub engine: Engine,
    laying: Laying,
}

impl Setup {
    pub fn new(rules: Rules) -> Result<Self> {
        let grid = Grid::new(rules.shape())?;
        Ok(Self { rules, engine: Engine::best(&grid), grid, laying: Laying::new(&rules) })
    }

    /// The length of a plane.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.grid.words()
    }

    /// Lays the mines if the rules do so before the first reveal.
    #[inline(always)]
    pub fn lay_in_advance(&self, seed: Seed, mines: &mut [u64]) {
        if self.rules.first_click() == FirstClick::Any {
            self.lay(seed, None, mines);
        }
    }

    /// Lays the mines, around the first click if the rules protect it. A no-guess game's owner has
    /// already put them there.
    #[inline(never)]
    pub fn lay(&self, seed: Seed, first: Option<Cell>, mines: &mut [u64]) {
        let Self { rules, grid, laying, .. } = self;
        if rules.no_guess() {
            return;
        }
        with_kernel!(self.engine, kernel => {
            let mines = &mut mines[..kernel.words(grid)];
            match first {
                Some(cell) if rules.first_click() == FirstClick::Opening => {
                    laying.lay(grid, seed, kernel.block(grid, cell).as_ref(), mines);
                }
                _ => {
                    let alone = Run { start: first.map_or(0, Cell::index), mask: first.is_some().into() };
                    laying.lay(grid, seed, &[alone], mines);
                }
            }
        })
    }

    /// Draws the game that has these planes.
    pub fn draw(&self, mines: &[u64], open: &[u64], picture: &mut Picture) {
        dispatch!(self.engine.level, simd => picture.draw_all(simd, &self.grid, mines, open));
    }

    /// The counts of the game that has these planes.
    pub fn counts(&self, mines: &[u64], open: &[u64]) -> Result<Vec<u8>> {
        let mut counts = memory::zeroed(self.rules.shape().cells())?;
        self.draw(mines, open, &mut Picture { counts: &mut counts, revealed: &mut [] });
        Ok(counts)
    }
}

/// What a game holds besides its planes.
#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    pub seed: Seed,
    pub opened: u32,
    pub exploded: Option<Cell>,
}

impl State {
    #[inline(always)]
    pub fn new(seed: Seed) -> Self {
        Self { seed, opened: 0, exploded: None }
    }

    #[inline(always)]
    pub fn status(&self, rules: &Rules) -> Status {
        match self.opened as usize {
            _ if self.exploded.is_some() => Status::Lost,
            opened if opened == rules.safe_cells() => Status::Won,
            0 => Status::Ready,
            _ => Status::Playing,
        }
    }

    /// Until this holds, the plane of mines means nothing.
    #[inline(always)]
    pub fn is_laid(&self, rules: &Rules) -> bool {
        self.opened > 0 || rules.first_click() == FirstClick::Any
    }
}

/// One game, borrowed from wherever its owner keeps the parts.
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
    /// Starts the game of `seed`. The flags and the picture are the caller's to clear.
    #[inline(always)]
    pub fn restart(&mut self, seed: Seed) {
        *self.state = State::new(seed);
        self.open.fill(0);
        self.setup.lay_in_advance(seed, self.mines);
    }

    /// Opens `cell`, and the whole opening around it if it touches no mine, and says how many safe
    /// cells that was. `on_open` is told which, as the members among the 64 cells from an index.
    #[inline(always)]
    pub fn reveal(&mut self, cell: Cell, mut on_open: impl FnMut(usize, u64)) -> u32 {
        let Setup { rules, grid, .. } = self.setup;
        let (mines, open) = (&mut *self.mines, &mut *self.open);
        let (word, bit) = bits::locate(cell);
        if (open[word] | self.flags[word]) & bit != 0 {
            return 0;
        }
        if !self.state.is_laid(rules) {
            self.setup.lay(self.state.seed, Some(cell), mines);
        } else if mines[word] & bit != 0 {
            self.state.exploded.get_or_insert(cell);
            return 0;
        }

        let count = grid.count_around(mines, cell);
        let opened = if count == 0 && rules.flood() {
            flood(self.reborrow(), cell, on_open)
        } else {
            open[word] |= bit;
            self.picture.draw(cell, count);
            on_open(word * WORD, bit);
            1
        };
        self.state.opened += opened;
        opened
    }

    /// A copy to hand to a call, so that the original can stay in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Board<'_> {
        let Self { setup, state, mines, open, flags, picture, queue } = self;
        let picture = Picture { counts: picture.counts, revealed: picture.revealed };
        Board { setup, state, mines, open, flags, picture, queue }
    }
}

/// Out of line, like the laying of mines, to keep the common reveal of one number short.
#[inline(never)]
fn flood(board: Board, start: Cell, on_open: impl FnMut(usize, u64)) -> u32 {
    with_kernel!(board.setup.engine, kernel => kernel.flood(board, start, on_open))
}
