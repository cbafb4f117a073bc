//! numpy arrays on their way in and out.

mod incoming;
mod outgoing;

pub use incoming::{Incoming, fill_out};
pub use outgoing::{Layer, Output};
