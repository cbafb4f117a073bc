//! Taking games out of a batch, and putting games into one.

use std::sync::Arc;

use super::storage::Record;
use super::{Autoreset, Batch, Games, Options, Slot, check_one_each};
use crate::episode::{Episode, Outcome, Pool, Source};
use crate::error::Argument;
use crate::game::{GameRef, Minefield, Rules, State};
use crate::{Error, Message, Result, memory};

/// Games on their way into a batch.
pub struct Newcomers {
    games: Games,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// One game, of which every place gets a copy.
    Field,
    /// A game for each place, from a batch that deals these totals, or `None` from a pool.
    Batch(Option<(usize, usize)>),
}

impl Newcomers {
    pub fn of_field(field: &Minefield) -> Result<Self> {
        Ok(Self { games: Games::of_field(field)?, origin: Origin::Field })
    }

    pub fn of_batch(batch: &Batch) -> Result<Self> {
        Ok(Self { games: batch.games.try_clone()?, origin: Origin::Batch(batch.dealer.totals()) })
    }
}

impl Batch {
    /// Copies of these places, as a batch. If this batch owns its pool, the new one's pool has only
    /// the entries that those games came from, so that it can never deal any of the others.
    pub fn select(&self, indices: &[usize]) -> Result<Self> {
        let mut taken = self.take(indices.iter().copied())?;
        let Some(pool) = self.dealer.pool().filter(|_| self.owns_pool) else { return Ok(taken) };
        let mut entries =
            memory::gather(taken.games.slots.iter().filter_map(|slot| slot.record.pool_index))?;
        if entries.is_empty() {
            // All of the games were put here. A pool cannot be empty, so their places' entries stand in.
            entries = memory::collect(indices.iter().map(|&index| (index % pool.size()) as u32))?;
        }
        entries.sort_unstable();
        entries.dedup();
        taken.dealer = self.dealer.with_source(Source::Pool(Arc::new(pool.select(&entries)?)))?;
        let replaced = taken.replaced.iter_mut().flat_map(|games| &mut games.slots);
        for Slot { record, .. } in taken.games.slots.iter_mut().chain(replaced) {
            let entry = record.pool_index.and_then(|old| entries.binary_search(&old).ok());
            record.pool_index = entry.map(|entry| entry as u32);
        }
        Ok(taken)
    }

    pub fn try_clone(&self) -> Result<Self> {
        self.take(0..self.size())
    }

    /// Copies of these places, each with all that it remembers of the last step.
    fn take(&self, indices: impl ExactSizeIterator<Item = usize>) -> Result<Self> {
        if indices.len() == 0 {
            return Err(Error::Invalid("no game is selected, and a batch cannot be empty".into()));
        }
        let mut taken = Self::vacant(indices.len(), self.dealer.clone(), self.options)?;
        taken.owns_pool = self.owns_pool;
        for (place, index) in indices.enumerate() {
            let record = self.games.slots[index].record;
            taken.place(place).0.set(self.games.get(index), record);
            if let (true, Some(from), Some(to)) =
                (record.just_ended(), &self.replaced, &mut taken.replaced)
            {
                to.set(place, from.get(index), from.slots[index].record);
            }
        }
        Ok(taken)
    }

    /// The games that have [`Self::just_ended`], in a batch that leaves them as they are.
    pub fn take_ended(&self) -> Result<Option<Self>> {
        let (indices, games) = (memory::gather(self.just_ended())?, self.ended_games());
        if indices.is_empty() {
            return Ok(None);
        }
        let options = Options { autoreset: Autoreset::Disabled, ..self.options };
        let mut taken = Self::vacant(indices.len(), self.dealer.clone(), options)?;
        for (place, index) in indices.into_iter().enumerate() {
            taken.place(place).0.set(games.get(index), games.slots[index].record);
        }
        Ok(Some(taken))
    }

    pub fn to_pool(&self) -> Result<Pool> {
        let (games, rules) = (&self.games, self.dealer.rules());
        Pool::new(rules.shape(), rules.flood(), self.size(), |entry| {
            entry.copy_game(&games.rules(entry.index), games.get(entry.index))
        })
    }

    /// Gives each of these places one of the newcomers. If any is refused, no place changes.
    pub fn put(&mut self, indices: &[usize], newcomers: &Newcomers) -> Result<()> {
        let (theirs, ours) = (newcomers.games.setup.rules.shape(), self.dealer.rules().shape());
        if theirs != ours {
            return Err(Error::Invalid(format!(
                "a {theirs} game does not fit a batch of {ours} boards"
            )));
        }
        let is_one_each = newcomers.origin != Origin::Field;
        if is_one_each {
            check_one_each("games to put", newcomers.games.size(), indices.len())?;
        }
        let newcomer = |order: usize| if is_one_each { order } else { 0 };
        let mut slots = memory::with_capacity(indices.len())?;
        for (order, &index) in indices.iter().enumerate() {
            slots.push(self.welcome(index, newcomers, newcomer(order))?);
        }
        for (order, (&index, Slot { state, record })) in indices.iter().zip(slots).enumerate() {
            self.place(index)
                .0
                .set(GameRef { state, ..newcomers.games.get(newcomer(order)) }, record);
        }
        Ok(())
    }

    /// The slot that place `index` would have with this newcomer, or why the newcomer is refused.
    fn welcome(&self, index: usize, newcomers: &Newcomers, newcomer: usize) -> Result<Slot> {
        let refuse = |cause: Message| {
            Err(Error::Conflict(Message::from(format!("the game for place {index} ")).then(cause)))
        };
        let Slot { mut state, record } = newcomers.games.slots[newcomer];
        if newcomers.games.is_laid(newcomer) {
            // The place keeps its seed, so that places given the same game go separate ways after it.
            state = State { seed: self.games.slots[index].state.seed, is_fixed: true, ..state };
        } else if !self.could_deal(newcomers.games.rules(newcomer), index, newcomers) {
            let cause =
                "has no mines laid yet, so it needs the batch's own rules and one of its totals";
            return refuse(cause.into());
        }
        let steps = record.episode.steps;
        let outcome = self.options.referee.outcome(state.status(), steps);
        if outcome != Outcome::Running && self.options.autoreset != Autoreset::Disabled {
            let cause = if outcome.is_terminal() { "is over" } else { "has reached max_steps" };
            let cause = Message::from(format!("{cause}, so it can be put only where "));
            return refuse(cause.then(Argument::text("autoreset", Autoreset::Disabled)));
        }
        Ok(Slot {
            state,
            record: Record { episode: Episode { steps, outcome }, ..Record::default() },
        })
    }

    /// Whether this batch could have dealt a game under `rules`, either now or before a call of
    /// [`Self::configure`].
    fn could_deal(&self, rules: Rules, index: usize, newcomers: &Newcomers) -> bool {
        let (mines, totals) = (rules.mines(), self.dealer.totals());
        self.dealer.rules().with_mines(mines as i64).is_ok_and(|ours| ours == rules)
            && (totals.is_some_and(|(least, most)| (least..=most).contains(&mines))
                || newcomers.origin == Origin::Batch(totals)
                || rules == self.games.rules(index))
    }

    /// Fills a vacant place from storage. Under a same-step reset, `replaced` is the game that the
    /// last step ended there.
    pub(crate) fn restore(
        &mut self,
        index: usize,
        (game, record): (GameRef, Record),
        replaced: Option<(GameRef, Record)>,
    ) {
        self.place(index).0.set(game, record);
        if let (Some(games), Some((game, record))) = (&mut self.replaced, replaced) {
            games.set(index, game, record);
        }
    }

    /// Under a same-step reset, replaces the game that has just ended at `index` with the next.
    pub(crate) fn replace_ended(&mut self, index: usize) {
        let Slot { state, record } = self.games.slots[index];
        if let Some(replaced) = &mut self.replaced {
            replaced.set(index, self.games.get(index), record);
            let (mut place, dealer) = self.place(index);
            place.start(state.seed.next(), dealer.deal(state.seed.next()));
            place.record.ending = record.episode.outcome;
        }
    }
}
