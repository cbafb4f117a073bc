//! Exact reasoning about what a player sees. Nothing here is ever shown a layout.
//!
//! [`Knowledge`] settles the cells that one or two numbers decide. What is left is cut into
//! independent regions, whose solutions `sweep` packs into a graph without listing them. `paths`
//! counts the paths through that graph by their mines, and joins the regions by the mine total.

mod counter;
mod exact;
mod frontier;
mod knowledge;
mod layouts;
mod loading;
mod local;
mod paths;
mod position;
mod small_board;
mod sweep;
mod verdict;
mod weight;

pub use counter::LayoutCounter;
pub use knowledge::{Knowledge, Mark, PaddedCell};
pub use layouts::Layouts;
pub use local::LocalDeduction;
pub use position::{OnLimit, Position, probabilities};
pub use small_board::{Scratch, SmallBoardSolver};
pub use verdict::{Judgement, Verdict};

pub use crate::error::Contradiction;
