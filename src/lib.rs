//! A Minesweeper engine. [`game`] holds the rules and a single game, [`batch`] steps many games
//! on those rules, and [`format`] stores both. [`solver`] reasons about what a player sees, for
//! [`bot`], [`hint`] and the no-guess boards of [`generate`]. The `python` feature adds the bindings.

pub mod batch;
pub mod bot;
mod error;
pub mod format;
pub mod game;
pub mod generate;
pub mod hint;
pub mod memory;
pub mod proof;
#[cfg(feature = "python")]
mod python;
mod simd;
pub mod solver;
pub mod work;

pub use error::{Error, Message, Result};
