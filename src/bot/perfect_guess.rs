//! Guesses that provably win as often as any move.
//!
//! A hint is asked for once, so it searches for one far longer than the bot does.

use itertools::Itertools;

use super::coin_flips::unavoidable_flip;
use super::endgame::{Endgame, MOST_LAYOUTS};
use super::{Grounds, ROUNDING};
use crate::Result;
use crate::solver::{CountedPosition, PaddedCell};
use crate::work::{Meter, WORK_LIMIT};

/// The search for a perfect move may take this long, which is about half a second.
pub(super) const SEARCH_TICKS: u64 = WORK_LIMIT / 2;

/// A guess that no move beats, and how that is known.
pub(super) struct PerfectGuess {
    pub guess: PaddedCell,
    pub evidence: Evidence,
}

pub(super) enum Evidence {
    Local(Grounds),
    /// The search of the whole game, which remembers much of what a comparison needs.
    Search(Endgame),
}

impl PerfectGuess {
    /// Looks for a perfect guess, which is the `favourite` if that is found to be one.
    pub fn find(
        position: CountedPosition,
        favourite: PaddedCell,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        for (ticks, method) in [
            (SEARCH_TICKS, Self::by_coin_flip as fn(_, _, &mut Meter) -> _),
            (SEARCH_TICKS, Self::by_search),
            (SEARCH_TICKS / 2, Self::by_sealed_region),
        ] {
            let proof = meter.attempt(ticks, |meter| method(position, favourite, meter))?.flatten();
            if proof.is_some() {
                return Ok(proof);
            }
        }
        Ok(None)
    }

    fn by_coin_flip(
        position: CountedPosition,
        guess: PaddedCell,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        Ok(unavoidable_flip(position, guess, meter)?.map(|others| {
            let is_certain = position.risk(guess) > 0.5 - ROUNDING;
            let others = others.into_iter().map(|cell| position.knowledge.unpadded(cell)).collect();
            Self { guess, evidence: Evidence::Local(Grounds::CoinFlip { others, is_certain }) }
        }))
    }

    fn by_search(
        position: CountedPosition,
        favourite: PaddedCell,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let Some(mut endgame) = Endgame::of_board(position, MOST_LAYOUTS as f64, meter)? else {
            return Ok(None);
        };
        let guess = endgame.best_move(Some(favourite), meter)?;
        Ok(Some(Self { guess, evidence: Evidence::Search(endgame) }))
    }

    fn by_sealed_region(
        position: CountedPosition,
        favourite: PaddedCell,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let own = position.regions().find(|&it| position.region_cells(it).contains(&favourite));
        for region in own.into_iter().chain(position.regions()) {
            let endgame = Endgame::of_region(position, region, MOST_LAYOUTS as f64, meter)?;
            if let Some(mut endgame) = endgame {
                let guess = endgame.best_move(Some(favourite), meter)?;
                let grounds = Grounds::Sealed { cells: position.region_cells(region).count() };
                return Ok(Some(Self { guess, evidence: Evidence::Local(grounds) }));
            }
        }
        Ok(None)
    }
}
