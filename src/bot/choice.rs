//! Narrows the candidates for a guess down to one, in rounds that each cost more than the last.

use super::ROUNDING;
use super::appraisal::appraise;
use super::lookahead::score_move;
use super::shortlist::Candidate;
use crate::solver::{CountedPosition, PaddedCell, Supposition};
use crate::work::Meter;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Measure {
    Score,
    Appraisal,
    /// An appraisal that follows each outcome one move further.
    DeepAppraisal,
}

/// The `most` best candidates go on from a round, if they measure at least `share` of the best.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub measure: Measure,
    pub share: f64,
    pub most: usize,
}

/// The guess to make, or `None` if no candidate can tell anything. The suppositions are scratch space.
pub(super) fn choose(
    position: CountedPosition,
    mut candidates: Vec<Candidate>,
    rounds: &[Round],
    suppositions: &mut [Supposition; 2],
    meter: &mut Meter,
) -> Result<Option<PaddedCell>> {
    for (index, round) in rounds.iter().enumerate() {
        if candidates.len() < 2 {
            break;
        }
        candidates = match round.leaders(position, &candidates, suppositions, meter) {
            // When the ticks run out, the leader of the last whole round is the guess.
            Err(Error::SolverLimit { .. }) if index > 0 => break,
            leaders => leaders?.into_iter().map(|(_, candidate)| candidate).collect(),
        };
    }
    Ok(candidates.first().map(|best| best.cell))
}

impl Round {
    /// The candidates that go on, with their measures, the best first.
    pub fn leaders(
        self,
        position: CountedPosition,
        candidates: &[Candidate],
        [first, second]: &mut [Supposition; 2],
        meter: &mut Meter,
    ) -> Result<Vec<(f64, Candidate)>> {
        let (mut leaders, mut floor) = (Vec::new(), f64::MIN_POSITIVE);
        for &guess in candidates {
            let bonus = guess.coin_flip_bonus;
            let measured = match self.measure {
                Measure::Score => score_move(position, guess, floor / bonus, first, meter),
                Measure::Appraisal => appraise(position, guess, first, None, meter),
                Measure::DeepAppraisal => appraise(position, guess, first, Some(second), meter),
            };
            let measured = bonus * measured?;
            floor = floor.max(self.share * measured);
            leaders.push((measured, guess));
        }
        leaders.retain(|&(measured, _)| measured >= floor * (1.0 - ROUNDING));
        // Comparing as `f32` gives a tie to the earlier candidate, and not to a rounding error.
        leaders.sort_by(|a, b| (b.0 as f32).total_cmp(&(a.0 as f32)));
        if let Measure::Appraisal = self.measure {
            // Cells that the network cannot tell apart, such as two far corners, need only one place.
            leaders.dedup_by_key(|(measured, _)| *measured as f32);
        }
        leaders.truncate(self.most);
        Ok(leaders)
    }
}
