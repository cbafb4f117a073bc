//! The cells that are worth weighing up as a guess.

use super::coin_flips::CoinFlips;
use crate::solver::{Knowledge, LayoutCounter, PaddedCell};
use crate::{Result, memory};

/// What a sure 0 adds to a cell's promise.
const ZERO_PROMISE: f64 = 0.1;

/// Cells far from any number differ only in their corner or edge.
const MOST_REMOTE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// A cell is a candidate if its safety is at least this share of the best.
    pub tolerance: f64,
    pub most: usize,
    /// Of the cells that touch no number, this many beside the frontier and this many far from it.
    pub most_interior: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cell: PaddedCell,
    pub safety: f64,
    /// The factor by which the coin flips that it settles raise its worth.
    pub relief: f64,
    /// A rough worth, for trying the likeliest winners first.
    promise: f64,
}

impl Candidate {
    pub fn safe(cell: PaddedCell) -> Self {
        Self { cell, safety: 1.0, relief: 1.0, promise: 1.0 }
    }
}

/// The most promising first. A cell whose number is plain beforehand is never one.
pub(super) fn shortlist(
    knowledge: &Knowledge,
    counter: &LayoutCounter,
    coin_flips: &CoinFlips,
    breadth: Breadth,
) -> Result<Vec<Candidate>> {
    let safety_of = |cell| 1.0 - counter.risk(knowledge, cell);
    let (mut candidates, mut least) = (Vec::new(), f64::MIN_POSITIVE);
    for cell in knowledge.unknown() {
        let safety = safety_of(cell);
        let relieved = safety + coin_flips.sunk_risk(cell);
        if relieved >= least && !knowledge.is_predictable(cell) {
            least = least.max(breadth.tolerance * relieved);
            let clear_around: f64 = knowledge.unknown_around(cell).map(safety_of).product();
            let promise = relieved * (1.0 + ZERO_PROMISE * clear_around);
            let candidate = Candidate { cell, safety, relief: relieved / safety, promise };
            memory::push(&mut candidates, candidate)?;
        }
    }
    candidates.retain(|candidate| candidate.safety * candidate.relief >= least);
    // A stable sort would allocate.
    candidates.sort_unstable_by(|a, b| b.promise.total_cmp(&a.promise).then(a.cell.cmp(&b.cell)));

    // An interior cell beside the frontier can tell far more than its promise shows, so the corners
    // and edges must not crowd it out.
    let (mut near, mut remote) =
        (0..breadth.most_interior, 0..breadth.most_interior.min(MOST_REMOTE));
    candidates.retain(|&Candidate { cell, .. }| {
        let is_remote = || knowledge.unknown_around(cell).all(|next| knowledge.is_interior(next));
        !knowledge.is_interior(cell)
            || if is_remote() { remote.next() } else { near.next() }.is_some()
    });
    candidates.truncate(breadth.most);
    Ok(candidates)
}
