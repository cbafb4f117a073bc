//! A Minesweeper engine. [`game`] holds the rules and a single game, [`batch`] steps many games
//! on those rules, and [`format`] stores both. The `python` feature adds the bindings.

pub mod batch;
mod error;
pub mod format;
pub mod game;
pub mod memory;
#[cfg(feature = "python")]
mod python;
mod simd;

pub use error::{Error, Result};
