//! Perfect play, where so few layouts are left that they can all be listed.

mod families;
mod layout;
mod search;

use itertools::Itertools;

use crate::solver::{CountedPosition, Knowledge, Layouts, PaddedCell};
use crate::work::Meter;
use crate::{Result, memory};
use families::Member;
use layout::{Cells, Layout};
use search::Search;

pub const MOST_CELLS: usize = Cells::BITS as usize;
pub const MOST_LAYOUTS: usize = u16::MAX as usize;

pub struct Endgame {
    cells: Vec<PaddedCell>,
    /// The set of all the layouts.
    all: Vec<Member>,
    search: Search,
    /// Room for the sets that a search makes.
    spare: Vec<Member>,
}

/// The bit that stands for `cell` in a layout of these sorted cells, or 0 if it is not one of them.
fn bit_of(cells: &[PaddedCell], cell: PaddedCell) -> Cells {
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
        Self::new(knowledge, cells, &layouts).map(Some)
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
        Self::new(position.knowledge, cells, &layouts).map(Some)
    }

    /// `cells` are in row order, and a layout has bit `i` set if `cells[i]` is a mine in it.
    fn new(knowledge: &Knowledge, cells: Vec<PaddedCell>, layouts: &[Cells]) -> Result<Self> {
        let bit = |cell| bit_of(&cells, cell);
        let around: Vec<Cells> =
            cells.iter().map(|&cell| knowledge.unknown_around(cell).map(bit).sum()).collect();
        let layouts = layouts.iter().enumerate().map(|(i, &mines)| Layout::new(i, mines, &around));
        let layouts = memory::collect(layouts)?;
        // Each level of a search opens a cell, drops a layout, and makes at most two sets.
        let spare = memory::zeroed(2 * layouts.len() * (layouts.len().min(cells.len()) + 1))?;
        let all = families::find(&layouts, cells.len())?;
        Ok(Self { cells, all, search: Search::new(layouts), spare })
    }

    /// The best guess, where no cell is safe. Of equally good guesses it is the safest.
    pub fn best_move(&mut self, meter: &mut Meter) -> Result<PaddedCell> {
        let Self { cells, all, search, spare } = self;
        let (_, telling) = search.choices(all);
        let losses = |&cell: &usize| search.each(all).filter(|it| it.has_mine(cell)).count();
        let safest_first = (0..cells.len()).sorted_by_cached_key(losses).collect_vec();
        // If no cell can tell anything, just one layout is won, and the safest cell will do.
        let mut best = (0, safest_first[0]);
        for cell in safest_first.into_iter().filter(|cell| telling >> cell & 1 == 1) {
            let wins = search.wins_by_guess(all, spare, 1 << cell, best.0, meter)?;
            if wins > best.0 {
                best = (wins, cell);
            }
        }
        Ok(cells[best.1])
    }

    /// The share that perfect play wins, among the layouts that have no mine on the `free` cells.
    pub fn win_rate(&mut self, free: &[PaddedCell], meter: &mut Meter) -> Result<f64> {
        let Self { cells, all, search, spare } = self;
        let free: Cells = free.iter().map(|&cell| bit_of(cells, cell)).sum();
        let (set, spare) = search.survivors(all, spare, free);
        Ok(search.wins(set, spare, families::count(set), 0, meter)? as f64 / set.len() as f64)
    }

    /// The share of all the layouts that perfect play wins by first opening `cell`.
    pub fn win_rate_after(&mut self, cell: PaddedCell, meter: &mut Meter) -> Result<f64> {
        let Self { cells, all, search, spare } = self;
        let wins = search.wins_by_guess(all, spare, bit_of(cells, cell), 0, meter)?;
        Ok(wins as f64 / all.len() as f64)
    }
}
