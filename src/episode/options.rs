//! The options of a series of games, checked once for whatever plays them.

use std::sync::Arc;

use super::{Dealer, Pool, Referee, Rewards, Source, StatedStart};
use crate::error::Argument;
use crate::game::{FirstClick, Rules, StatedRules};
use crate::{Error, Message, Result};

/// Where the games come from, and how their steps are paid.
#[derive(Clone)]
pub struct GameOptions {
    pub dealer: Dealer,
    pub referee: Referee,
}

/// [`GameOptions`] as a caller or a file states them, not yet checked.
pub struct StatedOptions {
    /// Under a range of mines, these rules have the least total.
    pub rules: StatedRules,
    pub most_mines: Option<i64>,
    pub pool: Option<Arc<Pool>>,
    pub start: Option<StatedStart>,
    pub rewards: Rewards,
    pub max_steps: Option<i64>,
}

impl StatedOptions {
    /// Checks a caller's options, which must agree with every game of their pool.
    pub fn check(self) -> Result<GameOptions> {
        if let Some(pool) = &self.pool {
            self.check_against(pool)?;
        }
        self.restore()
    }

    /// Checks stored options. Their pool may have been configured later, and so need not agree.
    pub fn restore(self) -> Result<GameOptions> {
        let source = Source::new(self.rules.mines, self.most_mines, self.pool);
        let dealer = Dealer::new(self.rules, source)?;
        let start = self.start.map(|start| start.check(dealer.rules().shape())).transpose()?;
        let dealer = dealer.starting(start)?;
        let referee = Referee::new(dealer.rules(), self.rewards, self.max_steps)?;
        Ok(GameOptions { dealer, referee })
    }

    fn check_against(&self, pool: &Pool) -> Result<()> {
        let refuse = |option: Argument, fact: Message| {
            let cause = Message::from(option).then(" contradicts the pool, whose ").then(fact);
            Err(Error::Conflict(cause.then("; leave it out")))
        };
        let (StatedRules { rows, cols, mines, flood, no_guess, .. }, shape) =
            (self.rules, pool.shape());
        for (name, given, side) in [("rows", rows, shape.rows()), ("cols", cols, shape.cols())] {
            if given != side as i64 {
                return refuse(Argument::number(name, given), format!("games are {shape}").into());
            }
        }
        let allowed = mines..=self.most_mines.unwrap_or(mines);
        if let Some((game, total)) =
            pool.totals().enumerate().find(|&(_, total)| !allowed.contains(&(total as i64)))
        {
            let option = match self.most_mines {
                Some(most) => Argument::range("mines", mines, most),
                None => Argument::number("mines", mines),
            };
            return refuse(option, format!("game {game} has a total of {total}").into());
        }
        if flood != pool.flood() {
            let fact = Message::from("games have ").then(Argument::switch("flood", pool.flood()));
            return refuse(Argument::switch("flood", flood), fact);
        }
        if no_guess && !pool.is_no_guess() {
            let fact = "games were not all dealt that way".into();
            return refuse(Argument::switch("no_guess", true), fact);
        }
        Ok(())
    }
}

impl GameOptions {
    /// The default options, but for the games, which come from `pool`.
    pub fn of_pool(pool: Arc<Pool>) -> Result<Self> {
        let rules = Rules::new(pool.shape(), 0, FirstClick::Any, pool.flood())?.stated();
        let rules = StatedRules { first_click: FirstClick::Opening, ..rules };
        let rewards = Rewards::default();
        StatedOptions {
            rules,
            most_mines: None,
            pool: Some(pool),
            start: None,
            rewards,
            max_steps: None,
        }
        .restore()
    }

    pub fn stated(&self) -> StatedOptions {
        StatedOptions {
            rules: self.dealer.rules().stated(),
            most_mines: match self.dealer.source() {
                Source::Range(_, most) => Some(*most),
                _ => None,
            },
            pool: self.dealer.pool().cloned(),
            start: self.dealer.start().map(|start| start.stated(self.dealer.rules().shape())),
            rewards: self.referee.rewards(),
            max_steps: Some(self.referee.max_steps() as i64),
        }
    }
}
