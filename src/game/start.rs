//! A game's beginning, where that is not simply the blank board of a seed.

use super::{Cell, FirstClick, Rules, Seed, Setup, Shape, State, bits};
use crate::{Error, Result};

/// All that decides a no-guess game's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutRequest {
    pub rules: Rules,
    pub seed: Seed,
    pub first: Cell,
}

/// A layout with the cells open on it, as planes, not yet checked against any rules.
pub struct Start {
    pub mines: Vec<u64>,
    pub open: Vec<u64>,
    pub exploded: Option<Cell>,
}

impl Start {
    /// The rules under which this is a fixed layout.
    pub fn fixed_rules(&self, shape: Shape, flood: bool) -> Result<Rules> {
        let mines = bits::count(&self.mines);
        if mines == shape.cells() {
            return Err(Error::Invalid(
                "every cell of the layout is a mine; at least one must be safe".into(),
            ));
        }
        Rules::new(shape, mines as i64, FirstClick::Any, flood)
    }

    /// The state of a game that stands here, if a game under these rules can.
    pub(crate) fn state(&self, setup: &Setup, seed: Seed) -> Result<State> {
        let rules = &setup.rules;
        let invalid = |cause: String| Err(Error::Invalid(cause));
        let mut words = self.mines.iter().zip(&self.open).zip(&setup.grid.on_board);
        if words.any(|((mines, open), on_board)| (mines | open) & !on_board != 0) {
            return invalid("a mine or an open cell lies outside the board".into());
        }
        if let Some(cell) =
            bits::members(&self.mines).find(|&cell| bits::contains(&self.open, cell))
        {
            return invalid(format!(
                "{:?} is a mine, so it cannot be revealed",
                rules.shape().row_col(cell)
            ));
        }
        let state = State { seed, opened: bits::count(&self.open) as u32, exploded: self.exploded };
        let mines = bits::count(&self.mines);
        let expected = if state.is_laid(rules) { rules.mines() } else { 0 };
        if mines != expected {
            return invalid(format!("the layout has {mines} mines where {expected} belong"));
        }
        let cleared = state.opened as usize == rules.safe_cells();
        match self.exploded {
            Some(cell) if cleared || !bits::contains(&self.mines, cell) => {
                invalid(format!("no mine can have gone off at {:?}", rules.shape().row_col(cell)))
            }
            _ => Ok(state),
        }
    }
}
