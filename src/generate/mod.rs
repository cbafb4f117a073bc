//! Layouts that can be cleared from the first click without a guess.
//!
//! Each seed has a fixed series of ordinary layouts, its *candidates*, and its no-guess layout is
//! the first of them that can be cleared. Every no-guess layout is equally likely to be chosen so,
//! and the choice must never change. If no candidate can be cleared, `repair` moves the mines of one
//! until it can. The layouts that come from a repair may change between releases.

pub mod puzzles;
mod repair;

use crate::game::{Cell, LayoutRequest, Rules, Seed, Setup, Shape, bits};
use crate::solver::{Knowledge, LayoutCounter, PaddedCell};
use crate::work::{Meter, Threads, WORK_LIMIT};
use crate::{Error, Result, memory};

/// How many candidates are tried before a repair. A large board gets fewer, since each of them takes
/// longer to check and is less likely to be clearable.
fn candidates(shape: Shape) -> usize {
    ((1 << 19) / shape.cells()).min(1024)
}

/// The layout of one no-guess game, as a bit plane of its mines.
pub fn layout(request: LayoutRequest, meter: &mut Meter) -> Result<Vec<u64>> {
    Generator::new(request.rules)?.layout(request.seed, request.first, meter)
}

/// [`layout`] for each of many games of one shape.
pub fn layouts(requests: &[LayoutRequest], threads: Threads) -> Result<Vec<Vec<u64>>> {
    let mut layouts = memory::collect(requests.iter().map(|_| Vec::new()))?;
    let Some(&LayoutRequest { rules, .. }) = requests.first() else { return Ok(layouts) };
    let (games, generator) = (requests.iter().zip(&mut layouts), || Generator::new(rules));
    threads.run(
        games,
        rules.shape().cells(),
        generator,
        |(request, mines), generator, meter| {
            if generator.rules != request.rules {
                *generator = Generator::new(request.rules)?;
            }
            generator.layout(request.seed, request.first, meter).map(|layout| *mines = layout)
        },
    )?;
    Ok(layouts)
}

/// Makes no-guess layouts under one set of rules, and keeps its working memory between them.
pub struct Generator {
    rules: Rules,
    /// The setup of the same rules without `no_guess`, which lays the candidates.
    ordinary: Setup,
    /// The knowledge of a board with nothing open, which `knowledge` is reset to for each layout.
    blank: Knowledge,
    knowledge: Knowledge,
    counter: LayoutCounter,
}

impl Generator {
    pub fn new(rules: Rules) -> Result<Self> {
        Ok(Self {
            rules,
            ordinary: Setup::new(rules.with_no_guess(false)?)?,
            blank: Knowledge::blank(&rules)?,
            knowledge: Knowledge::default(),
            counter: LayoutCounter::default(),
        })
    }

    /// The plane of mines for a game of `seed` that starts at `first`.
    pub fn layout(&mut self, seed: Seed, first: Cell, meter: &mut Meter) -> Result<Vec<u64>> {
        let mut mines = bits::empty(self.rules.shape())?;
        for attempt in 0..candidates(self.rules.shape()) {
            self.ordinary.lay(seed.candidate(attempt), Some(first), &mut mines);
            match self.can_clear(&mines, first, meter) {
                Ok(true) => return Ok(mines),
                Ok(false) => {}
                // The solver gave up on a candidate that may be clearable. To take a later one
                // would tie the seed's board to the solver's limit, so a repair is made instead.
                Err(Error::SolverLimit { .. }) => break,
                Err(error) => return Err(error),
            }
        }
        self.repair(seed, first, meter)
    }

    /// Whether a stored layout is a valid no-guess one for a game that starts at `first`.
    pub fn accepts(&mut self, mines: &[u64], first: Cell, meter: &mut Meter) -> Result<bool> {
        Ok(bits::count(mines) == self.rules.mines()
            && self.ordinary.grid.count_around(mines, first) == 0
            && self.can_clear(mines, first, meter)?)
    }

    /// Whether a player who starts at `first`, and opens only provably safe cells, clears the board.
    fn can_clear(&mut self, mines: &[u64], first: Cell, meter: &mut Meter) -> Result<bool> {
        meter.allow(WORK_LIMIT).spend(8 * self.rules.shape().cells() as u64)?;
        self.knowledge.copy_from(&self.blank)?;
        self.open(mines, self.knowledge.padded(first));
        let reveal = |cell| Ok(self.ordinary.grid.count_around(mines, cell));
        let opened = self.counter.open_safe_cells(&mut self.knowledge, meter, reveal)?;
        Ok(1 + opened == self.rules.safe_cells())
    }

    #[inline]
    fn open(&mut self, mines: &[u64], cell: PaddedCell) {
        let number = self.ordinary.grid.count_around(mines, self.knowledge.unpadded(cell));
        self.knowledge.open(cell, number);
    }
}
