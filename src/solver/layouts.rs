//! Reads whole layouts out of a counted graph, by walking from its end to its start.

use itertools::{Either, Itertools};
use rand::{Rng, RngExt};

use super::paths::{count_forwards, interior_ways};
use super::sweep::{Edge, Graph};
use super::weight::{Count, Weight, Wide};
use super::{Contradiction, Knowledge, LayoutCounter, PaddedCell};
use crate::game::bits;
use crate::work::Meter;
use crate::{Result, memory};

/// A node, and how many mines lie on the way to it.
#[derive(Clone, Copy)]
struct Waypoint {
    node: u32,
    mines: u32,
}

/// The last link of a path to a [`Waypoint`]: an edge, or the join of two independent parts.
#[derive(Clone, Copy)]
enum Arrival {
    Edge(Waypoint, Edge),
    Join(Waypoint, Waypoint),
}

pub struct Layouts<'a> {
    graph: &'a Graph,
    knowledge: &'a Knowledge,
    reach: Vec<Wide>,
    edges_by_target: Vec<Edge>,
    /// The root with each number of mines that the frontier can hold, weighted by its layouts.
    ends: Vec<(Wide, Waypoint)>,
    /// Each draw shuffles these cells further.
    interior: Vec<PaddedCell>,
    /// Empty until [`Self::forget_draws`] needs it.
    sorted_interior: Vec<PaddedCell>,
}

impl<'a> Layouts<'a> {
    /// `counter` must have been swept from `knowledge`.
    pub fn new(
        counter: &'a LayoutCounter,
        knowledge: &'a Knowledge,
        meter: &mut Meter,
    ) -> Result<Self> {
        let graph = &counter.graph;
        let frontier_mines = graph.frontier_mines(knowledge)?;
        let mut edges_by_target = memory::copy_of(&graph.edges)?;
        edges_by_target.sort_unstable_by_key(|edge| (edge.to, edge.from));
        let mut interior = memory::with_capacity(graph.interior)?;
        interior.extend(knowledge.unknown().filter(|&cell| knowledge.is_interior(cell)));
        let mut layouts = Self {
            graph,
            knowledge,
            reach: Vec::new(),
            edges_by_target,
            ends: Vec::new(),
            interior,
            sorted_interior: Vec::new(),
        };
        count_forwards(graph, &mut layouts.reach, meter)?;
        for (mines, ways) in interior_ways(graph, knowledge, frontier_mines) {
            let waypoint = Waypoint { node: graph.root, mines: mines as u32 };
            if let Some(reach) = layouts.ways_to(waypoint) {
                memory::push(&mut layouts.ends, (reach.times(ways), waypoint))?;
            }
        }
        if layouts.ends.is_empty() {
            return Err(Contradiction::WrongTotal { mines: knowledge.mines() }.into());
        }
        Ok(layouts)
    }

    fn ways_to(&self, waypoint: Waypoint) -> Option<Wide> {
        let node = self.graph.node(waypoint.node);
        let ways =
            self.reach[node.weights()].get(waypoint.mines.checked_sub(node.least)? as usize)?;
        Some(*ways).filter(|ways| !ways.is_zero())
    }

    /// The ways to arrive at `waypoint`, with their weights. The start of a region has none.
    fn arrivals_at(&self, waypoint: Waypoint) -> impl Iterator<Item = (Wide, Arrival)> + Clone {
        let first_join = self.graph.nodes.len() - self.graph.joins.len();
        if let Some(join) = (waypoint.node as usize).checked_sub(first_join) {
            let [a, b] = self.graph.joins[join].parts;
            let range = self.graph.node(a).least..=self.graph.node(a).most.min(waypoint.mines);
            return Either::Left(range.filter_map(move |mines| {
                let a = Waypoint { node: a, mines };
                let b = Waypoint { node: b, mines: waypoint.mines - mines };
                Some((self.ways_to(a)?.times(self.ways_to(b)?), Arrival::Join(a, b)))
            }));
        }
        let first = self.edges_by_target.partition_point(|edge| edge.to < waypoint.node);
        let edges =
            self.edges_by_target[first..].iter().take_while(move |edge| edge.to == waypoint.node);
        Either::Right(edges.filter_map(move |&edge| {
            let from =
                Waypoint { node: edge.from, mines: waypoint.mines.checked_sub(edge.mines.into())? };
            Some((self.ways_to(from)?.times(edge.ways()), Arrival::Edge(from, edge)))
        }))
    }

    fn cells(&self, edge: Edge) -> impl Iterator<Item = PaddedCell> + use<> {
        self.graph.frontier.groups[edge.group as usize].cells(self.knowledge)
    }

    fn interior_mines(&self, frontier: Waypoint) -> usize {
        self.knowledge.mines_left() - frontier.mines as usize
    }

    /// Makes the next draw depend on its generator alone, and not on the draws before it.
    pub fn forget_draws(&mut self) -> Result<()> {
        if self.sorted_interior.is_empty() {
            self.sorted_interior = memory::copy_of(&self.interior)?;
            self.sorted_interior.sort_unstable();
        }
        self.interior.copy_from_slice(&self.sorted_interior);
        Ok(())
    }

    /// Draws one layout uniformly, and calls `lay` for each of its mines among the unknown cells.
    pub fn draw(&mut self, rng: &mut impl Rng, mut lay: impl FnMut(PaddedCell)) {
        // The walk goes backwards from the root, choosing each link in proportion to the layouts
        // that take it. An edge gives a group's mines, which go on cells of it chosen at random.
        let whole = pick(self.ends.iter().copied(), rng).expect("some layout fits");
        let mut waypoints = vec![whole];
        while let Some(waypoint) = waypoints.pop() {
            match pick(self.arrivals_at(waypoint), rng) {
                Some(Arrival::Join(a, b)) => waypoints.extend([a, b]),
                Some(Arrival::Edge(from, edge)) => {
                    let mut mines = edge.mines;
                    for (cell, cells_left) in self.cells(edge).zip((1..=edge.size).rev()) {
                        if rng.random_range(0..cells_left) < mines {
                            mines -= 1;
                            lay(cell);
                        }
                    }
                    waypoints.push(from);
                }
                None => {}
            }
        }
        for drawn in 0..self.interior_mines(whole) {
            let chosen = rng.random_range(drawn..self.interior.len());
            self.interior.swap(drawn, chosen);
            lay(self.interior[drawn]);
        }
    }

    /// As [`Self::draw`], onto a copy of [`Knowledge::plane_of_mines`].
    pub fn draw_onto(&mut self, plane: &mut [u64], rng: &mut impl Rng) {
        let knowledge = self.knowledge;
        self.draw(rng, |cell| bits::toggle(plane, knowledge.unpadded(cell)));
    }

    /// Every layout of the unknown cells, each as the union of `bit` over its mines. The caller
    /// must have checked that there are few.
    pub fn all(&self, bit: &impl Fn(PaddedCell) -> u128) -> Vec<u128> {
        let interior: Vec<u128> = self.interior.iter().map(|&cell| bit(cell)).collect();
        let mut layouts = Vec::new();
        for &(_, waypoint) in &self.ends {
            for inside in subsets(&interior, self.interior_mines(waypoint)) {
                self.expand(waypoint, inside, bit, &mut layouts);
            }
        }
        layouts
    }

    /// How many solutions a sealed region has.
    pub fn count_region(&self, region: usize) -> f64 {
        self.ways_to(self.end_of(region)).map_or(0.0, |ways| ways.share_of(Wide::from_small(1)))
    }

    /// As [`Self::all`], for a sealed region.
    pub fn all_of_region(&self, region: usize, bit: &impl Fn(PaddedCell) -> u128) -> Vec<u128> {
        let mut layouts = Vec::new();
        self.expand(self.end_of(region), 0, bit, &mut layouts);
        layouts
    }

    fn end_of(&self, region: usize) -> Waypoint {
        let node = self.graph.regions[region].last;
        Waypoint { node, mines: self.graph.node(node).least }
    }

    /// Adds to `out` the mines of every path to `waypoint`, each together with the mines `so_far`.
    fn expand(
        &self,
        waypoint: Waypoint,
        so_far: u128,
        bit: &impl Fn(PaddedCell) -> u128,
        out: &mut Vec<u128>,
    ) {
        let before = out.len();
        for (_, arrival) in self.arrivals_at(waypoint) {
            let (mut these, mut those) = (Vec::new(), Vec::new());
            match arrival {
                Arrival::Join(a, b) => {
                    self.expand(a, 0, bit, &mut these);
                    self.expand(b, so_far, bit, &mut those);
                }
                Arrival::Edge(from, edge) => {
                    these = subsets(&self.cells(edge).map(bit).collect_vec(), edge.mines.into());
                    self.expand(from, so_far, bit, &mut those);
                }
            }
            out.extend(these.iter().flat_map(|this| those.iter().map(move |that| this | that)));
        }
        if out.len() == before {
            out.push(so_far);
        }
    }
}

/// The union of each combination of `size` of the items.
fn subsets(items: &[u128], size: usize) -> Vec<u128> {
    items.iter().combinations(size).map(|chosen| chosen.into_iter().sum()).collect()
}

fn pick<T>(choices: impl Iterator<Item = (Wide, T)> + Clone, rng: &mut impl Rng) -> Option<T> {
    let total = choices.clone().fold(Wide::default(), |total, (weight, _)| total.plus(weight));
    let mut left: f64 = rng.random();
    let mut last = None;
    for (weight, choice) in choices {
        last = Some(choice);
        left -= weight.share_of(total);
        if left < 0.0 {
            break;
        }
    }
    last
}
