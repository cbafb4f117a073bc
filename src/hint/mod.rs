//! The simplest thing that can be said about a position, and why it is so.

mod percent;
mod proof;
mod wording;

use crate::Result;
use crate::bot::{Bot, Strength};
use crate::game::{Cell, bits};
use crate::solver::{Census, Knowledge, LocalDeduction, Mark, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};
pub use percent::Percent;
use wording::Wording;

pub struct Hint {
    pub cell: Cell,
    pub is_mine: bool,
    pub probability: f64,
    /// The numbers that it rests on, beside the flags that are provably right.
    pub because: Vec<Cell>,
    pub text: String,
}

/// From the simplest to the hardest.
enum Reason {
    Local(LocalDeduction),
    Group(Vec<PaddedCell>),
    Total(Vec<PaddedCell>),
}

struct Claim {
    cell: PaddedCell,
    is_mine: bool,
    reason: Reason,
}

/// `flags` is a plane. A flag that is provably right is taken as known, and any other is ignored.
pub fn hint(position: &Position, flags: &[u64], meter: &mut Meter) -> Result<Hint> {
    let (mut solved, mut census) = (Knowledge::new(position)?, Census::default());
    solved.deduce()?;
    let is_exact = meter.attempt(WORK_LIMIT, |meter| census.take(&solved, meter))?.is_some();
    if is_exact {
        census.settle_weighed(&mut solved);
    }
    let mut seen = Knowledge::new(position)?;
    for cell in bits::members(flags) {
        if solved.mark(solved.padded(cell)) == Mark::Mine {
            seen.settle(seen.padded(cell), true);
        }
    }

    let claim = match local_claim(&seen) {
        _ if position.is_protected() => None,
        None if !is_exact => return Err(Meter::exhausted()),
        None => proof::smallest(&mut seen, &solved, meter)?,
        found => found,
    };
    let wording = Wording { position, knowledge: &seen };
    let Some(claim) = claim else {
        let cell = Bot::new(Strength::Best).choose(position, meter)?;
        let probability =
            if position.is_protected() { 0.0 } else { census.risk(&solved, solved.padded(cell)) };
        let text = wording.guess(cell, probability);
        return Ok(Hint { cell, is_mine: false, probability, because: Vec::new(), text });
    };
    let mut numbers = match &claim.reason {
        Reason::Local(found) => found.partner.into_iter().chain([found.number]).collect(),
        Reason::Group(numbers) | Reason::Total(numbers) => numbers.clone(),
    };
    numbers.sort_unstable();
    Ok(Hint {
        cell: seen.unpadded(claim.cell),
        is_mine: claim.is_mine,
        probability: claim.is_mine.into(),
        text: wording.claim(&claim, &numbers),
        because: numbers.into_iter().map(|cell| seen.unpadded(cell)).collect(),
    })
}

/// What one number shows, or failing that two. Either way a safe cell is more use than a mine.
fn local_claim(seen: &Knowledge) -> Option<Claim> {
    let claim = |deduction: LocalDeduction| {
        let safe = deduction.safe(seen).next();
        let cell = safe.or(deduction.mines(seen).next())?;
        Some(Claim { cell, is_mine: safe.is_none(), reason: Reason::Local(deduction) })
    };
    let singles = seen.numbers().filter_map(|number| seen.by_itself(number));
    let pairs = seen.numbers().flat_map(|number| seen.in_pairs(number));
    let best_single = singles.filter_map(claim).min_by_key(|claim| claim.is_mine);
    best_single.or_else(|| pairs.filter_map(claim).min_by_key(|claim| claim.is_mine))
}
