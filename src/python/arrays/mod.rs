//! numpy arrays on their way in and out.

mod copying;
mod incoming;
pub mod observations;
mod outgoing;
mod recycling;

pub use incoming::Incoming;
pub use outgoing::{Array, Layer, Output, bytes, parts, with_sink};
