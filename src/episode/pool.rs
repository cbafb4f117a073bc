//! A set of games to draw from, each kept as two planes and nothing more.

use std::ops::Range;

use crate::error::in_range;
use crate::game::{FirstClick, GameRef, Rules, Seed, Shape, Start, State, bits};
use crate::memory::Aligned;
use crate::{Error, Result};

/// Fixed layouts of one shape, none of them over.
pub struct Pool {
    shape: Shape,
    words: usize,
    /// For each game, its mines and then its open cells.
    planes: Aligned<u64>,
}

impl Pool {
    /// The most games in a pool or a batch, and the most cells in all of them.
    pub const MAX_SIZE: i64 = 1 << 24;
    pub const MAX_CELLS: u64 = 1 << 31;

    /// Checks a number of games against the limits. `name` is what an error calls it.
    pub fn check_size(name: &'static str, size: i64, shape: Shape) -> Result<usize> {
        let size = in_range(name, size, 1..=Self::MAX_SIZE)?;
        let most = Self::MAX_CELLS / shape.cells() as u64;
        if size > most {
            return Err(Error::Invalid(format!(
                "{name}={size} is too large: a batch holds at most {} cells, which is {most} boards of {shape}",
                Self::MAX_CELLS,
            )));
        }
        Ok(size as usize)
    }

    /// Has `fill` write the mines and the open cells of each game, and checks them.
    pub fn new<E: From<Error>>(
        shape: Shape,
        size: usize,
        mut fill: impl FnMut(usize, &mut [u64], &mut [u64]) -> std::result::Result<(), E>,
    ) -> std::result::Result<Self, E> {
        if size == 0 {
            return Err(Self::empty().into());
        }
        Self::check_size("the pool's size", size as i64, shape)?;
        let (words, on_board) = (bits::plane_words(shape), bits::full(shape)?);
        let mut planes = Aligned::new(size * 2 * words)?;
        for (index, planes) in planes.chunks_exact_mut(2 * words).enumerate() {
            let (mines, open) = planes.split_at_mut(words);
            fill(index, mines, open)?;
            Start::check_planes(shape, &on_board, mines, open)
                .map_err(|cause| Self::refusal(index, cause))?;
            match shape.cells() - bits::count(mines) {
                0 => Err(Self::refusal(index, "every cell is a mine; at least one must be safe"))?,
                safe if safe == bits::count(open) => Err(Self::refusal(index, IS_OVER))?,
                _ => {}
            }
        }
        Ok(Self { shape, words, planes })
    }

    pub fn empty() -> Error {
        Error::Invalid("the pool is empty; it needs at least one game".into())
    }

    fn refusal(index: usize, cause: impl std::fmt::Display) -> Error {
        Error::Invalid(format!("game {index} of the pool: {cause}"))
    }

    /// For [`Self::new`]: copies a game that is played under `rules`, if it can be pooled.
    pub fn admit(
        (shape, index): (Shape, usize),
        rules: &Rules,
        game: GameRef,
        [mines, open]: [&mut [u64]; 2],
    ) -> Result<()> {
        if rules.shape() != shape {
            return Err(Self::refusal(
                index,
                format!("it is {}, but game 0 is {shape}", rules.shape()),
            ));
        }
        if !game.state.is_laid(rules) {
            let cause =
                "its mines are not laid; reveal a cell, or make it with first_click=\"any\"";
            return Err(Self::refusal(index, cause));
        }
        if game.state.is_over() {
            return Err(Self::refusal(index, IS_OVER));
        }
        mines.copy_from_slice(game.mines);
        open.copy_from_slice(game.open);
        Ok(())
    }

    pub fn part(&self, games: Range<usize>) -> Result<Self> {
        if games.end > self.size() {
            return Err(Error::NoSuchGame { index: games.end as i128 - 1, size: self.size() });
        }
        Self::new(self.shape, games.len(), |index, mines, open| {
            let game = self.game(games.start + index, Seed::default());
            mines.copy_from_slice(game.mines);
            open.copy_from_slice(game.open);
            Ok(())
        })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.planes.len() / (2 * self.words)
    }

    /// The total of every game, if they have the same.
    pub fn common_total(&self) -> Option<usize> {
        let totals = self.planes.chunks_exact(2 * self.words);
        let mut totals = totals.map(|planes| bits::count(&planes[..self.words]));
        totals.next().filter(|&first| totals.all(|total| total == first))
    }

    /// Rules under which its games can be played, with no mines of their own.
    pub fn rules(&self, first_click: FirstClick, flood: bool) -> Result<Rules> {
        Rules::new(self.shape, 0, first_click, flood)
    }

    /// A game, for a place whose seed is `seed`.
    #[inline(always)]
    pub fn game(&self, index: usize, seed: Seed) -> GameRef<'_> {
        let (mines, open) =
            self.planes[index * 2 * self.words..][..2 * self.words].split_at(self.words);
        let blank = State::new(seed, self.shape.cells() - bits::count(mines));
        let state = State { opened: bits::count(open) as u32, is_fixed: true, ..blank };
        GameRef { state, mines, open }
    }
}

const IS_OVER: &str = "it is over, so there is nothing left to play";
