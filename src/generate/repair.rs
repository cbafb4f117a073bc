//! Moves mines until a layout can be cleared.
//!
//! A pass plays the board by the reasoning of one or two numbers. Where it is stuck, it takes a
//! number and moves mines to or from its unknown cells until they are all safe or all mines. That
//! can spoil an earlier deduction, so a layout is done only after a pass that moved nothing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Generator;
use crate::game::{Cell, Seed, bits};
use crate::solver::{Mark, PaddedCell};
use crate::work::Meter;
use crate::{Error, Result, memory};

const MOST_PASSES: usize = 2000;

/// The steps that a pass is charged for each cell, so that it can be interrupted.
const STEPS_PER_CELL: u64 = 32;

impl Generator {
    pub(super) fn repair(
        &mut self,
        seed: Seed,
        first: Cell,
        meter: &mut Meter,
    ) -> Result<Vec<u64>> {
        let mut mines = bits::empty(self.rules.shape())?;
        self.ordinary.lay(seed, Some(first), &mut mines);
        let first = self.blank.padded(first);
        let mut movable = memory::with_capacity(self.rules.shape().cells())?;
        let protected: Vec<PaddedCell> = self.blank.neighbours(first).chain([first]).collect();
        movable.extend(self.blank.cells().filter(|cell| !protected.contains(cell)));
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed.member(0).get() as u64);
        let mut repair = Repair { generator: self, mines, movable, rng };
        for _ in 0..MOST_PASSES {
            if repair.pass(first, meter.allow(u64::MAX))? {
                return Ok(repair.mines);
            }
        }
        let (shape, mines) = (self.rules.shape(), self.rules.mines());
        Err(Error::Invalid(format!(
            "no {shape} board with mines={mines} that needs no guess was found in {} candidates and \
             {MOST_PASSES} passes of repair; try another shape or number of mines",
            super::candidates(shape)
        )))
    }
}

struct Repair<'a> {
    generator: &'a mut Generator,
    mines: Vec<u64>,
    /// Every cell but the first click and its neighbours, in the order in which they are tried.
    movable: Vec<PaddedCell>,
    rng: Xoshiro256PlusPlus,
}

impl Repair<'_> {
    /// Whether the board was cleared as it stood.
    fn pass(&mut self, first: PaddedCell, meter: &mut Meter) -> Result<bool> {
        self.movable.shuffle(&mut self.rng);
        let Generator { knowledge, blank, rules, .. } = self.generator;
        knowledge.copy_from(blank)?;
        let (mut safe_left, mut is_untouched, mut cursor) = (rules.safe_cells(), true, 0);
        let mut next = Some(first);
        while safe_left > 0 {
            meter.spend(STEPS_PER_CELL)?;
            let knowledge = &self.generator.knowledge;
            match next {
                Some(cell) => {
                    self.generator.open(&self.mines, cell);
                    safe_left -= 1;
                }
                // The mine total shows that the rest is safe.
                None if knowledge.known_mines() == knowledge.mines() => break,
                None if self.unstick(&mut cursor) => is_untouched = false,
                None => return Ok(false),
            }
            next = self.generator.knowledge.find_safe_locally()?;
        }
        Ok(is_untouched)
    }

    fn is_mine(&self, cell: PaddedCell) -> bool {
        bits::contains(&self.mines, self.generator.knowledge.unpadded(cell))
    }

    /// Moves mines, and says whether what is known so far still holds.
    fn unstick(&mut self, cursor: &mut usize) -> bool {
        let knowledge = &mut self.generator.knowledge;
        let Some(number) = knowledge.any_number(|count| self.rng.random_range(0..count)) else {
            self.breach();
            return false;
        };
        let cells: Vec<PaddedCell> = knowledge.unknown_around(number).collect();
        // Mostly the way that moves fewer mines, so the density stays about even.
        let fill = self.rng.random_range(0..cells.len()) < knowledge.need(number) as usize;
        let mut still_holds = true;
        for &cell in &cells {
            if self.is_mine(cell) != fill {
                let Some(partner) = self.partner(fill, &cells, cursor) else { return false };
                still_holds &= self.generator.knowledge.mark(partner) == Mark::Unknown;
                self.toggle(cell);
                self.toggle(partner);
            }
        }
        still_holds
    }

    /// A cell to trade with, outside `cells`: an unknown one while any is left.
    fn partner(
        &mut self,
        is_mine: bool,
        cells: &[PaddedCell],
        cursor: &mut usize,
    ) -> Option<PaddedCell> {
        let suits = |&cell: &PaddedCell| self.is_mine(cell) == is_mine && !cells.contains(&cell);
        let is_unknown = |&cell: &PaddedCell| self.generator.knowledge.mark(cell) == Mark::Unknown;
        let (tried, untried) = self.movable.split_at(*cursor);
        let mut in_turn = untried.iter().chain(tried).copied();
        let found = in_turn.clone().enumerate().find(|(_, cell)| is_unknown(cell) && suits(cell));
        match found {
            Some((skipped, cell)) => {
                *cursor = (*cursor + skipped + 1) % self.movable.len();
                Some(cell)
            }
            None => in_turn.find(suits),
        }
    }

    fn toggle(&mut self, cell: PaddedCell) {
        let change = if self.is_mine(cell) { -1 } else { 1 };
        let knowledge = &mut self.generator.knowledge;
        bits::toggle(&mut self.mines, knowledge.unpadded(cell));
        if knowledge.mark(cell) == Mark::Unknown {
            knowledge.numbers_around(cell).for_each(|number| knowledge.adjust(number, change));
        }
    }

    /// Where mines wall off the unknown cells, moves one of the wall behind it.
    fn breach(&mut self) {
        let knowledge = &self.generator.knowledge;
        let mut movable = self.movable.iter().copied();
        let wall = movable.clone().find(|&cell| {
            knowledge.mark(cell) == Mark::Mine && knowledge.count_unknown_around(cell) > 0
        });
        let behind =
            movable.find(|&cell| knowledge.mark(cell) == Mark::Unknown && !self.is_mine(cell));
        for cell in wall.zip(behind).into_iter().flat_map(<[PaddedCell; 2]>::from) {
            self.toggle(cell);
        }
    }
}
