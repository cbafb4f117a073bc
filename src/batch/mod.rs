//! Many games under the same rules, stepped together.

mod encoding;
mod games;
mod referee;
mod step;

pub use encoding::{Encoding, check_counts};
pub use games::{Autoreset, Batch, Options, Seeding, Snapshot};
pub use referee::{Outcome, Referee, Rewards};
pub use step::Results;
