//! Looks back over a game, and judges each reveal and chord by what the player could see.

mod unavoidable;

use crate::game::{Cell, Minefield, Move, MoveKind};
use crate::solver::{CountedPosition, Judgement, Knowledge, PaddedCell};
use crate::solver::{Position, Scratch, Verdict};
use crate::work::{Meter, TICKS_TO_STORE, WORK_LIMIT};
use crate::{Result, memory};
use unavoidable::wins_most;

pub struct Review {
    /// The reveals and chords, oldest first.
    pub moves: Vec<ReviewedMove>,
    /// The chance of living through all the moves that were lived through. It is NaN if the risk of
    /// any of them is, and otherwise 1 in a game without luck.
    pub luck: f64,
}

pub struct ReviewedMove {
    /// How many moves came before this one, flags included.
    pub number: usize,
    pub played: Move,
    pub assessment: Assessment,
}

/// What the solver makes of one move. A chance is NaN if the position is beyond the work limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assessment {
    pub verdict: Verdict,
    /// The chance that any cell which the move opens is a mine.
    pub risk: f64,
    /// The chance of a mine in the safest hidden cell.
    pub least_risk: f64,
    /// For a needless risk, a cell near it that was provably safe, if there was one.
    pub safe_cell: Option<Cell>,
    /// Whether this is a needless risk that wins as often as any other move, with perfect play. That
    /// is known of a coin flip that has formed, and of any move in a game small enough to search.
    pub was_unavoidable: bool,
}

impl Assessment {
    const SAFE: Self = Self {
        verdict: Verdict::Safe,
        risk: 0.0,
        least_risk: 0.0,
        safe_cell: None,
        was_unavoidable: false,
    };
    const UNKNOWN: Self =
        Self { verdict: Verdict::Unknown, risk: f64::NAN, least_risk: f64::NAN, ..Self::SAFE };
}

/// Two risks that differ by less than this share are the same risk, reached by different sums.
const ROUNDING: f64 = 1e-12;

/// Plays a copy of the game again from its start, and assesses each move just before it is made.
pub fn review(game: &Minefield, meter: &mut Meter) -> Result<Review> {
    let mut field = game.try_clone()?;
    while field.undo() {}
    let (mut moves, mut luck) = (memory::with_capacity(game.moves().len())?, 1.0);
    let mut assessor = Assessor::default();
    for (number, played) in game.moves().enumerate() {
        let assessment = match played.kind {
            MoveKind::Flag | MoveKind::Unflag => None,
            _ if field.protects(played.cell) => Some(Assessment::SAFE),
            _ => Some(assessor.assess(&field, played, meter)?),
        };
        // The move is given the mines that it had, so that none are searched for or drawn.
        let mines = game.layout_at(Some(number));
        let is_new = field.layout_request(played).is_some()
            || game.earlier_layouts().binary_search_by_key(&number, |it| it.until).is_ok();
        field.play_on(played, is_new.then(|| memory::copy_of(mines)).transpose()?)?;
        if let Some(assessment) = assessment {
            let was_left_to_luck = game.rules().luck() || assessment.verdict == Verdict::Unknown;
            if was_left_to_luck && field.exploded().is_none() {
                luck *= 1.0 - assessment.risk;
            }
            moves.push(ReviewedMove { number, played, assessment });
        }
    }
    Ok(Review { moves, luck })
}

/// Assesses the moves of one game, in the order in which they were made.
#[derive(Default)]
struct Assessor {
    /// What one or two numbers at a time settle, which goes on from move to move, and how many of
    /// the game's opened cells it has been told of.
    local: Option<(Knowledge, usize)>,
    /// What was proved of the last position that was counted. A cell that was provably safe then is
    /// so still.
    proved: Option<Knowledge>,
    scratch: Scratch,
}

impl Assessor {
    fn assess(&mut self, field: &Minefield, played: Move, meter: &mut Meter) -> Result<Assessment> {
        let Self { local, proved, scratch } = self;
        let (cells, safe) = (&field.cells_opened_by(played), Some(Judgement::SAFE));
        meter.allow(WORK_LIMIT).spend(TICKS_TO_STORE)?;
        let local = caught_up(local, field)?;
        if proved.as_ref().is_some_and(|proved| proved.judge(cells) == safe)
            || local.deduce_until(|local| local.judge(cells))? == safe
            || field.visible().judge_at_a_glance(cells, scratch)? == safe
        {
            return Ok(Assessment::SAFE);
        }

        // A safe cell that one or two numbers prove is the best one to show to the player.
        local.deduce()?;
        local.drop_opened_cells();
        let easy_cell = nearest_safe_cell(local, played.cell);
        meter.spend(local.shape().cells() as u64)?;
        let (proved, counter) = (proved.get_or_insert_default(), &mut scratch.counter);
        proved.copy_from(local.in_row_order())?;
        let judged = meter.attempt(WORK_LIMIT, |meter| {
            counter.count(proved, meter)?;
            let counted = CountedPosition { knowledge: proved, counter };
            counted.judge(cells, false, meter.allow(WORK_LIMIT))
        })?;
        let Some(judgement @ Judgement { verdict, risk }) = judged else {
            return Ok(without_a_count(field.visible().judge(cells, scratch, meter)?, easy_cell));
        };

        // The count gives every cell's risk, and so settles all the other cells that are certain.
        let risk_of = |cell| counter.risk(proved, proved.padded(cell));
        let risks = counter.groups(proved).map(|(risk, _)| risk).chain(counter.interior_risk());
        let least_risk = risks.chain(easy_cell.map(|_| 0.0)).fold(1.0, f64::min);
        // A chord that risks no more than one of its cells does is as good as revealing that cell.
        let guess =
            cells.iter().find(|&&cell| risk < 1.0 && risk <= risk_of(cell) * (1.0 + ROUNDING));
        counter.settle_weighed(proved);
        let was_unavoidable = match (verdict, guess) {
            (Verdict::Safe, _) => return Ok(Assessment::SAFE),
            (Verdict::Needless, Some(&guess)) => {
                let position = Position::of(field)?;
                // Without luck, waiting wins every game, however the odds stand.
                position.is_coin_flip(cells, judgement, counter, meter)?
                    || field.rules().luck() && wins_most(&position, proved, guess, meter)?
            }
            _ => false,
        };
        let safe_cell = easy_cell.or_else(|| nearest_safe_cell(proved, played.cell));
        Ok(Assessment { verdict, risk, least_risk, safe_cell, was_unavoidable })
    }
}

/// The knowledge in `local`, once it has been told of every cell that is open in `field`.
fn caught_up<'a>(
    local: &'a mut Option<(Knowledge, usize)>,
    field: &Minefield,
) -> Result<&'a mut Knowledge> {
    let opened = field.opened_cells();
    let (knowledge, told) = match local {
        Some(local) => local,
        None => local.insert((Knowledge::new(&Position::of(field)?)?, opened.len())),
    };
    for &cell in &opened[std::mem::replace(told, opened.len())..] {
        knowledge.open(knowledge.padded(cell), field.number(cell));
    }
    Ok(knowledge)
}

/// Beyond the work limit, a move is assessed by what the numbers near it settle.
fn without_a_count(Judgement { verdict, risk }: Judgement, safe_cell: Option<Cell>) -> Assessment {
    match verdict {
        Verdict::Safe => return Assessment::SAFE,
        Verdict::Unknown => return Assessment::UNKNOWN,
        _ => {}
    }
    let least_risk = if safe_cell.is_some() { 0.0 } else { f64::NAN };
    Assessment { verdict, risk, least_risk, safe_cell, was_unavoidable: false }
}

/// Of the cells that are proved safe, the nearest to `from`. A tie goes to the first in row order.
fn nearest_safe_cell(proved: &Knowledge, from: Cell) -> Option<Cell> {
    let (row, col) = proved.shape().row_col(from);
    let distance = |cell: PaddedCell| {
        let (other_row, other_col) = proved.row_col(cell);
        row.abs_diff(other_row).pow(2) + col.abs_diff(other_col).pow(2)
    };
    let nearest = proved.safe().iter().min_by_key(|&&cell| (distance(cell), cell));
    nearest.map(|&cell| proved.unpadded(cell))
}
