//! Proofs that a cell is safe or a mine, graded by the reasoning that they take.
//!
//! `search` finds an easy way to a cell, with `hard` for what takes more than two numbers, and
//! `trim` cuts out all that is spare. `wording` then puts each step into words, for which
//! `refutation` finds the argument behind a hard one.

mod constraints;
mod hard;
mod pattern;
mod refutation;
mod search;
mod step;
mod tiers;
mod trim;
mod wording;

pub use constraints::Constraints;
pub use pattern::Pattern;
pub use tiers::{Tier, tiers};

use crate::game::{Cell, bits};
use crate::solver::{Knowledge, LayoutCounter, LocalDeduction, Mark, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};
use search::{Goal, derive};
use step::{Reason, Step};
use trim::trim;
use wording::Wording;

/// One step of a proof.
pub struct Deduction {
    pub cell: Cell,
    pub is_mine: bool,
    pub kind: Tier,
    /// The numbers that it uses, in row order, beside the steps before it.
    pub because: Vec<Cell>,
    pub text: String,
    pub pattern: Option<Pattern>,
}

/// Proves things of one position.
///
/// ```
/// use minesweeper::game::{FirstClick, Shape};
/// use minesweeper::proof::Prover;
/// use minesweeper::solver::Position;
/// use minesweeper::work::{Meter, NEVER};
///
/// let meter = &mut Meter::new(NEVER);
/// let position = Position::new(Shape::new(1, 4)?, &[1, -1, 1, -1], 1, FirstClick::Any)?;
/// let proof = Prover::new(&position, meter)?.explain_safe_cell(None, &[], meter)?;
/// assert_eq!(proof[0].text, "The 1 at (0, 0) touches only 1 hidden cell, so (0, 1) is a mine.");
/// assert_eq!(position.shape().row_col(proof[1].cell), (0, 3));
/// # minesweeper::Result::Ok(())
/// ```
pub struct Prover<'a> {
    position: &'a Position,
    /// All that is certain, or beyond the work limit what one or two numbers settle.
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

    /// The proof of an easy safe cell of the lowest tier, or nothing if no cell is safe. `flags` is
    /// a plane, or empty. A flag that is provably right needs no step, and any other is ignored.
    pub fn explain_safe_cell(
        &self,
        near: Option<Cell>,
        flags: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<Deduction>> {
        let base = self.knowing(bits::members(flags))?;
        let near = near.map(|cell| base.padded(cell));
        self.tell(self.prove(&base, Goal::Safe { near }, meter)?, base, flags, meter)
    }

    /// The proof of one cell, or nothing if it is open or uncertain. `flags` is as for `explain_safe_cell`.
    pub fn explain(&self, cell: Cell, flags: &[u64], meter: &mut Meter) -> Result<Vec<Deduction>> {
        let (base, padded) = (self.knowing(bits::members(flags))?, self.solved.padded(cell));
        let goal = Goal::Cell(padded);
        match base.mark(padded) {
            Mark::Unknown => self.tell(self.prove(&base, goal, meter)?, base, flags, meter),
            Mark::Mine => {
                // Other flags may be right only because this one is, so it is proved without them.
                let mut steps = self.prove(&self.knowing([])?, goal, meter)?;
                let is_flag =
                    |step: &Step| step.cell != padded && base.mark(step.cell) == Mark::Mine;
                let used = steps.iter().filter(|step| is_flag(step));
                let used = self.knowing(used.map(|step| base.unpadded(step.cell)))?;
                steps.retain(|step| !is_flag(step));
                self.tell(trim(&used, steps, meter)?, used, flags, meter)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The simplest step that can be taken from those of `known_mines` that are provably right. Of
    /// equally simple ones, a safe cell is more use than a mine.
    pub fn simplest(&self, known_mines: &[u64], meter: &mut Meter) -> Result<Option<Deduction>> {
        let base = self.knowing(bits::members(known_mines))?;
        let step = |found: LocalDeduction| {
            let safe = found.safe(&base).next();
            let cell = safe.or(found.mines(&base).next())?;
            Some(Step { cell, is_mine: safe.is_none(), reason: Reason::of(&found) })
        };
        let singles = base.numbers().filter_map(|number| base.single_deduction(number));
        let pairs = base.numbers().flat_map(|number| base.pair_deductions(number));
        let mut simplest = (singles.filter_map(step).min_by_key(|step| step.is_mine))
            .or_else(|| pairs.filter_map(step).min_by_key(|step| step.is_mine));
        for uses_total in [false, true] {
            if simplest.is_none() {
                let solved = self.is_exact.then_some(&self.solved).ok_or_else(Meter::exhausted)?;
                let is_mine = |cell| solved.mark(cell) == Mark::Mine;
                let steps = hard::hard_steps(&base, solved, uses_total, is_mine, meter)?;
                simplest =
                    steps.into_iter().min_by_key(|(length, _)| *length).map(|(_, step)| step);
            }
        }
        Ok(self.tell(Vec::from_iter(simplest), base, &[], meter)?.pop())
    }

    /// The bare position, with those of these cells settled that are provably mines.
    fn knowing(&self, mines: impl IntoIterator<Item = Cell>) -> Result<Knowledge> {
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

    /// Puts into words the steps that lead on from `known`.
    fn tell(
        &self,
        steps: Vec<Step>,
        mut known: Knowledge,
        flags: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<Deduction>> {
        let mut deductions = memory::with_capacity(steps.len())?;
        for step in steps {
            let numbers = step.reason.numbers().iter();
            let mut because = memory::collect(numbers.map(|&number| known.unpadded(number)))?;
            because.sort_unstable_by_key(|cell| cell.index());
            deductions.push(Deduction {
                cell: known.unpadded(step.cell),
                is_mine: step.is_mine,
                kind: step.reason.tier(),
                because,
                text: Wording { position: self.position, known: &known, flags }
                    .step(&step, meter)?,
                pattern: step.pattern(&known),
            });
            known.settle(step.cell, step.is_mine);
        }
        Ok(deductions)
    }
}

/// The pattern with which a position's default proof ends, where two numbers at a time give one.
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

// Former names, until their callers have moved.
pub use default_proof_pattern as leading_pattern;

impl Prover<'_> {
    pub fn lead(
        &self,
        near: Option<Cell>,
        flags: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<Deduction>> {
        self.explain_safe_cell(near, flags, meter)
    }
}
