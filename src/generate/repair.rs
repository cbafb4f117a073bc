//! Moves mines until a layout can be cleared.
//!
//! A pass plays the board, reasoning from one or two numbers at a time. When it is stuck, it picks
//! a number and trades mines between that number's unknown cells and cells elsewhere, until the
//! former are all safe or all mines. A trade can spoil an earlier deduction, so a layout is
//! finished only after a pass that moved nothing.
//!
//! A trade with another unknown cell spoils nothing. The trouble comes from a *pocket*, a few
//! unknown cells walled in by mines, which a pass meets only when no unknown cell is left to trade
//! with. A board has pockets in proportion to its area, so mending one in each pass would take
//! quadratic time. The first pass therefore fills each pocket with mines as soon as it closes. That
//! leaves the later passes only a few faults to mend, however large the board is.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Generator;
use crate::game::{Cell, Seed, bits};
use crate::solver::{Knowledge, Mark, PaddedCell};
use crate::work::Meter;
use crate::{Error, Result, memory};

const MOST_PASSES: usize = 2000;

/// A pocket of more cells than this is too rare to look for.
const LARGEST_POCKET: usize = 256;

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
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.member(0).get() as u64);
        movable.shuffle(&mut rng);
        let mut repair =
            Repair { generator: self, mines, movable, unknown: 0, cursor: 0, search_start: 0, rng };
        repair.first_pass(first, meter.allow(u64::MAX))?;
        for _ in 1..MOST_PASSES {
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
    /// Every cell but the first click and its neighbours.
    movable: Vec<PaddedCell>,
    /// The unknown cells of `movable` are all among this many at its front. They are tried in turn,
    /// starting at `cursor`.
    unknown: usize,
    cursor: usize,
    /// The random index at which this pass begins any search of all the movable cells.
    search_start: usize,
    rng: Xoshiro256PlusPlus,
}

impl Repair<'_> {
    fn begin_pass(&mut self) -> Result<()> {
        self.unknown = self.movable.len();
        [self.cursor, self.search_start] =
            [(); 2].map(|()| self.rng.random_range(0..=self.unknown));
        self.generator.knowledge.copy_from(&self.generator.blank)
    }

    /// Works outwards from the first click until no harmless trade is left. Each round opens a safe
    /// cell if one is known. Otherwise it turns to the oldest number, and either trades to finish
    /// it or, if it is finished, fills the pockets beside it and moves on.
    fn first_pass(&mut self, first: PaddedCell, meter: &mut Meter) -> Result<()> {
        self.begin_pass()?;
        let mut opened = memory::with_capacity(self.generator.rules.shape().cells())?;
        let (mut next, mut oldest) = (Some(first), 0);
        let mut pocket = Vec::with_capacity(LARGEST_POCKET + 8);
        loop {
            meter.spend(STEPS_PER_CELL)?;
            let goes_on = match (next, opened.get(oldest)) {
                (Some(cell), _) => {
                    self.generator.open(&self.mines, cell);
                    opened.push(cell);
                    true
                }
                (None, Some(&number))
                    if self.generator.knowledge.count_unknown_around(number) > 0 =>
                {
                    self.make_uniform(number)
                }
                (None, Some(&number)) => {
                    oldest += 1;
                    self.fill_pockets_near(number, &mut pocket)
                }
                (None, None) => false,
            };
            if !goes_on {
                return Ok(());
            }
            next = self.generator.knowledge.find_safe_locally()?;
        }
    }

    /// Fills the pockets behind the mines of a finished number, and returns whether the deductions
    /// so far still hold. `pocket` is scratch space.
    fn fill_pockets_near(&mut self, number: PaddedCell, pocket: &mut Vec<PaddedCell>) -> bool {
        for wall in self.generator.knowledge.neighbours(number) {
            if self.generator.knowledge.mark(wall) != Mark::Mine {
                continue;
            }
            for behind in self.generator.knowledge.unknown_around(wall) {
                if is_walled_in(&self.generator.knowledge, behind, pocket) {
                    if !self.trade(pocket, true) {
                        return false;
                    }
                    pocket.iter().for_each(|&cell| self.generator.knowledge.settle(cell, true));
                }
            }
        }
        true
    }

    /// Plays the board once, trading wherever it is stuck. Returns whether no trade was needed.
    fn pass(&mut self, first: PaddedCell, meter: &mut Meter) -> Result<bool> {
        self.begin_pass()?;
        let (mut safe_left, mut is_untouched) = (self.generator.rules.safe_cells(), true);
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
                None if self.unstick() => is_untouched = false,
                None => return Ok(false),
            }
            next = self.generator.knowledge.find_safe_locally()?;
        }
        Ok(is_untouched)
    }

    fn is_mine(&self, cell: PaddedCell) -> bool {
        bits::contains(&self.mines, self.generator.knowledge.unpadded(cell))
    }

    /// Moves mines so that the pass can go on, and returns whether its deductions still hold.
    fn unstick(&mut self) -> bool {
        let knowledge = &mut self.generator.knowledge;
        let Some(number) = knowledge.pick_number(|count| self.rng.random_range(0..count)) else {
            self.move_wall_mine();
            return false;
        };
        self.make_uniform(number)
    }

    /// Makes a number's unknown cells all mines or all safe. The result is as for [`Self::unstick`].
    fn make_uniform(&mut self, number: PaddedCell) -> bool {
        let knowledge = &self.generator.knowledge;
        let cells: Vec<PaddedCell> = knowledge.unknown_around(number).collect();
        // The choice leans towards moving fewer mines, so that the density stays about even.
        let fill = self.rng.random_range(0..cells.len()) < knowledge.need(number) as usize;
        self.trade(&cells, fill)
    }

    /// Makes `cells` all mines or all safe. The result is as for [`Self::unstick`].
    fn trade(&mut self, cells: &[PaddedCell], fill: bool) -> bool {
        let mut still_holds = true;
        for &cell in cells {
            if self.is_mine(cell) != fill {
                let Some(partner) = self.partner(fill, cells) else { return false };
                still_holds &= self.generator.knowledge.mark(partner) == Mark::Unknown;
                self.toggle(cell);
                self.toggle(partner);
            }
        }
        still_holds
    }

    /// A mine or a safe cell to trade with, outside `cells`. An unknown cell is preferred.
    fn partner(&mut self, is_mine: bool, cells: &[PaddedCell]) -> Option<PaddedCell> {
        let suits = |this: &Self, cell| this.is_mine(cell) == is_mine && !cells.contains(&cell);
        // The cursor goes round twice, since a swap may put a cell behind it.
        for _ in 0..2 * self.unknown {
            if self.unknown == 0 {
                break;
            }
            self.cursor %= self.unknown;
            let cell = self.movable[self.cursor];
            if self.generator.knowledge.mark(cell) != Mark::Unknown {
                self.unknown -= 1;
                self.movable.swap(self.cursor, self.unknown);
                continue;
            }
            self.cursor += 1;
            if suits(self, cell) {
                return Some(cell);
            }
        }
        self.all_movable().find(|&cell| suits(self, cell))
    }

    /// The movable cells, from a random one on.
    fn all_movable(&self) -> impl Iterator<Item = PaddedCell> {
        let (before, after) = self.movable.split_at(self.search_start);
        after.iter().chain(before).copied()
    }

    fn toggle(&mut self, cell: PaddedCell) {
        let change = if self.is_mine(cell) { -1 } else { 1 };
        let knowledge = &mut self.generator.knowledge;
        bits::toggle(&mut self.mines, knowledge.unpadded(cell));
        if knowledge.mark(cell) == Mark::Unknown {
            knowledge
                .numbers_around(cell)
                .for_each(|number| knowledge.add_to_number(number, change));
        }
    }

    /// When mines wall off all the unknown cells, moves one of those mines behind the wall.
    fn move_wall_mine(&mut self) {
        let knowledge = &self.generator.knowledge;
        let wall = self.all_movable().find(|&cell| {
            knowledge.mark(cell) == Mark::Mine && knowledge.count_unknown_around(cell) > 0
        });
        let is_hidden_and_safe =
            |&cell: &_| knowledge.mark(cell) == Mark::Unknown && !self.is_mine(cell);
        let behind = self.all_movable().find(is_hidden_and_safe);
        for cell in wall.zip(behind).into_iter().flat_map(<[PaddedCell; 2]>::from) {
            self.toggle(cell);
        }
    }
}

/// Whether `start` is in a pocket. If it is, `pocket` is left holding the pocket's cells.
fn is_walled_in(knowledge: &Knowledge, start: PaddedCell, pocket: &mut Vec<PaddedCell>) -> bool {
    pocket.clear();
    pocket.push(start);
    let mut next = 0;
    while let Some(&cell) = pocket.get(next) {
        let is_inside = knowledge.mark(cell) == Mark::Unknown && knowledge.is_interior(cell);
        if !is_inside || pocket.len() > LARGEST_POCKET {
            return false;
        }
        for neighbour in knowledge.unknown_around(cell) {
            if !pocket.contains(&neighbour) {
                pocket.push(neighbour);
            }
        }
        next += 1;
    }
    true
}
