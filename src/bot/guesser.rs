//! The guess in a position where no cell is safe.

use super::choice::{self, Measure, Round};
use super::coin_flips::CoinFlips;
use super::endgame::Endgame;
use super::openings::{Opening, Openings};
use super::shortlist::{Breadth, shortlist};
use super::{Strength, safest};
use crate::Result;
use crate::solver::{CountedPosition, PaddedCell, Supposition};
use crate::work::{Meter, WORK_LIMIT};

/// How hard a bot thinks about a guess.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// With at most this many layouts the bot searches to the end of the game, within these ticks.
    pub endgame_layouts: f64,
    pub endgame_ticks: u64,
    /// A coin flip is looked for where this many more mines would complete one.
    pub missing_mines: usize,
    pub breadth: Breadth,
    pub rounds: &'static [Round],
}

impl Strength {
    pub(super) const fn effort(self) -> Effort {
        match self {
            Self::Fast => Effort {
                endgame_layouts: 100.0,
                endgame_ticks: 50_000,
                missing_mines: 0,
                breadth: Breadth { tolerance: 0.95, most: 3, most_interior: 1 },
                rounds: &[Round { measure: Measure::Score, share: 1.0, most: 1 }],
            },
            Self::Best => Effort {
                endgame_layouts: 2500.0,
                endgame_ticks: 10_000_000,
                missing_mines: 2,
                breadth: Breadth { tolerance: 0.88, most: 40, most_interior: 8 },
                rounds: &[
                    Round { measure: Measure::Score, share: 0.92, most: 8 },
                    Round { measure: Measure::Appraisal, share: 0.98, most: 4 },
                    Round { measure: Measure::DeepAppraisal, share: 1.0, most: 1 },
                ],
            },
        }
    }
}

/// The ticks allowed for looking ahead from one position. Only a huge or tangled one uses them all.
const LOOKAHEAD_TICKS: u64 = WORK_LIMIT / 4;

pub(super) struct Guesser {
    pub effort: Effort,
    /// Those of the last position that was thought about.
    pub coin_flips: CoinFlips,
    suppositions: [Supposition; 2],
    openings: Openings,
}

impl Guesser {
    pub fn new(effort: Effort) -> Self {
        let (coin_flips, suppositions, openings) = Default::default();
        Self { effort, coin_flips, suppositions, openings }
    }

    /// Every certain cell of the position must be settled, and every safe one open.
    pub fn guess(&mut self, position: CountedPosition, meter: &mut Meter) -> Result<PaddedCell> {
        let Some(opening) = Opening::of(position.knowledge) else {
            return self.think(position, meter);
        };
        if let Some(guess) = self.openings.recall(&opening) {
            return Ok(guess);
        }
        let guess = self.think(position, meter)?;
        self.openings.remember(opening, guess);
        Ok(guess)
    }

    fn think(&mut self, position: CountedPosition, meter: &mut Meter) -> Result<PaddedCell> {
        let Self { effort, suppositions, coin_flips, .. } = self;
        let search = |meter: &mut Meter| perfect_move(position, effort.endgame_layouts, meter);
        if let Some(cell) = meter.attempt(effort.endgame_ticks, search)?.flatten() {
            return Ok(cell);
        }
        let considered = meter.attempt(LOOKAHEAD_TICKS, |meter| {
            match coin_flips.find(position, effort.missing_mines, &mut suppositions[0], meter)? {
                None => {
                    let candidates = shortlist(position, coin_flips, effort.breadth)?;
                    choice::choose(position, candidates, effort.rounds, suppositions, meter)
                }
                unavoidable => Ok(unavoidable),
            }
        })?;
        let safest = || safest(position.knowledge, |cell| position.risk(cell));
        Ok(considered.flatten().unwrap_or_else(safest))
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
    endgame.map(|mut endgame| endgame.best_move(None, meter)).transpose()
}
