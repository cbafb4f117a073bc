//! Where new games come from, and which game a seed starts.

use std::sync::Arc;

use super::Pool;
use crate::game::{FirstClick, Level, Rules, Seed, Shape};
use crate::{Error, Result};

#[derive(Clone)]
pub enum Source {
    /// Fresh boards with this many mines.
    Total(i64),
    /// Fresh boards with a total between these two, both included.
    Range(i64, i64),
    Pool(Arc<Pool>),
}

/// The options that describe the boards, as a caller gave them. One that was left out is `None`,
/// and is taken from the pool or, without a pool, from the beginner level.
pub struct BoardOptions {
    pub rows: Option<i64>,
    pub cols: Option<i64>,
    /// A total or a range.
    pub mines: Option<Source>,
    pub pool: Option<Arc<Pool>>,
    pub first_click: FirstClick,
    pub flood: Option<bool>,
    pub no_guess: bool,
}

impl BoardOptions {
    pub fn dealer(self) -> Result<Dealer> {
        let (shape, flood, source) = match &self.pool {
            Some(pool) => {
                self.check_against(pool)?;
                (pool.shape(), pool.flood(), Source::Pool(pool.clone()))
            }
            None => {
                let Level { rows, cols, mines, .. } = Level::BEGINNER;
                let shape = Shape::new(self.rows.unwrap_or(rows), self.cols.unwrap_or(cols))?;
                (shape, self.flood.unwrap_or(true), self.mines.unwrap_or(Source::Total(mines)))
            }
        };
        Dealer::new(shape, self.first_click, flood, self.no_guess, source)
    }

    fn check_against(&self, pool: &Pool) -> Result<()> {
        let refuse = |option: String, fact: String| {
            Err(Error::Invalid(format!("{option} contradicts the pool, {fact}; leave it out")))
        };
        let shape = pool.shape();
        for (name, given, side) in
            [("rows", self.rows, shape.rows()), ("cols", self.cols, shape.cols())]
        {
            if let Some(given) = given.filter(|&given| given != side as i64) {
                return refuse(format!("{name}={given}"), format!("whose games are {shape}"));
            }
        }
        let allowed = match self.mines {
            Some(Source::Total(mines)) => Some((mines..=mines, format!("mines={mines}"))),
            Some(Source::Range(low, high)) => Some((low..=high, format!("mines=({low}, {high})"))),
            _ => None,
        };
        if let Some((allowed, option)) = allowed
            && let Some((game, total)) =
                pool.totals().enumerate().find(|&(_, total)| !allowed.contains(&(total as i64)))
        {
            return refuse(option, format!("whose game {game} has a total of {total}"));
        }
        if self.flood == Some(!pool.flood()) {
            return refuse(
                flood_option(!pool.flood()),
                format!("whose games have {}", flood_option(pool.flood())),
            );
        }
        if self.no_guess && !pool.is_no_guess() {
            return refuse(
                "no_guess=True".into(),
                "whose games were not all dealt that way".into(),
            );
        }
        Ok(())
    }
}

pub(super) fn flood_option(flood: bool) -> String {
    format!("flood={}", if flood { "True" } else { "False" })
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
    rules: Rules,
    source: Source,
    /// How many totals or pooled games there are to draw from.
    choices: usize,
}

impl Dealer {
    pub fn new(
        shape: Shape,
        first_click: FirstClick,
        flood: bool,
        no_guess: bool,
        source: Source,
    ) -> Result<Self> {
        let rules = |mines| Rules::new(shape, mines, first_click, flood)?.with_no_guess(no_guess);
        let (rules, choices) = match source {
            Source::Total(mines) => (rules(mines)?, 1),
            Source::Range(low, high) if low > high => {
                let cause = format!("mines=({low}, {high}) is empty; give (low, high)");
                return Err(Error::Invalid(cause));
            }
            Source::Range(low, high) => {
                let (most, least) = (rules(high)?, rules(low)?);
                (least, most.mines() - least.mines() + 1)
            }
            Source::Pool(ref pool) if (pool.shape(), pool.flood()) != (shape, flood) => {
                return Err(Error::Invalid(format!(
                    "the pool's games are {} with {}, but these are {shape} with {}, which cannot change",
                    pool.shape(),
                    flood_option(pool.flood()),
                    flood_option(flood),
                )));
            }
            Source::Pool(ref pool) => (rules(0)?, pool.size()),
        };
        Ok(Self { rules, source, choices })
    }

    /// A dealer of other games under the same rules.
    pub fn with_source(&self, source: Source) -> Result<Self> {
        let rules = &self.rules;
        Self::new(rules.shape(), rules.first_click(), rules.flood(), rules.no_guess(), source)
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
