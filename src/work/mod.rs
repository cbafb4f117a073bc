//! How long work is counted, stopped and shared between threads. It knows nothing of the game.

mod meter;
mod threads;
mod workers;

pub use meter::{Interrupt, Meter, NEVER, TICKS_TO_STORE, WORK_LIMIT};
pub use threads::Threads;
pub(crate) use workers::Workers;
