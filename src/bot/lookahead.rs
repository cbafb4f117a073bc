//! Chooses a guess by what it may show: the chance of living through it and the move after, with a
//! bonus for leaving safe cells to open. Guesses that come out close are followed one move further.

use super::coin_flips::CoinFlips;
use super::shortlist::{Breadth, Candidate, shortlist};
use super::{Effort, ROUNDING, Supposition, possible_numbers};
use crate::Result;
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell};
use crate::work::Meter;

/// The worth of a position with one safe cell that may tell something, with two, and so on.
const PROGRESS: [f64; 4] = [1.0, 1.02, 1.035, 1.045];
const MOST_WORTH: f64 = PROGRESS[PROGRESS.len() - 1];

/// How much the second safest cell counts beside the safest, which may prove a poor guess.
const SECOND_BEST: f64 = 0.2;

/// A guess is followed further if it is worth at least this share of the best.
const CLOSE: f64 = 0.98;
/// A number that is less likely than this is not.
const NEGLIGIBLE: f64 = 0.002;
/// What is tried for the second move.
const SECOND_GUESSES: Breadth = Breadth { tolerance: 0.92, most: 4, most_interior: 1 };
const SECOND_SAFE_CELLS: usize = 2;

/// The guess to make, unless no cell can tell anything. `suppositions` is scratch space.
pub(super) fn choose(
    knowledge: &Knowledge,
    counter: &LayoutCounter,
    coin_flips: &CoinFlips,
    effort: Effort,
    [supposition, second_supposition]: &mut [Supposition; 2],
    meter: &mut Meter,
) -> Result<Option<PaddedCell>> {
    let candidates = shortlist(knowledge, counter, coin_flips, effort.breadth)?;
    if let [only] = candidates[..] {
        return Ok(Some(only.cell));
    }
    let share = if effort.finalists > 1 { CLOSE } else { 1.0 };
    let mut finalists = leaders(&candidates, share, |candidate, floor| {
        worth_of_move(knowledge, counter, candidate, floor, supposition, None, meter)
    })?;
    finalists.truncate(effort.finalists);
    if finalists.len() > 1 {
        finalists = leaders(&finalists, 1.0, |candidate, floor| {
            worth_of_move(
                knowledge,
                counter,
                candidate,
                floor,
                supposition,
                Some(second_supposition),
                meter,
            )
        })?;
    }
    Ok(finalists.first().map(|best| best.cell))
}

/// The candidates that are worth at least `share` of the best, the best first. `worth` is given a
/// floor, below which it need not be accurate.
fn leaders(
    candidates: &[Candidate],
    share: f64,
    mut worth: impl FnMut(Candidate, f64) -> Result<f64>,
) -> Result<Vec<Candidate>> {
    let (mut scored, mut floor) = (Vec::new(), f64::MIN_POSITIVE);
    for &candidate in candidates {
        let worth = candidate.relief * worth(candidate, floor / candidate.relief)?;
        floor = floor.max(share * worth);
        scored.push((worth, candidate));
    }
    scored.retain(|&(worth, _)| worth >= floor * (1.0 - ROUNDING));
    // Coarsely, so that a tie goes to the more promising and not to a rounding error.
    scored.sort_by(|a, b| (b.0 as f32).total_cmp(&(a.0 as f32)));
    Ok(scored.into_iter().map(|(_, candidate)| candidate).collect())
}

/// The mean worth of what opening a cell leads to, or less if that is below `floor`. With a
/// `second_supposition`, each outcome is worth its best next move.
fn worth_of_move(
    knowledge: &Knowledge,
    counter: &LayoutCounter,
    Candidate { cell, safety, .. }: Candidate,
    floor: f64,
    supposition: &mut Supposition,
    mut second_supposition: Option<&mut Supposition>,
    meter: &mut Meter,
) -> Result<f64> {
    let (mut worth, mut chance_left) = (0.0, safety);
    for number in possible_numbers(knowledge, cell) {
        if chance_left < ROUNDING || worth + chance_left * MOST_WORTH < floor {
            break;
        }
        let chance = supposition
            .suppose(knowledge, counter, meter, |knowledge| knowledge.open(cell, number))?;
        if safety < 1.0 && chance > safety * (1.0 - ROUNDING) {
            // It can show only this number, so the risk would buy nothing.
            return Ok(0.0);
        }
        let Supposition { knowledge, counter } = &*supposition;
        worth += chance
            * match &mut second_supposition {
                _ if chance == 0.0 => continue,
                Some(supposition) if chance > NEGLIGIBLE => {
                    worth_of_best_move(knowledge, counter, supposition, meter)?
                }
                _ => worth_at_a_glance(knowledge, counter),
            };
        chance_left -= chance;
    }
    Ok(worth)
}

fn worth_of_best_move(
    knowledge: &Knowledge,
    counter: &LayoutCounter,
    supposition: &mut Supposition,
    meter: &mut Meter,
) -> Result<f64> {
    let enough = safe_cells(knowledge, counter).take(PROGRESS.len() + 1);
    let mut candidates: Vec<Candidate> = enough.map(Candidate::safe).collect();
    if candidates.len() > PROGRESS.len() || is_as_good_as_won(counter) {
        return Ok(MOST_WORTH);
    }
    candidates.truncate(SECOND_SAFE_CELLS);
    if candidates.is_empty() {
        candidates = shortlist(knowledge, counter, &CoinFlips::default(), SECOND_GUESSES)?;
    }
    let mut best = 0.0_f64;
    for candidate in candidates {
        best =
            best.max(worth_of_move(knowledge, counter, candidate, best, supposition, None, meter)?);
    }
    Ok(if best > 0.0 { best } else { worth_at_a_glance(knowledge, counter) })
}

fn is_as_good_as_won(counter: &LayoutCounter) -> bool {
    counter.interior_risk() == Some(0.0) || counter.ln_layouts() < ROUNDING
}

/// The safe cells that may tell something.
fn safe_cells(knowledge: &Knowledge, counter: &LayoutCounter) -> impl Iterator<Item = PaddedCell> {
    let deduced =
        knowledge.safe().iter().copied().filter(|&cell| knowledge.mark(cell) == Mark::Safe);
    let counted =
        counter.groups(knowledge).filter(|&(risk, _)| risk == 0.0).flat_map(|(_, cells)| cells);
    deduced.chain(counted).filter(|&cell| !knowledge.is_predictable(cell))
}

/// How well the next move is likely to go.
fn worth_at_a_glance(knowledge: &Knowledge, counter: &LayoutCounter) -> f64 {
    if is_as_good_as_won(counter) {
        return MOST_WORTH;
    }
    if let Some((_, worth)) = safe_cells(knowledge, counter).zip(PROGRESS).last() {
        return worth;
    }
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
        [first, second] => 1.0 - first - SECOND_BEST * (second - first),
    }
}
