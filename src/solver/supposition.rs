//! Counts a position again as it would be if some more of its cells were known.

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
    pub fn suppose(
        &mut self,
        base: CountedPosition,
        meter: &mut Meter,
        assume: impl FnOnce(&mut Knowledge),
    ) -> Result<f64> {
        meter.spend(base.knowledge.shape().cells() as u64)?;
        self.knowledge.copy_from(base.knowledge)?;
        assume(&mut self.knowledge);
        match self.knowledge.deduce().and_then(|()| self.counter.count(&self.knowledge, meter)) {
            Ok(()) => Ok(libm::exp(self.counter.ln_layouts() - base.counter.ln_layouts())),
            Err(Error::Inconsistent(_)) => Ok(0.0),
            Err(error) => Err(error),
        }
    }

    /// The position that was last supposed, if its share was not 0.
    pub fn position(&self) -> CountedPosition<'_> {
        CountedPosition { knowledge: &self.knowledge, counter: &self.counter }
    }
}
