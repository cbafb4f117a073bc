//! The options of a game, checked so that any first click can be honoured.

use strum::{Display, EnumString, VariantNames};

use super::Shape;
use crate::error::{Argument, in_range};
use crate::{Error, Message, Result};

/// What the first reveal is protected from.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FirstClick {
    /// The cell and its neighbours are free of mines.
    Opening,
    /// The cell is free.
    Safe,
    /// No cell is protected, so the layout depends on the seed alone.
    Any,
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

    fn argument(self) -> Argument {
        Argument::text("first_click", self)
    }
}

/// The rules as a caller or a file states them, not yet checked. A new rule is a field here, which
/// the bindings and the stored formats then carry by its name.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject, pyo3::IntoPyObject), pyo3(from_item_all))]
pub struct StatedRules {
    pub rows: i64,
    pub cols: i64,
    pub mines: i64,
    pub first_click: FirstClick,
    pub flood: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_guess: bool,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub luck: bool,
}

fn yes() -> bool {
    true
}

impl StatedRules {
    pub fn check(self) -> Result<Rules> {
        Rules::new(Shape::new(self.rows, self.cols)?, self.mines, self.first_click, self.flood)?
            .with_no_guess(self.no_guess)?
            .with_luck(self.luck)
    }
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
    luck: bool,
}

impl Rules {
    pub fn new(shape: Shape, mines: i64, first_click: FirstClick, flood: bool) -> Result<Self> {
        let most = shape.cells() - first_click.most_protected(shape).max(1);
        if mines > most as i64 {
            return Err(too_many_mines(shape, mines, first_click, most));
        }
        let mines = in_range("mines", mines, 0..=most as i64)? as usize;
        Ok(Self {
            shape,
            mines,
            safe_cells: shape.cells() - mines,
            first_click,
            flood,
            no_guess: false,
            luck: true,
        })
    }

    /// A no-guess game lays no mines itself. It is given them at its first reveal.
    pub fn with_no_guess(self, no_guess: bool) -> Result<Self> {
        if no_guess && self.first_click != FirstClick::Opening {
            let cause = Message::from(Argument::switch("no_guess", true))
                .then(" needs ")
                .then(FirstClick::Opening.argument());
            return Err(Error::Conflict(cause.then(format!(", not \"{}\"", self.first_click))));
        }
        Ok(Self { no_guess, ..self })
    }

    /// Without luck, the verdict on a click decides its result, as [`crate::luck`] says.
    fn with_luck(self, luck: bool) -> Result<Self> {
        if self.no_guess && !luck {
            let cause = Message::from(Argument::switch("luck", false))
                .then(" cannot go with ")
                .then(Argument::switch("no_guess", true));
            return Err(Error::Conflict(cause.then(", whose mines must stay where they are laid")));
        }
        Ok(Self { luck, ..self })
    }

    /// The same rules with another total.
    pub fn with_mines(self, mines: i64) -> Result<Self> {
        StatedRules { mines, ..self.stated() }.check()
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

    pub fn stated(&self) -> StatedRules {
        let Self { shape, mines, first_click, flood, no_guess, luck, .. } = *self;
        let (rows, cols, mines) = (shape.rows() as i64, shape.cols() as i64, mines as i64);
        StatedRules { rows, cols, mines, first_click, flood, no_guess, luck }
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
    pub fn luck(&self) -> bool {
        self.luck
    }

    /// Whether the solver may have to say where the mines lie before a click can be made.
    #[inline(always)]
    pub fn needs_solver(&self) -> bool {
        self.no_guess | !self.luck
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

#[cold]
fn too_many_mines(shape: Shape, mines: i64, first_click: FirstClick, most: usize) -> Error {
    let subject = if mines == 1 { "mine does" } else { "mines do" };
    let cause = Message::from(format!("{mines} {subject} not fit a {shape} board with "))
        .then(first_click.argument())
        .then(format!(" (at most {most})"));
    if mines < shape.cells() as i64 {
        return Error::Conflict(cause.then("; try ").then(FirstClick::Safe.argument()));
    }
    Error::Conflict(cause)
}
