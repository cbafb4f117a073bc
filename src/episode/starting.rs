//! The option `start`: each new game is shown with its first click made.
//!
//! A game that the click ends is passed over for that of the next seed. Options are refused unless
//! some game outlives the click, so that passing over always comes to an end.

use serde::{Deserialize, Serialize};

use super::{Deal, Dealer};
use crate::error::Argument;
use crate::game::{Board, Cell, LayoutRequest, Minefield, Move, Rules, Seed, Shape};
use crate::work::{Meter, Threads};
use crate::{Error, Message, Result, generate, memory};

/// A [`FirstCell`] as a caller or a file states it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StatedStart {
    Random,
    At(i64, i64),
}

/// Where a game's first click goes.
#[derive(Clone, Copy, Debug)]
pub enum FirstCell {
    /// The game's seed draws the cell.
    Random,
    At(Cell),
}

impl StatedStart {
    pub fn check(self, shape: Shape) -> Result<FirstCell> {
        Ok(match self {
            Self::Random => FirstCell::Random,
            Self::At(row, col) => FirstCell::At(shape.cell(row, col)?),
        })
    }
}

impl FirstCell {
    pub fn stated(self, shape: Shape) -> StatedStart {
        match self {
            Self::Random => StatedStart::Random,
            Self::At(cell) => {
                let (row, col) = shape.row_col(cell);
                StatedStart::At(row as i64, col as i64)
            }
        }
    }

    #[inline(always)]
    pub fn of_game(self, seed: Seed, shape: Shape) -> Cell {
        match self {
            Self::Random => shape.drawn_cell(seed.start()),
            Self::At(cell) => cell,
        }
    }
}

/// A no-guess game that outlives its start. Finding one takes the solver, so it is done beforehand.
#[derive(Clone)]
pub struct Opening {
    pub seed: Seed,
    pub mines: Vec<u64>,
}

/// How many games in a row the click may end before a board is taken to have no others.
fn most_deals(shape: Shape) -> usize {
    ((1 << 25) / shape.cells()).clamp(4, 1000)
}

impl Dealer {
    /// The same dealer, but with this first click made in each game.
    pub fn starting(self, start: Option<FirstCell>) -> Result<Self> {
        let dealer = Self { start, ..self };
        if start.is_some() {
            if dealer.pool().is_some() {
                let cause = " cannot go with a pool, whose games begin as they stand";
                return Err(Error::Conflict(Message::from(Argument::subject("start")).then(cause)));
            }
            // The no-guess games are among the ordinary ones, which are far quicker to try.
            dealer.first_to_outlive(
                dealer.rules().with_no_guess(false)?,
                Seed::default(),
                |_| Err(Error::NeedsLayout),
            )?;
        }
        Ok(dealer)
    }

    #[inline(always)]
    pub fn start(&self) -> Option<FirstCell> {
        self.start
    }

    /// Whether a new game must be given its [`Opening`].
    #[inline(always)]
    pub fn needs_openings(&self) -> bool {
        self.start.is_some() && self.rules().no_guess()
    }

    pub fn opening(&self, seed: Seed, meter: &mut Meter) -> Result<Opening> {
        let field =
            self.first_to_outlive(*self.rules(), seed, |request| generate::layout(request, meter))?;
        Ok(Opening {
            seed: field.as_it_stands().state.seed,
            mines: memory::copy_of(field.layout()?)?,
        })
    }

    /// The opening of each game that has a seed, or nothing at all if none is needed.
    pub fn openings(
        &self,
        seeds: &[Option<Seed>],
        threads: Threads,
    ) -> Result<Vec<Option<Opening>>> {
        let seeds = if self.needs_openings() { seeds } else { &[] };
        let mut openings = memory::collect(seeds.iter().map(|_| None))?;
        let mut wanted = memory::gather(
            seeds.iter().zip(&mut openings).filter_map(|(seed, opening)| Some(((*seed)?, opening))),
        )?;
        let cells = self.rules().shape().cells();
        threads.run(
            wanted.iter_mut(),
            cells,
            || Ok(()),
            |(seed, opening), (), meter| {
                **opening = Some(self.opening(*seed, meter)?);
                Ok(())
            },
        )?;
        Ok(openings)
    }

    /// The first game from that of `seed` on that outlives its start, under `rules`.
    fn first_to_outlive(
        &self,
        rules: Rules,
        mut seed: Seed,
        mut layout: impl FnMut(LayoutRequest) -> Result<Vec<u64>>,
    ) -> Result<Minefield> {
        let (mut field, deals) = (Minefield::new(rules, seed)?, most_deals(rules.shape()));
        for _ in 0..deals {
            let played = self.restart(&mut field, seed);
            let mines = field.layout_request(played).map(&mut layout).transpose()?;
            field.play_on(played, mines)?;
            if !field.is_over() {
                return Ok(field);
            }
            seed = seed.next();
        }
        Err(Error::Conflict(
            Message::from(Argument::subject("start"))
                .then(format!(" ended {deals} games in a row on this board, leaving none to play")),
        ))
    }

    /// Makes `field` the blank game of `seed`, and returns its first move.
    fn restart(&self, field: &mut Minefield, seed: Seed) -> Move {
        field.restart(seed, self.safe_cells(seed));
        Move::reveal(self.first_cell(seed))
    }

    /// Makes the start of a blank game that this dealer has just dealt, as the game's first move.
    pub fn start_field(&self, field: &mut Minefield, opening: Option<Opening>) -> Result<()> {
        let mut seed = opening.as_ref().map_or(field.as_it_stands().state.seed, |it| it.seed);
        let mut mines = opening.map(|opening| opening.mines);
        while self.start.is_some() {
            let played = self.restart(field, seed);
            field.play_on(played, mines.take())?;
            if !field.is_over() {
                break;
            }
            seed = seed.next();
        }
        Ok(())
    }

    /// As [`Self::start_field`], in a batch. A no-guess game that is given no opening stays blank.
    pub fn start_board(&self, board: &mut Board, opening: Option<&Opening>) {
        if let Some(Opening { seed, mines }) = opening {
            board.restart(*seed, self.safe_cells(*seed));
            board.mines.copy_from_slice(mines);
        } else if self.start.is_none() || self.needs_openings() {
            return;
        }
        board.reveal(self.first_cell(board.state.seed), |_, _| {});
        self.pass_over(board);
    }

    /// For as long as the start has ended the game on `board`, starts the next.
    #[inline(always)]
    pub fn pass_over(&self, board: &mut Board) {
        while board.state.is_over() {
            let seed = board.state.seed.next();
            board.restart(seed, self.safe_cells(seed));
            board.reveal(self.first_cell(seed), |_, _| {});
        }
    }

    /// The cell of a game's start. The dealer must have one.
    #[inline(always)]
    pub fn first_cell(&self, seed: Seed) -> Cell {
        self.start.expect("the dealer has a start").of_game(seed, self.rules().shape())
    }

    #[inline(always)]
    fn safe_cells(&self, seed: Seed) -> usize {
        match self.deal(seed) {
            Deal::Fresh { safe_cells } => safe_cells,
            Deal::Pooled { .. } => unreachable!("a start cannot go with a pool"),
        }
    }
}
