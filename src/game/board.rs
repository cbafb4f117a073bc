//! What a reveal does. A single game and a batch both play through [`Board`].

use fearless_simd::{Simd, dispatch, u64x2, u64x4, u64x8};

use super::bits::{self, Run, WORD};
use super::grid::Grid;
use super::laying::Laying;
use super::{Cell, FirstClick, Frontier, Picture, Rules, Seed, flood, small_flood};
use crate::{Result, simd};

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
    pub(super) grid: Grid,
    laying: Laying,
}

impl Setup {
    pub fn new(rules: Rules) -> Result<Self> {
        Ok(Self { rules, grid: Grid::new(rules.shape())?, laying: Laying::new(&rules) })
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
            self.laying.lay(&self.grid, seed, &[], mines);
        }
    }

    /// Draws the game that has these planes.
    pub fn draw(&self, mines: &[u64], open: &[u64], picture: &mut Picture) {
        dispatch!(simd::level(), simd => picture.draw_all(simd, &self.grid, mines, open));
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
    pub frontier: &'a mut Frontier,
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
    pub fn reveal<S: Simd>(
        &mut self,
        simd: S,
        cell: Cell,
        mut on_open: impl FnMut(usize, u64),
    ) -> u32 {
        let Setup { rules, grid, laying } = self.setup;
        let (word, bit) = bits::locate(cell);
        if (self.open[word] | self.flags[word]) & bit != 0 {
            return 0;
        }
        if !self.state.is_laid(rules) {
            let protected = match rules.first_click() {
                FirstClick::Opening => &grid.block(cell)[..],
                _ => &[Run { start: cell.index(), mask: 1 }],
            };
            laying.lay(grid, self.state.seed, protected, self.mines);
        } else if self.mines[word] & bit != 0 {
            self.state.exploded.get_or_insert(cell);
            return 0;
        }

        let count = grid.count_around(self.mines, cell);
        let opened = if count == 0 && rules.flood() {
            self.flood(simd, cell, on_open)
        } else {
            self.open[word] |= bit;
            self.picture.draw(cell, count);
            on_open(word * WORD, bit);
            1
        };
        self.state.opened += opened;
        opened
    }

    #[inline(always)]
    pub(super) fn flood<S: Simd>(
        &mut self,
        simd: S,
        start: Cell,
        on_open: impl FnMut(usize, u64),
    ) -> u32 {
        match self.setup.words() {
            _ if !small_flood::fits(&self.setup.grid) => flood::flood(simd, self, start, on_open),
            2 => small_flood::flood::<S, u64x2<S>>(simd, self, start, on_open),
            4 => small_flood::flood::<S, u64x4<S>>(simd, self, start, on_open),
            _ => small_flood::flood::<S, u64x8<S>>(simd, self, start, on_open),
        }
    }
}
