//! Picks the few cells that are worth scoring as a guess.

use super::coin_flips::CoinFlips;
use crate::solver::{CountedPosition, PaddedCell};
use crate::{Result, memory};

/// How much a cell's rough score rises if it is sure to show a 0.
const ZERO_BONUS: f64 = 0.1;

/// Only this many cells far from any number are tried, since they differ only in corner or edge.
const MOST_REMOTE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// A cell is a candidate if its safety is at least this share of the best.
    pub tolerance: f64,
    pub most: usize,
    /// At most this many interior cells beside the frontier are taken, and as many far from it.
    pub most_interior: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cell: PaddedCell,
    pub safety: f64,
    /// The factor by which the cell's score is raised, because part of its risk is unavoidable.
    pub coin_flip_bonus: f64,
    /// An estimate that serves to try the likeliest winners first.
    rough_score: f64,
}

impl Candidate {
    pub fn safe(cell: PaddedCell) -> Self {
        Self { cell, safety: 1.0, coin_flip_bonus: 1.0, rough_score: 1.0 }
    }
}

/// This takes the neighbours to be independent.
#[inline]
pub(super) fn chance_of_clear_neighbours(position: CountedPosition, cell: PaddedCell) -> f64 {
    position.knowledge.unknown_around(cell).map(|next| 1.0 - position.risk(next)).product()
}

/// The candidates, with the best rough score first. A cell whose number is known is never one.
pub(super) fn shortlist(
    position: CountedPosition,
    coin_flips: &CoinFlips,
    breadth: Breadth,
) -> Result<Vec<Candidate>> {
    let knowledge = position.knowledge;
    let (mut candidates, mut least) = (Vec::new(), f64::MIN_POSITIVE);
    // Most cells of a large board are deep in the interior, where any corner or edge is a better guess.
    for cell in knowledge.unknown().filter(|&cell| !knowledge.is_deep_in_the_interior(cell)) {
        let safety = 1.0 - position.risk(cell);
        let effective_safety = safety + coin_flips.unavoidable_risk(cell);
        if effective_safety >= least && !knowledge.is_predictable(cell) {
            least = least.max(breadth.tolerance * effective_safety);
            let clear_around = chance_of_clear_neighbours(position, cell);
            let rough_score = effective_safety * (1.0 + ZERO_BONUS * clear_around);
            let coin_flip_bonus = effective_safety / safety;
            memory::push(
                &mut candidates,
                Candidate { cell, safety, coin_flip_bonus, rough_score },
            )?;
        }
    }
    candidates.retain(|candidate| candidate.safety * candidate.coin_flip_bonus >= least);
    candidates
        .sort_unstable_by(|a, b| b.rough_score.total_cmp(&a.rough_score).then(a.cell.cmp(&b.cell)));

    // An interior cell beside the frontier can tell far more than its rough score shows, so those
    // cells have a quota of their own, which corners and edges cannot fill.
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
