//! The options of a game, checked so that any first click can be honoured.

use super::Shape;
use crate::error::{choice, in_range};
use crate::{Error, Result};

choice! {
    /// What the first reveal is protected from.
    "first_click" => FirstClick {
        /// The cell and its neighbours are free of mines.
        Opening = "opening",
        /// The cell is free.
        Safe = "safe",
        /// Nothing: the layout depends on the seed alone.
        Any = "any",
    }
}

impl FirstClick {
    /// The most cells that a first click keeps free.
    pub(super) fn most_protected(self, shape: Shape) -> usize {
        match self {
            Self::Opening => shape.rows().min(3) * shape.cols().min(3),
            Self::Safe => 1,
            Self::Any => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    mines: usize,
    safe_cells: usize,
    first_click: FirstClick,
    flood: bool,
    no_guess: bool,
}

impl Rules {
    pub fn new(shape: Shape, mines: i64, first_click: FirstClick, flood: bool) -> Result<Self> {
        let most = shape.cells() - first_click.most_protected(shape).max(1);
        if mines > most as i64 {
            let fits_safe = mines < shape.cells() as i64;
            return Err(Error::TooManyMines { mines, shape, first_click, most, fits_safe });
        }
        let mines = in_range("mines", mines, 0..=most as i64)? as usize;
        Ok(Self {
            shape,
            mines,
            safe_cells: shape.cells() - mines,
            first_click,
            flood,
            no_guess: false,
        })
    }

    /// With `no_guess`, a game lays no mines itself, but is given them at its first reveal.
    pub fn with_no_guess(self, no_guess: bool) -> Result<Self> {
        if no_guess && self.first_click != FirstClick::Opening {
            return Err(Error::Invalid(format!(
                "no_guess=True needs first_click=\"opening\", not \"{}\"",
                self.first_click
            )));
        }
        Ok(Self { no_guess, ..self })
    }

    #[inline(always)]
    pub fn no_guess(&self) -> bool {
        self.no_guess
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub fn mines(&self) -> usize {
        self.mines
    }

    #[inline(always)]
    pub fn first_click(&self) -> FirstClick {
        self.first_click
    }

    #[inline(always)]
    pub fn flood(&self) -> bool {
        self.flood
    }

    #[inline(always)]
    pub fn safe_cells(&self) -> usize {
        self.safe_cells
    }
}
