//! Layouts that can be cleared from the first click without a guess.
//!
//! A seed has a fixed series of candidates, each an ordinary layout, and its board is the first that
//! can be cleared. That is uniform among such boards, and must never change. If none can, one is
//! repaired until it can, in a way that is free to change.

pub mod puzzles;
mod repair;

use crate::game::{Cell, LayoutRequest, Rules, Seed, Setup, Shape, bits};
use crate::solver::{Knowledge, LayoutCounter, PaddedCell};
use crate::work::{Meter, Threads, WORK_LIMIT};
use crate::{Error, Result, memory};

/// How many candidates are tried: fewer on a large board, where each takes long and few succeed.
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
            *mines = generator.layout(request.seed, request.first, meter)?;
            Ok(())
        },
    )?;
    Ok(layouts)
}

pub struct Generator {
    rules: Rules,
    /// For the same game with ordinary layouts.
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
                // To pass over a candidate that might be clearable would break the promise.
                Err(Error::SolverLimit { .. }) => break,
                Err(error) => return Err(error),
            }
        }
        self.repair(seed, first, meter)
    }

    /// Whether a layout from elsewhere is one that could be given to a game that starts at `first`.
    pub fn accepts(&mut self, mines: &[u64], first: Cell, meter: &mut Meter) -> Result<bool> {
        Ok(bits::count(mines) == self.rules.mines()
            && self.ordinary.grid.count_around(mines, first) == 0
            && self.can_clear(mines, first, meter)?)
    }

    /// Whether opening only provably safe cells, from `first`, opens them all.
    fn can_clear(&mut self, mines: &[u64], first: Cell, meter: &mut Meter) -> Result<bool> {
        meter.allow(WORK_LIMIT).spend(8 * self.rules.shape().cells() as u64)?;
        self.knowledge.copy_from(&self.blank)?;
        let mut next = Some(self.knowledge.padded(first));
        for _ in 0..self.rules.safe_cells() {
            let Some(cell) = next else { return Ok(false) };
            self.open(mines, cell);
            next = self.counter.find_safe(&mut self.knowledge, meter)?;
        }
        Ok(true)
    }

    #[inline]
    fn open(&mut self, mines: &[u64], cell: PaddedCell) {
        let number = self.ordinary.grid.count_around(mines, self.knowledge.unpadded(cell));
        self.knowledge.open(cell, number);
    }
}
