//! The unknown cells that touch a number, in groups and regions.
//!
//! Cells that touch the same numbers are interchangeable, and form a group. Groups that are linked
//! by numbers form a region, which bears on other regions only through the mine total.

use std::ops::Range;

use super::knowledge::size;
use super::{Knowledge, Site};
use crate::game::bits;
use crate::{Result, memory};

#[derive(Clone, Copy)]
pub struct Group {
    /// One of its cells.
    pub first: Site,
    /// One of its numbers, and where its cells lie from there.
    anchor: Site,
    directions: u8,
    pub size: u8,
}

impl Group {
    #[inline]
    pub fn cells(&self, knowledge: &Knowledge) -> impl Iterator<Item = Site> + use<> {
        knowledge.towards(self.anchor, self.directions)
    }
}

#[derive(Default)]
pub struct Frontier {
    pub groups: Vec<Group>,
    /// The groups of each region, in the order in which a search spreading through it met them.
    pub regions: Vec<Range<usize>>,
    pub cells: usize,
    /// For each site, one more than the index of its group, or for a number 1; 0 if not reached.
    labels: Vec<u32>,
    labelled: Vec<Site>,
    waiting: Vec<Site>,
}

impl Frontier {
    pub fn survey(&mut self, knowledge: &Knowledge) -> Result<()> {
        if self.labels.len() == knowledge.spots.len() {
            self.labelled.iter().for_each(|&site| self.labels[site as usize] = 0);
        } else {
            self.labels = memory::zeroed(knowledge.spots.len())?;
        }
        self.labelled.clear();
        self.groups.clear();
        self.regions.clear();
        self.cells = 0;
        for start in knowledge.numbers() {
            if self.labels[start as usize] != 0 {
                continue;
            }
            let first_group = self.groups.len();
            self.waiting.clear();
            self.reach(start);
            let mut next = 0;
            while let Some(&number) = self.waiting.get(next) {
                memory::reserve(&mut self.groups, 8)?;
                self.group_around(knowledge, number);
                next += 1;
            }
            self.regions.push(first_group..self.groups.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn label(&mut self, site: Site, label: u32) {
        self.labels[site as usize] = label;
        self.labelled.push(site);
    }

    #[inline(always)]
    fn reach(&mut self, number: Site) {
        if self.labels[number as usize] == 0 {
            self.label(number, 1);
            self.waiting.push(number);
        }
    }

    /// Groups the cells around `anchor` that have no group yet. A group is whole once made, since
    /// all its cells touch each of its numbers.
    #[inline(always)]
    fn group_around(&mut self, knowledge: &Knowledge, anchor: Site) {
        let (first_group, mut signatures) = (self.groups.len(), [0; 8]);
        let unknown = knowledge.spot(anchor).unknown;
        for (way, site) in bits::ones(unknown.into()).zip(knowledge.towards(anchor, unknown)) {
            if self.labels[site as usize] != 0 {
                continue;
            }
            let signature = knowledge.numbers_window(anchor, way % 8);
            let made = self.groups.len() - first_group;
            let index = signatures[..made].iter().position(|&seen| seen == signature);
            let index = index.unwrap_or_else(|| {
                signatures[made] = signature;
                self.groups.push(Group { first: site, anchor, directions: 0, size: 0 });
                knowledge.numbers_around(site).for_each(|number| self.reach(number));
                made
            });
            let group = &mut self.groups[first_group + index];
            group.directions |= 1 << way;
            group.size = size(group.directions) as u8;
            self.label(site, (first_group + index + 1) as u32);
            self.cells += 1;
        }
    }

    /// The group of an unknown cell, unless it is in the interior.
    #[inline(always)]
    pub fn group_of(&self, site: Site) -> Option<usize> {
        (self.labels[site as usize] as usize).checked_sub(1)
    }
}
