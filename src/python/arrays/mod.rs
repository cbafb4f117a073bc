//! numpy arrays on their way in and out.

mod copying;
mod incoming;
mod out;
mod outgoing;

pub use incoming::Incoming;
pub use out::fill_out;
pub use outgoing::{Array, Layer, Output, bytes, with_sink};
