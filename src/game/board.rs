//! What a reveal does. A single game and a batch both play through [`Board`].

use super::bits::{self, Run, WORD};
use super::grid::Grid;
use super::kernel::Engine;
use super::laying::Laying;
use super::sight::{SmallGrid, lengthened};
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
    pub(super) small_grid: Option<SmallGrid>,
    laying: Laying,
}

impl Setup {
    pub fn new(rules: Rules) -> Result<Self> {
        let grid = Grid::new(rules.shape())?;
        let small_grid = grid.is_small().then(|| SmallGrid {
            shape: grid.shape,
            on_board: lengthened(&grid.on_board),
            has_left: lengthened(&grid.has_left),
            has_right: lengthened(&grid.has_right),
        });
        Ok(Self {
            rules,
            engine: Engine::best(&grid),
            small_grid,
            grid,
            laying: Laying::new(&rules),
        })
    }

    /// The length of a plane.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.grid.words()
    }

    /// Lays the mines, around the first click if the rules protect it. A no-guess game's owner has
    /// already put them there.
    pub fn lay(&self, seed: Seed, first: Option<Cell>, mines: &mut [u64]) {
        self.lay_for(&State::new(seed, self.rules.safe_cells()), first, mines);
    }

    /// As [`Self::lay`], for a game that may have a total of its own.
    #[inline(never)]
    fn lay_for(&self, state: &State, first: Option<Cell>, mines: &mut [u64]) {
        let Self { rules, grid, .. } = self;
        if rules.no_guess() {
            return;
        }
        let is_usual = state.safe_cells as usize == rules.safe_cells();
        let laying = if is_usual { self.laying } else { Laying::new(&state.rules(rules)) };
        with_kernel!(self.engine, kernel => {
            let mines = &mut mines[..kernel.words(grid)];
            match first {
                Some(cell) if rules.first_click() == FirstClick::Opening => {
                    laying.lay(grid, state.seed, kernel.block(grid, cell).as_ref(), mines);
                }
                _ => {
                    let alone = Run { start: first.map_or(0, Cell::index), mask: first.is_some().into() };
                    laying.lay(grid, state.seed, &[alone], mines);
                }
            }
        })
    }

    /// Draws the game that has these planes.
    #[inline(never)]
    pub fn draw(&self, mines: &[u64], open: &[u64], picture: Picture) {
        with_kernel!(self.engine, kernel => kernel.draw(&self.grid, mines, open, picture));
    }

    /// The counts of the game that has these planes.
    pub fn counts(&self, mines: &[u64], open: &[u64]) -> Result<Vec<u8>> {
        let mut counts = memory::zeroed(self.rules.shape().cells())?;
        self.draw(mines, open, Picture::counts_only((&mut counts).into()));
        Ok(counts)
    }
}

/// What a game holds besides its planes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub seed: Seed,
    pub opened: u32,
    /// Games that share their other rules may each have a total of their own.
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

    /// Until this holds, the plane of mines means nothing.
    #[inline(always)]
    pub fn is_laid(&self, shared: &Rules) -> bool {
        self.opened > 0 || self.is_fixed || shared.first_click() == FirstClick::Any
    }

    /// This game's own rules.
    #[inline(always)]
    pub fn rules(&self, shared: &Rules) -> Rules {
        shared.of_game(self.safe_cells as usize, self.is_fixed)
    }
}

/// One game as it stands, to be read or copied from wherever it is kept.
#[derive(Clone, Copy)]
pub struct GameRef<'a> {
    pub state: State,
    pub mines: &'a [u64],
    pub open: &'a [u64],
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
            self.setup.lay_for(self.state, Some(cell), mines);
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
    pub fn reborrow(&mut self) -> Board<'_> {
        let Self { setup, state, mines, open, flags, picture, queue } = self;
        Board { setup, state, mines, open, flags, picture: picture.reborrow(), queue }
    }
}

/// Out of line, like the laying of mines, to keep the common reveal of one number short.
#[inline(never)]
fn flood(board: Board, start: Cell, on_open: impl FnMut(usize, u64)) -> u32 {
    with_kernel!(board.setup.engine, kernel => kernel.flood(board, start, on_open))
}
