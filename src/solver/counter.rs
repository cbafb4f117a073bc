//! The full count of a position: each cell's risk, and what is certain.

use std::cell::OnceCell;
use std::ops::Range;

use super::paths::{PathCounts, Total};
use super::sweep::Graph;
use super::weight::Wide;
use super::{Knowledge, Mark, PaddedCell};
use crate::Result;
use crate::game::Cell;
use crate::work::{Meter, WORK_LIMIT};

/// A weight between 2^-1000 and 2^1000 is safe in an `f64`.
const F64_RANGE: usize = 1000;

/// Holds the count of one position at a time, and reuses its memory for the next.
#[derive(Default)]
pub struct LayoutCounter {
    pub(super) graph: Graph,
    f64_paths: PathCounts<f64>,
    wide_paths: PathCounts<Wide>,
    /// The chance of a mine on a cell of each group, and last on a cell of the interior.
    risks: Vec<f64>,
    layouts: Total,
    /// Few callers want this, and it is slow beside a small count.
    ln_layouts: OnceCell<f64>,
}

impl LayoutCounter {
    /// Solves each region by itself, without the mine total.
    pub fn sweep(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        self.graph.build(knowledge, None, meter)
    }

    /// Counts the layouts of the position that was just swept, and finds each cell's risk.
    pub fn weigh(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        self.ln_layouts.take();
        self.layouts = if self.fits_f64() {
            self.f64_paths.weigh(&self.graph, knowledge, &mut self.risks, meter)?
        } else {
            self.wide_paths.weigh(&self.graph, knowledge, &mut self.risks, meter)?
        };
        Ok(())
    }

    /// Counts the layouts of the position that was just swept, without finding any risk.
    pub(super) fn total(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<Total> {
        if self.fits_f64() {
            self.f64_paths.total(&self.graph, knowledge, meter)
        } else {
            self.wide_paths.total(&self.graph, knowledge, meter)
        }
    }

    /// The most items that any of its lists has room for.
    pub(super) fn capacity(&self) -> usize {
        self.graph.capacity().max(self.f64_paths.capacity()).max(self.wide_paths.capacity())
    }

    fn fits_f64(&self) -> bool {
        let graph = &self.graph;
        // Each mine changes the ways to fill the interior by at most a factor of its size.
        let bits_per_mine = (graph.interior + 1).ilog2() as usize + 1;
        let interior_bits = graph.interior.min(graph.node(graph.root).span() * bits_per_mine);
        graph.frontier.cells + interior_bits < F64_RANGE
    }

    pub fn count(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        self.sweep(knowledge, meter)?;
        self.weigh(knowledge, meter)
    }

    /// The logarithm of the number of layouts, once weighed.
    pub fn ln_layouts(&self) -> f64 {
        *self.ln_layouts.get_or_init(|| self.layouts.ln())
    }

    /// The chance of a mine, once weighed.
    #[inline]
    pub fn risk(&self, knowledge: &Knowledge, cell: PaddedCell) -> f64 {
        match knowledge.mark(cell) {
            // Where only the frontier is loaded, the interior is left as border.
            Mark::Unknown | Mark::Border => {
                self.risks[self.graph.frontier.group_of(cell).unwrap_or(self.risks.len() - 1)]
            }
            mark => f64::from(mark == Mark::Mine),
        }
    }

    /// The risk of the cells that touch no number, if there are any.
    pub fn interior_risk(&self) -> Option<f64> {
        self.risks.last().copied().filter(|_| self.graph.interior > 0)
    }

    /// How many unknown cells touch no number, once swept.
    pub fn interior_cells(&self) -> usize {
        self.graph.interior
    }

    /// The risk and the cells of each group, once weighed.
    pub fn groups(
        &self,
        knowledge: &Knowledge,
    ) -> impl Iterator<Item = (f64, impl Iterator<Item = PaddedCell>)> {
        let groups = self.risks.iter().zip(&self.graph.frontier.groups);
        groups.map(|(&risk, group)| (risk, group.cells(knowledge)))
    }

    /// Whether the numbers, without the total, prove that a cell is a mine or is not, once swept.
    pub fn certainty(&self, cell: PaddedCell) -> Option<bool> {
        let possible = self.graph.possibilities[self.graph.frontier.group_of(cell)?];
        (possible.may_be_mine != possible.may_be_safe).then_some(possible.may_be_mine)
    }

    /// Settles the cells that the sweep decided.
    pub fn settle_swept(&self, knowledge: &mut Knowledge) {
        for group in &self.graph.frontier.groups {
            if let Some(is_mine) = self.certainty(group.first) {
                group.cells(knowledge).for_each(|cell| knowledge.settle(cell, is_mine));
            }
        }
    }

    /// Settles the unknown cells that the weighing found to be certain.
    pub fn settle_weighed(&self, knowledge: &mut Knowledge) {
        let settle = |knowledge: &mut Knowledge, cell| {
            let risk = self.risk(knowledge, cell);
            if knowledge.mark(cell) == Mark::Unknown && (risk == 0.0 || risk == 1.0) {
                knowledge.settle(cell, risk == 1.0);
            }
        };
        if matches!(self.interior_risk(), Some(0.0 | 1.0)) {
            return knowledge.cells().for_each(|cell| settle(knowledge, cell));
        }
        for (group, &risk) in self.graph.frontier.groups.iter().zip(&self.risks) {
            if risk == 0.0 || risk == 1.0 {
                group.cells(knowledge).for_each(|cell| settle(knowledge, cell));
            }
        }
    }

    /// Whether the total rules out any solution of the frontier, or fills or empties the interior.
    fn total_may_matter(&self, knowledge: &Knowledge) -> bool {
        let (root, known) = (self.graph.node(self.graph.root), knowledge.known_mines());
        knowledge.mines() <= known + root.most as usize
            || knowledge.mines() >= known + root.least as usize + self.graph.interior
    }

    /// Takes a provably safe cell out of `knowledge`, by the cheapest reasoning that finds one.
    pub fn find_safe(
        &mut self,
        knowledge: &mut Knowledge,
        meter: &mut Meter,
    ) -> Result<Option<PaddedCell>> {
        if let Some(cell) = knowledge.find_safe_locally()? {
            return Ok(Some(cell));
        }
        knowledge.drop_finished_numbers();
        self.sweep(knowledge, meter.allow(WORK_LIMIT))?;
        let is_any_safe = self.graph.possibilities.iter().any(|possible| !possible.may_be_mine);
        if is_any_safe || !self.total_may_matter(knowledge) {
            self.settle_swept(knowledge);
        } else {
            self.weigh(knowledge, meter)?;
            self.settle_weighed(knowledge);
        }
        Ok(knowledge.take_safe())
    }

    /// Opens provably safe cells until none is left, and returns how many it opened. `reveal` opens
    /// a cell in the game, and returns its number.
    pub fn open_safe_cells(
        &mut self,
        knowledge: &mut Knowledge,
        meter: &mut Meter,
        mut reveal: impl FnMut(Cell) -> Result<u8>,
    ) -> Result<usize> {
        let mut opened = 0;
        while let Some(cell) = self.find_safe(knowledge, meter)? {
            knowledge.open(cell, reveal(knowledge.unpadded(cell))?);
            opened += 1;
        }
        Ok(opened)
    }
}

/// A position together with the counter that has just counted it.
#[derive(Clone, Copy)]
pub struct CountedPosition<'a> {
    pub knowledge: &'a Knowledge,
    pub counter: &'a LayoutCounter,
}

impl CountedPosition<'_> {
    pub fn risk(self, cell: PaddedCell) -> f64 {
        self.counter.risk(self.knowledge, cell)
    }

    pub fn regions(self) -> Range<usize> {
        0..self.counter.graph.regions.len()
    }

    pub fn region_cells(self, region: usize) -> impl Iterator<Item = PaddedCell> {
        let groups = self.counter.graph.frontier.groups_of(region);
        groups.iter().flat_map(move |group| group.cells(self.knowledge))
    }

    /// Whether nothing outside a region can ever bear on it. That is so if the region holds a fixed
    /// number of mines and touches no other unknown cell.
    pub fn is_sealed(self, region: usize) -> bool {
        let graph = &self.counter.graph;
        let groups = &graph.frontier.regions[region];
        let is_inside = |cell| graph.frontier.group_of(cell).is_some_and(|it| groups.contains(&it));
        let mut cells = self.region_cells(region);
        graph.node(graph.regions[region].last).span() == 1
            && cells.all(|cell| self.knowledge.unknown_around(cell).all(is_inside))
    }
}
