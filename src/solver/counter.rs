//! The full count of a position: each cell's risk, and what is certain.

use std::ops::Range;

use super::paths::PathCounts;
use super::sweep::Graph;
use super::weight::Wide;
use super::{Knowledge, Mark, PaddedCell};
use crate::Result;
use crate::work::{Meter, WORK_LIMIT};

/// Weights that stay within this many bits of 1, either way, are safe in an `f64`.
const F64_RANGE: usize = 1000;

/// Its memory is kept from one position to the next. Its results are not.
#[derive(Default)]
pub struct LayoutCounter {
    pub(super) graph: Graph,
    narrow: PathCounts<f64>,
    wide: PathCounts<Wide>,
    /// For each group, and last for the interior.
    risks: Vec<f64>,
    ln_layouts: f64,
}

impl LayoutCounter {
    /// Solves each region by itself, without the mine total.
    pub fn sweep(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        self.graph.build(knowledge, meter)
    }

    /// Counts what was just swept.
    pub fn weigh(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        let graph = &self.graph;
        // A mine more or less changes the interior's ways by at most a factor of its size.
        let bits_per_mine = (graph.interior + 1).ilog2() as usize + 1;
        let interior_bits = graph.interior.min(graph.node(graph.root).span() * bits_per_mine);
        self.ln_layouts = if graph.frontier.cells + interior_bits < F64_RANGE {
            self.narrow.weigh(graph, knowledge, &mut self.risks, meter)?
        } else {
            self.wide.weigh(graph, knowledge, &mut self.risks, meter)?
        };
        Ok(())
    }

    pub fn count(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        self.sweep(knowledge, meter)?;
        self.weigh(knowledge, meter)
    }

    /// The logarithm of the number of layouts, once weighed.
    pub fn ln_layouts(&self) -> f64 {
        self.ln_layouts
    }

    /// The chance of a mine, once weighed.
    #[inline]
    pub fn risk(&self, knowledge: &Knowledge, cell: PaddedCell) -> f64 {
        match knowledge.mark(cell) {
            // Where only the frontier was loaded, the interior is left as border.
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

    /// The risk and the cells of each group, once weighed.
    pub fn groups(
        &self,
        knowledge: &Knowledge,
    ) -> impl Iterator<Item = (f64, impl Iterator<Item = PaddedCell>)> {
        let groups = self.risks.iter().zip(&self.graph.frontier.groups);
        groups.map(|(&risk, group)| (risk, group.cells(knowledge)))
    }

    pub fn regions(&self) -> Range<usize> {
        0..self.graph.regions.len()
    }

    pub fn region_cells(
        &self,
        knowledge: &Knowledge,
        region: usize,
    ) -> impl Iterator<Item = PaddedCell> {
        let frontier = &self.graph.frontier;
        let groups = &frontier.groups[frontier.regions[region].clone()];
        groups.iter().flat_map(|group| group.cells(knowledge))
    }

    /// Whether nothing outside a region can ever bear on it: it holds a fixed number of mines, and
    /// touches no other unknown cell.
    pub fn is_sealed(&self, knowledge: &Knowledge, region: usize) -> bool {
        let (frontier, [_, last]) = (&self.graph.frontier, self.graph.regions[region]);
        let is_inside = |cell| {
            frontier.group_of(cell).is_some_and(|group| frontier.regions[region].contains(&group))
        };
        let mut cells = self.region_cells(knowledge, region);
        self.graph.node(last).span() == 1
            && cells.all(|cell| knowledge.unknown_around(cell).all(is_inside))
    }

    /// What the numbers alone make of an unknown cell, once swept: `true` for a mine.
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

    /// Settles the cells that are still unknown and that the weighing found certain.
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

    /// Takes a cell that is provably safe, by the cheapest means that finds one.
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
}

// Former names, until their callers have moved.
impl LayoutCounter {
    pub fn take(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        self.count(knowledge, meter)
    }
}

impl Knowledge {
    pub fn tidy(&mut self) {
        self.drop_finished_numbers();
    }
}
