//! What keeps a forked child from waiting for a thread that only its parent has.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use pyo3::prelude::*;

static GENERATION: AtomicU32 = AtomicU32::new(0);

/// How many forks lie between this process and the one that imported the module. It stands in for
/// the process id, which would cost every call a trip to the kernel.
pub fn generation() -> u32 {
    GENERATION.load(SeqCst)
}

/// To be called in each child, just after its fork.
#[pyfunction]
pub fn note_fork() {
    GENERATION.fetch_add(1, SeqCst);
}
