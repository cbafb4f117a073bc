//! The one place that decides which game a seed starts.

use std::sync::Arc;

use super::Pool;
use crate::game::{Rules, Seed};
use crate::{Error, Result};

/// Where new games come from.
#[derive(Clone)]
pub enum Source {
    /// Fresh boards with this many mines.
    Total(i64),
    /// Fresh boards with from the first to the second.
    Range(i64, i64),
    Pool(Arc<Pool>),
}

/// The game that a seed draws.
#[derive(Clone, Copy)]
pub enum Deal<'a> {
    Fresh { safe_cells: usize },
    Pooled { pool: &'a Pool, index: usize },
}

/// A [`Source`] that has been checked against the rules.
#[derive(Clone)]
pub struct Dealer {
    /// With the source's least total, or with none for a pool.
    rules: Rules,
    source: Source,
    /// How many totals or games there are to draw from.
    choices: usize,
}

impl Dealer {
    /// The total of `rules` is not used.
    pub fn new(rules: Rules, source: Source) -> Result<Self> {
        let (least, choices) = match source {
            Source::Total(mines) => (mines, 1),
            Source::Range(low, high) if low > high => {
                let cause = format!("mines=({low}, {high}) is empty; give (low, high)");
                return Err(Error::Invalid(cause));
            }
            Source::Range(low, high) => {
                (low, rules.with_mines(high)?.mines() - rules.with_mines(low)?.mines() + 1)
            }
            Source::Pool(ref pool) if pool.shape() != rules.shape() => {
                return Err(Error::Invalid(format!(
                    "the pool's games are {}, but these boards are {}, and their shape cannot change",
                    pool.shape(),
                    rules.shape()
                )));
            }
            Source::Pool(ref pool) => (0, pool.size()),
        };
        Ok(Self { rules: rules.with_mines(least)?, source, choices })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether games may differ in their totals.
    pub fn varies(&self) -> bool {
        !matches!(self.source, Source::Total(_))
    }

    /// The least and the most mines on a fresh board, unless the games come from a pool.
    pub fn totals(&self) -> Option<(usize, usize)> {
        let least = self.rules.mines();
        (!matches!(self.source, Source::Pool(_))).then_some((least, least + self.choices - 1))
    }

    /// Users rely on this draw: it must never change.
    #[inline(always)]
    pub fn deal(&self, seed: Seed) -> Deal<'_> {
        let safe_cells = self.rules.safe_cells();
        match &self.source {
            Source::Total(_) => Deal::Fresh { safe_cells },
            Source::Range(..) => Deal::Fresh { safe_cells: safe_cells - seed.choose(self.choices) },
            Source::Pool(pool) => Deal::Pooled { pool, index: seed.choose(self.choices) },
        }
    }
}
