//! Seeds, and how one leads to another. Users rely on these sequences: they must never change.

use rand::TryRng;
use rand::rngs::SysRng;

use crate::Result;
use crate::error::in_range;

/// An integer below 2^63, so that it fits numpy's int64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(u64);

const LOW_63_BITS: u64 = u64::MAX >> 1;
/// The fractions of the golden ratio and of the roots of 3, 5, 7, 11, 13, 17, 19 and 23. Each kind
/// of derived seed adds its own, so that the kinds never give the same sequence.
const NEXT_GAME: u64 = 0x9e37_79b9_7f4a_7c15;
const BATCH_MEMBER: u64 = 0xbb67_ae85_84ca_a73b;
const CANDIDATE: u64 = 0x3c6e_f372_fe94_f82b;
const TRIAL: u64 = 0xa54f_f53a_5f1d_36f1;
const RESAMPLED: u64 = 0x9b05_688c_2b3e_6c1f;
const CHOICE: u64 = 0x510e_527f_ade6_82d1;
const EXPLORATION: u64 = 0x1f83_d9ab_fb41_bd6b;
const REDRAW: u64 = 0x5be0_cd19_137e_2179;
const START: u64 = 0xcbbb_9d5d_c105_9ed8;

/// SplitMix64's finaliser, cut to 63 bits. Every line can be undone, so two sequences of games
/// never merge.
#[inline(always)]
fn scramble(value: u64) -> u64 {
    let mut x = value & LOW_63_BITS;
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9) & LOW_63_BITS;
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb) & LOW_63_BITS;
    x ^ (x >> 31)
}

impl Seed {
    pub fn new(value: i64) -> Result<Self> {
        in_range("seed", value, 0..=i64::MAX).map(Self)
    }

    /// Draws a seed. The system is asked each time, so that forked processes do not draw the same seeds.
    pub fn from_system() -> Result<Self> {
        let bits =
            SysRng.try_next_u64().map_err(|error| std::io::Error::other(error.to_string()))?;
        Ok(Self(bits & LOW_63_BITS))
    }

    pub fn given_or_drawn(given: Option<Self>) -> Result<Self> {
        given.map_or_else(Self::from_system, Ok)
    }

    #[inline(always)]
    pub fn get(self) -> i64 {
        self.0 as i64
    }

    /// The seed of the game that follows this one.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self(scramble(self.0.wrapping_add(NEXT_GAME)))
    }

    /// The seed of game `index` in a batch seeded with this one.
    pub fn member(self, index: usize) -> Self {
        self.in_series(BATCH_MEMBER, index as u64)
    }

    /// The seed of a no-guess game's candidate layout. The first is the ordinary game's.
    pub fn candidate(self, index: usize) -> Self {
        if index == 0 { self } else { self.in_series(CANDIDATE, index as u64) }
    }

    /// The seed of game `index` in an evaluation seeded with this one.
    pub fn trial(self, index: u64) -> Self {
        self.in_series(TRIAL, index)
    }

    /// The seed of game `index` in a batch resampled with this one.
    pub fn resampled(self, index: usize) -> Self {
        self.in_series(RESAMPLED, index as u64)
    }

    /// The seed that decides whether this game's click after `steps` steps is a random one.
    pub fn exploration(self, steps: usize) -> Self {
        self.in_series(EXPLORATION, steps as u64)
    }

    /// The seed of the layout that takes over from `mines` in this seed's game. No layout comes up
    /// twice in a game, so each redraw has its own seed, though nothing counts them.
    pub fn redraw(self, mines: &[u64]) -> Self {
        let halves = mines.iter().flat_map(|&word| [word >> 32, word & u64::from(u32::MAX)]);
        halves.fold(self, |seed, half| seed.in_series(REDRAW, half))
    }

    /// The seed that draws this game's first cell, where that is random.
    #[inline(always)]
    pub fn start(self) -> Self {
        self.in_series(START, 0)
    }

    /// Picks one of `count` totals, or of `count` games in a pool. Each is picked by equally many
    /// seeds, to within one.
    #[inline(always)]
    pub fn choose(self, count: usize) -> usize {
        let drawn = scramble(scramble(self.0.wrapping_add(CHOICE)));
        ((u128::from(drawn) * count as u128) >> 63) as usize
    }

    fn in_series(self, series: u64, index: u64) -> Self {
        let first = scramble(self.0.wrapping_add(series));
        Self(scramble(first.wrapping_add(series.wrapping_mul(index))))
    }
}
