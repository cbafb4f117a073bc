//! Exact reasoning about what a player sees. Nothing in this folder is ever shown a layout.
//!
//! A *number* is an open cell, and its *need* is how many mines its unknown neighbours hold. The
//! unknown cells that touch a number are the *frontier*, and the others are the *interior*.
//!
//! *Rounds* on bit planes settle most of what single numbers decide, and [`Knowledge`] all that one
//! or two do. [`LayoutCounter`] does the rest in two stages.
//!
//! *Sweeping* packs the frontier's solutions into a graph without listing them.
//! *Weighing* counts the paths through that graph, and brings in the interior and the mine total.

mod coin_flip;
mod counter;
mod exact;
mod frontier;
mod knowledge;
mod layouts;
mod loading;
mod local;
mod outcomes;
mod paths;
mod position;
mod probabilities;
mod redraw;
mod rounds;
mod scratch;
mod supposition;
mod sweep;
mod verdict;
mod weight;
mod windows;

pub use counter::{CountedPosition, LayoutCounter};
pub use knowledge::{Knowledge, Mark, PaddedCell};
pub use layouts::Layouts;
pub use local::LocalDeduction;
pub use outcomes::Outcomes;
pub use position::Position;
pub use probabilities::{Memo, Memos, OnLimit, probabilities};
pub use redraw::Fate;
pub use scratch::{Scratch, Tools};
pub use supposition::Supposition;
pub use verdict::{Judgement, Verdict};

pub use crate::error::Contradiction;
