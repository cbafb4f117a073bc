//! Perfect play in an *endgame*: a position that so few layouts of the mines fit that they can all be
//! listed. `search` finds how many of those layouts the best play wins, and `families` gives it the
//! bound by which it skips most moves.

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
    /// The undecided cells, in row order.
    cells: Vec<PaddedCell>,
    /// Every layout that fits the position. The search starts from this set.
    all: Vec<Member>,
    search: Search,
    /// Scratch space for the smaller sets of layouts that the search makes.
    spare: Vec<Member>,
}

/// The bit for `cell` in a mask over the sorted `cells`, or 0 if it is not among them.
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

    /// The endgame of one region, if few enough layouts and cells are left in it and it is *sealed*:
    /// nothing that is opened elsewhere can ever tell more about it.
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
        // Each level of the search opens a cell and rules out a layout, which limits its depth. A
        // level keeps at most two sets in the scratch space.
        let spare = memory::zeroed(2 * layouts.len() * (layouts.len().min(cells.len()) + 1))?;
        let all = families::find(&layouts, cells.len())?;
        Ok(Self { cells, all, search: Search::new(layouts), spare })
    }

    /// The guess that wins the most layouts, in a position with no safe cell. Of equally good
    /// guesses it is the `favourite`, or else the safest.
    pub fn best_move(
        &mut self,
        favourite: Option<PaddedCell>,
        meter: &mut Meter,
    ) -> Result<PaddedCell> {
        let Self { cells, all, search, spare } = self;
        let (_, telling) = search.choices(all);
        let losses = |&cell: &usize| search.each(all).filter(|it| it.has_mine(cell)).count();
        let safest_first = (0..cells.len()).sorted_by_cached_key(losses).collect_vec();
        // If no cell's number could tell two layouts apart, any play wins just one of them. The
        // safest cell is then as good as any.
        let mut best = (0, safest_first[0]);
        let favourite = favourite.and_then(|cell| cells.binary_search(&cell).ok());
        let others = safest_first.into_iter().filter(|cell| telling >> cell & 1 == 1);
        for cell in favourite.into_iter().chain(others) {
            let wins = search.wins_by_guess(all, spare, 1 << cell, best.0, meter)?;
            if wins > best.0 {
                best = (wins, cell);
            }
        }
        Ok(cells[best.1])
    }

    /// The chance that perfect play wins, given that there is no mine on the `free` cells.
    pub fn win_rate(&mut self, free: &[PaddedCell], meter: &mut Meter) -> Result<f64> {
        let Self { cells, all, search, spare } = self;
        let free: Cells = free.iter().map(|&cell| bit_of(cells, cell)).sum();
        let (set, spare) = search.survivors(all, spare, free);
        Ok(search.wins(set, spare, families::count(set), 0, meter)? as f64 / set.len() as f64)
    }

    /// The chance of winning by opening `cell`, and playing perfectly from then on.
    pub fn win_rate_after(&mut self, cell: PaddedCell, meter: &mut Meter) -> Result<f64> {
        let Self { cells, all, search, spare } = self;
        let wins = search.wins_by_guess(all, spare, bit_of(cells, cell), 0, meter)?;
        Ok(wins as f64 / all.len() as f64)
    }
}
