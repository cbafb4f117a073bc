//! Laying the hidden mines of many games afresh.
//!
//! Clones of one position need only one count between them. So the games are sorted by a hash of
//! what they show, and each run of equal positions draws from the same count.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rustc_hash::FxBuildHasher;

use super::{Batch, Games};
use crate::game::Seed;
use crate::solver::{LayoutCounter, Layouts, Position};
use crate::work::{Meter, Threads, WORK_LIMIT};
use crate::{Result, memory};

/// A longer run is split, so that threads can share it. The split does not depend on the number of
/// threads, so the layouts do not either.
const MOST_GAMES_PER_COUNT: usize = 1024;

/// New layouts, and new seeds for the games that have none.
pub struct Resampled {
    /// Each game that has no layout, and its new seed.
    unlaid: Vec<(usize, Seed)>,
    /// The hash of each laid game's position, and its index.
    laid: Vec<(u64, usize)>,
    layouts: Vec<u64>,
}

impl Resampled {
    /// A game with a seed in `own_seeds` gets what that seed gives it in any batch, at any index.
    /// The other games draw from `seed`.
    pub fn new(
        games: &Games,
        seed: Seed,
        own_seeds: &[Option<Seed>],
        mask: Option<&[bool]>,
        threads: Threads,
    ) -> Result<Self> {
        let own_seed = |index: usize| own_seeds.get(index).copied().flatten();
        let (mut unlaid, mut laid) = (Vec::new(), Vec::new());
        let meter = &mut Meter::new(threads.interrupt);
        for index in (0..games.size()).filter(|&index| mask.is_none_or(|mask| mask[index])) {
            meter.allow(u64::MAX).spend(games.cells() as u64)?;
            if !games.is_laid(index) {
                let new = own_seed(index).map_or(seed.resampled(index), |own| own.resampled(0));
                memory::push(&mut unlaid, (index, new))?;
            } else if games.is_running(index) {
                memory::push(&mut laid, (hash(&games.position(index)?), index))?;
            }
        }
        laid.sort_unstable();

        let words = games.setup.words();
        let mut layouts = memory::zeroed(laid.len() * words)?;
        let mut unfilled = &mut layouts[..];
        let runs =
            laid.chunk_by(|a, b| a.0 == b.0).flat_map(|run| run.chunks(MOST_GAMES_PER_COUNT));
        let tasks =
            memory::gather(runs.map(|run| {
                (run, unfilled.split_off_mut(..run.len() * words).unwrap_or_default())
            }))?;
        let cells = games.cells() * laid.len() / tasks.len().max(1);
        threads.run(
            tasks.into_iter(),
            cells,
            || Ok(LayoutCounter::default()),
            |(run, out), counter, meter| {
                let mut rng = generator(seed.resampled(run[0].1));
                let mut rest =
                    run.iter().map(|&(_, index)| index).zip(out.chunks_exact_mut(words)).peekable();
                // A run has one position, and this loop one turn, unless two hashes collide.
                while let Some(&(first, _)) = rest.peek() {
                    let position = games.position(first)?;
                    let alike = std::iter::from_fn(|| {
                        rest.next_if(|&(index, _)| {
                            index == first || games.position(index).is_ok_and(|its| its == position)
                        })
                    });
                    let planes = alike.map(|(index, layout)| (own_seed(index), layout));
                    draw(&position, planes, &mut rng, counter, meter)?;
                }
                Ok(())
            },
        )?;
        Ok(Self { unlaid, laid, layouts })
    }
}

/// Two positions with one hash share a run, and so get other layouts than they would apart. The
/// quick hash is only as wide as a pointer, and in 32 bits that would happen in any large batch.
fn hash(position: &Position) -> u64 {
    match usize::BITS {
        64 => FxBuildHasher.hash_one(position),
        _ => BuildHasherDefault::<DefaultHasher>::new().hash_one(position),
    }
}

fn generator(seed: Seed) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64)
}

/// Fills each of the empty planes with a layout that fits: from its own seed, or else from `rng`.
fn draw<'a>(
    position: &Position,
    planes: impl Iterator<Item = (Option<Seed>, &'a mut [u64])>,
    rng: &mut Xoshiro256PlusPlus,
    counter: &mut LayoutCounter,
    meter: &mut Meter,
) -> Result<()> {
    let (shape, knowledge) = (position.shape(), position.sweep(counter, meter)?);
    let mut layouts = Layouts::new(counter, &knowledge, meter)?;
    let certain = knowledge.plane_of_mines()?;
    for (own_seed, plane) in planes {
        meter.allow(WORK_LIMIT).spend(shape.cells() as u64)?;
        plane.copy_from_slice(&certain);
        let rng = match own_seed {
            Some(seed) => {
                layouts.forget_draws()?;
                &mut generator(seed.resampled(0))
            }
            None => &mut *rng,
        };
        layouts.draw_onto(plane, rng);
    }
    Ok(())
}

impl Batch {
    /// `resampled` must be for these games as they stand. No picture changes.
    pub fn resample(&mut self, Resampled { unlaid, laid, layouts }: &Resampled) {
        for &(index, seed) in unlaid {
            self.games.parts_mut(index).1.state.seed = seed;
        }
        for (&(_, index), layout) in laid.iter().zip(layouts.chunks_exact(self.games.setup.words()))
        {
            let (_, slot, mines, _) = self.games.parts_mut(index);
            mines.copy_from_slice(layout);
            slot.state.is_fixed = true;
        }
    }
}
