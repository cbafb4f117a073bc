//! Why a guess is as good as any, though another cell is safer.

use super::coin_flips::unavoidable_flip;
use super::endgame::Endgame;
use super::{Bot, ROUNDING, Supposition, safest};
use crate::Result;
use crate::game::Cell;
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};

/// A cell is more likely to lead on only if it is so by this much.
const NOTICEABLE: f64 = 0.01;

pub struct Justification {
    pub risk: f64,
    pub safest: Cell,
    pub least_risk: f64,
    pub grounds: Grounds,
}

/// Each pair of chances is the guess's and then the safest cell's.
pub enum Grounds {
    /// Whenever it is a mine, it cannot be told from these. If certain, it never can.
    CoinFlip {
        others: Vec<Cell>,
        is_certain: bool,
    },
    /// It is a best guess in a region of so many cells that nothing else bears on.
    Sealed {
        cells: usize,
    },
    /// With perfect play.
    Wins([f64; 2]),
    SafestTellsNothing,
    /// Of leaving a safe cell to open.
    Progress([f64; 2]),
    /// Of living through this move and the next.
    Survival([f64; 2]),
    PartlyCoinFlip,
    /// The bot scores it best, for no reason that one figure shows.
    Lookahead,
}

impl Bot {
    /// The case for a forced guess that is not the safest, if it is provably as good as any or is
    /// this bot's own.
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
        let risk = |cell| counter.risk(&knowledge, cell);
        let mut case = Case {
            knowledge: &knowledge,
            counter: &counter,
            guess,
            safest: safest(&knowledge, risk),
        };
        if risk(guess) <= risk(case.safest) * (1.0 + ROUNDING) {
            return Ok(None);
        }
        let most_layouts = self.effort.endgame_layouts;
        let proved = meter.attempt(WORK_LIMIT / 4, |meter| case.proved(most_layouts, meter))?;
        let grounds = match proved.flatten() {
            Some(grounds) => grounds,
            None if self.choose(position, meter)? == cell => {
                let is_relieved = self.coin_flips.sunk_risk(guess) > 0.0;
                let likely = meter.attempt(WORK_LIMIT, |meter| case.likely(is_relieved, meter))?;
                likely.unwrap_or(Grounds::Lookahead)
            }
            None => return Ok(None),
        };
        let (safest, least_risk) = (knowledge.unpadded(case.safest), risk(case.safest));
        Ok(Some(Justification { risk: risk(guess), safest, least_risk, grounds }))
    }
}

struct Case<'a> {
    knowledge: &'a Knowledge,
    counter: &'a LayoutCounter,
    guess: PaddedCell,
    safest: PaddedCell,
}

impl Case<'_> {
    /// Grounds on which no move is better. Where the whole game is searched, the safest cell
    /// becomes the one of least risk that wins most.
    fn proved(&mut self, most_layouts: f64, meter: &mut Meter) -> Result<Option<Grounds>> {
        let Self { knowledge, counter, guess, .. } = *self;
        if let Some(others) = unavoidable_flip(knowledge, counter, guess, meter)? {
            let is_certain = counter.risk(knowledge, guess) > 0.5 - ROUNDING;
            let others = others.into_iter().map(|cell| knowledge.unpadded(cell)).collect();
            return Ok(Some(Grounds::CoinFlip { others, is_certain }));
        }
        if let Some(mut endgame) = Endgame::of_board(knowledge, counter, most_layouts, meter)? {
            let wins = endgame.win_rate_after(guess, meter)?;
            let least = counter.risk(knowledge, self.safest) * (1.0 + ROUNDING);
            let mut best = (-1.0, self.safest);
            for cell in knowledge.unknown().filter(|&cell| counter.risk(knowledge, cell) <= least) {
                let wins = endgame.win_rate_after(cell, meter)?;
                best = if wins > best.0 { (wins, cell) } else { best };
            }
            self.safest = best.1;
            let is_best = wins == endgame.win_rate(&[], meter)?;
            return Ok(is_best.then_some(Grounds::Wins([wins, best.0])));
        }
        let holds_guess =
            |&region: &usize| counter.region_cells(knowledge, region).any(|it| it == guess);
        if let Some(region) = counter.regions().find(holds_guess)
            && let Some(mut endgame) =
                Endgame::of_region(knowledge, counter, region, most_layouts, meter)?
            && endgame.win_rate_after(guess, meter)? == endgame.win_rate(&[], meter)?
        {
            return Ok(Some(Grounds::Sealed {
                cells: counter.region_cells(knowledge, region).count(),
            }));
        }
        Ok(None)
    }

    /// The plainest way in which the guess that the bot scored best does better than the safest.
    fn likely(&self, is_relieved: bool, meter: &mut Meter) -> Result<Grounds> {
        let (own, other) = (self.outlook(self.guess, meter)?, self.outlook(self.safest, meter)?);
        Ok(if other.numbers == 1 {
            Grounds::SafestTellsNothing
        } else if own.progress > other.progress + NOTICEABLE {
            Grounds::Progress([own.progress, other.progress])
        } else if own.survival > other.survival + ROUNDING {
            Grounds::Survival([own.survival, other.survival])
        } else if is_relieved {
            Grounds::PartlyCoinFlip
        } else {
            Grounds::Lookahead
        })
    }

    fn outlook(&self, cell: PaddedCell, meter: &mut Meter) -> Result<Outlook> {
        let (mut outlook, mut after) = (Outlook::default(), Supposition::default());
        for number in super::possible_numbers(self.knowledge, cell) {
            let open = |knowledge: &mut Knowledge| knowledge.open(cell, number);
            let chance = after.suppose(self.knowledge, self.counter, meter, open)?;
            if chance > 0.0 {
                let Supposition { knowledge, counter } = &after;
                let risks = knowledge.unknown().map(|cell| counter.risk(knowledge, cell));
                // With only mines left the game is won.
                let least = risks.filter(|&risk| risk < 1.0).reduce(f64::min).unwrap_or(0.0);
                let least = if knowledge.safe().is_empty() { least } else { 0.0 };
                outlook.numbers += 1;
                outlook.progress += chance * f64::from(least == 0.0);
                outlook.survival += chance * (1.0 - least);
            }
        }
        Ok(outlook)
    }
}

/// What opening a cell leads to.
#[derive(Default)]
struct Outlook {
    /// How many it may show.
    numbers: usize,
    progress: f64,
    survival: f64,
}
