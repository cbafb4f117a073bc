//! Where new games come from, and which game a seed starts.

use std::sync::Arc;

use super::{FirstCell, Pool};
use crate::error::Argument;
use crate::game::{Rules, Seed, StatedRules};
use crate::{Error, Message, Result};

#[derive(Clone)]
pub enum Source {
    /// Fresh boards with this many mines.
    Total(i64),
    /// Fresh boards with a total between these two, both included.
    Range(i64, i64),
    Pool(Arc<Pool>),
}

impl Source {
    /// The pool if there is one, and otherwise a range if there is a most, or else a total.
    pub fn new(mines: i64, most_mines: Option<i64>, pool: Option<Arc<Pool>>) -> Self {
        match (pool, most_mines) {
            (Some(pool), _) => Self::Pool(pool),
            (None, Some(most)) => Self::Range(mines, most),
            (None, None) => Self::Total(mines),
        }
    }
}

/// The game that a seed draws.
#[derive(Clone, Copy)]
pub enum Deal<'a> {
    Fresh { safe_cells: usize },
    Pooled { pool: &'a Pool, index: usize },
}

/// A [`Source`] of games, and the rules that they share.
#[derive(Clone)]
pub struct Dealer {
    /// The total here is the least that a fresh board may have, which under a pool is 0.
    pub(super) rules: Rules,
    pub(super) source: Source,
    /// How many totals or pooled games there are to draw from.
    pub(super) choices: usize,
    pub(super) start: Option<FirstCell>,
}

impl Dealer {
    /// The total in `stated` is not used, since `source` decides it.
    pub fn new(stated: StatedRules, source: Source) -> Result<Self> {
        let rules = |mines| StatedRules { mines, ..stated }.check();
        let (rules, choices) = match source {
            Source::Total(mines) => (rules(mines)?, 1),
            Source::Range(low, high) if low > high => {
                let range = Message::from(Argument::range("mines", low, high));
                return Err(Error::Conflict(range.then(" is empty; give (low, high)")));
            }
            Source::Range(low, high) => {
                let (most, least) = (rules(high)?, rules(low)?);
                (least, most.mines() - least.mines() + 1)
            }
            Source::Pool(ref pool) => (rules(0)?, pool.size()),
        };
        Ok(Self { rules, source, choices, start: None })
    }

    /// A dealer of other games under the same rules.
    pub fn with_source(&self, source: Source) -> Result<Self> {
        let (shape, flood) = (self.rules.shape(), self.rules.flood());
        if let Source::Pool(pool) = &source
            && (pool.shape(), pool.flood()) != (shape, flood)
        {
            let cause = Message::from(format!("the pool's games are {} with ", pool.shape()))
                .then(Argument::switch("flood", pool.flood()))
                .then(format!(", but these are {shape} with "))
                .then(Argument::switch("flood", flood));
            return Err(Error::Conflict(cause.then(", which cannot change")));
        }
        Self::new(self.rules.stated(), source)?.starting(self.start)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn pool(&self) -> Option<&Arc<Pool>> {
        if let Source::Pool(pool) = &self.source { Some(pool) } else { None }
    }

    /// Whether games may differ in their totals.
    pub fn varies(&self) -> bool {
        !matches!(self.source, Source::Total(_))
    }

    /// The least and the most mines on a fresh board, unless the games come from a pool.
    pub fn totals(&self) -> Option<(usize, usize)> {
        let least = self.rules.mines();
        self.pool().is_none().then_some((least, least + self.choices - 1))
    }

    /// Users rely on a seed drawing the same game in every release, so this must never change.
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
