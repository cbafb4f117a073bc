//! A batch as its pickle holds it: a line of JSON with the options, then a record for each game.
//!
//! A record is little-endian 64-bit words: the seed, the steps taken, the index of the mine that
//! went off or -1, whether the last step ended the game, then the plane of mines and the plane of
//! open cells, in as few words as hold the board.

use serde::{Deserialize, Serialize};

use super::{StoredRules, at, parse_versioned};
use crate::batch::{Autoreset, Batch, Options, Referee, Rewards, Seeding, Snapshot};
use crate::game::{Seed, Shape, Start, bits};
use crate::{Error, Result, memory};

const FORMAT: &str = "minesweeper-batch";
const VERSION: u32 = 1;
const WORDS_BEFORE_PLANES: usize = 4;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BatchHeader {
    format: String,
    version: u32,
    size: i64,
    rules: StoredRules,
    rewards: Rewards,
    max_steps: i64,
    autoreset: Autoreset,
    threads: Option<i64>,
}

fn plane_words(shape: Shape) -> usize {
    shape.cells().div_ceil(bits::WORD)
}

fn record_bytes(shape: Shape) -> usize {
    (WORDS_BEFORE_PLANES + 2 * plane_words(shape)) * size_of::<u64>()
}

pub fn write(batch: &Batch) -> Result<Vec<u8>> {
    let &Options { rules, referee, autoreset, threads } = batch.options();
    let header = BatchHeader {
        format: FORMAT.into(),
        version: VERSION,
        size: batch.size() as i64,
        rules: StoredRules::of(&rules),
        rewards: referee.rewards(),
        max_steps: referee.max_steps() as i64,
        autoreset,
        threads,
    };
    let mut out = serde_json::to_vec(&header).map_err(std::io::Error::from)?;
    out.push(b'\n');
    memory::reserve(&mut out, batch.size() * record_bytes(rules.shape()))?;
    let words = plane_words(rules.shape());
    for index in 0..batch.size() {
        let Snapshot { seed, steps, just_ended, position } = batch.snapshot(index)?;
        let exploded = position.exploded.map_or(u64::MAX, |cell| cell.index() as u64);
        let facts = [seed.get() as u64, steps, exploded, just_ended.into()];
        for word in facts.iter().chain(&position.mines[..words]).chain(&position.open[..words]) {
            out.extend(word.to_le_bytes());
        }
    }
    Ok(out)
}

pub fn read(bytes: &[u8]) -> Result<Batch> {
    let line_end =
        bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |index| index + 1);
    let (header, records) = bytes.split_at(line_end);
    let (header, _): (BatchHeader, _) = parse_versioned(header, FORMAT, VERSION..=VERSION)?;
    let rules = header.rules.check()?;
    let length = record_bytes(rules.shape());
    if records.len() as i128 != i128::from(header.size) * length as i128 {
        return Err(Error::format(format!(
            "the batch has {} games of {length} bytes each, but {} bytes are there",
            header.size,
            records.len()
        )));
    }
    let mut batch = Referee::new(&rules, header.rewards, Some(header.max_steps))
        .map(|referee| Options {
            rules,
            referee,
            autoreset: header.autoreset,
            threads: header.threads,
        })
        .and_then(|options| Batch::new(header.size, options, &Seeding::Next))
        .map_err(at("the batch's options"))?;
    for (index, record) in records.chunks_exact(length).enumerate() {
        read_record(rules.shape(), record.as_chunks().0)
            .and_then(|snapshot| batch.restore(index, &snapshot))
            .map_err(at(format_args!("game {index}")))?;
    }
    Ok(batch)
}

fn read_record(shape: Shape, record: &[[u8; 8]]) -> Result<Snapshot> {
    let [seed, steps, exploded, just_ended] =
        std::array::from_fn(|index| i64::from_le_bytes(record[index]));
    let plane = |stored: &[[u8; 8]]| -> Result<Vec<u64>> {
        let mut plane = bits::empty(shape)?;
        for (word, &bytes) in plane.iter_mut().zip(stored) {
            *word = u64::from_le_bytes(bytes);
        }
        Ok(plane)
    };
    let (mines, open) = record[WORDS_BEFORE_PLANES..].split_at(plane_words(shape));
    let exploded = (exploded != -1).then(|| shape.action(exploded)).transpose()?;
    Ok(Snapshot {
        seed: Seed::new(seed)?,
        steps: steps as u64,
        just_ended: just_ended != 0,
        position: Start { mines: plane(mines)?, open: plane(open)?, exploded },
    })
}
