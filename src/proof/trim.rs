//! Cuts a proof down until it needs every step, and each step needs every number that it cites.
//!
//! The steps are tested from the last to the first. A step is dropped if every later step that is
//! kept still follows without it. That can make only earlier steps needless, so one pass finds them
//! all. A step may then turn out to need fewer numbers, in which case the whole is done again.

use itertools::Itertools;

use super::Tier;
use super::step::{Checker, Reason, Step};
use crate::solver::{Knowledge, Mark, PaddedCell};
use crate::work::{Meter, TICKS_TO_STORE, WORK_LIMIT};
use crate::{Result, memory};

/// Trims `steps`, which start from `base`. The last of them is the goal, and is always kept.
pub fn trim(base: &Knowledge, mut steps: Vec<Step>, meter: &mut Meter) -> Result<Vec<Step>> {
    meter.allow(WORK_LIMIT);
    loop {
        let mut draft = Draft::new(base, steps)?;
        draft.drop_spare_steps(meter)?;
        let mut is_shortened = false;
        for index in 0..draft.steps.len() {
            if let Some(reason) = draft.simpler_reason(index, meter)? {
                draft.steps[index].reason = reason;
                is_shortened = true;
            }
        }
        steps = draft.into_kept();
        if !is_shortened && !split_easy_pairs(base, &mut steps)? {
            return Ok(steps);
        }
    }
}

/// The search may choose a pair to avoid proving some cells, which the proof then needs anyway. One
/// number of the pair then settles the shared cells by itself. This replaces each such pair with
/// steps from one number, and returns whether there were any.
fn split_easy_pairs(base: &Knowledge, steps: &mut Vec<Step>) -> Result<bool> {
    let Some(goal) = steps.last().map(|step| step.cell) else { return Ok(false) };
    let (mut known, mut is_changed) = (Knowledge::default(), false);
    known.copy_from(base)?;
    for mut step in std::mem::take(steps) {
        let mut parts = Vec::new();
        if let Reason::Pair([a, b]) = step.reason
            && known.mark(step.cell) == Mark::Unknown
            && let Some(easy) =
                [a, b].into_iter().find(|&one| known.single_deduction(one).is_some())
        {
            let is_mine = known.need(easy) > 0;
            let part = |cell| Step { cell, is_mine, reason: Reason::Single([easy]) };
            parts.extend(known.unknown_around(easy).map(part));
            step.reason = Reason::Single([if easy == a { b } else { a }]);
            is_changed = true;
        }
        for part in parts.into_iter().chain([step]) {
            if known.mark(part.cell) == Mark::Unknown && known.mark(goal) == Mark::Unknown {
                known.settle(part.cell, part.is_mine);
                memory::push(steps, part)?;
            }
        }
    }
    Ok(is_changed)
}

struct Draft<'a> {
    base: &'a Knowledge,
    steps: Vec<Step>,
    is_kept: Vec<bool>,
    /// For each cell, one more than the index of its step, or 0.
    step_of_cell: Vec<u32>,
    checker: Checker,
}

impl<'a> Draft<'a> {
    fn new(base: &'a Knowledge, steps: Vec<Step>) -> Result<Self> {
        let mut step_of_cell = memory::zeroed(base.shape().cells())?;
        for (ordinal, step) in (1..).zip(&steps) {
            step_of_cell[base.unpadded(step.cell).index()] = ordinal;
        }
        let is_kept = memory::collect(steps.iter().map(|_| true))?;
        Ok(Self { base, steps, is_kept, step_of_cell, checker: Checker::default() })
    }

    fn into_kept(mut self) -> Vec<Step> {
        let mut is_kept = self.is_kept.into_iter();
        self.steps.retain(|_| is_kept.next() == Some(true));
        self.steps
    }

    /// The index of the step that settles `cell`, if that is kept and comes before step `index`.
    fn step_before(&self, index: usize, cell: PaddedCell) -> Option<usize> {
        let ordinal = self.step_of_cell[self.base.unpadded(cell).index()] as usize;
        ordinal.checked_sub(1).filter(|&earlier| earlier < index && self.is_kept[earlier])
    }

    /// Whether step `index` would follow from these one or two numbers.
    fn follows_locally(&self, index: usize, numbers: &[PaddedCell]) -> bool {
        let known = |cell| self.step_before(index, cell).map(|earlier| self.steps[earlier].is_mine);
        let (around, cell) = (|number| self.base.unknown_around(number), self.steps[index].cell);
        let undecided = |number| around(number).filter(|&cell| known(cell).is_none());
        let need = |number| {
            let mines = around(number).filter(|&cell| known(cell) == Some(true));
            self.base.need(number) - mines.count() as i8
        };
        let touches = |number, cell| around(number).contains(&cell);
        let suffices = |&number: &PaddedCell| {
            touches(number, cell) && [0, undecided(number).count() as i8].contains(&need(number))
        };
        let fills_unshared_cells = |number, other| {
            let unshared = undecided(number).filter(|&cell| !touches(other, cell));
            need(number) - need(other) == unshared.count() as i8
        };
        numbers.iter().any(suffices)
            || matches!(*numbers, [a, b] if touches(a, cell) != touches(b, cell)
                && (fills_unshared_cells(a, b) || fills_unshared_cells(b, a)))
    }

    fn assume_steps_before(&mut self, index: usize, meter: &mut Meter) -> Result<()> {
        let steps = self.steps[..index].iter().zip(&self.is_kept);
        let kept = steps.filter(|(_, is_kept)| **is_kept).map(|(step, _)| step);
        self.checker.assume(self.base, kept, meter)
    }

    fn follows(&mut self, index: usize, meter: &mut Meter) -> Result<bool> {
        let tier = self.steps[index].reason.tier();
        if tier <= Tier::Pair {
            meter.spend(TICKS_TO_STORE)?;
            return Ok(self.follows_locally(index, self.steps[index].reason.numbers()));
        }
        self.assume_steps_before(index, meter)?;
        let Step { cell, reason, .. } = &self.steps[index];
        self.checker.follows(reason.numbers(), tier == Tier::Total, *cell, meter)
    }

    fn drop_spare_steps(&mut self, meter: &mut Meter) -> Result<()> {
        // For each step, the kept steps after it that cite a number beside its cell.
        let mut users: Vec<Vec<usize>> = memory::collect(self.steps.iter().map(|_| Vec::new()))?;
        // The kept steps that use the total. To such a step, the cells away from its numbers are
        // all alike, so it notes just once that it needs the safe ones, and once for the mines.
        let mut totals: Vec<(usize, [bool; 2])> = Vec::new();
        for index in (0..self.steps.len()).rev() {
            // The step is left out on trial, and put back if a later step no longer follows.
            self.is_kept[index] = false;
            let (mut is_needed, is_mine) =
                (index + 1 == self.steps.len(), self.steps[index].is_mine);
            for &user in &users[index] {
                is_needed = is_needed || !self.follows(user, meter)?;
            }
            for (total, needs) in &mut totals {
                if !is_needed && !users[index].contains(total) {
                    is_needed = needs[usize::from(is_mine)] || !self.follows(*total, meter)?;
                    needs[usize::from(is_mine)] = is_needed;
                }
            }
            if !is_needed {
                continue;
            }
            self.is_kept[index] = true;
            let reason = &self.steps[index].reason;
            if reason.tier() == Tier::Total {
                memory::push(&mut totals, (index, [false; 2]))?;
            }
            let cells = reason.numbers().iter().flat_map(|&one| self.base.unknown_around(one));
            for earlier in cells.filter_map(|cell| self.step_before(index, cell)) {
                if users[earlier].last() != Some(&index) {
                    memory::push(&mut users[earlier], index)?;
                }
            }
        }
        Ok(())
    }

    /// A reason of a lower tier or with fewer numbers, if step `index` is kept and has one.
    fn simpler_reason(&mut self, index: usize, meter: &mut Meter) -> Result<Option<Reason>> {
        let Step { cell, ref reason, .. } = self.steps[index];
        let (tier, cited) = (reason.tier(), reason.numbers().len());
        if tier == Tier::Single || !self.is_kept[index] {
            return Ok(None);
        }
        let mut around = self.base.numbers_around(cell);
        if let Some(number) = around.find(|&number| self.follows_locally(index, &[number])) {
            return Ok(Some(Reason::Single([number])));
        }
        if tier == Tier::Pair {
            return Ok(None);
        }
        let mut numbers = memory::copy_of(reason.numbers())?;
        self.assume_steps_before(index, meter)?;
        let uses_total = !self.checker.follows(&numbers, false, cell, meter)?;
        self.checker.shorten(&mut numbers, uses_total, cell, meter)?;
        let simpler = Reason::new(numbers, uses_total);
        Ok(((simpler.tier(), simpler.numbers().len()) < (tier, cited)).then_some(simpler))
    }
}
