//! A batch or a pool as its pickle holds it: a line of JSON, then little-endian 64-bit words.
//!
//! A batch has a record for each game, then one for each game that a same-step reset has just
//! replaced, then the planes of its pool. A record is the seed, the steps taken, the index of the
//! mine that went off or -1, whether the last step ended a game there, the total, whether the layout
//! is fixed, and the index in the pool or -1; then the planes. Planes are the mines and then the open
//! cells, each in as few words as hold the board. Options by themselves are stored as a batch with no
//! games.
//!
//! Version 4 is written only for games without luck, so that earlier releases open the others.
//! Version 2 does not say whether the batch owns its pool. A batch that shows each game of its
//! pool in order is taken to own the pool. Version 1 has only the first four facts in a record, no
//! pool and no replaced games: a game that a same-step reset has replaced stands in its successor's
//! place.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{at, check_rules, parse_versioned};
use crate::batch::{Autoreset, Batch, Games, Options, Record, Slot};
use crate::episode::{Episode, GameOptions, Outcome, Pool, Rewards, StatedOptions, StatedStart};
use crate::game::{GameRef, Seed, Shape, Start, State, StatedRules, bits};
use crate::{Error, Result, memory};

const BATCH: &str = "minesweeper-batch";
const BATCH_VERSION: u32 = 4;
/// The words before the planes in a record of each version.
const FACTS: [usize; 4] = [4, 7, 7, 7];
/// Where an error says that a fault in the header lies.
const OPTIONS: &str = "the batch's options";
const POOL: &str = "minesweeper-pool";
const POOL_VERSION: u32 = 1;

type Word = [u8; 8];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BatchHeader {
    format: String,
    version: u32,
    size: u32,
    /// Under a range of mines, these rules have the least total.
    rules: StatedRules,
    #[serde(default)]
    most_mines: Option<i64>,
    #[serde(default)]
    pool: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<StatedStart>,
    #[serde(default)]
    owns_pool: Option<bool>,
    #[serde(default)]
    replaced: u32,
    rewards: Rewards,
    max_steps: i64,
    autoreset: Autoreset,
    threads: Option<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PoolHeader {
    format: String,
    version: u32,
    size: u32,
    rows: i64,
    cols: i64,
}

/// The length of a plane, without the padding that it has in memory.
fn stored_words(shape: Shape) -> usize {
    shape.cells().div_ceil(bits::WORD)
}

/// The header's line, with room for `words` after it.
fn begin(header: &impl Serialize, words: usize) -> Result<Vec<u8>> {
    let mut out = serde_json::to_vec(header).map_err(std::io::Error::from)?;
    out.push(b'\n');
    memory::reserve(&mut out, words * size_of::<Word>())?;
    Ok(out)
}

fn write_planes(out: &mut Vec<u8>, shape: Shape, game: GameRef, is_laid: bool) {
    let words = stored_words(shape);
    let mines = game.mines[..words].iter().map(|&word| if is_laid { word } else { 0 });
    mines.chain(game.open[..words].iter().copied()).for_each(|word| out.extend(word.to_le_bytes()));
}

fn write_pooled(out: &mut Vec<u8>, pool: &Pool) {
    for index in 0..pool.size() {
        write_planes(out, pool.shape(), pool.game(index, Seed::default()), true);
    }
}

fn write_record(out: &mut Vec<u8>, games: &Games, index: usize) {
    let (Slot { state, record }, rules) = (games.slots()[index], games.rules(index));
    let facts: [i64; FACTS[1]] = [
        state.seed.get(),
        record.episode.steps as i64,
        state.exploded.map_or(-1, |cell| cell.index() as i64),
        record.just_ended().into(),
        rules.mines() as i64,
        state.is_fixed.into(),
        record.pool_index.map_or(-1, i64::from),
    ];
    facts.iter().for_each(|fact| out.extend(fact.to_le_bytes()));
    write_planes(out, rules.shape(), games.get(index), games.is_laid(index));
}

pub fn write(batch: &Batch) -> Result<Vec<u8>> {
    let &Options { autoreset, threads, .. } = batch.options();
    let replaced = batch.just_ended().filter(|_| autoreset == Autoreset::SameStep);
    let options = batch.game_options();
    let header = BatchHeader {
        size: batch.size() as u32,
        owns_pool: Some(batch.owns_pool),
        replaced: replaced.clone().count() as u32,
        autoreset,
        threads,
        ..BatchHeader::of(&options)
    };
    write_with(&header, &options, |out| {
        (0..batch.size()).for_each(|index| write_record(out, batch.games(), index));
        replaced.for_each(|index| write_record(out, batch.ended_games(), index));
    })
}

pub fn write_options(options: &GameOptions) -> Result<Vec<u8>> {
    write_with(&BatchHeader::of(options), options, |_| {})
}

fn write_with(
    header: &BatchHeader,
    GameOptions { dealer, .. }: &GameOptions,
    write_records: impl FnOnce(&mut Vec<u8>),
) -> Result<Vec<u8>> {
    let words = header.words(dealer.rules().shape(), FACTS[1]).iter().sum::<u64>();
    let mut out = begin(header, words as usize)?;
    write_records(&mut out);
    dealer.pool().into_iter().for_each(|pool| write_pooled(&mut out, pool));
    Ok(out)
}

pub fn write_pool(pool: &Pool) -> Result<Vec<u8>> {
    let (shape, size) = (pool.shape(), pool.size());
    let (rows, cols) = (shape.rows() as i64, shape.cols() as i64);
    let header =
        PoolHeader { format: POOL.into(), version: POOL_VERSION, size: size as u32, rows, cols };
    let mut out = begin(&header, size * 2 * stored_words(shape))?;
    write_pooled(&mut out, pool);
    Ok(out)
}

impl BatchHeader {
    /// The header of a batch with no games.
    fn of(options: &GameOptions) -> Self {
        let StatedOptions { rules, most_mines, pool, start, rewards, .. } = options.stated();
        Self {
            format: BATCH.into(),
            version: if rules.luck { 3 } else { BATCH_VERSION },
            size: 0,
            rules,
            most_mines,
            pool: pool.map(|pool| pool.size() as u32),
            start,
            owns_pool: None,
            replaced: 0,
            rewards,
            max_steps: options.referee.max_steps() as i64,
            autoreset: Autoreset::Disabled,
            threads: None,
        }
    }

    /// How many words the games, the replaced games and the pool each take.
    fn words(&self, shape: Shape, facts: usize) -> [u64; 3] {
        let planes = 2 * stored_words(shape) as u64;
        let [games, replaced] =
            [self.size, self.replaced].map(|count| u64::from(count) * (facts as u64 + planes));
        [games, replaced, u64::from(self.pool.unwrap_or(0)) * planes]
    }
}

fn split_header(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(memchr::memchr(b'\n', bytes).map_or(bytes.len(), |index| index + 1))
}

/// A header may state more `words` than a `usize` of 32 bits holds.
fn exactly(words: u64, bytes: &[u8]) -> Result<&[Word]> {
    match words * size_of::<Word>() as u64 {
        expected if expected == bytes.len() as u64 => Ok(bytes.as_chunks().0),
        expected => Err(Error::format(format!(
            "the games take {expected} bytes, but {} bytes are there",
            bytes.len()
        ))),
    }
}

fn read_planes(stored: &[Word], mines: &mut [u64], open: &mut [u64]) {
    for (plane, stored) in [mines, open].into_iter().zip(stored.chunks(stored.len() / 2)) {
        plane.iter_mut().zip(stored).for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
    }
}

fn read_pooled(shape: Shape, flood: bool, stored: &[Word]) -> Result<Pool> {
    let words = 2 * stored_words(shape);
    Pool::new(shape, flood, stored.len() / words, |entry| {
        read_planes(&stored[entry.index * words..][..words], entry.mines, entry.open);
        Ok(())
    })
}

/// A pool stored by itself does not say whether its games flood. The enclosing pickle says that.
pub fn read_pool(bytes: &[u8]) -> Result<Pool> {
    let (header, body) = split_header(bytes);
    let (header, _): (PoolHeader, _) = parse_versioned(header, POOL, 1..=POOL_VERSION)?;
    let shape = Shape::new(header.rows, header.cols).map_err(at("the pool"))?;
    let stored = exactly(u64::from(header.size) * 2 * stored_words(shape) as u64, body)?;
    read_pooled(shape, true, stored).map_err(at("the pool"))
}

/// A stored batch whose options are read and checked, and whose games are still words.
struct Opened<'a> {
    header: BatchHeader,
    version: u32,
    options: GameOptions,
    games: &'a [Word],
    replaced: &'a [Word],
}

fn open(bytes: &[u8]) -> Result<Opened<'_>> {
    let (header, body) = split_header(bytes);
    let (header, version): (BatchHeader, _) = parse_versioned(header, BATCH, 1..=BATCH_VERSION)?;
    let BatchHeader { rules, most_mines, start, rewards, max_steps, .. } = header;
    let shape = check_rules(rules)?.shape();
    let lengths = header.words(shape, FACTS[version as usize - 1]);
    let (games, rest) = exactly(lengths.iter().sum(), body)?.split_at(lengths[0] as usize);
    let (replaced, pooled) = rest.split_at(lengths[1] as usize);
    let pool = header.pool.map(|_| read_pooled(shape, rules.flood, pooled).map(Arc::new));
    let options = pool.transpose().and_then(|pool| {
        StatedOptions { rules, most_mines, pool, start, rewards, max_steps: Some(max_steps) }
            .restore()
    });
    Ok(Opened { header, version, options: options.map_err(at(OPTIONS))?, games, replaced })
}

pub fn read_options(bytes: &[u8]) -> Result<GameOptions> {
    Ok(open(bytes)?.options)
}

pub fn read(bytes: &[u8]) -> Result<Batch> {
    let Opened { header, version, options: GameOptions { dealer, referee }, games, replaced } =
        open(bytes)?;
    let length = FACTS[version as usize - 1] + 2 * stored_words(dealer.rules().shape());
    let options = Options { referee, autoreset: header.autoreset, threads: header.threads };
    let mut batch = Batch::vacant(header.size as usize, dealer, options).map_err(at(OPTIONS))?;
    let mut replaced = replaced.chunks_exact(length);
    for (index, stored) in games.chunks_exact(length).enumerate() {
        restore(&mut batch, index, (version, stored), &mut replaced)
            .map_err(at(format_args!("game {index}")))?;
    }
    if replaced.len() > 0 {
        return Err(Error::format(format!(
            "{} of the replaced games belong nowhere",
            replaced.len()
        )));
    }
    let entries = || batch.games().slots().iter().map(|slot| slot.record.pool_index);
    let pool_size = header.pool.unwrap_or(0);
    let owns_pool = header.owns_pool.unwrap_or_else(|| entries().eq((0..pool_size).map(Some)));
    if owns_pool && entries().flatten().any(|entry| entry >= pool_size) {
        return Err(Error::format("a game comes from beyond the end of the batch's own pool"));
    }
    batch.owns_pool = owns_pool;
    Ok(batch)
}

fn restore<'a>(
    batch: &mut Batch,
    index: usize,
    (version, stored): (u32, &[Word]),
    replaced: &mut impl Iterator<Item = &'a [Word]>,
) -> Result<()> {
    let impossible = |cause: &str| Err(Error::Invalid(cause.into()));
    let (start, Slot { state, mut record }, just_ended) = read_record(batch, version, stored)?;
    let game = GameRef { state, mines: &start.mines, open: &start.open };
    let replaces = batch.options().autoreset == Autoreset::SameStep;
    let is_running = record.episode.is_running();
    if replaces && version > 1 {
        let before = replaced.take(just_ended.into()).next();
        let before = before.map(|stored| read_record(batch, version, stored)).transpose()?;
        let before = before.as_ref().map(|(start, slot, _)| {
            let record = Record { ending: slot.record.episode.outcome, ..slot.record };
            (GameRef { state: slot.state, mines: &start.mines, open: &start.open }, record)
        });
        record.ending = before.map_or(Outcome::Running, |(_, record)| record.ending);
        if !is_running || record.just_ended() != just_ended {
            return impossible("a same-step reset cannot have left it as it is");
        }
        batch.restore(index, (game, record), before);
        return Ok(());
    }
    if just_ended && is_running {
        return impossible("it is said to have ended, but has not");
    }
    record.ending = if just_ended || replaces { record.episode.outcome } else { Outcome::Running };
    batch.restore(index, (game, record), None);
    if replaces && !is_running {
        batch.replace_ended(index);
    }
    Ok(())
}

/// Checks that the batch could have reached the game. Also tells whether the last step ended a game
/// in that slot.
fn read_record(batch: &Batch, version: u32, stored: &[Word]) -> Result<(Start, Slot, bool)> {
    let (setup, shape) = (batch.games().setup(), batch.dealer().rules().shape());
    let (stated, planes) = stored.split_at(FACTS[version as usize - 1]);
    let mut facts = [0, 0, 0, 0, setup.rules.mines() as i64, 0, -1];
    facts.iter_mut().zip(stated).for_each(|(fact, &bytes)| *fact = i64::from_le_bytes(bytes));
    let [seed, steps, exploded, just_ended, total, is_fixed, pool_index] = facts;

    let exploded = (exploded != -1).then(|| shape.action(exploded)).transpose()?;
    let mut start = Start { mines: bits::empty(shape)?, open: bits::empty(shape)?, exploded };
    read_planes(planes, &mut start.mines, &mut start.open);
    let is_fixed = is_fixed != 0;
    let rules =
        if is_fixed { start.fixed_rules(shape, true)? } else { setup.rules.with_mines(total)? };
    let blank = State { is_fixed, ..State::new(Seed::new(seed)?, rules.safe_cells()) };
    let state = start.game(setup, blank)?.state;

    let is_played = state.opened > 0 || exploded.is_some();
    let is_started = steps == 0 && batch.dealer().start().is_some();
    if steps < 0 || !is_fixed && !is_started && is_played != (steps > 0) {
        return Err(Error::Invalid(format!("it cannot stand as it does after {steps} steps")));
    }
    if !(-1..Pool::MAX_SIZE).contains(&pool_index) {
        return Err(Error::Invalid(format!("no pool has a game {pool_index}")));
    }
    let outcome = batch.options().referee.outcome(state.status(), steps as u64);
    let (episode, pool_index) =
        (Episode { steps: steps as u64, outcome }, pool_index.try_into().ok());
    Ok((
        start,
        Slot { state, record: Record { episode, pool_index, ..Record::default() } },
        just_ended != 0,
    ))
}
