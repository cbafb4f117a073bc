//! Counts the paths of a [`Graph`]. The forward pass finds the ways to reach each node with each
//! number of mines. The backward pass finds the ways to go on from there to a whole layout. Their
//! product at an edge is the number of layouts that take the edge, which gives each group's risk.

use std::ops::Range;

use super::sweep::{Edge, Graph};
use super::weight::{Count, Weight};
use super::{Contradiction, Knowledge};
use crate::work::{Meter, TICKS_TO_STORE};
use crate::{Result, memory};

/// `CHOOSE[n][k]` is the number of ways to put `k` mines in a group of `n`.
const CHOOSE: [[u8; 9]; 9] = {
    let (mut table, mut entry) = ([[1, 0, 0, 0, 0, 0, 0, 0, 0]; 9], 0);
    while entry < 64 {
        let (n, k) = (entry / 8 + 1, entry % 8 + 1);
        table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        entry += 1;
    }
    table
};

impl Edge {
    #[inline(always)]
    pub fn ways<C: Count>(&self) -> C {
        C::from_small(CHOOSE[usize::from(self.size)][usize::from(self.mines)])
    }

    /// The weights of the edge's source, and the index of the first weight that they lead to.
    #[inline(always)]
    fn ends(&self, graph: &Graph) -> (Range<usize>, usize) {
        let (from, to) = (graph.node(self.from), graph.node(self.to));
        (from.weights(), (to.offset + from.least + u32::from(self.mines) - to.least) as usize)
    }
}

fn reset_weights<C: Count>(weights: &mut Vec<C>, len: usize, meter: &mut Meter) -> Result<()> {
    meter.spend(len as u64 * TICKS_TO_STORE / 2)?;
    memory::clear_for(weights, len)?;
    weights.resize(len, C::default());
    Ok(())
}

/// Adds `factor` times each of `terms` to `sums`.
#[inline(always)]
fn add_scaled<C: Count>(sums: &mut [C], terms: &[C], factor: &C, meter: &mut Meter) -> Result<()> {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| sum.add_product(term, factor));
    meter.spend(terms.len() as u64 * C::cost(&terms[terms.len() / 2], factor))
}

#[inline(always)]
fn dot<W: Weight>(a: &[W], b: &[W]) -> W {
    let mut sum = W::default();
    a.iter().zip(b).for_each(|(a, b)| sum.add_product(a, b));
    sum
}

/// Fills `reach` with the ways to reach each node with each number of mines.
pub fn count_forwards<C: Count>(
    graph: &Graph,
    reach: &mut Vec<C>,
    meter: &mut Meter,
) -> Result<()> {
    reset_weights(reach, graph.weights, meter)?;
    reach[0] = C::from_small(1);
    for region in &graph.regions {
        reach[graph.node(region.first).offset as usize] = C::from_small(1);
    }
    for edge in &graph.edges {
        let (from, to) = edge.ends(graph);
        let (earlier, later) = reach.split_at_mut(to);
        add_scaled(later, &earlier[from], &edge.ways(), meter)?;
    }
    for join in &graph.joins {
        let (parts, whole) = reach.split_at_mut(graph.node(join.whole).offset as usize);
        let [a, b] = join.parts.map(|part| &parts[graph.node(part).weights()]);
        for (mines, factor) in a.iter().enumerate() {
            add_scaled(&mut whole[mines..], b, factor, meter)?;
        }
    }
    Ok(())
}

/// For each number of mines on the frontier, the ways to put the other mines in the interior. They
/// are given as multiples of the ways for the first number, which keeps them in range.
pub fn interior_ways<W: Weight>(
    graph: &Graph,
    knowledge: &Knowledge,
    frontier_mines: Range<usize>,
) -> impl Iterator<Item = (usize, W)> + use<W> {
    let (cells, left) = (graph.interior, knowledge.mines_left());
    frontier_mines.scan(W::from_small(1), move |ways, mines| {
        let (current, inside) = (*ways, left - mines);
        *ways = ways.scaled(inside as f64 / (cells + 1 - inside) as f64);
        Some((mines, current))
    })
}

/// How many layouts have a mine on some cell, and how many do not, on any common scale.
#[derive(Clone, Copy, Default)]
struct Odds<W> {
    mine: W,
    safe: W,
}

impl<W: Weight> Odds<W> {
    #[inline(always)]
    fn add(&mut self, layouts: W, mines: usize, cells: usize) {
        self.mine = self.mine.plus(layouts.scaled(mines as f64));
        self.safe = self.safe.plus(layouts.scaled((cells - mines) as f64));
    }

    /// The chance of a mine. It is exactly 0 or 1 only if the cell is certain, however it rounds.
    fn risk(self) -> f64 {
        match (self.mine.is_zero(), self.safe.is_zero()) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => {
                let risk = self.mine.share_of(self.mine.plus(self.safe));
                risk.clamp(f64::MIN_POSITIVE, 1.0_f64.next_down())
            }
        }
    }
}

/// A number of layouts, as a multiple of the ways to put `interior_mines` in `interior` cells.
#[derive(Default)]
pub struct Total {
    /// The logarithm of the multiple, which is minus infinity if no layout fits.
    pub ln_multiple: f64,
    pub interior: usize,
    pub interior_mines: usize,
}

impl Total {
    /// The logarithm of the number of layouts.
    pub fn ln(&self) -> f64 {
        self.ln_multiple + ln_choose(self.interior, self.interior_mines)
    }
}

#[derive(Default)]
pub struct PathCounts<W> {
    reach: Vec<W>,
    onward: Vec<W>,
    odds: Vec<Odds<W>>,
}

impl<W: Weight> PathCounts<W> {
    pub fn capacity(&self) -> usize {
        self.reach.capacity()
    }

    /// The number of layouts, which takes only the forward pass.
    pub fn total(
        &mut self,
        graph: &Graph,
        knowledge: &Knowledge,
        meter: &mut Meter,
    ) -> Result<Total> {
        let frontier_mines = graph.frontier_mines(knowledge)?;
        count_forwards(graph, &mut self.reach, meter)?;
        let (root, mut total) = (graph.node(graph.root), W::default());
        let interior_mines = knowledge.mines_left() - frontier_mines.start;
        for (mines, ways) in interior_ways(graph, knowledge, frontier_mines) {
            total.add_product(&self.reach[root.weights()][mines - root.least as usize], &ways);
        }
        Ok(Total { ln_multiple: total.ln(), interior: graph.interior, interior_mines })
    }

    /// Fills `risks` with the chance of a mine on a cell of each group and then of the interior,
    /// and returns the number of layouts.
    pub fn weigh(
        &mut self,
        graph: &Graph,
        knowledge: &Knowledge,
        risks: &mut Vec<f64>,
        meter: &mut Meter,
    ) -> Result<Total> {
        let frontier_mines = graph.frontier_mines(knowledge)?;
        let Self { reach, onward, odds } = self;
        count_forwards(graph, reach, meter)?;
        reset_weights(onward, graph.weights, meter)?;

        // From the root, the only way onward is to fill the interior.
        let (root, left) = (graph.node(graph.root), knowledge.mines_left());
        let (mut total, mut interior) = (W::default(), Odds::default());
        for (mines, ways) in interior_ways::<W>(graph, knowledge, frontier_mines.clone()) {
            let index = root.offset as usize + mines - root.least as usize;
            let layouts = reach[index].times(ways);
            onward[index] = ways;
            total = total.plus(layouts);
            interior.add(layouts, left - mines, graph.interior);
        }
        if total.is_zero() {
            return Err(Contradiction::WrongTotal { mines: knowledge.mines() }.into());
        }

        // From one part of a join, a path goes on through the other part, and then from the whole.
        for join in graph.joins.iter().rev() {
            let (parts, whole) = onward.split_at_mut(graph.node(join.whole).offset as usize);
            let [a, b] = join.parts.map(|part| graph.node(part).weights());
            for (part, other) in [(a.clone(), b.clone()), (b, a)] {
                for (mines, &factor) in reach[other].iter().enumerate() {
                    let terms = &whole[mines..][..part.len()];
                    add_scaled(&mut parts[part.clone()], terms, &factor, meter)?;
                }
            }
        }
        memory::clear_for(odds, graph.frontier.groups.len())?;
        odds.resize(graph.frontier.groups.len(), Odds::default());
        // Each edge hands its target's onward ways back to its source, and adds the layouts that
        // take it to its group's odds.
        for edge in graph.edges.iter().rev() {
            let ((from, to), ways) = (edge.ends(graph), edge.ways());
            let (earlier, later) = onward.split_at_mut(to);
            let later = &later[..from.len()];
            let layouts = dot(&reach[from.clone()], later).times(ways);
            odds[edge.group as usize].add(layouts, edge.mines.into(), edge.size.into());
            add_scaled(&mut earlier[from], later, &ways, meter)?;
        }
        memory::clear_for(risks, odds.len() + 1)?;
        risks.extend(odds.iter().chain([&interior]).map(|odds| odds.risk()));
        let interior_mines = left - frontier_mines.start;
        Ok(Total { ln_multiple: total.ln(), interior: graph.interior, interior_mines })
    }
}

fn ln_choose(n: usize, k: usize) -> f64 {
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    if k == 0 || k == n { 0.0 } else { ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::weight::Wide;

    #[test]
    fn rounding_never_makes_a_certainty() {
        let one = Wide::from_small(1);
        let huge = (0..100).fold(one, |weight, _| weight.scaled(1e20));
        assert!(Odds { mine: one, safe: huge }.risk() > 0.0);
        assert!(Odds { mine: huge, safe: one }.risk() < 1.0);
        assert_eq!(Odds { mine: huge, safe: Wide::default() }.risk(), 1.0);
    }
}
