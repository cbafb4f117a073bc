//! Every solution of the frontier, as paths through a graph.
//!
//! The sweep gives a region's groups their mines one group at a time, and each group adds a layer
//! of nodes. A number is *unfinished* while some of its cells have been swept and some have not.
//! Two partial solutions can be completed in the same ways if every unfinished number needs as many
//! more mines in both, so they share a node. The graph therefore grows with the width of a region,
//! and not with its number of solutions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::frontier::{Frontier, Group};
use super::knowledge::set_size;
use super::{Contradiction, Knowledge, PaddedCell};
use crate::work::{Meter, TICKS_TO_STORE};
use crate::{Result, memory};

/// How many more mines each unfinished number needs. There are 32 slots of four bits, and a number
/// keeps one slot for as long as it is unfinished.
type Needs = u128;

/// A layer of up to this many nodes is searched one by one, which is quicker than hashing.
const SHORT_LAYER: usize = 12;

#[derive(Clone, Copy)]
pub struct Node {
    /// The fewest and the most mines on a path to this node.
    pub least: u32,
    pub most: u32,
    /// The index of the node's first weight. It has one for each number of mines.
    pub offset: u32,
    /// Whether any path goes on from this node to the end of its region.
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

/// The nodes at which the paths through one region begin and end.
#[derive(Clone, Copy, PartialEq)]
pub struct Region {
    pub first: u32,
    pub last: u32,
    /// The ticks that the region's sweep was charged.
    ticks: u64,
}

impl Region {
    const UNSWEPT: Self = Self { first: 0, last: 0, ticks: 0 };
}

/// Two independent parts of the frontier taken together.
#[derive(Clone, Copy)]
pub struct Join {
    pub parts: [u32; 2],
    pub whole: u32,
}

/// What a cell of a group may be, judging by the numbers without the mine total.
#[derive(Clone, Copy, Default)]
pub struct Possibilities {
    pub may_be_mine: bool,
    pub may_be_safe: bool,
    is_swept: bool,
}

/// How far the sweep has got with one number.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// How many of the number's cells are still to be swept, or 0 if it is not unfinished.
    room: u8,
    /// The lowest bit of the number's slot in the [`Needs`].
    shift: u8,
}

/// The numbers that one group touches.
#[derive(Default)]
struct TouchedNumbers {
    numbers: [Progress; 8],
    count: usize,
    /// The full needs of the numbers that no earlier group has touched.
    new_needs: Needs,
    /// A 1 in the slot of each number.
    one_each: Needs,
}

impl TouchedNumbers {
    /// How many mines the group may hold: no more than any number needs, and enough that no number
    /// is left needing more than it has room for.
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
    pub regions: Vec<Region>,
    /// Regions are joined in a balanced tree, so that long rows of weights are seldom multiplied.
    pub joins: Vec<Join>,
    /// The node for the whole frontier.
    pub root: u32,
    pub weights: usize,
    pub possibilities: Vec<Possibilities>,
    /// How many unknown cells touch no number.
    pub interior: usize,

    progress: Vec<Progress>,
    unfinished: Vec<PaddedCell>,
    free_slots: u32,
    layer: Vec<Needs>,
    next_layer: Vec<Needs>,
    index: FxHashMap<Needs, u32>,
}

impl Graph {
    /// Sweeps the frontier of `knowledge`. If that came from an `earlier` graph's position by only
    /// settling and opening cells, the regions that have not changed are copied from there instead.
    pub fn build(
        &mut self,
        knowledge: &Knowledge,
        earlier: Option<&Self>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.begin(knowledge)?;
        self.finish(knowledge, earlier, meter)
    }

    /// Finds the regions, and sweeps none of them yet.
    pub fn begin(&mut self, knowledge: &Knowledge) -> Result<()> {
        if self.progress.len() >= knowledge.facts.len() {
            // A sweep that failed may have left some numbers unfinished.
            self.unfinished.iter().for_each(|&cell| self.progress[cell as usize].room = 0);
        } else {
            let blank = std::iter::repeat_n(Progress::default(), knowledge.facts.len());
            self.progress = memory::collect(blank)?;
        }
        self.unfinished.clear();
        self.free_slots = u32::MAX;
        self.frontier.find_groups(knowledge)?;
        self.interior = knowledge.unknown_cells() - self.frontier.cells;
        self.nodes.clear();
        self.edges.clear();
        let regions = self.frontier.regions.len();
        memory::clear_for(&mut self.regions, regions)?;
        self.regions.resize(regions, Region::UNSWEPT);
        memory::clear_for(&mut self.joins, regions)?;
        memory::clear_for(&mut self.possibilities, self.frontier.groups.len())?;
        self.possibilities.resize(self.frontier.groups.len(), Possibilities::default());
        // Node 0 is the root of a position that has no frontier.
        memory::push(&mut self.nodes, Node::START)
    }

    /// Sweeps the region of an unknown cell ahead of the others, which gives its [`Possibilities`].
    pub fn sweep_at(
        &mut self,
        knowledge: &Knowledge,
        cell: PaddedCell,
        meter: &mut Meter,
    ) -> Result<()> {
        match self.frontier.region_at(cell) {
            Some(region) if self.regions[region] == Region::UNSWEPT => {
                self.sweep_region(knowledge, region, meter)
            }
            _ => Ok(()),
        }
    }

    /// Sweeps the regions that are left, and joins them all. `earlier` is as for [`Self::build`].
    pub fn finish(
        &mut self,
        knowledge: &Knowledge,
        earlier: Option<&Self>,
        meter: &mut Meter,
    ) -> Result<()> {
        for region in 0..self.regions.len() {
            let groups = self.frontier.groups_of(region);
            match earlier.and_then(|graph| Some((graph, graph.frontier.region_of(groups)?))) {
                _ if self.regions[region] != Region::UNSWEPT => {}
                Some((graph, source)) => self.copy_region(graph, source, region, meter)?,
                None => self.sweep_region(knowledge, region, meter)?,
            }
        }
        memory::reserve(&mut self.nodes, self.regions.len())?;
        self.join_regions();
        self.weights = 0;
        for node in self.nodes.iter_mut().filter(|node| node.is_live) {
            node.offset = self.weights as u32;
            self.weights += node.span();
        }
        Ok(())
    }

    /// Copies the nodes and edges of region `source` in `graph`, renumbered to be those of `region`.
    fn copy_region(
        &mut self,
        graph: &Self,
        source: usize,
        region: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let Region { first, last, ticks } = graph.regions[source];
        // A copy is charged as a sweep is, so that it makes no difference to any limit.
        meter.spend(ticks)?;
        let nodes = &graph.nodes[first as usize..=last as usize];
        let edges_before = |node| graph.edges.partition_point(|edge| edge.from < node);
        let edges = &graph.edges[edges_before(first)..edges_before(last)];
        memory::reserve(&mut self.nodes, nodes.len())?;
        memory::reserve(&mut self.edges, edges.len())?;
        let (new_first, first_edge) = (self.nodes.len() as u32, self.edges.len());
        let node = |node| node - first + new_first;
        let [old_groups, new_groups] =
            [graph.frontier.regions[source].start, self.frontier.regions[region].start];
        self.nodes.extend_from_slice(nodes);
        self.edges.extend(edges.iter().map(|&edge| {
            let group = edge.group - old_groups as u32 + new_groups as u32;
            Edge { from: node(edge.from), to: node(edge.to), group, ..edge }
        }));
        self.regions[region] = Region { first: new_first, last: node(last), ticks };
        self.prune(first_edge);
        Ok(())
    }

    fn sweep_region(
        &mut self,
        knowledge: &Knowledge,
        region: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let (first, first_edge) = (self.nodes.len() as u32, self.edges.len());
        memory::push(&mut self.nodes, Node::START)?;
        self.layer.clear();
        self.layer.push(0);
        // The last group found lies at an end of the region, where a sweep is narrowest.
        let mut ticks =
            self.sweep_group(knowledge, self.frontier.regions[region].end - 1, meter)?;
        // Each round finishes the number with the fewest cells left, which keeps few unfinished.
        while let Some(&number) =
            self.unfinished.iter().min_by_key(|&&cell| self.progress[cell as usize].room)
        {
            for cell in knowledge.unknown_around(number) {
                let group = self.frontier.group_of(cell).expect("the cell touches a number");
                if !self.possibilities[group].is_swept {
                    ticks += self.sweep_group(knowledge, group, meter)?;
                }
            }
        }
        let last = self.nodes.len() - 1;
        self.nodes[last].is_live = true;
        self.regions[region] = Region { first, last: last as u32, ticks };
        self.prune(first_edge);
        Ok(())
    }

    /// Adds the layer of nodes that follows from each way of filling one group, and returns the
    /// ticks that it was charged.
    fn sweep_group(
        &mut self,
        knowledge: &Knowledge,
        group: usize,
        meter: &mut Meter,
    ) -> Result<u64> {
        self.possibilities[group].is_swept = true;
        let Group { first: cell, size: cells, .. } = self.frontier.groups[group];
        let touched = self.advance_numbers(knowledge, cell, cells)?;

        let most_edges = self.layer.len() * (usize::from(cells) + 1);
        let ticks = most_edges as u64 * TICKS_TO_STORE;
        meter.spend(ticks)?;
        memory::reserve(&mut self.edges, most_edges)?;
        memory::reserve(&mut self.nodes, most_edges)?;
        memory::clear_for(&mut self.next_layer, most_edges)?;
        let is_short = self.layer.len() <= SHORT_LAYER;
        if !is_short {
            self.index.clear();
            memory::reserve_entries(&mut self.index, most_edges)?;
        }

        // Each node of the last layer gets an edge for each number of mines the group may hold.
        let next_first = self.nodes.len();
        for (from, &needs) in (next_first - self.layer.len()..).zip(&self.layer) {
            let (needs, source) = (needs | touched.new_needs, self.nodes[from]);
            for mines in touched.allowed_mines(needs, cells) {
                // One subtraction takes these mines off every number that the group touches. If
                // another path has left the same needs, this edge leads to that path's node.
                let left = needs - touched.one_each * Needs::from(mines);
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
        Ok(ticks)
    }

    /// Takes a group's `cells` off the room of each number around `cell`, which is one of them. A
    /// number that is met for the first time gets a slot in the [`Needs`]. A number that has no
    /// room left frees its slot, where every path will have brought its need down to 0.
    #[inline(always)]
    fn advance_numbers(
        &mut self,
        knowledge: &Knowledge,
        cell: PaddedCell,
        cells: u8,
    ) -> Result<TouchedNumbers> {
        let (mut touched, mut freed) = (TouchedNumbers::default(), 0);
        for number in knowledge.numbers_around(cell) {
            let progress = &mut self.progress[number as usize];
            if progress.room == 0 {
                if self.free_slots == 0 {
                    return Err(Meter::exhausted());
                }
                let (facts, slot) = (knowledge.facts(number), self.free_slots.trailing_zeros());
                self.free_slots &= self.free_slots - 1;
                *progress = Progress { room: set_size(facts.unknown) as u8, shift: 4 * slot as u8 };
                touched.new_needs |= (facts.need as Needs) << progress.shift;
                self.unfinished.push(number);
            }
            progress.room -= cells;
            touched.one_each |= 1 << progress.shift;
            freed |= u32::from(progress.room == 0) << (progress.shift / 4);
            touched.numbers[touched.count] = *progress;
            touched.count += 1;
        }
        if freed != 0 {
            self.free_slots |= freed;
            memory::keep(&mut self.unfinished, |number| self.progress[number as usize].room != 0);
        }
        Ok(touched)
    }

    /// Of the edges from `first` on, drops those that lead to no solution, and notes what the others
    /// allow of each group.
    fn prune(&mut self, first: usize) {
        for edge in self.edges[first..].iter().rev() {
            let is_live = self.nodes[edge.to as usize].is_live;
            self.nodes[edge.from as usize].is_live |= is_live;
            let possible = &mut self.possibilities[edge.group as usize];
            possible.may_be_mine |= is_live & (edge.mines > 0);
            possible.may_be_safe |= is_live & (edge.mines < edge.size);
        }
        memory::keep_from(&mut self.edges, first, |edge| self.nodes[edge.to as usize].is_live);
    }

    fn join_regions(&mut self) {
        let (regions, first_join) = (self.regions.len(), self.nodes.len());
        // The parts are paired off from a queue, which holds the regions and then each new join.
        let part = |index: usize| match self.regions.get(index) {
            Some(region) => region.last,
            None => (first_join + index - regions) as u32,
        };
        for join in 0..regions.saturating_sub(1) {
            let parts = [part(2 * join), part(2 * join + 1)];
            let [a, b] = parts.map(|part| self.nodes[part as usize]);
            self.joins.push(Join { parts, whole: self.nodes.len() as u32 });
            let (least, most) = (a.least + b.least, a.most + b.most);
            self.nodes.push(Node { least, most, ..Node::START });
        }
        self.root = self.nodes.len() as u32 - 1;
    }

    /// The most cells, nodes or edges that there is room for.
    pub fn capacity(&self) -> usize {
        self.progress.len().max(self.nodes.capacity()).max(self.edges.capacity())
    }

    #[inline(always)]
    pub fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    /// The range of mines that the frontier can hold while the rest fit in the interior. Not every
    /// number in the range need have a layout.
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
