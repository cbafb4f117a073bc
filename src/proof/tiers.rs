//! The weakest reasoning that settles each cell.

use strum::{Display, IntoStaticStr};

use crate::Result;
use crate::solver::{Knowledge, LayoutCounter, Mark, Position};
use crate::work::{Meter, WORK_LIMIT};

/// How much a piece of reasoning uses at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Tier {
    /// One number.
    Single,
    /// Any two numbers.
    Pair,
    /// All the numbers.
    Group,
    /// All the numbers, and the mine total.
    Total,
}

impl Tier {
    pub const ALL: [Self; 4] = [Self::Single, Self::Pair, Self::Group, Self::Total];

    /// Settles all that this tier can, once the tiers below it have. `counter` is scratch space.
    pub fn settle(
        self,
        knowledge: &mut Knowledge,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<()> {
        match self {
            Self::Single => knowledge.deduce_singly()?,
            Self::Pair => knowledge.deduce()?,
            Self::Group => {
                counter.sweep(knowledge, meter.allow(WORK_LIMIT))?;
                counter.settle_swept(knowledge);
            }
            Self::Total => {
                counter.count(knowledge, meter.allow(WORK_LIMIT))?;
                counter.settle_weighed(knowledge);
            }
        }
        Ok(())
    }
}

/// Writes each cell's tier, from 1, or 0 where it is open or nothing settles it.
pub fn tiers(position: &Position, meter: &mut Meter, out: &mut [u8]) -> Result<()> {
    let (mut knowledge, mut counter) = (Knowledge::new(position)?, LayoutCounter::default());
    out.fill(0);
    for (rank, tier) in (1..).zip(Tier::ALL) {
        tier.settle(&mut knowledge, &mut counter, meter)?;
        for (cell, out) in knowledge.cells().zip(out.iter_mut()) {
            if *out == 0 && matches!(knowledge.mark(cell), Mark::Mine | Mark::Safe) {
                *out = rank;
            }
        }
    }
    Ok(())
}
