//! Reads a board from text as people and their tools write it, perhaps with a title, a stated size,
//! a frame, or labels for its rows and columns.
//!
//! A text that fits exactly one board is read, and one that fits two is refused. A *draft* is one
//! guess at which lines of the text are the board's rows. [`draft`] lists all the drafts, and parses
//! each strictly into a [`Table`] of symbols. [`choice`] has the caller make a layout or a position
//! of each table, and counts the boards that come out.
//!
//! In this module a *rule* is a drawn line such as `+---+`, a *heading* is the line that labels the
//! columns, and a *field* is the text between two separators.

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
