//! What the network is told about a guess, and about each position that the guess may lead to.

use bytemuck::{Pod, Zeroable};

use crate::bot::lookahead::{Outcome, informative_safe_cells};
use crate::bot::shortlist::{Candidate, chance_of_clear_neighbours};
use crate::solver::{CountedPosition, Mark, PaddedCell};

/// A larger number of unknown cells counts as this many, since training saw no more.
const MOST_UNKNOWN: usize = 800;
/// A cell that is riskier than this is not thought of as the next guess.
const HOPELESS: f64 = 0.6;
/// How much a next guess is thought to gain if its interior neighbours are sure to be clear.
const CLEAR_BONUS: f64 = 0.15;

/// The counts are given as logarithms, or capped, so that no board takes them far from training.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GuessFeatures {
    risk: f32,
    risk_beyond_the_least: f32,
    coin_flip_bonus: f32,
    is_interior: f32,
    interior_neighbours: f32,
    mine_neighbours: f32,
    chance_of_clear_neighbours: f32,
    nearness_to_a_corner: f32,
    interior_risk: f32,
    unknown_cells: f32,
}

impl GuessFeatures {
    pub fn of(position: CountedPosition, guess: Candidate) -> Self {
        let CountedPosition { knowledge, counter } = position;
        let (cell, risk, shape) = (guess.cell, 1.0 - guess.safety, knowledge.shape());
        let risks = counter.groups(knowledge).map(|(risk, _)| risk).chain(counter.interior_risk());
        let (row, col) = knowledge.row_col(cell);
        let from_corner = row.min(shape.rows() - 1 - row).max(col.min(shape.cols() - 1 - col));
        let mines = knowledge.neighbours(cell).filter(|&next| knowledge.mark(next) == Mark::Mine);
        Self {
            risk: risk as f32,
            risk_beyond_the_least: (risk - risks.fold(risk, f64::min)) as f32,
            coin_flip_bonus: guess.coin_flip_bonus as f32,
            is_interior: knowledge.is_interior(cell).into(),
            interior_neighbours: interior_neighbours(position, cell) as f32,
            mine_neighbours: mines.count() as f32,
            chance_of_clear_neighbours: chance_of_clear_neighbours(position, cell) as f32,
            nearness_to_a_corner: 1.0 / (1 + from_corner) as f32,
            interior_risk: counter.interior_risk().unwrap_or(0.0) as f32,
            unknown_cells: ln_1p(knowledge.unknown_cells().min(MOST_UNKNOWN) as f64),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OutcomeFeatures {
    estimated_score: f32,
    /// Whether the position was followed a move further, and by how much that changed its score.
    is_followed: f32,
    change_by_following: f32,
    /// The logarithm of the chance of this number, if the guess is safe.
    likelihood: f32,
    new_mines_around: f32,
    safe_cells: SafeCells,
    next_guesses: NextGuesses,
    /// How many more mines the interior is expected to hold than it would at its former density.
    /// Every mine that is not there makes the rest of the game easier.
    extra_interior_mines: f32,
    change_in_density: f32,
    mines_found: f32,
    /// The change in the frontier's doubt, which is the sum of its cells' variances.
    change_in_doubt: f32,
    /// The sum of the squares by which the frontier's risks have moved.
    movement_of_risks: f32,
    /// This is 1 when one layout is left, and falls towards 0 as there are more.
    nearness_to_the_end: f32,
}

impl OutcomeFeatures {
    pub fn of(
        before: CountedPosition,
        guess: Candidate,
        Outcome { number, chance, position }: Outcome,
        estimated_score: f64,
        followed_score: Option<f64>,
    ) -> Self {
        let CountedPosition { knowledge, counter } = position;
        let former_density = before.counter.interior_risk().unwrap_or(0.0);
        let change_in_density = counter.interior_risk().map_or(0.0, |risk| risk - former_density);
        let movement = frontier(position).map(|(cell, risk)| risk - before.risk(cell));
        let doubt = |of| frontier(of).map(|(_, risk)| risk * (1.0 - risk)).sum::<f64>();
        let capped = |value: f64, most: f64| value.clamp(-most, most) as f32;
        Self {
            estimated_score: estimated_score.max(1.0 - HOPELESS) as f32,
            is_followed: followed_score.is_some().into(),
            change_by_following: capped(followed_score.map_or(0.0, |it| it - estimated_score), 0.5),
            likelihood: capped(libm::log(chance / guess.safety), 6.0),
            new_mines_around: (number - before.knowledge.possible_numbers(guess.cell).start())
                .into(),
            safe_cells: SafeCells::of(position),
            next_guesses: NextGuesses::of(position),
            extra_interior_mines: capped(change_in_density * counter.interior_cells() as f64, 4.0),
            change_in_density: capped(change_in_density, 0.1),
            mines_found: ln_1p((knowledge.known_mines() - before.knowledge.known_mines()) as f64),
            change_in_doubt: capped(doubt(position) - doubt(before), 4.0),
            movement_of_risks: ln_1p(movement.map(|change| change * change).sum()),
            nearness_to_the_end: (1.0 / (1.0 + counter.ln_layouts().max(0.0))) as f32,
        }
    }
}

/// The safe cells whose numbers are not known beforehand, and how likely they are to lead on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SafeCells {
    /// Whether there is at least one, at least two and at least three.
    at_least: [f32; 3],
    /// How many are expected to have no mine among their unknown neighbours.
    clear: f32,
    /// Of those that touch the interior, how many are expected to find no mine there.
    clear_outwards: f32,
    away_from_the_interior: f32,
}

impl SafeCells {
    fn of(position: CountedPosition) -> Self {
        let (mut count, mut clear, mut clear_outwards, mut away) = (0, 0.0, 0.0, 0.0);
        for cell in informative_safe_cells(position) {
            count += 1;
            clear += chance_of_clear_neighbours(position, cell);
            match interior_neighbours(position, cell) {
                0 => away += 1.0,
                cells => clear_outwards += chance_of_clear_interior(position, cells),
            }
        }
        Self {
            at_least: [1, 2, 3].map(|least| (count >= least).into()),
            clear: ln_1p(clear),
            clear_outwards: ln_1p(clear_outwards),
            away_from_the_interior: ln_1p(away),
        }
    }
}

/// The frontier's cells that would tell something, and are safer than a blind guess in the interior.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct NextGuesses {
    least_risks: [f32; 3],
    /// The best of their safeties, each raised by the chance of clear interior neighbours.
    best_promise: f32,
    /// The sum of the margins by which they are safer than a blind guess.
    margins: f32,
}

impl NextGuesses {
    fn of(position: CountedPosition) -> Self {
        let blind = position.counter.interior_risk().unwrap_or(HOPELESS).min(HOPELESS);
        let (mut least_risks, mut best_promise, mut margins) = ([blind; 3], 1.0 - blind, 0.0);
        for (cell, risk) in frontier(position) {
            if risk > 0.0 && risk < blind && !position.knowledge.is_predictable(cell) {
                least_risks[2] = least_risks[2].min(risk);
                least_risks.sort_unstable_by(f64::total_cmp);
                let clear = chance_of_clear_interior(position, interior_neighbours(position, cell));
                best_promise = best_promise.max((1.0 - risk) * (1.0 + CLEAR_BONUS * clear));
                margins += blind - risk;
            }
        }
        Self {
            least_risks: least_risks.map(|risk| risk as f32),
            best_promise: best_promise as f32,
            margins: ln_1p(margins),
        }
    }
}

/// Each cell of the frontier, with its risk.
fn frontier(position: CountedPosition) -> impl Iterator<Item = (PaddedCell, f64)> {
    let groups = position.counter.groups(position.knowledge);
    groups.flat_map(|(risk, cells)| cells.map(move |cell| (cell, risk)))
}

fn interior_neighbours(position: CountedPosition, cell: PaddedCell) -> usize {
    let knowledge = position.knowledge;
    knowledge.unknown_around(cell).filter(|&next| knowledge.is_interior(next)).count()
}

fn chance_of_clear_interior(position: CountedPosition, cells: usize) -> f64 {
    std::iter::repeat_n(1.0 - position.counter.interior_risk().unwrap_or(0.0), cells).product()
}

/// The logarithm is `libm`'s, because the platforms' own may round differently from one another.
fn ln_1p(value: f64) -> f32 {
    libm::logf(1.0 + value as f32)
}
