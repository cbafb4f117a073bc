//! A set of games to draw from, each kept as two bit planes.

use crate::error::{Argument, in_range};
use crate::game::{GameRef, Rules, Seed, Shape, Start, State, bits};
use crate::memory::Aligned;
use crate::{Error, Message, Result};

const IS_OVER: &str = "it is over, so there is nothing left to play";

/// Fixed layouts with one shape and one rule for flooding, none of them over.
pub struct Pool {
    shape: Shape,
    flood: bool,
    is_no_guess: bool,
    /// The length of one plane.
    words: usize,
    /// For each game, its mines and then its open cells.
    planes: Aligned<u64>,
}

/// One game of a pool that is being made, for the maker to fill in.
pub struct Entry<'a> {
    pub index: usize,
    pub mines: &'a mut [u64],
    pub open: &'a mut [u64],
    /// Whether the game was dealt as a no-guess one.
    pub is_no_guess: bool,
    shape: Shape,
    flood: bool,
}

impl Entry<'_> {
    /// Copies a game that is played under `rules`, if it belongs in this pool.
    pub fn copy_game(&mut self, rules: &Rules, game: GameRef) -> Result<()> {
        let cause = if rules.shape() != self.shape {
            format!("it is {}, but game 0 is {}", rules.shape(), self.shape).into()
        } else if rules.flood() != self.flood {
            Message::from("it has ")
                .then(Argument::switch("flood", rules.flood()))
                .then(", but game 0 has ")
                .then(Argument::switch("flood", self.flood))
        } else if !game.state.is_laid(rules) {
            Message::from("its mines are not laid; reveal a cell, or make it with ")
                .then(Argument::text("first_click", "any"))
        } else if game.state.is_over() {
            IS_OVER.into()
        } else {
            self.mines.copy_from_slice(game.mines);
            self.open.copy_from_slice(game.open);
            self.is_no_guess = rules.no_guess();
            return Ok(());
        };
        Err(refusal(self.index, cause))
    }
}

fn refusal(index: usize, cause: impl Into<Message>) -> Error {
    Error::Conflict(Message::from(format!("game {index} of the pool: ")).then(cause))
}

impl Pool {
    /// The most games in a pool or a batch, and the most cells in all of them.
    pub const MAX_SIZE: i64 = 1 << 24;
    pub const MAX_CELLS: u64 = 1 << 31;

    /// Checks a number of games against the limits. `name` is what an error calls that number.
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

    /// Calls `fill` on each of `size` entries in turn, and checks what it wrote.
    pub fn new<E: From<Error>>(
        shape: Shape,
        flood: bool,
        size: usize,
        mut fill: impl FnMut(&mut Entry) -> std::result::Result<(), E>,
    ) -> std::result::Result<Self, E> {
        Self::check_size("the pool's size", size as i64, shape)?;
        let (words, on_board) = (bits::plane_words(shape), bits::full(shape)?);
        let (mut planes, mut is_no_guess) = (Aligned::new(size * 2 * words)?, true);
        for (index, planes) in planes.chunks_exact_mut(2 * words).enumerate() {
            let (mines, open) = planes.split_at_mut(words);
            let mut entry = Entry { index, mines, open, shape, flood, is_no_guess: false };
            fill(&mut entry)?;
            is_no_guess &= entry.is_no_guess;
            Start::check_planes(shape, &on_board, mines, open)
                .map_err(|cause| refusal(index, cause.message()))?;
            match shape.cells() - bits::count(mines) {
                0 => Err(refusal(index, "every cell is a mine; at least one must be safe"))?,
                safe if safe == bits::count(open) => Err(refusal(index, IS_OVER))?,
                _ => {}
            }
        }
        Ok(Self { shape, flood, is_no_guess, words, planes })
    }

    /// A pool of the games at these indices, of which there is at least one.
    pub fn select(&self, indices: &[u32]) -> Result<Self> {
        let length = 2 * self.words;
        let mut planes = Aligned::new(indices.len() * length)?;
        for (game, &index) in planes.chunks_exact_mut(length).zip(indices) {
            game.copy_from_slice(&self.planes[index as usize * length..][..length]);
        }
        Ok(Self { planes, ..*self })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn flood(&self) -> bool {
        self.flood
    }

    /// Whether every game was dealt as a no-guess one.
    pub fn is_no_guess(&self) -> bool {
        self.is_no_guess
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.planes.len() / (2 * self.words)
    }

    /// The number of mines in each game.
    pub fn totals(&self) -> impl Iterator<Item = usize> {
        self.planes.chunks_exact(2 * self.words).map(|planes| bits::count(&planes[..self.words]))
    }

    /// The game at `index`. It carries `seed`, from which the seed of the next game follows.
    #[inline(always)]
    pub fn game(&self, index: usize, seed: Seed) -> GameRef<'_> {
        let (mines, open) =
            self.planes[index * 2 * self.words..][..2 * self.words].split_at(self.words);
        let blank = State::new(seed, self.shape.cells() - bits::count(mines));
        let state = State { opened: bits::count(open) as u32, is_fixed: true, ..blank };
        GameRef { state, mines, open }
    }
}
