//! What all the games under one set of rules share: the tables with which they lay and draw.

use super::bits::{self, Run};
use super::grid::Grid;
use super::kernel::KernelChoice;
use super::laying::{BulkDraws, Laying};
use super::{Cell, FirstClick, Kernel, LANES, Picture, Rules, Seed, State, with_kernel};
use crate::Result;
use crate::memory::{self, Sink};

/// The rules, with everything that can be worked out from them before a game begins.
pub struct Setup {
    pub rules: Rules,
    pub grid: Grid,
    pub engine: KernelChoice,
    laying: Laying,
}

impl Setup {
    pub fn new(rules: Rules) -> Result<Self> {
        let grid = Grid::new(rules.shape())?;
        Ok(Self { rules, engine: KernelChoice::best(&grid), grid, laying: Laying::new(&rules) })
    }

    /// The length of a plane, in 64-bit words.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.grid.words()
    }

    /// Lays the mines, around the first click if the rules protect it. For a no-guess game this does
    /// nothing, as its layout is already in `mines`.
    pub fn lay(&self, seed: Seed, first: Option<Cell>, mines: &mut [u64]) {
        self.lay_for(&State::new(seed, self.rules.safe_cells()), first, mines);
    }

    /// Like [`Self::lay`], for a game that may have a total of its own.
    #[inline(never)]
    pub(super) fn lay_for(&self, state: &State, first: Option<Cell>, mines: &mut [u64]) {
        if self.rules.no_guess() {
            return;
        }
        with_kernel!(self.engine, kernel => {
            let mines = &mut mines[..kernel.words(&self.grid)];
            self.laying_for(state).lay(&self.grid, state.seed, self.protected(kernel, first).as_ref(), mines);
        })
    }

    /// Lays up to [`LANES`] games at once. `game` gives the state and the first click of each index
    /// in `games`. `planes` holds the mines and then the open cells of every game in turn.
    #[inline(always)]
    pub(crate) fn lay_many<'a>(
        &self,
        kernel: impl Kernel,
        games: &[usize],
        game: impl Fn(usize) -> (&'a State, Cell),
        planes: &mut [u64],
    ) {
        let words = kernel.words(&self.grid);
        if games.len() == 1 || self.rules.no_guess() {
            for &index in games {
                let (state, first) = game(index);
                self.lay_for(state, Some(first), &mut planes[index * 2 * words..][..words]);
            }
            return;
        }
        let mut layings = [self.laying; LANES];
        for (laying, &index) in layings.iter_mut().zip(games) {
            *laying = self.laying_for(game(index).0);
        }
        // The loop runs once for each density of bulk draw. A range of totals has several.
        let mut left = (1_u64 << games.len()) - 1;
        while let Some(first) = bits::ones(left).next() {
            let (mut seeds, mut starts, mut chosen) = ([Seed::default(); LANES], [0; LANES], 0_u64);
            let alike =
                bits::ones(left).filter(|&it| layings[it].sixteenths == layings[first].sixteenths);
            for (lane, member) in (0..LANES).zip(alike) {
                (seeds[lane], starts[lane]) =
                    (game(games[member]).0.seed, games[member] * 2 * words);
                chosen |= 1 << member;
            }
            let starts = &starts[..chosen.count_ones() as usize];
            let draws =
                BulkDraws::new(self.engine.level, &layings[first], seeds, (starts, words), planes);
            for (lane, member) in bits::ones(chosen).enumerate() {
                let protected = self.protected(kernel, Some(game(games[member]).1));
                let mines = &mut planes[starts[lane]..][..words];
                draws.finish(lane, &layings[member], &self.grid, protected.as_ref(), mines);
            }
            left ^= chosen;
        }
    }

    #[inline(always)]
    fn laying_for(&self, state: &State) -> Laying {
        let is_usual = state.safe_cells as usize == self.rules.safe_cells();
        if is_usual { self.laying } else { Laying::new(&state.rules(&self.rules)) }
    }

    /// The cells that a first click keeps free of mines.
    #[inline(always)]
    fn protected<K: Kernel>(&self, kernel: K, first: Option<Cell>) -> K::Block {
        match first {
            Some(cell) if self.rules.first_click() == FirstClick::Opening => {
                kernel.block(&self.grid, cell)
            }
            _ => {
                let mut alone = K::Block::default();
                alone.as_mut()[0] =
                    Run { start: first.map_or(0, Cell::index), mask: first.is_some().into() };
                alone
            }
        }
    }

    /// Draws the game that has these planes.
    #[inline(never)]
    pub fn draw(&self, mines: &[u64], open: &[u64], picture: Picture) {
        with_kernel!(self.engine, kernel => kernel.draw(&self.grid, mines, open, picture));
    }

    /// Fills `out` with the counts of as many games as it holds. `planes` has the mines and then the
    /// open cells of every game in turn.
    #[inline(never)]
    pub fn draw_counts(&self, planes: &[u64], mut out: Sink<u8>) {
        let (cells, words) = (self.rules.shape().cells(), self.words());
        with_kernel!(self.engine, kernel => {
            for planes in planes.chunks_exact(2 * words).take(out.len() / cells) {
                // Whole words are quickest to draw. The next game covers what spills over into it.
                let (mines, open) = planes.split_at(words);
                kernel.draw(&self.grid, mines, open, Picture::counts_only(out.reborrow()));
                out.split_off(cells);
            }
        });
    }

    /// The counts of the game that has these planes.
    pub fn counts(&self, mines: &[u64], open: &[u64]) -> Result<Vec<u8>> {
        let mut counts = memory::zeroed(self.rules.shape().cells())?;
        self.draw(mines, open, Picture::counts_only((&mut counts).into()));
        Ok(counts)
    }
}
