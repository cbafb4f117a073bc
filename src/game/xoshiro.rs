//! The random numbers behind a layout: xoshiro256++, seeded through SplitMix64.
//!
//! The generator is written here, and not taken from `rand`, so that several can run side by side
//! in vectors. A test holds it equal to `rand`'s. Users rely on it, so it must never change.

use std::ops::{Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Seed;
use super::numbers::Bitwise;

/// How many generators run side by side.
pub const LANES: usize = 8;

/// A word of one generator, or the same word of several.
pub trait GeneratorWord: Bitwise + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    fn wrapping_add(self, other: Self) -> Self;

    #[inline(always)]
    fn rotated(self, bits: u32) -> Self {
        self << bits | self >> (64 - bits)
    }
}

impl GeneratorWord for u64 {
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

impl<S: Simd> GeneratorWord for u64x8<S> {
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self + other
    }
}

#[derive(Clone, Copy)]
pub struct Xoshiro<W>([W; 4]);

/// One of the four words that a generator starts with.
#[inline(always)]
fn split_mix(seed: Seed, word: usize) -> u64 {
    let x =
        (seed.get() as u64).wrapping_add(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(word as u64 + 1));
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

impl Xoshiro<u64> {
    #[inline(always)]
    pub fn new(seed: Seed) -> Self {
        Self([split_mix(seed, 0), split_mix(seed, 1), split_mix(seed, 2), split_mix(seed, 3)])
    }
}

impl<S: Simd> Xoshiro<u64x8<S>> {
    #[inline(always)]
    pub fn several(simd: S, seeds: [Seed; LANES]) -> Self {
        let mut state = [u64x8::splat(simd, 0); 4];
        for (word, lanes) in state.iter_mut().enumerate() {
            lanes.iter_mut().zip(seeds).for_each(|(lane, seed)| *lane = split_mix(seed, word));
        }
        Self(state)
    }

    #[inline(always)]
    pub fn stored(self) -> Xoshiro<[u64; LANES]> {
        Xoshiro(self.0.map(Into::into))
    }
}

impl Xoshiro<[u64; LANES]> {
    /// The generator in one lane, which can then go on by itself.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Xoshiro<u64> {
        let [a, b, c, d] = &self.0;
        Xoshiro([a[lane], b[lane], c[lane], d[lane]])
    }
}

impl<W: GeneratorWord> Xoshiro<W> {
    #[inline(always)]
    pub fn next(&mut self) -> W {
        let [a, b, c, d] = self.0;
        let (mixed_c, mixed_d) = (c ^ a, d ^ b);
        self.0 = [a ^ mixed_d, b ^ mixed_c, mixed_c ^ b << 17, mixed_d.rotated(45)];
        a.wrapping_add(d).rotated(23).wrapping_add(a)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn each_lane_is_the_published_generator() {
        let seeds = [0, 1, 2, 3, 4, 5, 1 << 40, i64::MAX].map(|seed| Seed::new(seed).unwrap());
        let mut theirs = seeds.map(|seed| Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64));
        let mut alone = seeds.map(Xoshiro::new);
        fearless_simd::dispatch!(crate::simd::level(), simd => {
            let mut together = Xoshiro::several(simd, seeds);
            for _ in 0..100 {
                let expected = theirs.each_mut().map(|rng| rng.next_u64());
                assert_eq!(alone.each_mut().map(Xoshiro::next), expected);
                assert_eq!(*together.next(), expected);
            }
        });
    }
}
