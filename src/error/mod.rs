//! Everything that can go wrong, worded for the person who has to put it right.

mod message;

use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use strum::VariantNames;

pub use message::{Argument, Message, Part, Value};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", self.message())]
    OutOfRange { name: &'static str, value: i64, range: RangeInclusive<i64> },

    #[error("{name} must be {choices}, not {value:?}")]
    UnknownChoice { name: &'static str, value: String, choices: String },

    /// Options that do not go together, in a message that names them.
    #[error("{0}")]
    Conflict(Message),

    /// Values that are each in range but do not go together. No caller tells these apart.
    #[error("{0}")]
    Invalid(String),

    #[error(
        "({row}, {col}) is outside the {}x{} board; rows and columns count from 0",
        sides[0], sides[1]
    )]
    OffBoard { row: i64, col: i64, sides: [u16; 2] },

    #[error(
        "action {action}{} is outside the {}x{} board; actions are from 0 to {}",
        game.map_or(String::new(), |game| format!(" for game {game}")),
        sides[0], sides[1], u32::from(sides[0]) * u32::from(sides[1]) - 1
    )]
    BadAction { action: i128, game: Option<usize>, sides: [u16; 2] },

    #[error(
        "({}, {}) for game {game} is outside the {}x{} board; rows and columns count from 0",
        cell[0], cell[1], sides[0], sides[1]
    )]
    BadCell { cell: Box<[i128; 2]>, game: usize, sides: [u16; 2] },

    #[error("there is no game {index} in a batch of {size}")]
    NoSuchGame { index: i128, size: usize },

    #[error("the game is over")]
    GameOver,

    #[error("game {game} is over, so its click has no outcome")]
    ClickInFinishedGame { game: usize },

    #[error("the mines are not laid until the first reveal")]
    NotLaid,

    #[error("the solver must say where the mines lie before this move can be made")]
    NeedsLayout,

    #[error(transparent)]
    Inconsistent(#[from] Contradiction),

    #[error("board {board}, counting from 0 in row order: {cause}")]
    InconsistentBoard { board: usize, cause: Contradiction },

    #[error("this position is too tangled to solve exactly within the limit of {steps} steps")]
    SolverLimit { steps: u64 },

    #[error(
        "perfect play is searched only where at most {layouts} layouts fit and at most {cells} \
         hidden cells are in doubt or touch one that is"
    )]
    TooLargeToSearch { layouts: usize, cells: usize },

    #[error("every safe cell is open, so there is no move left to make")]
    Cleared,

    #[error("interrupted")]
    Interrupted,

    /// Stored data that cannot be read, with the place and the cause.
    #[error("{0}")]
    Format(Message),

    /// A position in a file that no layout fits: both [`Self::Format`] and [`Self::Inconsistent`].
    #[error("{0}")]
    InconsistentFile(Message),

    #[error("could not allocate {bytes} bytes")]
    OutOfMemory { bytes: usize },

    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    pub fn format(message: impl Into<Message>) -> Self {
        Self::Format(message.into())
    }

    pub fn conflict(message: impl Into<Message>) -> Self {
        Self::Conflict(message.into())
    }

    /// The wording, with the arguments that it mentions kept apart.
    pub fn message(&self) -> Message {
        match *self {
            Self::OutOfRange { name, value, ref range } => Message::from(Argument::subject(name))
                .then(format!(" must be from {} to {}, not {value}", range.start(), range.end())),
            Self::Conflict(ref message)
            | Self::Format(ref message)
            | Self::InconsistentFile(ref message) => message.clone(),
            _ => self.to_string().into(),
        }
    }
}

/// Why no layout fits a position.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Contradiction {
    #[error("{cell:?} is {count}, but a cell shows 0 to 8, or -1 if it is hidden")]
    NotANumber { cell: (usize, usize), count: i128 },

    #[error("the {number} at {cell:?} has room for only {room} of its mines")]
    NoRoom { cell: (usize, usize), number: u8, room: u32 },

    #[error("no layout satisfies both the number at {cell:?} and the numbers around it")]
    Conflict { cell: (usize, usize) },

    #[error("mines={mines} is too few: the numbers need at least {least}")]
    TooFewMines { mines: usize, least: usize },

    #[error("mines={mines} is too many: the hidden cells can hold at most {most}")]
    TooManyMines { mines: usize, most: usize },

    #[error("the numbers allow more mines than {mines} and fewer, but not exactly that many")]
    WrongTotal { mines: usize },
}

/// Checks the option `name` against a range of non-negative values.
pub(crate) fn in_range(name: &'static str, value: i64, range: RangeInclusive<i64>) -> Result<u64> {
    if range.contains(&value) {
        Ok(value as u64)
    } else {
        Err(Error::OutOfRange { name, value, range })
    }
}

/// The variant that users know as `text`. `name` is what an error calls the choice.
pub fn choose<T: FromStr + VariantNames>(name: &'static str, text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::UnknownChoice {
        name,
        value: text.to_owned(),
        choices: T::VARIANTS.iter().map(|choice| format!("{choice:?}")).join(" or "),
    })
}
