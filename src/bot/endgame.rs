//! Perfect play, by a search over the sets of layouts that the player cannot yet tell apart.
//!
//! The value of a set is how many of its layouts perfect play wins, and a set of one is won.
//! Opening a cell loses the layouts that have a mine there, and splits the others by the number
//! shown, so a click is worth the sum of those parts. Safe cells are opened first, since that never
//! does harm. Otherwise each guess is tried, the safest first.
//!
//! A part can win no more layouts than it has, so a guess is given up as soon as it cannot beat the
//! best so far, which is called the *floor*. The same sets come up often, and are remembered. A set
//! is a slice that is split by reordering it in place, so the search allocates only to remember.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::game::Seed;
use crate::solver::{CountedPosition, Knowledge, Layouts, PaddedCell};
use crate::work::Meter;
use crate::{Result, memory};

pub const MOST_CELLS: usize = Cells::BITS as usize;
pub const MOST_LAYOUTS: usize = Index::MAX as usize;

/// A smaller set is quicker to solve again than to look up.
const LEAST_REMEMBERED: usize = 5;
/// Splitting a set takes a pass for each part. So a larger set than this opens its safe cells one at
/// a time, which makes at most nine parts.
const MOST_SPLIT_AT_ONCE: usize = 64;

/// Some of the endgame's cells, a bit for each.
type Cells = u128;
/// The index of a layout.
type Index = u16;

#[derive(Clone, Copy)]
struct Layout {
    mines: Cells,
    /// The binary digits of how many unknown mines each safe cell touches, lowest first.
    numbers: [Cells; 4],
    /// A random number. A set is remembered under the sum of its layouts' keys.
    key: u64,
}

impl Layout {
    /// The cells whose numbers differ in the two layouts.
    #[inline(always)]
    fn differences(&self, other: &Self) -> Cells {
        self.numbers.iter().zip(&other.numbers).fold(0, |cells, (own, others)| cells | own ^ others)
    }
}

/// How many layouts of a set perfect play wins. A count that is not exact is an upper bound.
#[derive(Clone, Copy)]
struct Wins {
    count: u16,
    is_exact: bool,
}

pub struct Endgame {
    cells: Vec<PaddedCell>,
    layouts: Vec<Layout>,
    known: FxHashMap<u64, Wins>,
}

/// The bit that stands for `cell` in a layout of these sorted cells, or 0 if it is not one of them.
fn bit_of(cells: &[PaddedCell], cell: PaddedCell) -> Cells {
    cells.binary_search(&cell).map_or(0, |index| 1 << index)
}

fn first_of(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

/// Adds 1 to the count of each of `cells`. The counts are in binary, with the lowest digit first.
#[inline(always)]
fn tally(digits: &mut [Cells], mut cells: Cells) {
    for digit in digits {
        (*digit, cells) = (*digit ^ cells, *digit & cells);
    }
}

/// The first of `cells` that has the least count, and that count.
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

impl Endgame {
    /// The endgame of the whole board, if few enough layouts and cells are left.
    pub fn of_board(
        CountedPosition { knowledge, counter }: CountedPosition,
        most_layouts: f64,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        if counter.ln_layouts() > libm::log(most_layouts + 0.5)
            || knowledge.unknown_cells() > MOST_CELLS
        {
            return Ok(None);
        }
        let cells = knowledge.unknown().collect_vec();
        let layouts = Layouts::new(counter, knowledge, meter)?.all(&|cell| bit_of(&cells, cell));
        Self::new(knowledge, cells, layouts).map(Some)
    }

    /// As [`Self::of_board`], for one region if it is sealed.
    pub fn of_region(
        position: CountedPosition,
        region: usize,
        most_layouts: f64,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        if !position.is_sealed(region) {
            return Ok(None);
        }
        let layouts = Layouts::new(position.counter, position.knowledge, meter)?;
        let cells = position.region_cells(region).take(MOST_CELLS + 1).sorted().collect_vec();
        if cells.len() > MOST_CELLS || layouts.count_region(region) > most_layouts {
            return Ok(None);
        }
        let layouts = layouts.all_of_region(region, &|cell| bit_of(&cells, cell));
        Self::new(position.knowledge, cells, layouts).map(Some)
    }

    /// `cells` are in row order, and a layout has bit `i` set if `cells[i]` is a mine in it.
    fn new(knowledge: &Knowledge, cells: Vec<PaddedCell>, layouts: Vec<Cells>) -> Result<Self> {
        let bit = |cell| bit_of(&cells, cell);
        let around: Vec<Cells> =
            cells.iter().map(|&cell| knowledge.unknown_around(cell).map(bit).sum()).collect();
        let layouts = memory::collect(layouts.into_iter().enumerate().map(|(index, mines)| {
            let (mut numbers, mut left) = ([0; 4], mines);
            while left != 0 {
                tally(&mut numbers, around[left.trailing_zeros() as usize] & !mines);
                left &= left - 1;
            }
            Layout { mines, numbers, key: Seed::default().member(index).get() as u64 }
        }))?;
        Ok(Self { cells, layouts, known: FxHashMap::default() })
    }

    fn all_layouts(&self) -> Vec<Index> {
        (0..self.layouts.len() as Index).collect()
    }

    /// The best guess, where no cell is safe.
    pub fn best_move(&mut self, meter: &mut Meter) -> Result<PaddedCell> {
        let mut set = self.all_layouts();
        let (_, risky) = self.choices(&set);
        let (_, mut cell) = self.best_guess(&mut set, risky, 0, meter)?;
        if cell == 0 {
            // No cell can tell anything, so just one layout is won, and the safest cell will do.
            let mut losses = [0; Index::BITS as usize];
            self.layouts.iter().for_each(|layout| tally(&mut losses, layout.mines));
            cell = least(&losses, Cells::MAX >> (MOST_CELLS - self.cells.len())).0;
        }
        Ok(self.cells[cell.trailing_zeros() as usize])
    }

    /// The share that perfect play wins, among the layouts that have no mine on the `free` cells.
    pub fn win_rate(&mut self, free: &[PaddedCell], meter: &mut Meter) -> Result<f64> {
        let free: Cells = free.iter().map(|&cell| bit_of(&self.cells, cell)).sum();
        let mut set = self.all_layouts();
        let (survivors, _) = self.partition(&mut set, |layout| layout.mines & free == 0);
        Ok(self.wins(survivors, 0, meter)? as f64 / survivors.len() as f64)
    }

    /// The share of all the layouts that perfect play wins by first opening `cell`.
    pub fn win_rate_after(&mut self, cell: PaddedCell, meter: &mut Meter) -> Result<f64> {
        let (mut set, cell) = (self.all_layouts(), bit_of(&self.cells, cell));
        let (survivors, _) = self.partition(&mut set, |layout| layout.mines & cell == 0);
        Ok(self.wins_after(survivors, cell, 0, meter)? as f64 / self.layouts.len() as f64)
    }

    #[inline(always)]
    fn each(&self, set: &[Index]) -> impl Iterator<Item = &Layout> {
        set.iter().map(|&index| &self.layouts[usize::from(index)])
    }

    /// Parts the layouts that pass a test from the others. No branch depends on the test, whose
    /// results are too random to predict.
    #[inline(always)]
    fn partition<'a>(
        &self,
        set: &'a mut [Index],
        passes: impl Fn(&Layout) -> bool,
    ) -> (&'a mut [Index], &'a mut [Index]) {
        let mut passed = 0;
        for next in 0..set.len() {
            let layout = &self.layouts[usize::from(set[next])];
            set.swap(passed, next);
            passed += usize::from(passes(layout));
        }
        set.split_at_mut(passed)
    }

    /// The safe cells and the risky cells that are worth opening in `set`. A cell that can show only
    /// one number is left out, because putting it off never costs anything.
    #[inline(always)]
    fn choices(&self, set: &[Index]) -> (Cells, Cells) {
        // A cell can show two numbers if some digit of its number can be a 1 and can be a 0.
        let (mut risky, mut some_one, mut no_zero) = (0, [0; 4], [Cells::MAX; 4]);
        for layout in self.each(set) {
            risky |= layout.mines;
            for (place, digit) in layout.numbers.iter().enumerate() {
                some_one[place] |= digit;
                no_zero[place] &= digit | layout.mines;
            }
        }
        let telling = (0..4).fold(0, |cells, place| cells | some_one[place] & !no_zero[place]);
        (telling & !risky, telling & risky)
    }

    /// How many layouts of `set` are won. If that is at most `floor`, the result may instead be an
    /// upper bound that is at most `floor` too.
    #[inline(always)]
    fn wins(&mut self, set: &mut [Index], floor: usize, meter: &mut Meter) -> Result<usize> {
        match *set {
            _ if set.len() <= floor.max(1) => Ok(set.len()),
            // Both of two layouts are won if a safe cell tells them apart.
            [one, other] => {
                let [one, other] = [one, other].map(|index| &self.layouts[usize::from(index)]);
                Ok(1 + usize::from(one.differences(other) & !(one.mines | other.mines) != 0))
            }
            _ => self.search(set, floor, meter),
        }
    }

    fn search(&mut self, set: &mut [Index], floor: usize, meter: &mut Meter) -> Result<usize> {
        let sum = || self.each(set).fold(0_u64, |key, layout| key.wrapping_add(layout.key));
        let key = (set.len() >= LEAST_REMEMBERED).then(sum);
        if let Some(wins) = key.and_then(|key| self.known.get(&key))
            && (wins.is_exact || usize::from(wins.count) <= floor)
        {
            return Ok(wins.count.into());
        }
        meter.spend(100 + 4 * set.len() as u64)?;
        let count = match self.choices(set) {
            (0, risky) => self.best_guess(set, risky, floor.max(1), meter)?.0,
            (safe, _) => {
                let opened = if set.len() > MOST_SPLIT_AT_ONCE { first_of(safe) } else { safe };
                self.wins_after(set, opened, floor, meter)?
            }
        };
        if let Some(key) = key {
            memory::reserve_entries(&mut self.known, 1)?;
            self.known.insert(key, Wins { count: count as u16, is_exact: count > floor });
        }
        Ok(count)
    }

    /// The most wins and the cell that gives them, or `floor` and no cell if none beats it.
    fn best_guess(
        &mut self,
        set: &mut [Index],
        mut untried: Cells,
        floor: usize,
        meter: &mut Meter,
    ) -> Result<(usize, Cells)> {
        let mut losses = [0; Index::BITS as usize];
        let losses = &mut losses[..=set.len().ilog2() as usize];
        self.each(set).for_each(|layout| tally(losses, layout.mines));
        let mut best = (floor, 0);
        while untried != 0 {
            let (cell, lost) = least(losses, untried);
            if set.len() - lost <= best.0 {
                break;
            }
            let (survivors, dead) = self.partition(set, |layout| layout.mines & cell == 0);
            // A cell that is a mine whenever this one is cannot be a better guess. Surviving it would
            // prove this one safe, so it does no better than opening this one and then it.
            untried &= !self.each(dead).fold(untried, |cells, layout| cells & layout.mines);
            let wins = self.wins_after(survivors, cell, best.0, meter)?;
            if wins > best.0 {
                best = (wins, cell);
            }
        }
        Ok(best)
    }

    /// As [`Self::wins`], after opening some `cells` that are safe throughout `set`.
    fn wins_after(
        &mut self,
        mut set: &mut [Index],
        cells: Cells,
        floor: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        meter.spend(20 + 8 * set.len() as u64)?;
        // The bound starts as though every layout were won. Each round takes off the layouts that
        // look like the first, and counts their true wins, until the bound is exact or at the floor.
        let mut bound = set.len();
        while set.len() > 1 && bound > floor {
            let first = self.layouts[usize::from(set[0])];
            let (part, rest) = self.partition(set, |it| it.differences(&first) & cells == 0);
            let others = bound - part.len();
            bound = others + self.wins(part, floor.saturating_sub(others), meter)?;
            set = rest;
        }
        Ok(bound)
    }
}
