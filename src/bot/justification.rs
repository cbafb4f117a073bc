//! Why a guess is as good as any, even though another cell is safer.

use itertools::Itertools;

use super::coin_flips::unavoidable_flip;
use super::endgame::Endgame;
use super::{Bot, ROUNDING, safest};
use crate::Result;
use crate::game::Cell;
use crate::solver::{
    CountedPosition, Knowledge, LayoutCounter, Mark, PaddedCell, Position, Supposition,
};
use crate::work::{Meter, WORK_LIMIT};

/// One cell is called more likely than another to leave a safe move only if it leads by this much.
const NOTICEABLE: f64 = 0.01;

pub struct Justification {
    pub risk: f64,
    pub safest: Cell,
    pub least_risk: f64,
    pub grounds: Grounds,
}

/// In each pair of chances, the guess's comes first and the safest cell's second.
pub enum Grounds {
    /// If the guess is a mine, it is in a coin flip with `others`. `is_certain` says that the coin
    /// flip has formed in every layout.
    CoinFlip {
        others: Vec<Cell>,
        is_certain: bool,
    },
    /// No guess is better in its region of this many cells, on which nothing else bears.
    Sealed {
        cells: usize,
    },
    /// The chances of winning with perfect play.
    Wins([f64; 2]),
    SafestTellsNothing,
    /// The chances of leaving a safe cell to open.
    Progress([f64; 2]),
    /// The chances of living through this move and the next.
    Survival([f64; 2]),
    PartlyCoinFlip,
    /// The bot scores the guess best, for no reason that one figure shows.
    Lookahead,
}

impl Bot {
    /// Justifies a forced guess that is not the safest. It returns `None` unless the guess is
    /// provably as good as any, or is this bot's own choice.
    pub fn justify(
        &mut self,
        position: &Position,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Option<Justification>> {
        let (mut knowledge, mut counter) =
            (Knowledge::deduced(position)?, LayoutCounter::default());
        counter.count(&knowledge, meter.allow(WORK_LIMIT))?;
        counter.settle_weighed(&mut knowledge);
        let guess = knowledge.padded(cell);
        if knowledge.mark(guess) != Mark::Unknown || !knowledge.safe().is_empty() {
            return Ok(None);
        }
        counter.count(&knowledge, meter.allow(WORK_LIMIT))?;
        let counted = CountedPosition { knowledge: &knowledge, counter: &counter };
        let risk = |cell| counted.risk(cell);
        let mut safest = safest(&knowledge, risk);
        if risk(guess) <= risk(safest) * (1.0 + ROUNDING) {
            return Ok(None);
        }
        let proved = meter.attempt(WORK_LIMIT / 4, |meter| {
            proved_grounds(counted, guess, &mut safest, self.effort.endgame_layouts, meter)
        })?;
        let grounds = match proved.flatten() {
            Some(grounds) => grounds,
            None if self.choose(position, meter)? == cell => {
                let compare = |meter: &mut Meter| self.compare(counted, guess, safest, meter);
                meter.attempt(WORK_LIMIT, compare)?.unwrap_or(Grounds::Lookahead)
            }
            None => return Ok(None),
        };
        let (safest, least_risk) = (knowledge.unpadded(safest), risk(safest));
        Ok(Some(Justification { risk: risk(guess), safest, least_risk, grounds }))
    }

    /// The plainest way in which the guess that the bot has just chosen beats the safest cell.
    fn compare(
        &self,
        position: CountedPosition,
        guess: PaddedCell,
        safest: PaddedCell,
        meter: &mut Meter,
    ) -> Result<Grounds> {
        let (own, other) = (outlook(position, guess, meter)?, outlook(position, safest, meter)?);
        Ok(if other.numbers == 1 {
            Grounds::SafestTellsNothing
        } else if own.progress > other.progress + NOTICEABLE {
            Grounds::Progress([own.progress, other.progress])
        } else if own.survival > other.survival + ROUNDING {
            Grounds::Survival([own.survival, other.survival])
        } else if self.coin_flips.unavoidable_risk(guess) > 0.0 {
            Grounds::PartlyCoinFlip
        } else {
            Grounds::Lookahead
        })
    }
}

/// Grounds which prove that no move is better than `guess`. If the whole game is searched, `safest`
/// becomes the cell that wins most among those of least risk.
fn proved_grounds(
    position: CountedPosition,
    guess: PaddedCell,
    safest: &mut PaddedCell,
    most_layouts: f64,
    meter: &mut Meter,
) -> Result<Option<Grounds>> {
    if let Some(others) = unavoidable_flip(position, guess, meter)? {
        let is_certain = position.risk(guess) > 0.5 - ROUNDING;
        let others = others.into_iter().map(|cell| position.knowledge.unpadded(cell)).collect();
        return Ok(Some(Grounds::CoinFlip { others, is_certain }));
    }
    if let Some(mut endgame) = Endgame::of_board(position, most_layouts, meter)? {
        let wins = endgame.win_rate_after(guess, meter)?;
        let least = position.risk(*safest) * (1.0 + ROUNDING);
        let mut best = (-1.0, *safest);
        for cell in position.knowledge.unknown().filter(|&cell| position.risk(cell) <= least) {
            let wins = endgame.win_rate_after(cell, meter)?;
            best = if wins > best.0 { (wins, cell) } else { best };
        }
        *safest = best.1;
        let is_best = wins == endgame.win_rate(&[], meter)?;
        return Ok(is_best.then_some(Grounds::Wins([wins, best.0])));
    }
    if let Some(region) = position.regions().find(|&it| position.region_cells(it).contains(&guess))
        && let Some(mut endgame) = Endgame::of_region(position, region, most_layouts, meter)?
        && endgame.win_rate_after(guess, meter)? == endgame.win_rate(&[], meter)?
    {
        return Ok(Some(Grounds::Sealed { cells: position.region_cells(region).count() }));
    }
    Ok(None)
}

fn outlook(position: CountedPosition, cell: PaddedCell, meter: &mut Meter) -> Result<Outlook> {
    let (mut outlook, mut supposition) = (Outlook::default(), Supposition::default());
    for number in position.knowledge.possible_numbers(cell) {
        let chance = supposition.suppose(position, meter, |known| known.open(cell, number))?;
        if chance > 0.0 {
            let after = supposition.position();
            let risks = after.knowledge.unknown().map(|cell| after.risk(cell));
            // With only mines left, the game is won.
            let least = risks.filter(|&risk| risk < 1.0).reduce(f64::min).unwrap_or(0.0);
            let least = if after.knowledge.safe().is_empty() { least } else { 0.0 };
            outlook.numbers += 1;
            outlook.progress += chance * f64::from(least == 0.0);
            outlook.survival += chance * (1.0 - least);
        }
    }
    Ok(outlook)
}

/// How many numbers a cell may show, and its chances as in [`Grounds`].
#[derive(Default)]
struct Outlook {
    numbers: usize,
    progress: f64,
    survival: f64,
}
