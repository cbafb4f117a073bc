//! Prepares a step on boards so large that copying one takes longer than judging a click on it.

use super::Prepared;
use crate::batch::{Games, check_one_each};
use crate::episode::{Click, PreparedClick};
use crate::game::{Cell, Rules};
use crate::solver::{Judgement, Scratch};
use crate::work::Threads;
use crate::{Result, memory};

/// The verdicts that a glance at each game gave, and a copy of just the games that need more.
pub struct Glance {
    judgements: Vec<Judgement>,
    rest: Vec<(usize, Click)>,
}

impl Glance {
    /// Whether a glance can stand in for [`Prepared::new`] under these rules, and gains by it.
    pub fn suits(rules: &Rules) -> bool {
        rules.shape().cells() > 1 << 14 && !rules.no_guess()
    }

    pub fn new(games: &Games, actions: &[Cell]) -> Result<Self> {
        check_one_each("actions", actions.len(), games.size())?;
        let mut judgements = memory::collect(actions.iter().map(|_| Judgement::NO_MOVE))?;
        let (mut rest, scratch) = (Vec::new(), &mut Scratch::default());
        for index in (0..games.size()).filter(|&index| games.is_running(index)) {
            if let Some(judgement) = games.reveal(index, actions).judge_at_a_glance(scratch)? {
                judgements[index] = judgement;
            } else {
                let click = Click::to_judge(&games.setup, games.get(index), vec![actions[index]])?;
                memory::push(&mut rest, (index, click))?;
            }
        }
        Ok(Self { judgements, rest })
    }

    /// `cells` is the size of a board.
    pub fn prepare(&self, cells: usize, threads: Threads) -> Result<Prepared> {
        let mut answers = memory::collect(self.rest.iter().map(|_| PreparedClick::default()))?;
        let (clicks, scratch) = (self.rest.iter().zip(&mut answers), || Ok(Scratch::default()));
        threads.run(clicks, cells, scratch, |((_, click), answer), scratch, meter| {
            *answer = click.prepare_with(None, scratch, meter)?;
            Ok(())
        })?;
        let judgements = memory::copy_of(&self.judgements)?;
        let mut prepared = Prepared { judgements, ..Prepared::default() };
        for (&(index, _), PreparedClick { layout, judgement }) in self.rest.iter().zip(answers) {
            prepared.judgements[index] = judgement.expect("the click is one to judge");
            if let Some(layout) = layout {
                memory::push(&mut prepared.layouts, (index, layout))?;
            }
        }
        Ok(prepared)
    }
}
