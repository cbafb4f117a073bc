//! Finds a few numbers that settle a cell, where no one or two do.

use rustc_hash::FxHashSet;

use super::{Claim, Reason};
use crate::Result;
use crate::solver::{Census, Knowledge, Mark, Meter, Site, WORK_LIMIT};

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
    let mut certain: Vec<Site> =
        seen.unknown().filter(|&site| solved.mark(site) != Mark::Unknown).collect();
    let mut census = Census::default();
    census.sweep(seen, meter.allow(WORK_LIMIT))?;
    let needs_total = certain.iter().all(|&site| census.verdict(site).is_none());
    certain.retain(|&site| needs_total || census.verdict(site).is_some());
    certain.sort_by_key(|&site| solved.mark(site) == Mark::Mine);
    certain.truncate(MOST_CELLS);

    let all: Vec<Site> = seen.numbers().collect();
    let starts =
        certain.iter().map(|&site| if needs_total { all.clone() } else { linked(seen, site) });
    let mut best: Option<(Site, Vec<Site>)> = None;
    for (&site, mut numbers) in certain.iter().zip(starts.collect::<Vec<_>>()) {
        let mut prover = Prover { seen, census: &mut census, site, needs_total };
        meter.attempt(SHORTENING_STEPS, |meter| prover.shorten(&mut numbers, meter))?;
        if best.as_ref().is_none_or(|(_, shortest)| numbers.len() < shortest.len()) {
            best = Some((site, numbers));
        }
    }
    Ok(best.map(|(site, numbers)| Claim {
        site,
        is_mine: solved.mark(site) == Mark::Mine,
        reason: if needs_total { Reason::Total(numbers) } else { Reason::Group(numbers) },
    }))
}

/// The numbers of a cell's region, the nearest first.
fn linked(seen: &Knowledge, site: Site) -> Vec<Site> {
    let mut numbers: Vec<Site> = seen.numbers_around(site).collect();
    let mut found: FxHashSet<Site> = numbers.iter().copied().collect();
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
    site: Site,
    needs_total: bool,
}

impl Prover<'_> {
    fn follows_from(&mut self, numbers: &[Site], meter: &mut Meter) -> Result<bool> {
        self.seen.heed_only(numbers);
        self.census.sweep(self.seen, meter)?;
        if !self.needs_total {
            return Ok(self.census.verdict(self.site).is_some());
        }
        self.census.weigh(self.seen, meter)?;
        Ok(matches!(self.census.risk(self.seen, self.site), 0.0 | 1.0))
    }

    /// Drops numbers from the back, in ever smaller runs, until each that is left is needed.
    fn shorten(&mut self, numbers: &mut Vec<Site>, meter: &mut Meter) -> Result<()> {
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
