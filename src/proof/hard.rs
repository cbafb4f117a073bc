//! Steps for the cells that no one or two numbers settle.

use super::refutation::refute;
use super::step::{Checker, Reason, Step};
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};

/// How many of the certain cells have their steps compared.
const MOST_CELLS: usize = 24;

/// The work for shortening one step. When it runs out the step stays as it is: sound, but long.
const SHORTENING_STEPS: u64 = WORK_LIMIT / MOST_CELLS as u64;

/// The length, in sentences, that stands for an argument too long to tell.
const UNTOLD: usize = 100;

/// A step that cites no spare number for each of the few cells that `rank` puts first, among those
/// that `solved` has settled and `known` has not. Each comes with the length of its argument.
pub fn hard_steps<Rank: Ord>(
    known: &Knowledge,
    solved: &Knowledge,
    uses_total: bool,
    rank: impl Fn(PaddedCell) -> Rank,
    meter: &mut Meter,
) -> Result<Vec<(usize, Step)>> {
    let mut certain =
        memory::gather(known.unknown().filter(|&cell| solved.mark(cell) != Mark::Unknown))?;
    if !uses_total && !certain.is_empty() {
        let mut counter = LayoutCounter::default();
        counter.sweep(known, meter.allow(WORK_LIMIT))?;
        certain.retain(|&cell| counter.certainty(cell).is_some());
    }
    certain.sort_unstable_by_key(|&cell| (rank(cell), cell));
    certain.truncate(MOST_CELLS);

    let (mut checker, mut steps) = (Checker::default(), Vec::new());
    checker.assume(known, [], meter.allow(WORK_LIMIT))?;
    for cell in certain {
        let mut numbers =
            if uses_total { memory::gather(known.numbers())? } else { linked(known, cell)? };
        meter.attempt(SHORTENING_STEPS, |meter| {
            checker.shorten(&mut numbers, uses_total, cell, meter)
        })?;
        let (cited, is_mine) = (numbers.len(), solved.mark(cell) == Mark::Mine);
        let step = Step { cell, is_mine, reason: Reason::new(numbers, uses_total) };
        let told = refute(known, &step, meter)?.map_or(UNTOLD, |argument| argument.sentences());
        steps.push((told + cited, step));
    }
    Ok(steps)
}

/// The numbers of a cell's region, the nearest first.
fn linked(known: &Knowledge, cell: PaddedCell) -> Result<Vec<PaddedCell>> {
    let mut is_found = memory::zeroed::<bool>(known.shape().cells())?;
    let (mut numbers, mut next) = (Vec::new(), 0);
    let mut reach_from = |cell, numbers: &mut Vec<PaddedCell>| {
        let is_new = |&number: &PaddedCell| {
            !std::mem::replace(&mut is_found[known.unpadded(number).index()], true)
        };
        known.numbers_around(cell).filter(is_new).try_for_each(|new| memory::push(numbers, new))
    };
    reach_from(cell, &mut numbers)?;
    while let Some(&number) = numbers.get(next) {
        known.unknown_around(number).try_for_each(|cell| reach_from(cell, &mut numbers))?;
        next += 1;
    }
    Ok(numbers)
}
