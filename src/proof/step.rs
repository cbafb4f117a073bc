//! One step of a proof, and the test of whether it follows from what it cites.

use super::{Pattern, Tier};
use crate::solver::{Knowledge, LayoutCounter, LocalDeduction, PaddedCell};
use crate::work::Meter;
use crate::{Result, memory};

/// The work charged for each number that a step cites, before any counting.
const TICKS_PER_NUMBER: u64 = 64;

pub struct Step {
    pub cell: PaddedCell,
    pub is_mine: bool,
    pub reason: Reason,
}

impl Step {
    /// The step's pattern, once the mines of `known` are taken off its numbers.
    pub fn pattern(&self, known: &Knowledge) -> Option<Pattern> {
        let Reason::Pair(numbers) = self.reason else { return None };
        Pattern::of(known, numbers, |number| known.need(number))
    }
}

/// The numbers that a step cites.
pub enum Reason {
    Single([PaddedCell; 1]),
    Pair([PaddedCell; 2]),
    Group(Vec<PaddedCell>),
    Total(Vec<PaddedCell>),
}

impl Reason {
    pub fn new(numbers: Vec<PaddedCell>, uses_total: bool) -> Self {
        match numbers[..] {
            _ if uses_total => Self::Total(numbers),
            [number] => Self::Single([number]),
            [a, b] => Self::Pair([a, b]),
            _ => Self::Group(numbers),
        }
    }

    pub fn of(found: &LocalDeduction) -> Self {
        found
            .partner
            .map_or(Self::Single([found.number]), |other| Self::Pair([found.number, other]))
    }

    pub fn numbers(&self) -> &[PaddedCell] {
        match self {
            Self::Single(numbers) => numbers,
            Self::Pair(numbers) => numbers,
            Self::Group(numbers) | Self::Total(numbers) => numbers,
        }
    }

    pub fn tier(&self) -> Tier {
        match self {
            Self::Single(_) => Tier::Single,
            Self::Pair(_) => Tier::Pair,
            Self::Group(_) => Tier::Group,
            Self::Total(_) => Tier::Total,
        }
    }
}

/// Tests a step of any kind, by solving the position with only the numbers that it cites.
#[derive(Default)]
pub struct Checker {
    knowledge: Knowledge,
    counter: LayoutCounter,
}

impl Checker {
    /// From now on, takes `base` and these steps as known.
    pub fn assume<'a>(
        &mut self,
        base: &Knowledge,
        steps: impl IntoIterator<Item = &'a Step>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.spend(base.shape().cells() as u64)?;
        self.knowledge.copy_from(base)?;
        steps.into_iter().for_each(|step| self.knowledge.settle(step.cell, step.is_mine));
        Ok(())
    }

    pub fn follows(
        &mut self,
        numbers: &[PaddedCell],
        uses_total: bool,
        cell: PaddedCell,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { knowledge, counter } = self;
        meter.spend(TICKS_PER_NUMBER * numbers.len() as u64)?;
        knowledge.keep_only_numbers(numbers);
        counter.sweep(knowledge, meter)?;
        if !uses_total {
            return Ok(counter.certainty(cell).is_some());
        }
        counter.weigh(knowledge, meter)?;
        Ok(matches!(counter.risk(knowledge, cell), 0.0 | 1.0))
    }

    /// Drops numbers until each that is left is needed to settle `cell`, trying long runs from the
    /// back first and then ever shorter ones. After an error, the rest still settle the cell.
    pub fn shorten(
        &mut self,
        numbers: &mut Vec<PaddedCell>,
        uses_total: bool,
        cell: PaddedCell,
        meter: &mut Meter,
    ) -> Result<()> {
        let (mut run, mut rest) = (numbers.len(), memory::with_capacity(numbers.len())?);
        while run > 0 {
            let mut end = numbers.len();
            while end > 0 {
                let start = end.saturating_sub(run);
                rest.clear();
                rest.extend(numbers[..start].iter().chain(&numbers[end..]));
                if self.follows(&rest, uses_total, cell, meter)? {
                    numbers.drain(start..end);
                }
                end = start;
            }
            run /= 2;
        }
        Ok(())
    }
}
