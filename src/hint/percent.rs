//! The one way in which a chance is worded.

use std::fmt;

/// A chance to the nearest whole percent, except that only a certainty is 0% or 100%.
///
/// ```
/// use minesweeper::hint::Percent;
///
/// assert_eq!(Percent::of(0.126).to_string(), "13%");
/// assert_eq!(Percent::of(0.001).to_string(), "<1%");
/// assert_eq!(Percent::of(0.999).in_words(), "over 99%");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Percent {
    Under1,
    Whole(u8),
    Over99,
}

impl Percent {
    pub fn of(chance: f64) -> Self {
        match chance {
            _ if 0.0 < chance && chance < 0.01 => Self::Under1,
            _ if 0.99 < chance && chance < 1.0 => Self::Over99,
            _ => Self::Whole((100.0 * chance).round_ties_even() as u8),
        }
    }

    /// The chance for use in a sentence, where `<` or `>` would read badly.
    pub fn in_words(self) -> String {
        match self {
            Self::Under1 => "under 1%".into(),
            Self::Over99 => "over 99%".into(),
            Self::Whole(_) => self.to_string(),
        }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Under1 => f.write_str("<1%"),
            Self::Over99 => f.write_str(">99%"),
            Self::Whole(percent) => write!(f, "{percent}%"),
        }
    }
}
