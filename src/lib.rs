//! A Minesweeper engine. [`game`] holds the rules and a single game, and [`solver`] reasons about
//! what a player sees. [`episode`] makes games into episodes, which [`batch`] steps many at a time.
//! The `python` feature adds the bindings. docs/internals/layout.md has the whole plan.

pub mod batch;
pub mod bot;
pub mod episode;
mod error;
pub mod format;
pub mod game;
pub mod generate;
pub mod hint;
pub mod luck;
pub mod memory;
pub mod proof;
#[cfg(feature = "python")]
mod python;
pub mod review;
mod simd;
pub mod solver;
#[cfg(test)]
mod tests;
mod words;
pub mod work;

pub use error::{Error, Message, Part, Result, choose};
