//! A grid as people and their tools write it, with a title, a size, a frame or labels around it.
//!
//! There is one rule. A text that fits exactly one board is read, and one that fits two is refused.
//! [`draft`] lists every way in which the text's lines can be rows, and parses each strictly into a
//! [`Table`]. [`choice`] has the caller make a board of each table, and counts the boards.

mod array;
mod blanks;
mod choice;
mod draft;
mod frame;
mod labels;
mod row;
mod size;
mod stated;
pub mod symbols;
mod table;
mod title;

pub use choice::{Fit, Misfit, choose};
pub use size::{Size, numbers};
pub use stated::{expect_end, read_stated};
pub use table::Table;
pub use title::{LONGEST_TITLE, below_title, is_row};
