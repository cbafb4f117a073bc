//! Everything that can go wrong, worded for the person who has to put it right.

use std::ops::RangeInclusive;

use crate::game::{FirstClick, Request, Shape};
use crate::solver::{Contradiction, WORK_LIMIT};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{name} must be from {} to {}, not {value}", range.start(), range.end())]
    OutOfRange { name: &'static str, value: i64, range: RangeInclusive<i64> },

    #[error("{name} must be {choices}, not {value:?}")]
    UnknownChoice { name: &'static str, value: String, choices: String },

    #[error(
        "{mines} {} not fit a {shape} board with first_click=\"{first_click}\" (at most {most}){}",
        if *mines == 1 { "mine does" } else { "mines do" },
        if *fits_safe { "; try first_click=\"safe\"" } else { "" }
    )]
    TooManyMines { mines: i64, shape: Shape, first_click: FirstClick, most: usize, fits_safe: bool },

    /// Values that are each in range but do not go together.
    #[error("{0}")]
    Invalid(String),

    #[error("({row}, {col}) is outside the {shape} board; rows and columns count from 0")]
    OffBoard { row: i64, col: i64, shape: Shape },

    #[error(
        "action {action}{} is outside the {shape} board; actions are from 0 to {}",
        game.map_or(String::new(), |game| format!(" for game {game}")),
        shape.cells() - 1
    )]
    BadAction { action: i128, game: Option<usize>, shape: Shape },

    #[error("the game is over; undo() takes back the last move and reset() starts a new game")]
    GameOver,

    #[error("the mines are not laid until the first reveal")]
    NotLaid,

    /// For the caller, who makes the move again with the layouts. Users never see it.
    #[error("a no-guess game must be given its layout at the first reveal")]
    NeedsLayouts(Vec<Request>),

    #[error("{0}")]
    Inconsistent(Contradiction),

    #[error("this position is too tangled to solve exactly within the limit of {WORK_LIMIT} steps")]
    SolverLimit,

    #[error("every safe cell is open, so there is no move left to make")]
    Cleared,

    #[error("interrupted")]
    Interrupted,

    /// Stored data that cannot be read, with the place and the cause.
    #[error("{0}")]
    Format(String),

    /// A position in a file that no layout fits: both [`Self::Format`] and [`Self::Inconsistent`].
    #[error("{0}")]
    InconsistentFile(String),

    #[error("could not allocate {bytes} bytes")]
    OutOfMemory { bytes: usize },

    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Checks the option `name` against a range of non-negative values.
pub(crate) fn in_range(name: &'static str, value: i64, range: RangeInclusive<i64>) -> Result<u64> {
    if range.contains(&value) {
        Ok(value as u64)
    } else {
        Err(Error::OutOfRange { name, value, range })
    }
}

/// Defines an enum that users pick from by name; `$option` is what errors call the choice.
macro_rules! choice {
    ($(#[$meta:meta])* $option:literal => $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $text)] $variant,)+
        }

        impl $name {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => Err($crate::Error::UnknownChoice {
                        name: $option,
                        value: text.to_owned(),
                        choices: [$(concat!('"', $text, '"')),+].join(" or "),
                    }),
                }
            }
        }
    };
}
pub(crate) use choice;
