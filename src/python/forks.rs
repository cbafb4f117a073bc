//! Tells a forked child from its parent.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

static GENERATION: AtomicU32 = AtomicU32::new(0);

/// How many forks lie between this process and the one that imported the module. It stands in for
/// the process id, which would cost every call a trip to the kernel.
pub fn generation() -> u32 {
    GENERATION.load(SeqCst)
}

#[pyfunction]
fn note_fork() {
    GENERATION.fetch_add(1, SeqCst);
}

pub fn watch(py: Python) -> PyResult<()> {
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = [("after_in_child", wrap_pyfunction!(note_fork, py)?)].into_py_dict(py)?;
        register.call((), Some(&hooks))?;
    }
    Ok(())
}
