//! Makes a no-guess layout from a random one, by moving mines until logic alone can clear it.
//!
//! A *pass* plays the board from the first click, reasoning from one or two numbers at a time. A
//! cell is *unknown* until the pass has proved it safe or a mine. When the pass is stuck, it picks a
//! number and makes all that number's unknown cells safe, or all of them mines. It does so by
//! *trades*, each of which swaps a mine with a safe cell elsewhere. A trade can spoil an earlier
//! deduction, so a layout is finished only after a pass that made none.
//!
//! A trade between two unknown cells spoils nothing. The trouble comes from a *pocket*: a few unknown
//! cells walled in by mines, which no number touches. A pass comes to a pocket last, when no unknown
//! cell is left to trade with. A board has pockets in proportion to its area, so mending one in each
//! pass would take quadratic time. The first pass therefore fills each pocket with mines as soon as it
//! closes. That leaves the later passes only a few faults to mend, however large the board is.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Generator;
use crate::game::{Cell, Seed, bits};
use crate::solver::{Knowledge, Mark, PaddedCell};
use crate::work::Meter;
use crate::{Error, Result, memory};

const MOST_PASSES: usize = 2000;

/// A walled-in group of more unknown cells than this is too rare to look for.
const LARGEST_POCKET: usize = 256;

/// The work that is charged for each cell that is played. Repair has no work limit, but the meter
/// looks for an interruption only as work is charged.
const TICKS_PER_CELL: u64 = 32;

impl Generator {
    /// The mines of a board that can be cleared from `first` with no guess, as a plane of bits.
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
    /// The cells that a mine may move to or from: all but the first click and its neighbours.
    movable: Vec<PaddedCell>,
    /// Every movable cell that is still unknown lies in `movable[..unknown]`.
    unknown: usize,
    /// The index in `movable` at which the next search for an unknown cell to trade with begins.
    cursor: usize,
    /// The index in `movable` at which a search of all its cells begins. Each pass draws a new one.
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

    /// Plays outwards from the first click, filling pockets as they close, until a trade spoils a
    /// deduction or nothing is left to do.
    ///
    /// Each round opens a safe cell if one is known. Otherwise it turns to the number that was opened
    /// longest ago. If that still has unknown neighbours, trades make them all alike. If it has none,
    /// the pockets beside it are filled, and the next number has its turn.
    fn first_pass(&mut self, first: PaddedCell, meter: &mut Meter) -> Result<()> {
        self.begin_pass()?;
        let mut opened = memory::with_capacity(self.generator.rules.shape().cells())?;
        let (mut next, mut oldest) = (Some(first), 0);
        let mut pocket = Vec::with_capacity(LARGEST_POCKET + 8);
        loop {
            meter.spend(TICKS_PER_CELL)?;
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

    /// Fills with mines each pocket that lies behind a mine next to `number`, and returns whether the
    /// deductions so far still hold. `pocket` is scratch space.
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
            meter.spend(TICKS_PER_CELL)?;
            let knowledge = &self.generator.knowledge;
            match next {
                Some(cell) => {
                    self.generator.open(&self.mines, cell);
                    safe_left -= 1;
                }
                // Every mine has been found, so a player would know that the other cells are safe.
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

    /// Moves mines so that a stuck pass can go on, and returns whether its deductions still hold.
    fn unstick(&mut self) -> bool {
        let knowledge = &mut self.generator.knowledge;
        let Some(number) = knowledge.pick_number(|count| self.rng.random_range(0..count)) else {
            self.move_wall_mine();
            return false;
        };
        self.make_uniform(number)
    }

    /// Makes a number's unknown neighbours all mines or all safe, so that the number settles them. It
    /// returns whether the deductions so far still hold.
    fn make_uniform(&mut self, number: PaddedCell) -> bool {
        let knowledge = &self.generator.knowledge;
        let cells: Vec<PaddedCell> = knowledge.unknown_around(number).collect();
        // The more of the cells are mines already, the likelier they are all to become mines. That
        // keeps the density about even across the board.
        let fill = self.rng.random_range(0..cells.len()) < knowledge.need(number) as usize;
        self.trade(&cells, fill)
    }

    /// Makes `cells` all mines if `fill` is set, and otherwise all safe, by swaps with cells
    /// elsewhere. It returns whether that was done and the deductions so far still hold.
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

    /// A cell outside `cells` to trade with: a mine if `is_mine` is set, and otherwise a safe cell. An
    /// unknown cell is preferred, since no deduction rests on it.
    fn partner(&mut self, is_mine: bool, cells: &[PaddedCell]) -> Option<PaddedCell> {
        let suits = |this: &Self, cell| this.is_mine(cell) == is_mine && !cells.contains(&cell);
        // The loop drops cells that are no longer unknown by swapping them to the back. That can move
        // an untried cell behind the cursor, so the cursor goes round twice.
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

    /// Every movable cell once, starting at this pass's random index.
    fn all_movable(&self) -> impl Iterator<Item = PaddedCell> {
        let (before, after) = self.movable.split_at(self.search_start);
        after.iter().chain(before).copied()
    }

    /// Adds or removes a mine at `cell`. If the cell is unknown, the open numbers around it change too.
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

    /// Opens a gap when known mines wall off all the unknown cells, by moving one mine of the wall to
    /// a safe cell behind it.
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

/// Whether `start` is in a small group of unknown cells that no number touches. If it is, `pocket` is
/// left holding the group's cells.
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
