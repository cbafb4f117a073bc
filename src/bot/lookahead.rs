//! Scores a guess by what it may show.
//!
//! A guess's *score* is the chance of living through it and the move after, with a bonus for
//! leaving safe cells to open.

use super::ROUNDING;
use super::coin_flips::CoinFlips;
use super::shortlist::{Breadth, Candidate, shortlist};
use crate::Result;
use crate::solver::{CountedPosition, Mark, PaddedCell, Supposition};
use crate::work::Meter;

/// The score of a position that has one informative safe cell, two of them, and so on.
const SAFE_CELL_SCORES: [f64; 4] = [1.0, 1.02, 1.035, 1.045];
const TOP_SCORE: f64 = SAFE_CELL_SCORES[SAFE_CELL_SCORES.len() - 1];

/// How much the second safest cell counts beside the safest, which may prove a poor guess.
const SECOND_SAFEST_WEIGHT: f64 = 0.2;

/// A number that is less likely than this is not followed further.
const NEGLIGIBLE: f64 = 0.002;
/// The guesses, or else the safe cells, that are tried as the second move.
const SECOND_GUESSES: Breadth = Breadth { tolerance: 0.92, most: 4, most_interior: 1 };
const SECOND_SAFE_CELLS: usize = 2;

/// A number that a guess may show, its chance, and the position that follows.
#[derive(Clone, Copy)]
pub(super) struct Outcome<'a> {
    pub number: u8,
    pub chance: f64,
    pub position: CountedPosition<'a>,
}

/// The score of a move. It need not be accurate if it falls below `floor`.
pub(super) fn score_move(
    position: CountedPosition,
    candidate: Candidate,
    floor: f64,
    next: &mut Supposition,
    meter: &mut Meter,
) -> Result<f64> {
    let score = |outcome: Outcome, _: &mut Meter| Ok(estimate_score(outcome.position));
    mean_over_outcomes(position, candidate, floor, next, meter, score)
}

/// The mean `score` of the outcomes of opening a cell, where a mine scores 0. It gives up once the
/// mean cannot reach `floor`.
pub(super) fn mean_over_outcomes(
    position: CountedPosition,
    Candidate { cell, safety, .. }: Candidate,
    floor: f64,
    next: &mut Supposition,
    meter: &mut Meter,
    mut score: impl FnMut(Outcome, &mut Meter) -> Result<f64>,
) -> Result<f64> {
    let (mut mean, mut chance_left) = (0.0, safety);
    for number in position.knowledge.possible_numbers(cell) {
        if chance_left < ROUNDING || mean + chance_left * TOP_SCORE < floor {
            break;
        }
        let chance = next.suppose(position, meter, |knowledge| knowledge.open(cell, number))?;
        if safety < 1.0 && chance > safety * (1.0 - ROUNDING) {
            // The cell can show only this number, so its risk would buy nothing.
            return Ok(0.0);
        }
        if chance > 0.0 {
            mean += chance * score(Outcome { number, chance, position: next.position() }, meter)?;
            chance_left -= chance;
        }
    }
    Ok(mean)
}

/// Scores an outcome by its best move, unless it is too unlikely to be worth the time.
pub(super) fn follow(outcome: Outcome, next: &mut Supposition, meter: &mut Meter) -> Result<f64> {
    if outcome.chance > NEGLIGIBLE {
        return best_score(outcome.position, next, meter);
    }
    Ok(estimate_score(outcome.position))
}

/// The score of a position's best move, among a few safe cells or else a few guesses.
fn best_score(position: CountedPosition, next: &mut Supposition, meter: &mut Meter) -> Result<f64> {
    let enough = informative_safe_cells(position).take(SAFE_CELL_SCORES.len() + 1);
    let mut candidates: Vec<Candidate> = enough.map(Candidate::safe).collect();
    if candidates.len() > SAFE_CELL_SCORES.len() || is_as_good_as_won(position) {
        return Ok(TOP_SCORE);
    }
    candidates.truncate(SECOND_SAFE_CELLS);
    if candidates.is_empty() {
        candidates = shortlist(position, &CoinFlips::default(), SECOND_GUESSES)?;
    }
    let mut best = 0.0_f64;
    for candidate in candidates {
        best = best.max(score_move(position, candidate, best, next, meter)?);
    }
    Ok(if best > 0.0 { best } else { estimate_score(position) })
}

/// Whether the whole interior is safe, or only one layout is left.
fn is_as_good_as_won(CountedPosition { counter, .. }: CountedPosition) -> bool {
    counter.interior_risk() == Some(0.0) || counter.ln_layouts() < ROUNDING
}

/// The safe cells whose numbers are not known beforehand.
pub(super) fn informative_safe_cells(
    position: CountedPosition,
) -> impl Iterator<Item = PaddedCell> {
    let CountedPosition { knowledge, counter } = position;
    let deduced =
        knowledge.safe().iter().copied().filter(|&cell| knowledge.mark(cell) == Mark::Safe);
    let counted =
        counter.groups(knowledge).filter(|&(risk, _)| risk == 0.0).flat_map(|(_, cells)| cells);
    deduced.chain(counted).filter(|&cell| !knowledge.is_predictable(cell))
}

/// Scores a position without looking ahead: by its safe cells, or else by its two safest guesses.
pub(super) fn estimate_score(position: CountedPosition) -> f64 {
    if is_as_good_as_won(position) {
        return TOP_SCORE;
    }
    if let Some((_, score)) = informative_safe_cells(position).zip(SAFE_CELL_SCORES).last() {
        return score;
    }
    let CountedPosition { knowledge, counter } = position;
    let mut least = [counter.interior_risk().unwrap_or(1.0); 2];
    for (risk, cells) in counter.groups(knowledge) {
        if risk > 0.0 && risk < least[1] {
            for _ in cells.filter(|&cell| !knowledge.is_predictable(cell)).take(2) {
                least = [least[0].min(risk), least[0].max(risk).min(least[1])];
            }
        }
    }
    match least {
        // Nothing more can be learnt, so just one of the layouts is won.
        [1.0, _] => libm::exp(-counter.ln_layouts()),
        [only, 1.0] => 1.0 - only,
        [first, second] => 1.0 - first - SECOND_SAFEST_WEIGHT * (second - first),
    }
}
