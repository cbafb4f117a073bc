//! A game that is played for its chance of winning, as in an estimate, but with less noise between
//! two ways of playing it.
//!
//! When a guess would hit a mine, an estimate draws all the hidden mines again, so two players soon
//! have unrelated boards. Here only the guess's own region is drawn again, and the interior gains or
//! loses just the mines that it must.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::Result;
use crate::game::{HIDDEN, Seed};
use crate::solver::{
    CountedPosition, Knowledge, LayoutCounter, Layouts, Mark, PaddedCell, Position, Supposition,
};
use crate::work::{Meter, WORK_LIMIT};

/// With a smaller interior than this, the other regions tell so much about a guess that keeping
/// their mines would add noise.
const LEAST_INTERIOR: usize = 12;

#[derive(Default)]
pub struct Game {
    knowledge: Knowledge,
    /// Whether each padded cell is a mine. Only the unknown cells' entries are read.
    mines: Vec<bool>,
    pub counts: Vec<u8>,
    seed: Seed,
    /// Hashes of what is open, and of the mines that have moved since they were all drawn.
    pub position_key: i64,
    pub layout_key: i64,
}

fn hash(number: PaddedCell) -> i64 {
    Seed::default().member(number as usize).get()
}

fn rng(seed: Seed) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64)
}

impl Game {
    /// A game at this position, with `safe` cells, whose mines are still to be drawn.
    pub fn at(position: &Position, safe: impl Fn(&Knowledge) -> Vec<PaddedCell>) -> Result<Self> {
        let (mut knowledge, shape) = (Knowledge::new(position)?, position.shape());
        safe(&knowledge).into_iter().for_each(|cell| knowledge.settle(cell, false));
        let mines = vec![false; (shape.rows() + 2) * (shape.cols() + 2)];
        Ok(Self { knowledge, mines, counts: position.counts().to_vec(), ..Self::default() })
    }

    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        self.mines.clone_from(&other.mines);
        self.counts.clone_from(&other.counts);
        (self.seed, self.position_key) = (other.seed, other.position_key);
        self.layout_key = other.layout_key;
        self.knowledge.copy_from(&other.knowledge)
    }

    pub fn counted<'a>(&'a self, counter: &'a LayoutCounter) -> CountedPosition<'a> {
        CountedPosition { knowledge: &self.knowledge, counter }
    }

    /// Draws all the unknown cells. `counter` is left with the count of this position.
    pub fn draw(
        &mut self,
        seed: Seed,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { knowledge, mines, .. } = self;
        counter.count(knowledge, meter.allow(WORK_LIMIT))?;
        knowledge.unknown().for_each(|cell| mines[cell as usize] = false);
        let lay = |cell| mines[cell as usize] = true;
        Layouts::new(counter, knowledge, meter)?.draw(&mut rng(seed), lay);
        (self.seed, self.layout_key) = (seed, seed.get());
        Ok(())
    }

    /// Opens every provably safe cell, and returns whether that won the game. If not, `counter` is
    /// left with the count of the position.
    pub fn open_safe_cells(
        &mut self,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<bool> {
        loop {
            while let Some(cell) = self.knowledge.find_safe_locally()? {
                self.open(cell);
            }
            self.knowledge.drop_finished_numbers();
            let unknown = self.knowledge.unknown_cells();
            if unknown == 0 {
                return Ok(true);
            }
            counter.count(&self.knowledge, meter.allow(WORK_LIMIT))?;
            counter.settle_weighed(&mut self.knowledge);
            if self.knowledge.unknown_cells() == unknown {
                return Ok(false);
            }
        }
    }

    /// Opens a cell after making it safe, and returns the chance that it was safe, given the mines of
    /// the other regions. The game cannot go on if that is 0. `counter` has counted this position.
    pub fn guess(
        &mut self,
        cell: PaddedCell,
        counter: &LayoutCounter,
        [kept, spared]: &mut [Supposition; 2],
        meter: &mut Meter,
    ) -> Result<f64> {
        let position = self.counted(counter);
        let is_kept = |&region: &usize| {
            counter.interior_cells() >= LEAST_INTERIOR
                && position.region_cells(region).all(|other| other != cell)
        };
        kept.suppose(position, meter.allow(WORK_LIMIT), |knowledge| {
            for other in position.regions().filter(is_kept).flat_map(|it| position.region_cells(it))
            {
                knowledge.settle(other, self.mines[other as usize]);
            }
        })?;
        let safety = 1.0 - kept.position().risk(cell);
        if safety == 0.0 {
            return Ok(0.0);
        }
        if self.mines[cell as usize] {
            spared.suppose(kept.position(), meter, |knowledge| knowledge.settle(cell, false))?;
            self.move_mines(cell, spared.position(), meter)?;
        }
        self.open(cell);
        Ok(safety)
    }

    /// Takes the frontier's mines from a layout of `spared`, in which `guess` is safe.
    fn move_mines(
        &mut self,
        guess: PaddedCell,
        spared: CountedPosition,
        meter: &mut Meter,
    ) -> Result<()> {
        // The draw depends on the cell, so that two players who guess it get the same one.
        let seed = self.seed.member(guess as usize);
        let mut drawn = vec![false; self.mines.len()];
        let lay = |cell| drawn[cell as usize] = true;
        Layouts::new(spared.counter, spared.knowledge, meter)?.draw(&mut rng(seed), lay);
        let is_drawn = |cell| drawn[cell as usize] || spared.knowledge.mark(cell) == Mark::Mine;
        let is_mine = |cell| self.mines[cell as usize];
        let is_interior = |&cell: &PaddedCell| cell != guess && self.knowledge.is_interior(cell);
        let (mut interior, mut changed): (Vec<_>, Vec<_>) =
            self.knowledge.unknown().partition(is_interior);
        changed.retain(|&cell| is_drawn(cell) != is_mine(cell));

        // Random cells gain or lose a mine, which leaves the interior's mines uniform.
        let wanted = interior.iter().filter(|&&cell| is_drawn(cell)).count();
        let held = interior.iter().filter(|&&cell| is_mine(cell)).count();
        interior.retain(|&cell| is_mine(cell) == (held > wanted));
        interior.sort_by_cached_key(|&cell| seed.member(cell as usize).get());
        for &cell in changed.iter().chain(&interior[..held.abs_diff(wanted)]) {
            self.mines[cell as usize] ^= true;
            self.layout_key ^= hash(cell);
        }
        Ok(())
    }

    fn open(&mut self, cell: PaddedCell) {
        let Self { knowledge, mines, counts, .. } = self;
        let unknown = knowledge.unknown_around(cell).filter(|&next| mines[next as usize]).count();
        let number = knowledge.possible_numbers(cell).start() + unknown as u8;
        knowledge.open(cell, number);
        let index = knowledge.unpadded(cell).index();
        debug_assert_eq!(counts[index], HIDDEN);
        counts[index] = number;
        self.position_key ^= hash(16 * cell + PaddedCell::from(number));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{FirstClick, Shape};
    use crate::work::NEVER;

    #[test]
    fn a_weighted_guess_leaves_every_cell_its_true_chance() {
        let mut counts = [-1; 35];
        (counts[0], counts[2], counts[27], counts[32]) = (1, 2, 2, 1);
        let position =
            Position::new(Shape::new(5, 7).unwrap(), &counts, 9, FirstClick::Any).unwrap();
        let (meter, counter) = (&mut Meter::new(NEVER), &mut LayoutCounter::default());
        let (mut start, mut game) = (Game::at(&position, |_| Vec::new()).unwrap(), Game::default());
        let (suppositions, mut truth) = (&mut Default::default(), Supposition::default());
        // The first cell touches a number, and the second is in the interior.
        for (row, col) in [(1, 1), (2, 3)] {
            let guess = start.knowledge.padded(position.shape().cell(row, col).unwrap());
            let (games, mut mines) = (20_000, vec![0.0; start.mines.len()]);
            for index in 0..games {
                start.draw(Seed::default().member(index), counter, meter).unwrap();
                game.copy_from(&start).unwrap();
                let safety = game.guess(guess, counter, suppositions, meter).unwrap();
                let sums = mines.iter_mut().zip(&game.mines).filter(|&(_, &is_mine)| is_mine);
                sums.for_each(|(sum, _)| *sum += safety / games as f64);
            }
            assert!(counter.interior_cells() >= LEAST_INTERIOR);
            let assume = |knowledge: &mut Knowledge| knowledge.settle(guess, false);
            let safety = truth.suppose(start.counted(counter), meter, assume).unwrap();
            for cell in start.knowledge.unknown() {
                let error = mines[cell as usize] - safety * truth.position().risk(cell);
                assert!(error.abs() < 0.012, "{cell} after {guess}: {error}");
            }
        }
    }
}
