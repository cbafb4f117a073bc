//! Steps for the cells that no one or two numbers settle.

use super::refutation::refute;
use super::step::{Checker, Reason, Step};
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};

/// Steps are made for at most this many of the certain cells.
const MOST_CELLS: usize = 24;

/// The work allowed for shortening one step. If it runs out, the step is still sound, but long.
const SHORTENING_TICKS: u64 = WORK_LIMIT / MOST_CELLS as u64;

/// An argument that is too long to tell is counted as this many sentences.
const UNTOLD_SENTENCES: usize = 100;

/// Steps for the cells that `solved` has settled and `known` has not, each with the length of its
/// argument. Only the first few cells by `rank` get a step, which cites no needless number.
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
        let mut numbers = if uses_total {
            memory::gather(known.numbers())?
        } else {
            region_numbers(known, cell)?
        };
        meter.attempt(SHORTENING_TICKS, |meter| {
            checker.shorten(&mut numbers, uses_total, cell, meter)
        })?;
        let (cited, is_mine) = (numbers.len(), solved.mark(cell) == Mark::Mine);
        let step = Step { cell, is_mine, reason: Reason::new(numbers, uses_total) };
        let told = refute(known, &step, meter)?
            .map_or(UNTOLD_SENTENCES, |argument| argument.root.sentences());
        steps.push((told + cited, step));
    }
    Ok(steps)
}

/// The numbers of a cell's region, the nearest first.
fn region_numbers(known: &Knowledge, cell: PaddedCell) -> Result<Vec<PaddedCell>> {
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
