//! A game's beginning, where that is not simply the blank board of a seed.

use super::{Cell, FirstClick, GameRef, Rules, Seed, Setup, Shape, State, bits};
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
    /// The rules of a game that has this as its fixed layout.
    pub fn fixed_rules(&self, shape: Shape, flood: bool) -> Result<Rules> {
        let mines = bits::count(&self.mines);
        if mines == shape.cells() {
            return Err(Error::Invalid(
                "every cell of the layout is a mine; at least one must be safe".into(),
            ));
        }
        Rules::new(shape, mines as i64, FirstClick::Any, flood)
    }

    /// Checks that the planes stay on the board, and that no mine is open.
    pub fn check_planes(shape: Shape, on_board: &[u64], mines: &[u64], open: &[u64]) -> Result<()> {
        for (word, ((mines, open), on_board)) in mines.iter().zip(open).zip(on_board).enumerate() {
            if (mines | open) & !on_board != 0 {
                return Err(Error::Invalid("a mine or an open cell lies outside the board".into()));
            }
            if let Some(cell) = bits::cells_from(word * bits::WORD, mines & open).next() {
                let cell = shape.row_col(cell);
                return Err(Error::Invalid(format!(
                    "{cell:?} is a mine, so it cannot be revealed"
                )));
            }
        }
        Ok(())
    }

    /// Checks these planes against the rules, and gives them as a game. `blank` is the state that
    /// the game would have with nothing open.
    pub(crate) fn game(&self, setup: &Setup, blank: State) -> Result<GameRef<'_>> {
        let rules = &blank.rules(&setup.rules);
        let invalid = |cause: String| Err(Error::Invalid(cause));
        Self::check_planes(rules.shape(), &setup.grid.on_board, &self.mines, &self.open)?;
        let state =
            State { opened: bits::count(&self.open) as u32, exploded: self.exploded, ..blank };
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
            _ => Ok(GameRef { state, mines: &self.mines, open: &self.open }),
        }
    }
}
