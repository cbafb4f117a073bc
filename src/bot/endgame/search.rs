//! Finds how many of an endgame's layouts perfect play wins.
//!
//! A *set* holds the layouts that fit all that the player has seen so far, and a set of one is won.
//! Opening a cell loses the layouts that have a mine there, and splits the others into *parts* by the
//! number shown. So a click wins the sum of what its parts win. Safe cells are opened first, since
//! that never does harm. Otherwise each guess is tried, the most promising first.
//!
//! A set can win no more layouts than it has [`families`]. So a guess is given up as soon as that
//! bound cannot beat the best result so far, which is called the *floor*. The same sets come up
//! often, so their results are remembered. New sets are written into the scratch space `spare`,
//! whose unused end each call hands on to the next.

use rustc_hash::FxHashMap;

use super::families::{self, Member};
use super::layout::{Cells, Layout, tally};
use crate::work::Meter;
use crate::{Result, memory};

/// A set of fewer layouts than this is quicker to solve again than to look up.
const LEAST_REMEMBERED: usize = 5;
/// In a set of more layouts than this, safe cells are opened one at a time, which splits it into at
/// most nine parts. Opening them all could make many more, and each part costs a pass over the set.
const MOST_SPLIT_AT_ONCE: usize = 64;

/// How many layouts of a set perfect play wins. A count that is not exact is an upper bound.
#[derive(Clone, Copy)]
struct Wins {
    count: u16,
    is_exact: bool,
}

pub struct Search {
    layouts: Vec<Layout>,
    /// The result for each set that has been solved, under the sum of its layouts' keys.
    known: FxHashMap<u64, Wins>,
}

fn first_of(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

/// The first of `cells` with the lowest counter, and that counter. `digits` holds the counters as
/// [`tally`] keeps them.
#[inline(always)]
fn least(digits: &[Cells], mut cells: Cells) -> (Cells, usize) {
    let mut count = 0;
    for digit in digits.iter().rev() {
        let lower = cells & !digit;
        count = 2 * count + usize::from(lower == 0);
        cells = if lower == 0 { cells } else { lower };
    }
    (first_of(cells), count)
}

impl Search {
    pub fn new(layouts: Vec<Layout>) -> Self {
        Self { layouts, known: FxHashMap::default() }
    }

    #[inline(always)]
    fn layout(&self, member: Member) -> &Layout {
        &self.layouts[usize::from(member.layout)]
    }

    #[inline(always)]
    pub fn each(&self, set: &[Member]) -> impl Iterator<Item = &Layout> {
        set.iter().map(|&member| self.layout(member))
    }

    /// Copies the layouts of `set` that have no mine on `cells` to the front of `spare`. It returns
    /// that new set, and the rest of `spare`.
    #[inline(always)]
    pub fn survivors<'a>(
        &self,
        set: &[Member],
        spare: &'a mut [Member],
        cells: Cells,
    ) -> (&'a mut [Member], &'a mut [Member]) {
        // Every layout is written, and only some are kept, since a branch would be mispredicted.
        let mut kept = 0;
        for &member in set {
            spare[kept] = member;
            kept += usize::from(self.layout(member).mines & cells == 0);
        }
        spare.split_at_mut(kept)
    }

    /// The cells worth opening: those that are safe in every layout of `set`, and those that are not.
    /// A cell that can show only one number is left out, because putting it off never costs anything.
    #[inline(always)]
    pub fn choices(&self, set: &[Member]) -> (Cells, Cells) {
        // A cell can show two numbers if some digit of its number can be a 1 and can be a 0.
        let (mut risky, mut some_one, mut no_zero) = (0, [0; 4], [Cells::MAX; 4]);
        for layout in self.each(set) {
            risky |= layout.mines;
            for (power, digit) in layout.digits.iter().enumerate() {
                some_one[power] |= digit;
                no_zero[power] &= digit | layout.mines;
            }
        }
        let telling = (0..4).fold(0, |cells, power| cells | some_one[power] & !no_zero[power]);
        (telling & !risky, telling & risky)
    }

    /// How many layouts of `set` perfect play wins. The set has this many `families`, and is
    /// overwritten. A result above `floor` is exact, and any other may be only an upper bound.
    #[inline(always)]
    pub fn wins(
        &mut self,
        set: &mut [Member],
        spare: &mut [Member],
        families: usize,
        floor: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        match *set {
            _ if families <= floor.max(1) => Ok(families),
            [one, other] => Ok(2 - usize::from(self.layout(one).looks_like(self.layout(other)))),
            _ => self.recall_or_solve(set, spare, floor, meter),
        }
    }

    fn recall_or_solve(
        &mut self,
        set: &mut [Member],
        spare: &mut [Member],
        floor: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        let sum = || self.each(set).fold(0_u64, |key, layout| key.wrapping_add(layout.key));
        let key = (set.len() >= LEAST_REMEMBERED).then(sum);
        if let Some(wins) = key.and_then(|key| self.known.get(&key))
            && (wins.is_exact || usize::from(wins.count) <= floor)
        {
            return Ok(wins.count.into());
        }
        meter.spend(100 + 4 * set.len() as u64)?;
        let count = match self.choices(set) {
            (0, risky) => self.wins_by_best_guess(set, spare, risky, floor.max(1), meter)?,
            (safe, _) => {
                let opened = if set.len() > MOST_SPLIT_AT_ONCE { first_of(safe) } else { safe };
                self.wins_after(set, spare, opened, floor, meter)?
            }
        };
        if let Some(key) = key {
            memory::reserve_entries(&mut self.known, 1)?;
            self.known.insert(key, Wins { count: count as u16, is_exact: count > floor });
        }
        Ok(count)
    }

    /// The most layouts of `set` that a guess on one of the `untried` cells wins, or `floor` if no
    /// guess wins more than that.
    fn wins_by_best_guess(
        &mut self,
        set: &[Member],
        spare: &mut [Member],
        mut untried: Cells,
        mut floor: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        // `losses` counts, for each cell, the families whose members all have a mine there. A guess
        // on that cell can win at most the other families.
        let (mut losses, mut families) = ([0; u16::BITS as usize], 0);
        let losses = &mut losses[..=set.len().ilog2() as usize];
        for family in set.chunk_by(|one, other| one.family == other.family) {
            tally(losses, self.each(family).fold(untried, |cells, layout| cells & layout.mines));
            families += 1;
        }
        while untried != 0 {
            let (cell, lost) = least(losses, untried);
            if families - lost <= floor {
                break;
            }
            floor = floor.max(self.wins_by_guess(set, spare, cell, floor, meter)?);
            untried ^= cell;
        }
        Ok(floor)
    }

    /// How many layouts of `set` are won by first opening `cell`, which may be a mine. A result that
    /// is not above `floor` may be only an upper bound.
    pub fn wins_by_guess(
        &mut self,
        set: &[Member],
        spare: &mut [Member],
        cell: Cells,
        floor: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        let (survivors, spare) = self.survivors(set, spare, cell);
        self.wins_after(survivors, spare, cell, floor, meter)
    }

    /// How many layouts of `set` are won by first opening `cells`, which are safe in all of them. A
    /// result that is not above `floor` may be only an upper bound.
    fn wins_after(
        &mut self,
        mut set: &mut [Member],
        spare: &mut [Member],
        cells: Cells,
        floor: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        meter.spend(20 + 8 * set.len() as u64)?;
        // The bound starts as though every family were won. Each round takes out one part, the
        // layouts that show the same numbers as the set's first, and puts that part's true wins in
        // place of its families. It stops when the bound is exact, or no longer beats the floor.
        let mut bound = families::count(set);
        while set.len() > 1 && bound > floor {
            let (first, mut moved) = (*self.layout(set[0]), 0);
            for next in 0..set.len() {
                let member = set[next];
                (spare[moved], set[next - moved]) = (member, member);
                moved += usize::from(self.layout(member).differences(&first) & cells == 0);
            }
            let ((part, spare), left) = (spare.split_at_mut(moved), set.len() - moved);
            let families = families::count(part);
            let others = bound - families;
            bound =
                others + self.wins(part, spare, families, floor.saturating_sub(others), meter)?;
            set = &mut set[..left];
        }
        Ok(bound)
    }
}
