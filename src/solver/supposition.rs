//! Counts a position again as it would be if some more of its cells were known.
//!
//! A supposition changes only the regions that it touches, so only those are swept again. The
//! others are copied from the first count, which gives the same graph for less work.

use super::paths::Total;
use super::{CountedPosition, Knowledge, LayoutCounter};
use crate::work::Meter;
use crate::{Error, Result};

/// Holds one supposed position at a time, and reuses its memory for the next.
#[derive(Default)]
pub struct Supposition {
    knowledge: Knowledge,
    counter: LayoutCounter,
}

impl Supposition {
    /// Counts the layouts of `base` in which `assume` holds, and returns their share of them all.
    /// `assume` may settle and open cells, but may not change a number.
    pub fn suppose(
        &mut self,
        base: CountedPosition,
        meter: &mut Meter,
        assume: impl FnOnce(&mut Knowledge),
    ) -> Result<f64> {
        let swept = self.sweep(base, meter, assume);
        let weighed = if_possible(swept.and_then(|()| self.counter.weigh(&self.knowledge, meter)))?;
        Ok(weighed
            .map_or(0.0, |()| libm::exp(self.counter.ln_layouts() - base.counter.ln_layouts())))
    }

    /// The position that was last supposed, if its share was not 0.
    pub fn position(&self) -> CountedPosition<'_> {
        CountedPosition { knowledge: &self.knowledge, counter: &self.counter }
    }

    /// As [`Self::suppose`], but it only counts the layouts, and does not find any cell's risk.
    pub(super) fn total(
        &mut self,
        base: CountedPosition,
        meter: &mut Meter,
        assume: impl FnOnce(&mut Knowledge),
    ) -> Result<Option<Total>> {
        let swept = self.sweep(base, meter, assume);
        if_possible(swept.and_then(|()| self.counter.total(&self.knowledge, meter)))
    }

    pub(super) fn capacity(&self) -> usize {
        self.counter.capacity()
    }

    fn sweep(
        &mut self,
        base: CountedPosition,
        meter: &mut Meter,
        assume: impl FnOnce(&mut Knowledge),
    ) -> Result<()> {
        meter.spend(base.knowledge.shape().cells() as u64)?;
        self.knowledge.copy_from(base.knowledge)?;
        assume(&mut self.knowledge);
        self.knowledge.deduce()?;
        self.counter.graph.build(&self.knowledge, Some(&base.counter.graph), meter)
    }
}

/// Turns the error that no layout fits into `None`.
pub(super) fn if_possible<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Inconsistent(_)) => Ok(None),
        result => result.map(Some),
    }
}
