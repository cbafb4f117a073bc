//! Finds easy steps that lead to a cell, in the way that Dijkstra's algorithm finds a short path.
//!
//! A step costs its own effort plus that of the steps it builds on. Every step that could be taken
//! now is *offered* to a queue. The cheapest is taken, which may make more steps possible. The
//! search first uses single numbers, and turns to each higher tier only if the goal is missed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::Tier;
use super::hard::hard_steps;
use super::step::{Reason, Step};
use crate::solver::{Knowledge, LocalDeduction, Mark, PaddedCell};
use crate::work::{Meter, TICKS_TO_STORE, WORK_LIMIT};
use crate::{Result, memory};

/// The effort of following a proof, where a step from one number counts as 1.
type MentalEffort = u32;

const PAIR_EFFORT: MentalEffort = 4;
const EFFORT_PER_SENTENCE: MentalEffort = 2;

/// A proof may take one more step for a cell that is this much nearer.
const CELLS_PER_STEP: MentalEffort = 3;

#[derive(Clone, Copy)]
pub enum Goal {
    Cell(PaddedCell),
    Safe { near: Option<PaddedCell> },
}

impl Goal {
    pub fn is_met_by(self, cell: PaddedCell, is_mine: bool) -> bool {
        match self {
            Self::Cell(wanted) => cell == wanted,
            Self::Safe { .. } => !is_mine,
        }
    }

    fn distance(self, knowledge: &Knowledge, cell: PaddedCell) -> MentalEffort {
        let (Self::Cell(centre) | Self::Safe { near: Some(centre) }) = self else { return 0 };
        let (a, b) = (knowledge.row_col(centre), knowledge.row_col(cell));
        a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) as MentalEffort
    }
}

/// Steps from `base` that end with the goal, most of them not needed, or `None` if there are none.
/// They use one or two numbers at a time, or any reasoning if `solved` gives the certain cells.
pub fn derive(
    base: &Knowledge,
    solved: Option<&Knowledge>,
    goal: Goal,
    meter: &mut Meter,
) -> Result<Option<Vec<Step>>> {
    let mut search = Search::new(base, goal, Tier::Single, meter)?;
    if search.run(meter)? {
        return Ok(Some(search.steps));
    }
    // The search starts again from `base`, since one pair may replace a long chain of singles.
    search = Search::new(base, goal, Tier::Pair, meter)?;
    if search.run(meter)? {
        return Ok(Some(search.steps));
    }
    let Some(solved) = solved else { return Ok(None) };
    for uses_total in [false, true] {
        search.offer_hard_steps(solved, uses_total, meter)?;
        if search.run(meter)? {
            return Ok(Some(search.steps));
        }
    }
    Ok(None)
}

/// The effort and the cell of a step that could be taken, and its index among those offered.
type Offer = (MentalEffort, PaddedCell, usize);

struct Search<'a> {
    base: &'a Knowledge,
    goal: Goal,
    /// Whether numbers are tried only alone, or in pairs too.
    local_tier: Tier,
    /// What is known after the steps taken so far.
    known: Knowledge,
    steps: Vec<Step>,
    /// For each cell, the effort of the best offer, or 0 if there has been none.
    efforts: Vec<MentalEffort>,
    offers: Vec<Option<Step>>,
    queue: BinaryHeap<Reverse<Offer>>,
}

impl<'a> Search<'a> {
    fn new(base: &'a Knowledge, goal: Goal, local_tier: Tier, meter: &mut Meter) -> Result<Self> {
        let mut search = Self {
            base,
            goal,
            local_tier,
            known: Knowledge::default(),
            steps: Vec::new(),
            efforts: memory::zeroed(base.shape().cells())?,
            offers: Vec::new(),
            queue: BinaryHeap::new(),
        };
        search.known.copy_from(base)?;
        meter.allow(WORK_LIMIT);
        base.numbers().try_for_each(|number| search.examine(number, meter))?;
        Ok(search)
    }

    /// Takes the cheapest step again and again, and returns whether the steps now end with the
    /// goal. It goes on past the goal while a costlier step might still find a nearer cell.
    fn run(&mut self, meter: &mut Meter) -> Result<bool> {
        meter.allow(WORK_LIMIT);
        // The score of the best cell so far that meets the goal, and the steps up to it.
        let mut best: Option<(MentalEffort, usize)> = None;
        while let Some(Reverse((effort, cell, offer))) = self.queue.pop() {
            let least_score = effort.saturating_mul(CELLS_PER_STEP);
            if best.is_some_and(|(score, _)| score <= least_score) {
                break;
            }
            let is_unknown = self.known.mark(cell) == Mark::Unknown;
            let Some(step) = self.offers[offer].take_if(|_| is_unknown) else { continue };
            let score = least_score.saturating_add(self.goal.distance(self.base, cell));
            if self.goal.is_met_by(cell, step.is_mine) && best.is_none_or(|best| score < best.0) {
                best = Some((score, self.steps.len() + 1));
            }
            self.known.settle(cell, step.is_mine);
            memory::push(&mut self.steps, step)?;
            self.base.numbers_around(cell).try_for_each(|number| self.examine(number, meter))?;
        }
        if let Some((_, length)) = best {
            self.steps.truncate(length);
        }
        Ok(best.is_some())
    }

    /// Offers what a number now settles.
    fn examine(&mut self, number: PaddedCell, meter: &mut Meter) -> Result<()> {
        meter.spend(TICKS_TO_STORE)?;
        if let Some(found) = self.known.single_deduction(number) {
            return self.offer_local(found);
        }
        if self.local_tier == Tier::Pair {
            // A pair is not offered if one of its numbers settles cells by itself.
            let is_needed = |found: &LocalDeduction| {
                Reason::of(found)
                    .numbers()
                    .iter()
                    .all(|&one| self.known.single_deduction(one).is_none())
            };
            let pairs = self.known.pair_deductions(number).filter(is_needed).collect_vec();
            pairs.into_iter().try_for_each(|found| self.offer_local(found))?;
        }
        Ok(())
    }

    fn offer_local(&mut self, found: LocalDeduction) -> Result<()> {
        let base = self.base;
        // A step that finds mines builds on the number's safe cells, and one that finds safe cells
        // builds on its mines. A cell that a pair shares counts for both, so it need not be known.
        let built_on = |number, other: Option<PaddedCell>, mark| {
            let is_shared = |cell| other.is_some_and(|it| base.numbers_around(cell).contains(&it));
            let cells = base.unknown_around(number).filter(|&cell| !is_shared(cell));
            self.effort_of(cells.filter(|&cell| self.known.mark(cell) == mark))
        };
        let effort = match found.partner {
            Some(partner) => built_on(found.number, Some(partner), Mark::Safe)
                .saturating_add(built_on(partner, Some(found.number), Mark::Mine))
                .saturating_add(PAIR_EFFORT),
            None => {
                let others =
                    if self.known.need(found.number) == 0 { Mark::Mine } else { Mark::Safe };
                built_on(found.number, None, others).saturating_add(1)
            }
        };
        let mines = found.mines(base).map(|cell| (cell, true));
        for (cell, is_mine) in mines.chain(found.safe(base).map(|cell| (cell, false))) {
            self.offer(effort, Step { cell, is_mine, reason: Reason::of(&found) })?;
        }
        Ok(())
    }

    fn offer_hard_steps(
        &mut self,
        solved: &Knowledge,
        uses_total: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let (base, goal) = (self.base, self.goal);
        let rank = |cell| {
            (!goal.is_met_by(cell, solved.mark(cell) == Mark::Mine), goal.distance(base, cell))
        };
        for (sentences, step) in hard_steps(&self.known, solved, uses_total, rank, meter)? {
            let cells = step.reason.numbers().iter().flat_map(|&one| base.unknown_around(one));
            let built_on = cells.filter(|&cell| self.known.mark(cell) != Mark::Unknown);
            // All steps that use the total build on every known mine, so none pays for that.
            let built_on = if uses_total { 0 } else { self.effort_of(built_on) };
            let own_effort = EFFORT_PER_SENTENCE * sentences as MentalEffort;
            self.offer(built_on.saturating_add(own_effort), step)?;
        }
        Ok(())
    }

    fn effort_of(&self, cells: impl Iterator<Item = PaddedCell>) -> MentalEffort {
        let efforts = cells.map(|cell| self.efforts[self.base.unpadded(cell).index()]);
        efforts.fold(0, MentalEffort::saturating_add)
    }

    fn offer(&mut self, effort: MentalEffort, step: Step) -> Result<()> {
        let best = &mut self.efforts[self.base.unpadded(step.cell).index()];
        if *best == 0 || effort < *best {
            *best = effort;
            let queued = self.queue.len();
            self.queue.try_reserve(1).map_err(|_| memory::out_of_memory::<Offer>(queued))?;
            self.queue.push(Reverse((effort, step.cell, self.offers.len())));
            memory::push(&mut self.offers, Some(step))?;
        }
        Ok(())
    }
}
