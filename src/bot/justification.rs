//! The guess that a hint advises, and why a guess is good even though another cell is safer.

use super::endgame::{Endgame, MOST_LAYOUTS};
use super::perfect_guess::{Evidence, PerfectGuess, SEARCH_TICKS};
use super::{Bot, ROUNDING, Strength, safest, start};
use crate::Result;
use crate::game::Cell;
use crate::solver::{
    CountedPosition, Knowledge, LayoutCounter, Mark, PaddedCell, Position, Supposition,
};
use crate::work::{Meter, WORK_LIMIT};

/// One cell is called more likely than another to leave a safe move only if it leads by this much.
const NOTICEABLE: f64 = 0.01;

pub struct Advice {
    pub cell: Cell,
    /// Whether it is proved that no move wins more often. If not, the cell is the bot's choice.
    pub is_perfect: bool,
    /// There is none for a cell of least risk.
    pub justification: Option<Justification>,
}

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
    /// No guess wins more often, but the search for the safest cell's chance did not finish.
    Perfect,
    SafestTellsNothing,
    /// The chances of leaving a safe cell to open.
    Progress([f64; 2]),
    /// The chances of living through this move and the next.
    Survival([f64; 2]),
    PartlyCoinFlip,
    /// The bot scores the guess best, for no reason that one figure shows.
    Lookahead,
}

/// The guess to advise in a position with no certain cell left to point out. It is a perfect
/// move if a search finds one, and the best bot's own where that is as good.
pub fn advise(position: &Position, meter: &mut Meter) -> Result<Advice> {
    let bot = &mut Bot::new(Strength::Best);
    if position.is_blank() {
        let search = |meter: &mut Meter| start::search(position, MOST_LAYOUTS as f64, meter);
        let perfect = meter.attempt(SEARCH_TICKS, search)?.flatten();
        let cell = perfect.map_or_else(|| bot.choose(position, meter), Ok)?;
        return Ok(Advice { cell, is_perfect: perfect.is_some(), justification: None });
    }
    let choice = bot.choose(position, meter)?;
    let (knowledge, counter) = settle(position, meter)?;
    let counted = CountedPosition { knowledge: &knowledge, counter: &counter };
    let mut guess = knowledge.padded(choice);
    let proof = PerfectGuess::find(counted, guess, meter)?;
    let is_perfect = proof.is_some();
    guess = proof.as_ref().map_or(guess, |proof| proof.guess);
    let justification = defend(bot, counted, guess, proof, meter)?;
    Ok(Advice { cell: knowledge.unpadded(guess), is_perfect, justification })
}

/// Justifies a forced guess that is not the safest. It returns `None` unless the guess is
/// provably as good as any, or is the best bot's own choice.
pub fn justify(
    position: &Position,
    cell: Cell,
    meter: &mut Meter,
) -> Result<Option<Justification>> {
    let (knowledge, counter) = settle(position, meter)?;
    let counted = CountedPosition { knowledge: &knowledge, counter: &counter };
    let guess = knowledge.padded(cell);
    if knowledge.mark(guess) != Mark::Unknown
        || !knowledge.safe().is_empty()
        || safer_cell(counted, guess).is_none()
    {
        return Ok(None);
    }
    let proof = PerfectGuess::find(counted, guess, meter)?.filter(|proof| proof.guess == guess);
    let bot = &mut Bot::new(Strength::Best);
    if proof.is_none() && bot.choose(position, meter)? != cell {
        return Ok(None);
    }
    defend(bot, counted, guess, proof, meter)
}

/// Compares a guess with the safest cell. Without a proof, the bot must just have chosen it.
fn defend(
    bot: &Bot,
    position: CountedPosition,
    guess: PaddedCell,
    proof: Option<PerfectGuess>,
    meter: &mut Meter,
) -> Result<Option<Justification>> {
    let Some(mut safest) = safer_cell(position, guess) else { return Ok(None) };
    let grounds = match proof.map(|proof| proof.evidence) {
        Some(Evidence::Local(grounds)) => grounds,
        Some(Evidence::Search(mut endgame)) => {
            let wins = |meter: &mut Meter| wins(position, &mut endgame, guess, &mut safest, meter);
            meter.attempt(SEARCH_TICKS / 2, wins)?.map_or(Grounds::Perfect, Grounds::Wins)
        }
        None => {
            let compare = |meter: &mut Meter| compare(bot, position, guess, safest, meter);
            meter.attempt(WORK_LIMIT, compare)?.unwrap_or(Grounds::Lookahead)
        }
    };
    let (risk, least_risk) = (position.risk(guess), position.risk(safest));
    let safest = position.knowledge.unpadded(safest);
    Ok(Some(Justification { risk, safest, least_risk, grounds }))
}

/// The plainest way in which the guess that the bot has just chosen beats the safest cell.
fn compare(
    bot: &Bot,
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
    } else if bot.guesser.coin_flips.unavoidable_risk(guess) > 0.0 {
        Grounds::PartlyCoinFlip
    } else {
        Grounds::Lookahead
    })
}

/// Settles every certain cell of a position, and counts what is left.
fn settle(position: &Position, meter: &mut Meter) -> Result<(Knowledge, LayoutCounter)> {
    let (mut knowledge, mut counter) = (Knowledge::deduced(position)?, LayoutCounter::default());
    counter.count(&knowledge, meter.allow(WORK_LIMIT))?;
    counter.settle_weighed(&mut knowledge);
    counter.count(&knowledge, meter.allow(WORK_LIMIT))?;
    Ok((knowledge, counter))
}

/// The safest cell, unless `guess` is as safe.
fn safer_cell(position: CountedPosition, guess: PaddedCell) -> Option<PaddedCell> {
    let safest = safest(position.knowledge, |cell| position.risk(cell));
    (position.risk(guess) > position.risk(safest) * (1.0 + ROUNDING)).then_some(safest)
}

/// The chances that perfect play wins after `guess`, and after `safest`, which becomes the cell that
/// wins most among those of least risk.
fn wins(
    position: CountedPosition,
    endgame: &mut Endgame,
    guess: PaddedCell,
    safest: &mut PaddedCell,
    meter: &mut Meter,
) -> Result<[f64; 2]> {
    let (least, mut most) = (position.risk(*safest) * (1.0 + ROUNDING), -1.0);
    for cell in position.knowledge.unknown().filter(|&cell| position.risk(cell) <= least) {
        let wins = endgame.win_rate_after(cell, meter)?;
        if wins > most {
            (most, *safest) = (wins, cell);
        }
    }
    Ok([endgame.win_rate_after(guess, meter)?, most])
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
