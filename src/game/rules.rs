//! The options of a game, checked so that any first click can be honoured.

use std::fmt;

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
        /// No cell is protected, so the layout depends on the seed alone.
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

/// One of the classic boards.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub name: &'static str,
    pub rows: i64,
    pub cols: i64,
    pub mines: i64,
}

impl Level {
    pub const BEGINNER: Self = Self { name: "beginner", rows: 9, cols: 9, mines: 10 };
    pub const INTERMEDIATE: Self = Self { name: "intermediate", rows: 16, cols: 16, mines: 40 };
    pub const EXPERT: Self = Self { name: "expert", rows: 16, cols: 30, mines: 99 };
    pub const ALL: [Self; 3] = [Self::BEGINNER, Self::INTERMEDIATE, Self::EXPERT];
}

/// ```
/// use minesweeper::game::{FirstClick, Rules, Shape};
///
/// let shape = Shape::new(4, 4)?;
/// assert_eq!(Rules::new(shape, 8, FirstClick::Safe, true)?.safe_cells(), 8);
/// // An opening may need nine free cells.
/// assert!(Rules::new(shape, 8, FirstClick::Opening, true).is_err());
/// # minesweeper::Result::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
            let (sides, first_click) = (shape.sides(), first_click.name());
            return Err(Error::TooManyMines { mines, sides, first_click, most, fits_safe });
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

    /// A no-guess game lays no mines itself. It is given them at its first reveal.
    pub fn with_no_guess(self, no_guess: bool) -> Result<Self> {
        if no_guess && self.first_click != FirstClick::Opening {
            return Err(Error::NoGuessNeedsOpening { first_click: self.first_click.name() });
        }
        Ok(Self { no_guess, ..self })
    }

    /// The same rules with another total.
    pub fn with_mines(self, mines: i64) -> Result<Self> {
        Self::new(self.shape, mines, self.first_click, self.flood)?.with_no_guess(self.no_guess)
    }

    /// The rules of one game that shares these but has its own total, which the caller has checked.
    /// A fixed layout protects no first click and promises nothing about guesses.
    #[inline(always)]
    pub(super) fn of_game(self, safe_cells: usize, is_fixed: bool) -> Self {
        let rules = Self { mines: self.shape.cells() - safe_cells, safe_cells, ..self };
        if is_fixed {
            Self { first_click: FirstClick::Any, no_guess: false, ..rules }
        } else {
            rules
        }
    }

    /// The rules written as Python's keyword arguments, with `mines` in place of the total.
    pub fn keywords(&self, mines: impl fmt::Display) -> String {
        format!(
            "rows={}, cols={}, mines={mines}, first_click='{}', flood={}{}",
            self.shape.rows(),
            self.shape.cols(),
            self.first_click,
            if self.flood { "True" } else { "False" },
            if self.no_guess { ", no_guess=True" } else { "" }
        )
    }

    /// The steps after which an episode is truncated: `max_steps`, or the number of cells.
    pub fn step_limit(&self, max_steps: Option<i64>) -> Result<u64> {
        in_range("max_steps", max_steps.unwrap_or(self.shape.cells() as i64), 1..=i64::MAX)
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

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.keywords(self.mines))
    }
}
