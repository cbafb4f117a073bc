//! What keeps a forked child from waiting for a thread that only its parent has.

use std::sync::OnceLock;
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

/// A Python object that is imported on first use. pyo3's `PyOnceLock` lets other threads run while it
/// is being filled, and a child that one of them forked then would wait for it for ever.
pub struct Imported(OnceLock<Py<PyAny>>);

impl Imported {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn import<'py>(
        &self,
        py: Python<'py>,
        module: &str,
        name: &str,
    ) -> PyResult<&Bound<'py, PyAny>> {
        if let Some(object) = self.0.get() {
            return Ok(object.bind(py));
        }
        let object = py.import(module)?.getattr(name)?.unbind();
        Ok(self.0.get_or_init(|| object).bind(py))
    }
}
