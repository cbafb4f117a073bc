//! Everything that can go wrong, worded for the person who has to put it right.

mod message;

use std::ops::RangeInclusive;

pub use message::{Argument, Message, Part};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", self.message())]
    OutOfRange { name: &'static str, value: i64, range: RangeInclusive<i64> },

    #[error("{name} must be {choices}, not {value:?}")]
    UnknownChoice { name: &'static str, value: String, choices: String },

    #[error("{}", self.message())]
    TooManyMines {
        mines: i64,
        sides: [u16; 2],
        first_click: &'static str,
        most: usize,
        fits_safe: bool,
    },

    #[error("{}", self.message())]
    NoGuessNeedsOpening { first_click: &'static str },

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

    #[error("there is no game {index} in a batch of {size}")]
    NoSuchGame { index: i128, size: usize },

    #[error("the game is over; undo() takes back the last move and reset() starts a new game")]
    GameOver,

    #[error("game {game} is over, so its click has no outcome; batch[~batch.done] has the others")]
    ClickInFinishedGame { game: usize },

    #[error("the mines are not laid until the first reveal")]
    NotLaid,

    #[error("the first reveal of a no-guess game must be given its layout")]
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

    /// The wording, with the arguments that it mentions kept apart.
    pub fn message(&self) -> Message {
        let rule = |name| Argument::text("first_click", name);
        match *self {
            Self::OutOfRange { name, value, ref range } => Message::from(Argument::subject(name))
                .then(format!(" must be from {} to {}, not {value}", range.start(), range.end())),
            Self::TooManyMines { mines, sides: [rows, cols], first_click, most, fits_safe } => {
                let subject = if mines == 1 { "mine does" } else { "mines do" };
                let cause = format!("{mines} {subject} not fit a {rows}x{cols} board with ");
                let message =
                    Message::from(cause).then(rule(first_click)).then(format!(" (at most {most})"));
                if fits_safe { message.then("; try ").then(rule("safe")) } else { message }
            }
            Self::NoGuessNeedsOpening { first_click } => Message::from(Argument::on("no_guess"))
                .then(" needs ")
                .then(rule("opening"))
                .then(format!(", not \"{first_click}\"")),
            Self::Format(ref message) | Self::InconsistentFile(ref message) => message.clone(),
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
