//! Random clicks in place of some of a policy's own.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::game::{Cell, GameRef, Shape, bits};
use crate::{Error, Result};

/// The share of clicks that go to a hidden cell chosen at random.
#[derive(Clone, Copy, Default)]
pub struct Exploration(f64);

impl Exploration {
    pub fn new(epsilon: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&epsilon) {
            return Err(Error::Invalid(format!("epsilon must be from 0 to 1, not {epsilon}")));
        }
        Ok(Self(epsilon))
    }

    /// The random click that a running game makes after `steps` steps, if it makes one. The draw
    /// depends on the game's seed and its steps alone, so the games may be split up in any way.
    #[inline]
    pub fn click(self, shape: Shape, game: GameRef, steps: usize) -> Option<Cell> {
        if self.0 == 0.0 {
            return None;
        }
        let seed = game.state.seed.exploration(steps);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
        if !rng.random_bool(self.0) {
            return None;
        }
        let mut hidden = shape.all_cells().filter(|&cell| !bits::contains(game.open, cell));
        hidden.nth(rng.random_range(0..shape.cells() as u32 - game.state.opened) as usize)
    }
}
