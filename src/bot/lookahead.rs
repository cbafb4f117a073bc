//! Chooses a guess by what it may show: the chance of living through it and the move after, with a
//! bonus for leaving safe cells to open.

use super::coin_flips::CoinFlips;
use super::{Effort, Trial, safest};
use crate::Result;
use crate::solver::{Census, Knowledge, Meter, Site};

/// The worth of a position with one safe cell that may tell something, with two, and with more.
const PROGRESS: [f64; 3] = [1.02, 1.03, 1.04];

/// How much the second safest cell counts beside the safest, which may prove a poor guess.
const SECOND_BEST: f64 = 0.2;

/// What a sure 0 adds to a cell's promise.
const ZERO_PROMISE: f64 = 0.1;

/// Shares that differ by less than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Candidate {
    site: Site,
    safety: f64,
    /// The factor by which the coin flips that it settles raise its worth.
    relief: f64,
    /// A rough worth, for trying the likeliest winners first.
    promise: f64,
}

#[derive(Default)]
pub(super) struct Lookahead {
    candidates: Vec<Candidate>,
}

impl Lookahead {
    pub fn choose(
        &mut self,
        knowledge: &Knowledge,
        census: &Census,
        coin_flips: &CoinFlips,
        effort: Effort,
        trial: &mut Trial,
        meter: &mut Meter,
    ) -> Result<Site> {
        self.shortlist(knowledge, census, coin_flips, effort);
        if let [only] = self.candidates[..] {
            return Ok(only.site);
        }
        let mut best = (0.0, None);
        for &candidate in &self.candidates {
            let floor = best.0 / candidate.relief;
            let worth = candidate.relief
                * worth_of_guess(knowledge, census, candidate, floor, trial, meter)?;
            if worth > best.0 * (1.0 + ROUNDING) {
                best = (worth, Some(candidate.site));
            }
        }
        Ok(best.1.unwrap_or_else(|| safest(knowledge, |site| census.risk(knowledge, site))))
    }

    fn shortlist(
        &mut self,
        knowledge: &Knowledge,
        census: &Census,
        coin_flips: &CoinFlips,
        effort: Effort,
    ) {
        let candidates = &mut self.candidates;
        candidates.clear();
        let safety = |site| 1.0 - census.risk(knowledge, site);
        let informative = knowledge.unknown().filter(|&site| !knowledge.is_predictable(site));
        let mut top = 0.0_f64;
        for site in informative {
            let own = safety(site);
            let relief = 1.0 + coin_flips.sunk_risk(site) / own;
            top = top.max(own * relief);
            if own * relief >= effort.tolerance * top {
                let clear_around: f64 = knowledge.unknown_around(site).map(safety).product();
                let promise = own * relief * (1.0 + ZERO_PROMISE * clear_around);
                candidates.push(Candidate { site, safety: own, relief, promise });
            }
        }
        candidates
            .retain(|candidate| candidate.safety * candidate.relief >= effort.tolerance * top);
        candidates.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        // An interior cell beside the frontier can tell far more than its promise shows, so it is
        // not crowded out by the corners and edges.
        let (mut remote, mut near) = (0, 0);
        candidates.retain(|&Candidate { site, .. }| {
            if !knowledge.is_interior(site) {
                return true;
            }
            let is_remote = knowledge.unknown_around(site).all(|next| knowledge.is_interior(next));
            let taken = if is_remote { &mut remote } else { &mut near };
            *taken += 1;
            *taken
                <= if is_remote {
                    effort.interior_candidates.min(4)
                } else {
                    effort.interior_candidates
                }
        });
        candidates.truncate(effort.candidates);
    }
}

/// The mean worth of what opening a cell leads to, or something below `floor` if it is below that.
fn worth_of_guess(
    knowledge: &Knowledge,
    census: &Census,
    Candidate { site, safety, .. }: Candidate,
    floor: f64,
    trial: &mut Trial,
    meter: &mut Meter,
) -> Result<f64> {
    let known_mines = -knowledge.need(site) as u8;
    let (mut worth, mut chance_left) = (0.0, safety);
    for more in 0..=knowledge.count_unknown_around(site) {
        if chance_left < ROUNDING || worth + chance_left * PROGRESS[2] < floor {
            break;
        }
        let chance = trial.suppose(knowledge, census, meter, |knowledge| {
            knowledge.open(site, known_mines + more)
        })?;
        if chance > safety * (1.0 - ROUNDING) {
            // It can show only this number, so the risk would buy nothing.
            return Ok(0.0);
        }
        if chance > 0.0 {
            worth += chance * worth_of_position(&trial.knowledge, &trial.census);
            chance_left -= chance;
        }
    }
    Ok(worth)
}

/// How well the next move is likely to go.
fn worth_of_position(knowledge: &Knowledge, census: &Census) -> f64 {
    let tells = |&site: &Site| !knowledge.is_predictable(site);
    let mut safe = knowledge.safe().iter().copied().filter(tells).take(PROGRESS.len()).count();
    let interior = census.interior_risk();
    if interior == Some(0.0) || census.ln_layouts() < ROUNDING {
        safe = PROGRESS.len();
    }
    let mut least = [interior.unwrap_or(1.0); 2];
    for (risk, cells) in census.groups(knowledge) {
        if risk == 0.0 {
            safe += cells.filter(tells).count();
        } else if risk < least[1] && safe == 0 {
            for _ in cells.filter(tells).take(2) {
                least = [least[0].min(risk), least[0].max(risk).min(least[1])];
            }
        }
    }
    match (safe, least) {
        (1.., _) => PROGRESS[safe.min(PROGRESS.len()) - 1],
        // Nothing more can be learnt, so just one of the layouts is won.
        (0, [1.0, _]) => libm::exp(-census.ln_layouts()),
        (0, [first, second]) => {
            let second = if second == 1.0 { first } else { second };
            1.0 - (first + SECOND_BEST * (second - first))
        }
    }
}
