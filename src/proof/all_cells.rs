//! One proof of every certain cell, in which each step builds on all those before it.

use std::collections::VecDeque;

use super::hard::hard_steps;
use super::step::{Reason, Step};
use super::{Deduction, Prover};
use crate::solver::{Knowledge, PaddedCell};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};

/// One deduction settles at most 16 cells, each of which touches at most 8 numbers.
const MOST_QUEUED_AT_ONCE: usize = 16 * 8 + 1;

impl Prover<'_> {
    /// A step for each certain cell. Each is of the lowest tier that settles anything by then.
    pub fn explain_all(&self, meter: &mut Meter) -> Result<Vec<Deduction>> {
        if !self.is_exact {
            return Err(Meter::exhausted());
        }
        let (mut known, mut steps) = (Knowledge::new(self.position)?, Vec::new());
        // The numbers that have changed since they were last tried alone, and in pairs.
        let mut singles = VecDeque::from(memory::gather(known.numbers())?);
        let mut pairs = VecDeque::<PaddedCell>::new();
        while known.unknown_cells() > self.solved.unknown_cells() {
            for queue in [&mut singles, &mut pairs] {
                let full = |_| memory::out_of_memory::<PaddedCell>(known.shape().cells());
                queue.try_reserve(MOST_QUEUED_AT_ONCE).map_err(full)?;
            }
            let (settled_before, mut local) = (steps.len(), None);
            if let Some(number) = singles.pop_front() {
                local = known.single_deduction(number);
                pairs.extend(local.is_none().then_some(number));
            } else if let Some(number) = pairs.pop_front() {
                local = known.pair_deductions(number).next();
                // The number may have more to give with another partner.
                singles.extend(local.map(|_| number));
            } else {
                memory::push(&mut steps, self.shortest_hard_step(&known, meter)?)?;
            }
            if let Some(found) = local {
                let mines = found.mines(&known).map(|cell| (cell, true));
                for (cell, is_mine) in mines.chain(found.safe(&known).map(|cell| (cell, false))) {
                    memory::push(&mut steps, Step { cell, is_mine, reason: Reason::of(&found) })?;
                }
            }
            for step in &steps[settled_before..] {
                singles.extend(known.numbers_around(step.cell));
                known.settle(step.cell, step.is_mine);
            }
        }
        self.put_into_words(steps, Knowledge::new(self.position)?, &[], meter.allow(WORK_LIMIT))
    }

    fn shortest_hard_step(&self, known: &Knowledge, meter: &mut Meter) -> Result<Step> {
        for uses_total in [false, true] {
            let steps = hard_steps(known, &self.solved, uses_total, |_| (), meter)?;
            if let Some((_, step)) = steps.into_iter().min_by_key(|(length, _)| *length) {
                return Ok(step);
            }
        }
        Err(Meter::exhausted())
    }
}
