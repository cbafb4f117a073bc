//! Every solution of the frontier, as paths through a graph.
//!
//! A region's groups are given their mines one group at a time. Two partial solutions can be
//! finished in the same ways if each half-served number still needs as many mines in both, so they
//! share a node. The graph grows with the width of a region, not with its number of solutions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::frontier::{Frontier, Group};
use super::knowledge::size;
use super::{Contradiction, Knowledge, PaddedCell};
use crate::work::{Meter, STEPS_TO_STORE, WORK_LIMIT};
use crate::{Result, memory};

/// What each half-served number still needs, in four bits at the place that it was lent.
type Needs = u128;

/// A layer of up to this many nodes is searched in full, which beats hashing.
const SHORT_LAYER: usize = 12;

#[derive(Clone, Copy)]
pub struct Node {
    /// The fewest and the most mines on a path to here.
    pub least: u32,
    pub most: u32,
    /// Where the node's weights begin, with one for each number of mines.
    pub offset: u32,
    /// Whether any path goes on from here to the end.
    is_live: bool,
}

impl Node {
    const START: Self = Self { least: 0, most: 0, offset: 0, is_live: true };

    #[inline(always)]
    pub fn span(self) -> usize {
        (self.most - self.least) as usize + 1
    }

    #[inline(always)]
    pub fn weights(self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.span()
    }
}

/// Puts `mines` among the `size` cells of a group. An edge always leads to a later node.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub group: u32,
    pub mines: u8,
    pub size: u8,
}

/// Two independent parts of the frontier taken together.
#[derive(Clone, Copy)]
pub struct Join {
    pub parts: [u32; 2],
    pub whole: u32,
}

/// What a group's own region allows.
#[derive(Clone, Copy, Default)]
pub struct Possibilities {
    pub may_be_mine: bool,
    pub may_be_safe: bool,
    is_swept: bool,
}

/// A number in the course of the sweep.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// How many of its cells are yet to be swept; 0 if it is not half-served.
    room: u8,
    shift: u8,
}

/// The numbers that one group touches.
#[derive(Default)]
struct Served {
    numbers: [Progress; 8],
    count: usize,
    /// The whole needs of those that no group has touched before.
    arrivals: Needs,
    /// A 1 at the place of each.
    one_each: Needs,
}

impl Served {
    /// The group takes no more mines than any of them needs, and leaves none more than it has room
    /// for.
    #[inline(always)]
    fn allowed_mines(&self, needs: Needs, cells: u8) -> Range<u8> {
        let (mut fewest, mut most) = (0, cells);
        for number in &self.numbers[..self.count] {
            let need = (needs >> number.shift) as u8 & 0xf;
            (fewest, most) = (fewest.max(need.saturating_sub(number.room)), most.min(need));
        }
        fewest..most + 1
    }
}

#[derive(Default)]
pub struct Graph {
    pub frontier: Frontier,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The first and last node of each region.
    pub regions: Vec<[u32; 2]>,
    /// Regions are joined two by two, so that long rows of weights are multiplied seldom.
    pub joins: Vec<Join>,
    /// The node for the whole frontier.
    pub root: u32,
    pub weights: usize,
    pub possibilities: Vec<Possibilities>,
    /// How many unknown cells touch no number.
    pub interior: usize,

    progress: Vec<Progress>,
    half_served: Vec<PaddedCell>,
    free_places: u32,
    layer: Vec<Needs>,
    next_layer: Vec<Needs>,
    index: FxHashMap<Needs, u32>,
}

impl Graph {
    pub fn build(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<()> {
        if self.progress.len() == knowledge.facts.len() {
            // A sweep that failed leaves some behind.
            self.half_served.iter().for_each(|&cell| self.progress[cell as usize].room = 0);
        } else {
            let blank = std::iter::repeat_n(Progress::default(), knowledge.facts.len());
            self.progress = memory::collect(blank)?;
        }
        self.half_served.clear();
        self.free_places = u32::MAX;
        self.frontier.survey(knowledge)?;
        self.interior = knowledge.unknown_cells() - self.frontier.cells;
        self.nodes.clear();
        self.edges.clear();
        self.regions.clear();
        let regions = self.frontier.regions.len();
        memory::reserve(&mut self.regions, regions)?;
        memory::clear_for(&mut self.joins, regions)?;
        memory::clear_for(&mut self.possibilities, self.frontier.groups.len())?;
        self.possibilities.resize(self.frontier.groups.len(), Possibilities::default());
        // Node 0 stands for no cells at all.
        self.nodes.push(Node::START);
        for region in 0..self.frontier.regions.len() {
            self.sweep_region(knowledge, region, meter)?;
        }
        self.prune();
        memory::reserve(&mut self.nodes, regions)?;
        self.join_regions();
        self.weights = 0;
        for node in self.nodes.iter_mut().filter(|node| node.is_live) {
            node.offset = self.weights as u32;
            self.weights += node.span();
        }
        Ok(())
    }

    fn sweep_region(
        &mut self,
        knowledge: &Knowledge,
        region: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let first = self.nodes.len() as u32;
        memory::push(&mut self.nodes, Node::START)?;
        self.layer.clear();
        self.layer.push(0);
        // The last group found lies at an end of the region, where a sweep is narrowest.
        self.sweep_group(knowledge, self.frontier.regions[region].end - 1, meter)?;
        // Finishing the number that is nearest to done keeps few of them half-served.
        while let Some(&number) =
            self.half_served.iter().min_by_key(|&&cell| self.progress[cell as usize].room)
        {
            for cell in knowledge.unknown_around(number) {
                let group = self.frontier.group_of(cell).expect("it touches a number");
                if !self.possibilities[group].is_swept {
                    self.sweep_group(knowledge, group, meter)?;
                }
            }
        }
        let last = self.nodes.len() - 1;
        self.nodes[last].is_live = true;
        self.regions.push([first, last as u32]);
        Ok(())
    }

    /// Adds the layer of nodes that follows from each way of filling one group.
    fn sweep_group(
        &mut self,
        knowledge: &Knowledge,
        group: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        self.possibilities[group].is_swept = true;
        let Group { first: cell, size: cells, .. } = self.frontier.groups[group];
        let served = self.serve_numbers(knowledge, cell, cells)?;

        let most_edges = self.layer.len() * (usize::from(cells) + 1);
        meter.spend(most_edges as u64 * STEPS_TO_STORE)?;
        memory::reserve(&mut self.edges, most_edges)?;
        memory::reserve(&mut self.nodes, most_edges)?;
        memory::clear_for(&mut self.next_layer, most_edges)?;
        let is_short = self.layer.len() <= SHORT_LAYER;
        if !is_short {
            self.index.clear();
            memory::reserve_entries(&mut self.index, most_edges)?;
        }

        let next_first = self.nodes.len();
        for (from, &needs) in (next_first - self.layer.len()..).zip(&self.layer) {
            let (needs, source) = (needs | served.arrivals, self.nodes[from]);
            for mines in served.allowed_mines(needs, cells) {
                // One subtraction takes these mines off every number that the group touches. If
                // another path has left the same needs, the two meet in one node.
                let left = needs - served.one_each * Needs::from(mines);
                let unused = self.next_layer.len();
                let index = if is_short {
                    self.next_layer.iter().position(|&needs| needs == left).unwrap_or(unused)
                } else {
                    *self.index.entry(left).or_insert(unused as u32) as usize
                };
                let (least, most) =
                    (source.least + u32::from(mines), source.most + u32::from(mines));
                if index == unused {
                    self.next_layer.push(left);
                    self.nodes.push(Node { least, most, offset: 0, is_live: false });
                } else {
                    let node = &mut self.nodes[next_first + index];
                    (node.least, node.most) = (node.least.min(least), node.most.max(most));
                }
                let (from, to) = (from as u32, (next_first + index) as u32);
                self.edges.push(Edge { from, to, group: group as u32, mines, size: cells });
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        if self.layer.is_empty() {
            let to_blame = knowledge.numbers_around(cell);
            let number = to_blame.min_by_key(|&number| self.progress[number as usize].room);
            let cell = knowledge.row_col(number.expect("a group touches a number"));
            return Err(Contradiction::Conflict { cell }.into());
        }
        Ok(())
    }

    /// Takes a group of `cells`, of which `cell` is one, out of the room of each number that it
    /// touches. A number that is met for the first time is lent a place in the [`Needs`]. One that
    /// has no room left gives its place back, which every path will have brought down to 0.
    #[inline(always)]
    fn serve_numbers(
        &mut self,
        knowledge: &Knowledge,
        cell: PaddedCell,
        cells: u8,
    ) -> Result<Served> {
        let (mut served, mut freed) = (Served::default(), 0);
        for number in knowledge.numbers_around(cell) {
            let progress = &mut self.progress[number as usize];
            if progress.room == 0 {
                if self.free_places == 0 {
                    return Err(Meter::exhausted());
                }
                let (facts, place) = (knowledge.facts(number), self.free_places.trailing_zeros());
                self.free_places &= self.free_places - 1;
                *progress = Progress { room: size(facts.unknown) as u8, shift: 4 * place as u8 };
                served.arrivals |= (facts.need as Needs) << progress.shift;
                self.half_served.push(number);
            }
            progress.room -= cells;
            served.one_each |= 1 << progress.shift;
            freed |= u32::from(progress.room == 0) << (progress.shift / 4);
            served.numbers[served.count] = *progress;
            served.count += 1;
        }
        if freed != 0 {
            self.free_places |= freed;
            self.half_served.retain(|&number| self.progress[number as usize].room != 0);
        }
        Ok(served)
    }

    /// Drops the edges that lead to no solution, and notes what the rest allow.
    fn prune(&mut self) {
        for edge in self.edges.iter().rev() {
            let is_live = self.nodes[edge.to as usize].is_live;
            self.nodes[edge.from as usize].is_live |= is_live;
            let possible = &mut self.possibilities[edge.group as usize];
            possible.may_be_mine |= is_live & (edge.mines > 0);
            possible.may_be_safe |= is_live & (edge.mines < edge.size);
        }
        self.edges.retain(|edge| self.nodes[edge.to as usize].is_live);
    }

    fn join_regions(&mut self) {
        let (regions, first_join) = (self.regions.len(), self.nodes.len());
        // The parts queue up: first the regions, then each join as it is made.
        let part = |index: usize| match self.regions.get(index) {
            Some(&[_, last]) => last,
            None => (first_join + index - regions) as u32,
        };
        for join in 0..regions.saturating_sub(1) {
            let parts = [part(2 * join), part(2 * join + 1)];
            let [a, b] = parts.map(|part| self.nodes[part as usize]);
            self.joins.push(Join { parts, whole: self.nodes.len() as u32 });
            self.nodes.push(Node {
                least: a.least + b.least,
                most: a.most + b.most,
                ..Node::START
            });
        }
        self.root = self.nodes.len() as u32 - 1;
    }

    /// Whether it is so small that building and weighing it take far fewer steps than the limit.
    pub fn is_surely_within_limit(&self) -> bool {
        // A node has at most nine edges and `span` weights. A weight is stored twice, and is
        // multiplied a few times by each of those edges, or by each weight of another node.
        let (nodes, span) = (self.nodes.len() as u64, self.frontier.cells as u64 + 1);
        nodes * span * (10 * STEPS_TO_STORE + 8 * span) < WORK_LIMIT
    }

    #[inline(always)]
    pub fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    /// The numbers of mines that the frontier can hold and leave the interior the rest, as far as
    /// the fewest and the most go.
    pub fn frontier_mines(&self, knowledge: &Knowledge) -> Result<Range<usize>> {
        let (root, mines, known) =
            (self.node(self.root), knowledge.mines(), knowledge.known_mines());
        let (least, most) =
            (known + root.least as usize, known + root.most as usize + self.interior);
        if mines < least {
            return Err(Contradiction::TooFewMines { mines, least }.into());
        }
        if mines > most {
            return Err(Contradiction::TooManyMines { mines, most }.into());
        }
        let left = mines - known;
        let fewest = left.saturating_sub(self.interior).max(root.least as usize);
        Ok(fewest..left.min(root.most as usize) + 1)
    }
}
