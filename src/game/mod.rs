//! The rules of Minesweeper, and one game played by them.
//!
//! A game's truth lives in private bit planes (see [`bits`]). The byte layers that users watch are
//! a picture of those planes, which the rules draw and never read.

pub mod bits;
mod board;
mod field;
mod frame;
mod general;
mod grid;
mod guarded;
mod kernel;
mod laying;
mod metrics;
mod numbers;
mod picture;
mod rules;
mod seed;
mod setup;
mod shape;
mod small;
mod start;
#[cfg(test)]
mod tests;
mod visible;
mod xoshiro;

pub(crate) use board::Board;
pub use board::{GameRef, State, Status};
pub use field::{EarlierLayout, Minefield, Move, MoveKind};
pub use frame::Frame;
pub(crate) use general::{FloodQueue, GeneralKernel};
pub use guarded::{GuardedPlane, Vector};
pub(crate) use kernel::{Kernel, with_kernel, with_small_kernel};
pub use metrics::Metrics;
pub(crate) use numbers::Numbers;
pub use picture::{HIDDEN, Picture};
pub use rules::{FirstClick, Rules, StatedRules};
pub use seed::Seed;
pub use setup::Setup;
pub use shape::{Cell, Shape};
pub(crate) use small::SmallKernel;
pub use start::{LayoutRequest, Start};
pub use visible::{Visible, VisiblePlanes};
pub(crate) use xoshiro::LANES;
