//! Remembers the guesses of the first few moves, since the same positions come up in game after game.

use rustc_hash::FxHashMap;

use crate::solver::{Knowledge, Mark, PaddedCell};

/// A position is an opening while at most this many of its cells are known.
const MOST_KNOWN: usize = 12;
/// This many openings take about a megabyte.
const MOST_REMEMBERED: usize = 1 << 13;

/// All that is known of a position.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Opening {
    sides: [u16; 2],
    mines: usize,
    /// Each known cell, with its need if it is open.
    known: Vec<(PaddedCell, Option<i8>)>,
}

impl Opening {
    /// The position must have no safe cell left to open.
    pub fn of(knowledge: &Knowledge) -> Option<Self> {
        let shape = knowledge.shape();
        let known = knowledge.cells().filter_map(|cell| match knowledge.mark(cell) {
            Mark::Unknown => None,
            mark => Some((cell, (mark == Mark::Open).then(|| knowledge.need(cell)))),
        });
        (shape.cells() - knowledge.unknown_cells() <= MOST_KNOWN).then(|| Self {
            sides: shape.sides(),
            mines: knowledge.mines(),
            known: known.collect(),
        })
    }
}

#[derive(Default)]
pub(super) struct Openings(FxHashMap<Opening, PaddedCell>);

impl Openings {
    pub fn recall(&self, opening: &Opening) -> Option<PaddedCell> {
        self.0.get(opening).copied()
    }

    /// The common openings come up early, so nothing is forgotten to make room for a rare one.
    pub fn remember(&mut self, opening: Opening, guess: PaddedCell) {
        if self.0.len() < MOST_REMEMBERED {
            self.0.insert(opening, guess);
        }
    }
}
