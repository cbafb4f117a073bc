//! Games in progress whose next safe move takes a given kind of reasoning.
//!
//! A seed has an endless series of puzzles for each kind, and `search` finds each of them from its
//! index alone. A split takes the puzzles of that series which belong to it, and leaves out repeats.

mod head_start;
mod search;
mod split;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::search::PuzzleSearch;
pub use self::split::Split;
use crate::error::in_range;
use crate::game::{FirstClick, Rules, Seed, Start};
use crate::proof::{MOST_NUMBERS, Pattern, Tier};
use crate::solver::Knowledge;
use crate::work::Threads;
use crate::{Error, Result, memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    /// Some cells are safe, and this is the lowest tier among them.
    Tier(Tier),
    /// No cell is safe.
    Guess,
    /// A pair puzzle whose default proof ends with this pattern.
    Pattern(Pattern),
}

impl PuzzleKind {
    /// A kind's place in this order seeds its games, so a new kind must go last.
    fn all() -> impl Iterator<Item = Self> {
        let tiers = Tier::ALL.into_iter().map(Self::Tier);
        tiers.chain([Self::Guess]).chain(Pattern::ALL.map(Self::Pattern))
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tier(tier) => tier.fmt(f),
            Self::Guess => f.write_str("guess"),
            Self::Pattern(pattern) => pattern.fmt(f),
        }
    }
}

impl FromStr for PuzzleKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::all().find(|kind| kind.to_string() == text).ok_or_else(|| Error::UnknownChoice {
            name: "kind",
            value: text.into(),
            choices: Self::all().map(|kind| format!("\"{kind}\"")).join(" or "),
        })
    }
}

/// A board has run out of puzzles for a split once this many in a row have been passed over.
const MOST_PASSED_OVER: usize = 5000;
/// A split looks at no more puzzles than this at a time, so that it soon finds if it has run out.
const LARGEST_ROUND: usize = 1 << 14;

/// The first `count` puzzles of `seed` whose safe cells all take at least `min_numbers` numbers.
pub fn puzzles(
    count: usize,
    kind: PuzzleKind,
    min_numbers: i64,
    split: Option<Split>,
    rules: Rules,
    seed: Seed,
    threads: Threads,
) -> Result<Vec<Start>> {
    let series = Series::new(kind, min_numbers, rules, seed)?;
    match split {
        Some(split) => series.first_of_split(count, split, threads),
        None => {
            let found = series.find(0..count, threads, |_| Ok(Some(())))?;
            memory::gather(found.into_iter().flatten().map(|(start, ())| start))
        }
    }
}

/// All that decides which puzzle has each index.
struct Series {
    kind: PuzzleKind,
    min_numbers: usize,
    rules: Rules,
    seed: Seed,
}

impl Series {
    fn new(kind: PuzzleKind, min_numbers: i64, rules: Rules, seed: Seed) -> Result<Self> {
        // A game that is lost on its first click gives no puzzle, so that click is always protected.
        let first_click = match rules.first_click() {
            FirstClick::Any => FirstClick::Safe,
            protected => protected,
        };
        let rules = Rules::new(rules.shape(), rules.mines() as i64, first_click, true)?;
        let min_numbers = in_range("min_numbers", min_numbers, 1..=MOST_NUMBERS as i64)? as usize;
        // Each kind and each minimum plays games of its own. If two played the same game, the later
        // position would show the answer to the earlier one.
        let seed = seed.member(PuzzleKind::all().take_while(|&other| other != kind).count());
        Ok(Self { kind, min_numbers, rules, seed: seed.candidate(min_numbers - 1) })
    }

    /// The puzzles at `indices`, each with what `label` makes of it, or `None` where it has no label.
    fn find<Label: Send>(
        &self,
        indices: Range<usize>,
        threads: Threads,
        label: impl Fn(&Knowledge) -> Result<Option<Label>> + Sync,
    ) -> Result<Vec<Option<(Start, Label)>>> {
        let mut found = memory::collect(indices.clone().map(|_| None))?;
        // A rough count of the games that one puzzle takes decides how many threads are worth waking.
        let is_common = matches!(self.kind, PuzzleKind::Tier(Tier::Single | Tier::Pair));
        threads.run(
            indices.zip(&mut found),
            if is_common { 2 } else { 32 } * self.rules.shape().cells(),
            || PuzzleSearch::new(self.rules, self.kind, self.min_numbers),
            |(index, found), search, meter| {
                search.find(self.seed.member(index), meter)?;
                if let Some(label) = label(search.knowledge())? {
                    *found = Some((search.start()?, label));
                }
                Ok(())
            },
        )?;
        Ok(found)
    }

    /// The first `count` puzzles that belong to `split` and repeat no earlier position.
    fn first_of_split(&self, count: usize, split: Split, threads: Threads) -> Result<Vec<Start>> {
        let fingerprint_if_wanted = |game: &Knowledge| {
            (Split::of(game)? == split).then(|| split::position_fingerprint(game)).transpose()
        };
        let (mut starts, mut seen) = (memory::with_capacity(count)?, FxHashMap::default());
        let (mut next, mut passed_over) = (0, 0);
        while starts.len() < count {
            // A round looks at no more puzzles than are missing, so that none is found in vain.
            let round = next..next + (count - starts.len()).min(LARGEST_ROUND);
            next = round.end;
            memory::reserve_entries(&mut seen, round.len())?;
            for found in self.find(round, threads, fingerprint_if_wanted)? {
                match found {
                    Some((start, position)) if seen.insert(position.get(), ()).is_none() => {
                        starts.push(start);
                        passed_over = 0;
                    }
                    _ => passed_over += 1,
                }
                if passed_over == MOST_PASSED_OVER {
                    return Err(self.ran_out(starts.len(), split));
                }
            }
        }
        Ok(starts)
    }

    fn ran_out(&self, found: usize, split: Split) -> Error {
        Error::Invalid(format!(
            "the \"{split}\" split of {} games with mines={} ran out of \"{}\" puzzles after \
             {found}: the next {MOST_PASSED_OVER} were repeats or in the other split; ask for \
             fewer, or try another size or number of mines",
            self.rules.shape(),
            self.rules.mines(),
            self.kind
        ))
    }
}
