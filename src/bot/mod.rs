//! The bot, which opens what is provably safe, and otherwise guesses as well as its effort allows.
//!
//! Its move depends on the [`Position`] alone, and its effort is counted in ticks, not in time.

mod coin_flips;
mod endgame;
mod exploration;
mod games;
mod justification;
mod lookahead;
mod many;
mod perfect;
mod shortlist;
mod start;

use strum::{Display, EnumString, VariantNames};

use crate::game::{Cell, FirstClick, Shape};
use crate::solver::{CountedPosition, Knowledge, LayoutCounter, PaddedCell, Position};
use crate::solver::{Scratch, Supposition};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Error, Result};
use coin_flips::CoinFlips;
use endgame::Endgame;
pub use exploration::Exploration;
pub use games::{Course, Policy};
pub use justification::{Grounds, Justification};
pub use many::{Score, best_moves, estimate, play_out, record_clicks, score};
pub use perfect::win_chances;
use shortlist::Breadth;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Strength {
    Fast,
    Best,
}

/// How hard a bot thinks about a guess.
#[derive(Clone, Copy)]
struct Effort {
    /// With at most this many layouts the bot searches to the end of the game, within these ticks.
    endgame_layouts: f64,
    endgame_ticks: u64,
    /// A coin flip is looked for where this many more mines would complete one.
    missing_mines: usize,
    breadth: Breadth,
    /// How many of the candidates may be followed a second move ahead.
    finalists: usize,
}

impl Strength {
    fn effort(self) -> Effort {
        match self {
            Self::Fast => Effort {
                endgame_layouts: 100.0,
                endgame_ticks: 50_000,
                missing_mines: 0,
                breadth: Breadth { tolerance: 0.95, most: 3, most_interior: 1 },
                finalists: 1,
            },
            Self::Best => Effort {
                endgame_layouts: 2500.0,
                endgame_ticks: 10_000_000,
                missing_mines: 2,
                breadth: Breadth { tolerance: 0.88, most: 40, most_interior: 8 },
                finalists: 4,
            },
        }
    }
}

/// The ticks allowed for looking ahead from one position. Only a huge or tangled one uses them all.
const LOOKAHEAD_TICKS: u64 = WORK_LIMIT / 4;

/// Shares that differ by less than this differ only by rounding.
const ROUNDING: f64 = 1e-9;

pub struct Bot {
    effort: Effort,
    counter: LayoutCounter,
    suppositions: [Supposition; 2],
    coin_flips: CoinFlips,
    /// The last board and its first move, which can be slow to find and is often asked for again.
    start: Option<((Shape, usize, FirstClick), Cell)>,
}

impl Bot {
    pub fn new(strength: Strength) -> Self {
        Self {
            effort: strength.effort(),
            counter: LayoutCounter::default(),
            suppositions: Default::default(),
            coin_flips: CoinFlips::default(),
            start: None,
        }
    }

    /// As [`Self::choose`], for a position that no layout may fit.
    pub fn check_and_choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Cell> {
        position.check(&mut Scratch::default(), meter)?;
        self.choose(position, meter)
    }

    pub fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Cell> {
        if !position.is_blank()
            && let Some(safe) = position.visible().find_safe_locally(&mut Scratch::default())?
        {
            return Ok(safe);
        }
        self.choose_by_counting(position, meter)
    }

    /// The move in a position where one or two numbers at a time prove no cell safe.
    fn choose_by_counting(&mut self, position: &Position, meter: &mut Meter) -> Result<Cell> {
        if !position.is_blank() {
            let mut knowledge = Knowledge::new(position)?;
            let cell = self.choose_in_play(&mut knowledge, meter)?;
            return Ok(knowledge.unpadded(cell));
        }
        let board = (position.shape(), position.mines(), position.first_click());
        let cell = match self.start {
            Some((known, cell)) if known == board => cell,
            _ => start::choose(position, self.effort, meter)?,
        };
        self.start = Some((board, cell));
        Ok(cell)
    }

    fn choose_in_play(
        &mut self,
        knowledge: &mut Knowledge,
        meter: &mut Meter,
    ) -> Result<PaddedCell> {
        // Each round settles what the count found certain and counts again, so that a guess is made
        // in the smallest problem there is.
        loop {
            if let Some(cell) = knowledge.find_safe_locally()? {
                return Ok(cell);
            }
            knowledge.drop_finished_numbers();
            let unknown = knowledge.unknown_cells();
            if unknown == 0 {
                return Err(Error::Cleared);
            }
            if meter.attempt(WORK_LIMIT, |meter| self.counter.count(knowledge, meter))?.is_none() {
                return Ok(safest_by_estimate(knowledge));
            }
            self.counter.settle_weighed(knowledge);
            if knowledge.unknown_cells() == unknown {
                return self.guess(knowledge, meter);
            }
        }
    }

    fn guess(&mut self, knowledge: &Knowledge, meter: &mut Meter) -> Result<PaddedCell> {
        let Self { effort, counter, suppositions, coin_flips, .. } = self;
        let position = CountedPosition { knowledge, counter };
        let search = |meter: &mut Meter| perfect_move(position, effort.endgame_layouts, meter);
        if let Some(cell) = meter.attempt(effort.endgame_ticks, search)?.flatten() {
            return Ok(cell);
        }
        let considered = meter.attempt(LOOKAHEAD_TICKS, |meter| {
            match coin_flips.find(position, effort.missing_mines, &mut suppositions[0], meter)? {
                None => lookahead::choose(position, coin_flips, *effort, suppositions, meter),
                unavoidable => Ok(unavoidable),
            }
        })?;
        Ok(considered.flatten().unwrap_or_else(|| safest(knowledge, |cell| position.risk(cell))))
    }
}

/// The perfect move, if the whole board or a sealed region of it has few enough layouts.
fn perfect_move(
    position: CountedPosition,
    most_layouts: f64,
    meter: &mut Meter,
) -> Result<Option<PaddedCell>> {
    let mut endgame = Endgame::of_board(position, most_layouts, meter)?;
    for region in position.regions() {
        if endgame.is_none() {
            endgame = Endgame::of_region(position, region, most_layouts, meter)?;
        }
    }
    endgame.map(|mut endgame| endgame.best_move(meter)).transpose()
}

/// The unknown cell of least risk. A tie goes to the fewest unknown neighbours, which tells most.
fn safest(knowledge: &Knowledge, risk: impl Fn(PaddedCell) -> f64) -> PaddedCell {
    let ranked =
        knowledge.unknown().map(|cell| (risk(cell), knowledge.count_unknown_around(cell), cell));
    let best = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    best.expect("some cell is unknown").2
}

/// As [`safest`], where counting is too hard. A cell is taken to be as risky as its worst number.
fn safest_by_estimate(knowledge: &Knowledge) -> PaddedCell {
    let density = knowledge.mines_left() as f64 / knowledge.unknown_cells() as f64;
    let share = |number| {
        f64::from(knowledge.need(number)) / f64::from(knowledge.count_unknown_around(number))
    };
    safest(knowledge, |cell| {
        knowledge.numbers_around(cell).map(share).reduce(f64::max).unwrap_or(density)
    })
}
