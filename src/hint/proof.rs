//! Finds a few numbers that settle a cell, where no one or two do.

use rustc_hash::FxHashSet;

use super::{Claim, Reason};
use crate::Result;
use crate::solver::{Census, Knowledge, Mark, PaddedCell};
use crate::work::{Meter, WORK_LIMIT};

/// How many of the certain cells have their proofs compared.
const MOST_CELLS: usize = 24;

/// The steps for shortening one proof. When they run out it stays as it is: sound, but long.
const SHORTENING_STEPS: u64 = WORK_LIMIT / MOST_CELLS as u64;

/// The shortest proof found of anything that `solved` knows and `seen` does not. `seen` is left
/// heeding only some of its numbers.
pub(super) fn smallest(
    seen: &mut Knowledge,
    solved: &Knowledge,
    meter: &mut Meter,
) -> Result<Option<Claim>> {
    let mut certain: Vec<PaddedCell> =
        seen.unknown().filter(|&cell| solved.mark(cell) != Mark::Unknown).collect();
    let mut census = Census::default();
    census.sweep(seen, meter.allow(WORK_LIMIT))?;
    let needs_total = certain.iter().all(|&cell| census.certainty(cell).is_none());
    certain.retain(|&cell| needs_total || census.certainty(cell).is_some());
    certain.sort_by_key(|&cell| solved.mark(cell) == Mark::Mine);
    certain.truncate(MOST_CELLS);

    let all: Vec<PaddedCell> = seen.numbers().collect();
    let starts =
        certain.iter().map(|&cell| if needs_total { all.clone() } else { linked(seen, cell) });
    let mut best: Option<(PaddedCell, Vec<PaddedCell>)> = None;
    for (&cell, mut numbers) in certain.iter().zip(starts.collect::<Vec<_>>()) {
        let mut prover = Prover { seen, census: &mut census, cell, needs_total };
        meter.attempt(SHORTENING_STEPS, |meter| prover.shorten(&mut numbers, meter))?;
        if best.as_ref().is_none_or(|(_, shortest)| numbers.len() < shortest.len()) {
            best = Some((cell, numbers));
        }
    }
    Ok(best.map(|(cell, numbers)| Claim {
        cell,
        is_mine: solved.mark(cell) == Mark::Mine,
        reason: if needs_total { Reason::Total(numbers) } else { Reason::Group(numbers) },
    }))
}

/// The numbers of a cell's region, the nearest first.
fn linked(seen: &Knowledge, cell: PaddedCell) -> Vec<PaddedCell> {
    let mut numbers: Vec<PaddedCell> = seen.numbers_around(cell).collect();
    let mut found: FxHashSet<PaddedCell> = numbers.iter().copied().collect();
    let mut next = 0;
    while let Some(&number) = numbers.get(next) {
        let nearby = seen.unknown_around(number).flat_map(|cell| seen.numbers_around(cell));
        numbers.extend(nearby.filter(|&other| found.insert(other)));
        next += 1;
    }
    numbers
}

struct Prover<'a> {
    seen: &'a mut Knowledge,
    census: &'a mut Census,
    cell: PaddedCell,
    needs_total: bool,
}

impl Prover<'_> {
    fn follows_from(&mut self, numbers: &[PaddedCell], meter: &mut Meter) -> Result<bool> {
        self.seen.heed_only(numbers);
        self.census.sweep(self.seen, meter)?;
        if !self.needs_total {
            return Ok(self.census.certainty(self.cell).is_some());
        }
        self.census.weigh(self.seen, meter)?;
        Ok(matches!(self.census.risk(self.seen, self.cell), 0.0 | 1.0))
    }

    /// Drops numbers from the back, in ever smaller runs, until each that is left is needed.
    fn shorten(&mut self, numbers: &mut Vec<PaddedCell>, meter: &mut Meter) -> Result<()> {
        let mut run = numbers.len();
        while run > 0 {
            let mut end = numbers.len();
            while end > 0 {
                let start = end.saturating_sub(run);
                let rest = [&numbers[..start], &numbers[end..]].concat();
                if self.follows_from(&rest, meter)? {
                    *numbers = rest;
                }
                end = start;
            }
            run /= 2;
        }
        Ok(())
    }
}
