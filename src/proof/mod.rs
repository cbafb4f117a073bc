//! Proofs that a cell is safe or a mine, graded by the reasoning that they take.
//!
//! Throughout this module a *step* is one line of a proof, which settles one cell.
//!
//! `search` finds easy steps that lead to the cell, and asks `hard` for any that take more than two
//! numbers. `trim` drops the steps and the numbers that are not needed. `wording` then puts each
//! step into words, using the argument by contradiction that `refutation` finds for a hard one.

mod all_cells;
mod constraints;
mod fewest;
mod hard;
mod pattern;
mod prose;
mod refutation;
mod search;
mod step;
mod tiers;
mod trim;
mod wording;

use itertools::Itertools;

pub use constraints::Constraints;
pub use fewest::{MOST_NUMBERS, fewest_numbers};
pub use pattern::Pattern;
pub use prose::{Prose, Sentence, Writer};
pub use tiers::{Tier, tiers};

use crate::game::{Cell, bits};
use crate::solver::{Knowledge, LayoutCounter, LocalDeduction, Mark, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};
use search::{Goal, derive};
use step::{Reason, Step};
use trim::trim;

/// Well over the memory that a typical step takes in words, together with its copy in Python.
const BYTES_PER_STEP: usize = 2048;

/// One step of a proof.
pub struct Deduction {
    pub cell: Cell,
    pub is_mine: bool,
    pub kind: Tier,
    /// The numbers that the step uses, in row order. It may also use the steps before it.
    pub because: Vec<Cell>,
    pub prose: Prose,
    pub pattern: Option<Pattern>,
}

/// Finds proofs in one position.
pub struct Prover<'a> {
    position: &'a Position,
    /// Has every certain cell settled, or beyond the work limit, those that pairs can settle.
    solved: Knowledge,
    is_exact: bool,
}

impl<'a> Prover<'a> {
    pub fn new(position: &'a Position, meter: &mut Meter) -> Result<Self> {
        let (mut solved, mut counter) = (Knowledge::deduced(position)?, LayoutCounter::default());
        let is_exact = meter.attempt(WORK_LIMIT, |meter| counter.count(&solved, meter))?.is_some();
        if is_exact {
            counter.settle_weighed(&mut solved);
        }
        Ok(Self { position, solved, is_exact })
    }

    /// The proof of an easy safe cell of the lowest tier, or no steps if no cell is safe. `flags`
    /// is a plane, or empty. A flag that is provably right needs no step, and any other is ignored.
    pub fn explain_safe_cell(
        &self,
        near: Option<Cell>,
        flags: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<Deduction>> {
        let base = self.with_known_mines(bits::members(flags))?;
        let near = near.map(|cell| base.padded(cell));
        self.put_into_words(self.prove(&base, Goal::Safe { near }, meter)?, base, flags, meter)
    }

    /// The proof of one cell, or no steps if it is open or in doubt. `flags` is as above.
    pub fn explain(&self, cell: Cell, flags: &[u64], meter: &mut Meter) -> Result<Vec<Deduction>> {
        let (base, padded) =
            (self.with_known_mines(bits::members(flags))?, self.solved.padded(cell));
        let goal = Goal::Cell(padded);
        match base.mark(padded) {
            Mark::Unknown => {
                self.put_into_words(self.prove(&base, goal, meter)?, base, flags, meter)
            }
            Mark::Mine => {
                // The cell is flagged, and other flags may be provable only from it. So the proof
                // starts with no flags, and then drops its steps for the other flagged cells.
                let mut steps = self.prove(&self.with_known_mines([])?, goal, meter)?;
                let is_flag =
                    |step: &Step| step.cell != padded && base.mark(step.cell) == Mark::Mine;
                let used = steps.iter().filter(|step| is_flag(step));
                let used = self.with_known_mines(used.map(|step| base.unpadded(step.cell)))?;
                steps.retain(|step| !is_flag(step));
                self.put_into_words(trim(&used, steps, meter)?, used, flags, meter)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The simplest step that follows from those of `known_mines` that are provably right. Among
    /// equally simple steps, one that finds a safe cell is preferred.
    pub fn simplest(&self, known_mines: &[u64], meter: &mut Meter) -> Result<Option<Deduction>> {
        let base = self.with_known_mines(bits::members(known_mines))?;
        let step = |found: LocalDeduction| {
            let safe = found.safe(&base).next();
            let cell = safe.or(found.mines(&base).next())?;
            Some(Step { cell, is_mine: safe.is_none(), reason: Reason::of(&found) })
        };
        let singles = base.numbers().filter_map(|number| base.single_deduction(number));
        let pairs = base.numbers().flat_map(|number| base.pair_deductions(number));
        let mut simplest = (singles.filter_map(step).find_or_first(|step| !step.is_mine))
            .or_else(|| pairs.filter_map(step).find_or_first(|step| !step.is_mine));
        for uses_total in [false, true] {
            if simplest.is_none() {
                let solved = self.is_exact.then_some(&self.solved).ok_or_else(Meter::exhausted)?;
                let is_mine = |cell| solved.mark(cell) == Mark::Mine;
                let steps = hard::hard_steps(&base, solved, uses_total, is_mine, meter)?;
                simplest =
                    steps.into_iter().min_by_key(|(length, _)| *length).map(|(_, step)| step);
            }
        }
        Ok(self.put_into_words(Vec::from_iter(simplest), base, &[], meter)?.pop())
    }

    /// The position's numbers, with those of these cells settled that are provably mines.
    fn with_known_mines(&self, mines: impl IntoIterator<Item = Cell>) -> Result<Knowledge> {
        let mut base = Knowledge::new(self.position)?;
        for cell in mines.into_iter().map(|cell| self.solved.padded(cell)) {
            if self.solved.mark(cell) == Mark::Mine {
                base.settle(cell, true);
            }
        }
        Ok(base)
    }

    fn prove(&self, base: &Knowledge, goal: Goal, meter: &mut Meter) -> Result<Vec<Step>> {
        let meets_goal = |cell| match self.solved.mark(cell) {
            Mark::Unknown => false,
            mark => goal.is_met_by(cell, mark == Mark::Mine),
        };
        if self.is_exact && !base.unknown().any(meets_goal) {
            return Ok(Vec::new());
        }
        let steps = derive(base, self.is_exact.then_some(&self.solved), goal, meter)?;
        trim(base, steps.ok_or_else(Meter::exhausted)?, meter)
    }

    /// `known` is what is known before the first of the steps.
    fn put_into_words(
        &self,
        steps: Vec<Step>,
        mut known: Knowledge,
        flags: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<Deduction>> {
        let mut deductions = memory::with_capacity(steps.len())?;
        // Formatting a sentence cannot fail except by aborting, and a proof may have one for every
        // cell. So the room for them all is asked for first, and given back for them to use.
        memory::check_room(steps.len().saturating_mul(BYTES_PER_STEP))?;
        for step in steps {
            let numbers = step.reason.numbers().iter();
            let mut because = memory::collect(numbers.map(|&number| known.unpadded(number)))?;
            because.sort_unstable_by_key(|cell| cell.index());
            deductions.push(Deduction {
                cell: known.unpadded(step.cell),
                is_mine: step.is_mine,
                kind: step.reason.tier(),
                because,
                prose: wording::tell(self.position, &known, flags, &step, meter)?,
                pattern: step.pattern(&known),
            });
            known.settle(step.cell, step.is_mine);
        }
        Ok(deductions)
    }
}

/// The pattern of the last step in a position's default proof, if that needs no more than pairs.
pub fn default_proof_pattern(position: &Position, meter: &mut Meter) -> Result<Option<Pattern>> {
    let mut known = Knowledge::new(position)?;
    let Some(steps) = derive(&known, None, Goal::Safe { near: None }, meter)? else {
        return Ok(None);
    };
    let mut steps = trim(&known, steps, meter)?;
    let last = steps.pop();
    steps.iter().for_each(|step| known.settle(step.cell, step.is_mine));
    Ok(last.and_then(|step| step.pattern(&known)))
}
