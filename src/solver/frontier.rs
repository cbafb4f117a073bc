//! The unknown cells that touch a number, in groups and regions.
//!
//! Cells that touch the same numbers are interchangeable, and form a group. Groups that are linked
//! by numbers form a region, which bears on other regions only through the mine total.

use std::ops::Range;

use super::knowledge::set_size;
use super::{Knowledge, PaddedCell};
use crate::game::bits;
use crate::{Result, memory};

#[derive(Clone, Copy, PartialEq)]
pub struct Group {
    /// The first of the group's cells to be found.
    pub first: PaddedCell,
    /// One of the numbers that the group touches, and the directions from there to its cells.
    anchor: PaddedCell,
    directions: u8,
    pub size: u8,
    /// The directions from `first` to the numbers that the group touches.
    numbers: u8,
}

impl Group {
    #[inline]
    pub fn cells(&self, knowledge: &Knowledge) -> impl Iterator<Item = PaddedCell> + use<> {
        knowledge.towards(self.anchor, self.directions)
    }
}

#[derive(Default)]
pub struct Frontier {
    pub groups: Vec<Group>,
    /// The groups of each region, in the order in which a breadth-first search found them.
    pub regions: Vec<Range<usize>>,
    pub cells: usize,
    /// For a cell that has been reached, its group's index plus 1, or 1 for a number. Otherwise 0.
    labels: Vec<u32>,
    labelled: Vec<PaddedCell>,
    queue: Vec<PaddedCell>,
}

impl Frontier {
    pub fn find_groups(&mut self, knowledge: &Knowledge) -> Result<()> {
        if self.labels.len() >= knowledge.facts.len() {
            self.labelled.iter().for_each(|&cell| self.labels[cell as usize] = 0);
        } else {
            self.labels = memory::zeroed(knowledge.facts.len())?;
        }
        // No cell is labelled or queued twice, so neither list can outgrow the board.
        memory::clear_for(&mut self.labelled, knowledge.facts.len())?;
        memory::clear_for(&mut self.queue, knowledge.facts.len())?;
        self.groups.clear();
        self.regions.clear();
        self.cells = 0;
        for start in knowledge.numbers() {
            if self.labels[start as usize] != 0 {
                continue;
            }
            let first_group = self.groups.len();
            self.queue.clear();
            self.reach(start);
            let mut next = 0;
            while let Some(&number) = self.queue.get(next) {
                memory::reserve(&mut self.groups, 8)?;
                self.group_around(knowledge, number);
                next += 1;
            }
            memory::push(&mut self.regions, first_group..self.groups.len())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn label(&mut self, cell: PaddedCell, label: u32) {
        self.labels[cell as usize] = label;
        self.labelled.push(cell);
    }

    #[inline(always)]
    fn reach(&mut self, number: PaddedCell) {
        if self.labels[number as usize] == 0 {
            self.label(number, 1);
            self.queue.push(number);
        }
    }

    /// Groups the cells around `anchor` that have no group yet, and queues the numbers that they
    /// touch. A group never grows later, because all its cells touch `anchor`.
    #[inline(always)]
    fn group_around(&mut self, knowledge: &Knowledge, anchor: PaddedCell) {
        let (first_group, mut signatures) = (self.groups.len(), [0; 8]);
        let unknown = knowledge.facts(anchor).unknown;
        for (direction, cell) in bits::ones(unknown.into()).zip(knowledge.towards(anchor, unknown))
        {
            if self.labels[cell as usize] != 0 {
                continue;
            }
            let signature = knowledge.numbers_window(anchor, direction % 8);
            let made = self.groups.len() - first_group;
            let index = signatures[..made].iter().position(|&seen| seen == signature);
            let index = index.unwrap_or_else(|| {
                signatures[made] = signature;
                let numbers = knowledge.facts(cell).numbers;
                self.groups.push(Group { first: cell, anchor, directions: 0, size: 0, numbers });
                knowledge.numbers_around(cell).for_each(|number| self.reach(number));
                made
            });
            let group = &mut self.groups[first_group + index];
            group.directions |= 1 << direction;
            group.size = set_size(group.directions) as u8;
            self.label(cell, (first_group + index + 1) as u32);
            self.cells += 1;
        }
    }

    pub fn groups_of(&self, region: usize) -> &[Group] {
        &self.groups[self.regions[region].clone()]
    }

    /// The region that consists of exactly these groups, if there is one.
    pub fn region_of(&self, groups: &[Group]) -> Option<usize> {
        let first = self.group_of(groups[0].first)?;
        let region = self.regions.binary_search_by_key(&first, |region| region.start).ok()?;
        (self.groups_of(region) == groups).then_some(region)
    }

    /// The region of an unknown cell, unless it is in the interior.
    pub fn region_at(&self, cell: PaddedCell) -> Option<usize> {
        let group = self.group_of(cell)?;
        Some(self.regions.partition_point(|region| region.end <= group))
    }

    /// The group of an unknown cell, unless it is in the interior.
    #[inline(always)]
    pub fn group_of(&self, cell: PaddedCell) -> Option<usize> {
        (self.labels[cell as usize] as usize).checked_sub(1)
    }
}
