//! Corrects the score of a guess by a small network, which was fitted to games played on from it.
//!
//! A score sees one or two moves ahead. The network judges what comes after: whether a safe cell is
//! likely to lead to more, how many mines are left for the rest of the board, and so on. It was
//! fitted only to rank the guesses of one position, so an appraisal is not a chance of winning.

mod features;

use bytemuck::{Pod, Zeroable};

use super::lookahead::{estimate_score, follow, mean_over_outcomes};
use super::shortlist::Candidate;
use crate::Result;
use crate::solver::{CountedPosition, Supposition};
use crate::work::Meter;
pub(super) use features::{GuessFeatures, OutcomeFeatures};

const UNITS: usize = 24;
/// The network changes no score by more than this share of it. `examples/bot/fit.py` says the same.
const MOST_CORRECTION: f32 = 0.3;

type Units = [f32; UNITS];

/// One hidden layer of rectified units, with a row of weights for each feature.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Network {
    biases: Units,
    guess: [Units; size_of::<GuessFeatures>() / size_of::<f32>()],
    outcome: [Units; size_of::<OutcomeFeatures>() / size_of::<f32>()],
    output: Units,
}

/// `examples/bot/fit.py` writes this file.
static NETWORK: Network = bytemuck::must_cast(*include_bytes!("weights.bin"));

/// The corrected score of a guess. Given `second`, it follows each outcome one move further.
pub(super) fn appraise(
    position: CountedPosition,
    guess: Candidate,
    first: &mut Supposition,
    second: Option<&mut Supposition>,
    meter: &mut Meter,
) -> Result<f64> {
    let units = add_weighted(NETWORK.biases, &NETWORK.guess, GuessFeatures::of(position, guess));
    mean_over_features(position, guess, first, second, meter, |_, score, features| {
        let units = add_weighted(units, &NETWORK.outcome, features);
        let terms = units.iter().zip(NETWORK.output).map(|(unit, weight)| unit.max(0.0) * weight);
        score * f64::from(1.0 + terms.sum::<f32>().clamp(-MOST_CORRECTION, MOST_CORRECTION))
    })
}

/// The mean of `value`, which is given the chance, the score and the features of each outcome.
pub(super) fn mean_over_features(
    position: CountedPosition,
    guess: Candidate,
    first: &mut Supposition,
    mut second: Option<&mut Supposition>,
    meter: &mut Meter,
    mut value: impl FnMut(f64, f64, OutcomeFeatures) -> f64,
) -> Result<f64> {
    mean_over_outcomes(position, guess, 0.0, first, meter, |outcome, meter| {
        let estimated = estimate_score(outcome.position);
        let followed = second.as_mut().map(|second| follow(outcome, second, meter)).transpose()?;
        let features = OutcomeFeatures::of(position, guess, outcome, estimated, followed);
        Ok(value(outcome.chance, followed.unwrap_or(estimated), features))
    })
}

fn add_weighted(mut units: Units, weights: &[Units], features: impl Pod) -> Units {
    for (feature, weights) in bytemuck::cast_slice::<_, f32>(&[features]).iter().zip(weights) {
        units.iter_mut().zip(weights).for_each(|(unit, weight)| *unit += feature * weight);
    }
    units
}
