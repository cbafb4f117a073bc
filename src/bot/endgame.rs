//! Perfect play, by a search over the sets of layouts that the player cannot yet tell apart.
//!
//! The value of a set is how many of its layouts perfect play wins, and a set of one is won.
//! Opening a cell loses the layouts that have a mine there, and splits the others by the number
//! shown, so a click is worth the sum of those parts. Safe cells are opened together, since that
//! never does harm. Otherwise each guess is tried, the safest first.
//!
//! A part can win no more layouts than it has, so a guess is given up as soon as it cannot beat the
//! best so far, which is called the *floor*. The same sets come up often, and are remembered.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::game::Seed;
use crate::solver::{CountedPosition, Knowledge, Layouts, PaddedCell};
use crate::work::Meter;
use crate::{Result, memory};

pub const MOST_CELLS: usize = u128::BITS as usize;
pub const MOST_LAYOUTS: usize = Layout::MAX as usize;

/// A cell shows this bit if it is a mine, and otherwise bit `n` if `n` unknown neighbours are.
const MINE: u16 = 1 << 15;
const LANES: usize = 8;
/// How many cells' numbers fit in a sort key, above the index of a layout.
const CELLS_PER_KEY: usize = 12;

/// The index of a layout.
type Layout = u16;

/// How many layouts of a set perfect play wins. A count that is not exact is an upper bound.
#[derive(Clone, Copy)]
struct Wins {
    count: usize,
    is_exact: bool,
}

pub struct Endgame {
    cells: Vec<PaddedCell>,
    layouts: Vec<u128>,
    /// What each cell shows in each layout. A layout has a row of `width`, padded to whole vectors.
    shown: Vec<u16>,
    width: usize,
    /// Each layout has a random key, and a set is remembered under the sum of its layouts' keys.
    keys: Vec<u64>,
    known: FxHashMap<u64, Wins>,
}

/// The cells worth opening in a set of layouts.
#[derive(Default)]
struct Choices {
    safe: Vec<usize>,
    /// Each risky cell, after the number of layouts that have a mine there. The safest comes first.
    risky: Vec<(u16, usize)>,
}

/// The bit that stands for `cell` in a layout of these sorted cells, or 0 if it is not one of them.
fn bit_of(cells: &[PaddedCell], cell: PaddedCell) -> u128 {
    cells.binary_search(&cell).map_or(0, |index| 1 << index)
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
    fn new(knowledge: &Knowledge, cells: Vec<PaddedCell>, layouts: Vec<u128>) -> Result<Self> {
        let bit = |cell| bit_of(&cells, cell);
        let around: Vec<u128> =
            cells.iter().map(|&cell| knowledge.unknown_around(cell).map(bit).sum()).collect();
        let width = cells.len().max(1).next_multiple_of(LANES);
        let mut shown = memory::zeroed(layouts.len() * width)?;
        for (row, layout) in shown.chunks_exact_mut(width).zip(&layouts) {
            for (cell, (shown, around)) in row.iter_mut().zip(&around).enumerate() {
                let is_mine = layout >> cell & 1 == 1;
                *shown = if is_mine { MINE } else { 1 << (layout & around).count_ones() };
            }
        }
        let key = |index| Seed::default().member(index).get() as u64;
        let keys = (0..layouts.len()).map(key).collect();
        Ok(Self { cells, layouts, shown, width, keys, known: FxHashMap::default() })
    }

    fn all_layouts(&self) -> Vec<Layout> {
        (0..self.layouts.len() as Layout).collect()
    }

    /// The best guess, where no cell is safe.
    pub fn best_move(&mut self, meter: &mut Meter) -> Result<PaddedCell> {
        let set = self.all_layouts();
        let (_, cell) = self.best_guess(&set, &self.choices(&set).risky, 0, meter)?;
        // If no cell can tell anything, just one layout is won, and the safest cell will do.
        let losses =
            |&cell: &usize| self.layouts.iter().filter(|&layout| layout >> cell & 1 == 1).count();
        let cell = cell.or_else(|| (0..self.cells.len()).min_by_key(losses));
        Ok(self.cells[cell.expect("some cell is unknown")])
    }

    /// The share that perfect play wins, among the layouts that have no mine on the `free` cells.
    pub fn win_rate(&mut self, free: &[PaddedCell], meter: &mut Meter) -> Result<f64> {
        let free: u128 = free.iter().map(|&cell| bit_of(&self.cells, cell)).sum();
        let mut set = self.all_layouts();
        set.retain(|&layout| self.layouts[usize::from(layout)] & free == 0);
        Ok(self.wins(&set, 0, meter)? as f64 / set.len() as f64)
    }

    /// The share of all the layouts that perfect play wins by first opening `cell`.
    pub fn win_rate_after(&mut self, cell: PaddedCell, meter: &mut Meter) -> Result<f64> {
        let (set, cell) = (self.all_layouts(), self.cells.partition_point(|&other| other < cell));
        Ok(self.wins_after(&set, &[cell], 0, meter)? as f64 / set.len() as f64)
    }

    fn row(&self, layout: Layout) -> &[u16] {
        &self.shown[usize::from(layout) * self.width..][..self.width]
    }

    /// The cells worth opening in `set`. A cell that can show only one number is left out, because
    /// putting it off never costs anything.
    fn choices(&self, set: &[Layout]) -> Choices {
        let (mut seen, mut mines) = ([0; MOST_CELLS], [0; MOST_CELLS]);
        for &layout in set {
            let totals =
                seen.as_chunks_mut::<LANES>().0.iter_mut().zip(mines.as_chunks_mut::<LANES>().0);
            for ((seen, mines), shown) in totals.zip(self.row(layout).as_chunks::<LANES>().0) {
                *seen = std::array::from_fn(|lane| seen[lane] | shown[lane]);
                *mines = std::array::from_fn(|lane| mines[lane] + shown[lane] / MINE);
            }
        }
        let mut choices = Choices::default();
        for cell in 0..self.cells.len() {
            let numbers = seen[cell] & !MINE;
            match mines[cell] {
                _ if numbers & numbers.wrapping_sub(1) == 0 => {}
                0 => choices.safe.push(cell),
                losses => choices.risky.push((losses, cell)),
            }
        }
        choices.risky.sort_unstable();
        choices
    }

    /// How many layouts of `set` are won. If that is at most `floor`, the result may instead be an
    /// upper bound that is at most `floor` too.
    fn wins(&mut self, set: &[Layout], floor: usize, meter: &mut Meter) -> Result<usize> {
        if set.len() <= floor.max(1) {
            return Ok(set.len());
        }
        let key =
            set.iter().fold(0_u64, |key, &layout| key.wrapping_add(self.keys[usize::from(layout)]));
        match self.known.get(&key) {
            Some(wins) if wins.is_exact || wins.count <= floor => return Ok(wins.count),
            _ => meter.spend((100 + set.len() * self.width / LANES) as u64)?,
        }
        let Choices { safe, risky } = self.choices(set);
        let count = if safe.is_empty() {
            self.best_guess(set, &risky, floor.max(1), meter)?.0
        } else {
            self.wins_after(set, &safe[..safe.len().min(CELLS_PER_KEY)], floor, meter)?
        };
        memory::reserve_entries(&mut self.known, 1)?;
        self.known.insert(key, Wins { count, is_exact: count > floor });
        Ok(count)
    }

    /// The most wins and the cell that gives them, or `floor` and no cell if none beats it.
    fn best_guess(
        &mut self,
        set: &[Layout],
        risky: &[(u16, usize)],
        floor: usize,
        meter: &mut Meter,
    ) -> Result<(usize, Option<usize>)> {
        let mut best = (floor, None);
        for &(losses, cell) in risky {
            if set.len() - usize::from(losses) <= best.0 {
                break;
            }
            let wins = self.wins_after(set, &[cell], best.0, meter)?;
            if wins > best.0 {
                best = (wins, Some(cell));
            }
        }
        Ok(best)
    }

    /// As [`Self::wins`], after opening `cells`.
    fn wins_after(
        &mut self,
        set: &[Layout],
        cells: &[usize],
        floor: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        meter.spend(20 + 8 * set.len() as u64)?;
        // Each layout that survives is sorted by the numbers that it shows, so that equals meet.
        let mut sorted = Vec::with_capacity(set.len());
        for &layout in set {
            let row = self.row(layout);
            if row[cells[0]] != MINE {
                let seen = cells
                    .iter()
                    .fold(0, |seen, &cell| seen << 4 | u64::from(row[cell].trailing_zeros()));
                sorted.push(seen << Layout::BITS | u64::from(layout));
            }
        }
        sorted.sort_unstable();
        let survivors = sorted.iter().map(|&entry| entry as Layout).collect_vec();
        // The bound starts as though every layout that survives were won. Each part's size is then
        // replaced by its true wins, until the bound is exact or has sunk to the floor.
        let (mut bound, mut rest) = (survivors.len(), &survivors[..]);
        for alike in sorted.chunk_by(|a, b| a >> Layout::BITS == b >> Layout::BITS) {
            let part = rest.split_off(..alike.len()).expect("the parts add up to the whole");
            let others = bound - part.len();
            bound = others + self.wins(part, floor.saturating_sub(others), meter)?;
            if bound <= floor {
                break;
            }
        }
        Ok(bound)
    }
}
