//! Many games of one shape, stepped together.
//!
//! A batch has a fixed number of places, each of which holds one game after another. Work that may
//! take long, such as solving, is done on a copy of the [`Games`], so that nobody holds the batch
//! meanwhile, and an interruption leaves the batch as it was.

mod encoding;
mod observing;
mod replaying;
mod resampling;
mod selecting;
mod solving;
mod stepping;
mod storage;

use std::sync::Arc;

pub use encoding::{Encoding, Form, PlaneType, check_counts, check_totals};
pub use observing::Endings;
pub use replaying::Transcript;
pub use resampling::Resampled;
pub use selecting::Newcomers;
pub use stepping::{Glance, Prepared, Results};
pub use storage::{Games, Record, Slot};

use strum::{Display, EnumString, VariantNames};

use crate::episode::{Deal, Dealer, GameOptions, Opening, Pool, Referee, Source};
use crate::game::{Board, FloodQueue, Picture, Seed, Setup, Shape, Start};
use crate::memory::{self, SharedBytes};
use crate::work::Workers;
use crate::{Error, Result};

/// When a finished game gives way to the next one.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Autoreset {
    /// In the step that ends it.
    SameStep,
    /// In the step after, whose action is ignored.
    NextStep,
    /// Only when the caller resets it.
    Disabled,
}

/// The options that stay the same for the life of a batch.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub referee: Referee,
    pub autoreset: Autoreset,
    /// `None` uses as many threads as the batch gains from.
    pub threads: Option<i64>,
}

/// Where new games get their seeds. A game given none moves on to its next seed.
pub enum Seeding {
    Next,
    /// One seed for the batch, from which each game's is derived.
    Shared(Seed),
    /// The seed of an evaluation, from which each game's is derived in another way.
    Trials(Seed),
    Each(Vec<Option<Seed>>),
}

impl Seeding {
    pub fn of_game(&self, index: usize) -> Option<Seed> {
        match self {
            Self::Next => None,
            Self::Shared(seed) => Some(seed.member(index)),
            Self::Trials(seed) => Some(seed.trial(index as u64)),
            Self::Each(seeds) => seeds[index],
        }
    }
}

pub struct Batch {
    options: Options,
    dealer: Dealer,
    /// Whether the pool was made from the batch's own games, as for puzzles. A selection from such
    /// a batch keeps only its own part of the pool.
    pub(crate) owns_pool: bool,
    games: Games,
    /// Under a same-step reset, the games that the last step ended, each at the index of its place.
    replaced: Option<Games>,
    no_flags: Vec<u64>,
    counts: SharedBytes,
    /// Most programs never look at this layer, so it is made only when one does.
    revealed: Option<SharedBytes>,
    workers: Workers,
    /// Each thread's working memory for floods.
    queues: Vec<FloodQueue>,
}

impl Batch {
    /// Waking a thread costs more than it saves unless its games have this many words of planes.
    const WORDS_PER_THREAD: usize = 8192;

    pub fn new(size: usize, dealer: Dealer, options: Options, seeding: &Seeding) -> Result<Self> {
        let mut batch = Self::unseeded(size, dealer, options)?;
        batch.reset(seeding, None)?;
        Ok(batch)
    }

    /// A batch whose game `i` is game `i` of the dealer's pool.
    pub fn of_pool(dealer: Dealer, options: Options, seeding: &Seeding) -> Result<Self> {
        let pool = dealer.pool().cloned().ok_or(Error::Invalid("there is no pool".into()))?;
        let mut batch = Self::unseeded(pool.size(), dealer, options)?;
        batch.owns_pool = true;
        batch.check_seeding(seeding)?;
        for index in 0..pool.size() {
            let seed = seeding.of_game(index).unwrap_or(batch.games.slots[index].state.seed);
            batch.place(index).0.start(seed, Deal::Pooled { pool: &pool, index });
        }
        Ok(batch)
    }

    /// [`Self::of_pool`] with the usual options, and with autoreset disabled.
    pub fn showing(pool: Arc<Pool>) -> Result<Self> {
        let GameOptions { dealer, referee } = GameOptions::of_pool(pool)?;
        let options = Options { referee, autoreset: Autoreset::Disabled, threads: None };
        Self::of_pool(dealer, options, &Seeding::Next)
    }

    /// [`Self::showing`] games that begin at `starts`.
    pub fn of_fixed_games(shape: Shape, starts: &[Start]) -> Result<Self> {
        Self::showing(
            Pool::new(shape, true, starts.len(), |entry| {
                entry.mines.copy_from_slice(&starts[entry.index].mines);
                entry.open.copy_from_slice(&starts[entry.index].open);
                Result::Ok(())
            })?
            .into(),
        )
    }

    /// A batch whose places have seeds from the system, and no games yet.
    fn unseeded(size: usize, dealer: Dealer, options: Options) -> Result<Self> {
        let mut batch = Self::vacant(size, dealer, options)?;
        let drawn = Seed::from_system()?;
        for (index, slot) in batch.games.slots.iter_mut().enumerate() {
            slot.state.seed = drawn.member(index);
        }
        Ok(batch)
    }

    /// A batch whose every place is yet to be filled.
    pub(crate) fn vacant(size: usize, dealer: Dealer, options: Options) -> Result<Self> {
        let shape = dealer.rules().shape();
        Pool::check_size("size", size as i64, shape)?;
        let setup = Arc::new(Setup::new(*dealer.rules())?);
        let words = setup.words();
        let threads = match options.threads {
            Some(threads) => Workers::check(threads)?,
            None => Workers::available(size * words.max(4) / Self::WORDS_PER_THREAD),
        }
        .min(size);
        let replaces = options.autoreset == Autoreset::SameStep;
        Ok(Self {
            options,
            dealer,
            owns_pool: false,
            replaced: replaces.then(|| Games::vacant(setup.clone(), size)).transpose()?,
            games: Games::vacant(setup, size)?,
            no_flags: memory::zeroed(words)?,
            counts: SharedBytes::new(size * shape.cells())?,
            revealed: None,
            workers: Workers(threads),
            queues: (0..threads).map(|_| FloodQueue::new(words)).collect::<Result<_>>()?,
        })
    }

    /// Changes where the games that start from now on come from.
    pub fn configure(&mut self, source: Source) -> Result<()> {
        self.dealer = self.dealer.with_source(source)?;
        self.owns_pool = false;
        // Openings that are being worked out meanwhile would be those of the old source.
        self.games.revision += 1;
        Ok(())
    }

    /// Starts a new game on every board, or on those where `mask` is true. A game that needs an
    /// opening is left blank; [`Self::deal`] takes those.
    pub fn reset(&mut self, seeding: &Seeding, mask: Option<&[bool]>) -> Result<()> {
        let seeds = self.seeds_of_reset(seeding, mask)?;
        self.deal(&seeds, &[]);
        Ok(())
    }

    /// The seed of each new game that a reset would start.
    pub fn seeds_of_reset(
        &self,
        seeding: &Seeding,
        mask: Option<&[bool]>,
    ) -> Result<Vec<Option<Seed>>> {
        self.check_seeding(seeding)?;
        if let Some(mask) = mask {
            check_one_each("mask values", mask.len(), self.size())?;
        }
        memory::collect(self.games.slots.iter().enumerate().map(|(index, slot)| {
            let seed = || seeding.of_game(index).unwrap_or(slot.state.seed.next());
            mask.is_none_or(|mask| mask[index]).then(seed)
        }))
    }

    /// Starts a new game wherever there is a seed. `openings` are [`Dealer::openings`] of the seeds.
    pub fn deal(&mut self, seeds: &[Option<Seed>], openings: &[Option<Opening>]) {
        for (index, &seed) in seeds.iter().enumerate() {
            let Some(seed) = seed else { continue };
            let (mut place, dealer) = self.place(index);
            place.start(seed, dealer.deal(seed));
            dealer.start_board(&mut place.board, openings.get(index).and_then(Option::as_ref));
        }
    }

    fn check_seeding(&self, seeding: &Seeding) -> Result<()> {
        match seeding {
            Seeding::Each(seeds) => check_one_each("seeds", seeds.len(), self.size()),
            _ => Ok(()),
        }
    }

    fn place(&mut self, index: usize) -> (storage::Place<'_>, &Dealer) {
        let cells = self.games.cells();
        let revealed = self.revealed.as_mut().map(SharedBytes::sink).unwrap_or_default();
        let picture = Picture {
            counts: self.counts.sink().part(index * cells, cells),
            revealed: revealed.part(index * cells, cells),
        };
        let (setup, Slot { state, record }, mines, open) = self.games.parts_mut(index);
        let (flags, queue) = (&self.no_flags[..], &mut self.queues[0]);
        let board = Board { setup, state, mines, open, flags, picture, queue };
        (storage::Place { board, record }, &self.dealer)
    }

    pub fn size(&self) -> usize {
        self.games.size()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn game_options(&self) -> GameOptions {
        GameOptions { dealer: self.dealer.clone(), referee: self.options.referee }
    }

    pub fn dealer(&self) -> &Dealer {
        &self.dealer
    }

    /// The games that users see.
    pub fn games(&self) -> &Games {
        &self.games
    }

    /// The games as they ended, at the indices that [`Self::just_ended`] gives.
    pub fn ended_games(&self) -> &Games {
        self.replaced.as_ref().unwrap_or(&self.games)
    }

    /// The places whose game the last step ended, less any that were given another since.
    pub fn just_ended(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.size()).filter(|&index| self.games.slots[index].record.just_ended())
    }
}

pub fn check_one_each(what: &str, len: usize, size: usize) -> Result<()> {
    if len == size {
        return Ok(());
    }
    Err(Error::Invalid(format!("expected {size} {what}, one for each game, but got {len}")))
}

/// The place that an index names, counting from the end if it is negative.
pub fn place_of(index: i128, size: usize) -> Result<usize> {
    match usize::try_from(if index < 0 { index + size as i128 } else { index }) {
        Ok(place) if place < size => Ok(place),
        _ => Err(Error::NoSuchGame { index, size }),
    }
}
