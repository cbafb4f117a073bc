//! Layouts that can be cleared from the first click without a guess.
//!
//! A seed has a fixed series of ordinary layouts as candidates, and its board is the first that can
//! be cleared. That choice is uniform among no-guess boards, and must never change. If no candidate
//! can be cleared, one is repaired until it can. How that is done may change between releases.

pub mod puzzles;
mod repair;

use crate::game::{Cell, LayoutRequest, Rules, Seed, Setup, Shape, bits};
use crate::solver::{Knowledge, LayoutCounter, PaddedCell};
use crate::work::{Meter, Threads, WORK_LIMIT};
use crate::{Error, Result, memory};

/// How many candidates are tried. A large board gets fewer, as each takes long and few succeed.
fn candidates(shape: Shape) -> usize {
    ((1 << 19) / shape.cells()).min(1024)
}

/// The plane of mines that a no-guess game asks for.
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

pub struct Generator {
    rules: Rules,
    /// The setup of the same rules without `no_guess`, which lays the candidates.
    ordinary: Setup,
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
                // This candidate might be clearable, so no later one may be chosen in its place.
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

    /// Whether opening only provably safe cells, from `first`, opens them all.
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
