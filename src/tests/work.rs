//! Sharing long work between threads.

use std::sync::Barrier;
use std::thread;

use crate::Error;
use crate::work::Threads;

/// Only the calling thread can notice a Ctrl-C, so it has to keep looking once its own work is done.
#[test]
fn a_caller_that_is_only_waiting_still_stops_the_others() {
    let (caller, both_begun) = (thread::current().id(), Barrier::new(2));
    let is_caller = || thread::current().id() == caller;
    let has_finished = std::sync::OnceLock::new();
    let interrupt = || is_caller() && has_finished.get().is_some();
    let threads = Threads { count: Some(2), interrupt: &interrupt };
    let result = threads.run(
        0..2,
        1,
        || Ok(()),
        |_, (), meter| {
            both_begun.wait();
            if is_caller() {
                has_finished.get_or_init(|| ());
                return Ok(());
            }
            // Half a minute at the least, after which it runs into the limit instead.
            loop {
                thread::sleep(std::time::Duration::from_millis(60));
                meter.spend(1 << 20)?;
            }
        },
    );
    assert!(matches!(result, Err(Error::Interrupted)), "{result:?}");
}
