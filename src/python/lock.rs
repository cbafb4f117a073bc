//! How Python threads take turns at a game or a batch.

use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

/// A value that the GIL alone guards, for work that is quicker than releasing it. A mutex would
/// add a sixth to the time of a reveal.
pub struct GilCell<T>(UnsafeCell<T>);

#[allow(unsafe_code)]
// SAFETY: the value is reached only through `with`, by the one thread that holds the GIL. The
// module declares that it needs the GIL.
unsafe impl<T: Send> Sync for GilCell<T> {}

impl<T> GilCell<T> {
    pub fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn with<R>(&self, _gil: Python, action: impl FnOnce(&mut T) -> R + Send) -> R {
        // SAFETY: being `Send`, `action` holds no token with which to run Python code, release the
        // GIL or come back here, so this is the only reference while it runs.
        action(unsafe { &mut *self.0.get() })
    }
}

/// How many forks lie between this process and the one that imported us. It stands in for the
/// process id, which would cost every call a trip to the kernel.
static GENERATION: AtomicU32 = AtomicU32::new(0);

#[pyfunction]
fn note_fork() {
    GENERATION.fetch_add(1, Ordering::Relaxed);
}

pub fn watch_for_forks(py: Python) -> PyResult<()> {
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = [("after_in_child", wrap_pyfunction!(note_fork, py)?)].into_py_dict(py)?;
        register.call((), Some(&hooks))?;
    }
    Ok(())
}

/// A lock for work that is done with the GIL released. It makes a second Python thread wait its
/// turn, without holding up the others.
pub struct DetachedLock<T> {
    value: Mutex<T>,
    /// How many calls are under way, and in which process. Both change only under the GIL, which a
    /// thread that forks holds.
    users: AtomicU32,
    process: AtomicU32,
}

impl<T: Send> DetachedLock<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), users: AtomicU32::new(0), process: AtomicU32::new(0) }
    }

    pub fn with<R: Send>(
        &self,
        py: Python,
        action: impl FnOnce(&mut T) -> R + Send,
    ) -> PyResult<R> {
        let process = GENERATION.load(Ordering::Relaxed);
        if self.users.load(Ordering::Relaxed) > 0 && self.process.load(Ordering::Relaxed) != process
        {
            // That thread does not exist here, so the wait would never end.
            return Err(PyRuntimeError::new_err(
                "another thread was using this batch when the process forked; make a new batch here",
            ));
        }
        self.process.store(process, Ordering::Relaxed);
        self.users.fetch_add(1, Ordering::Relaxed);
        let result =
            py.detach(|| action(&mut self.value.lock().unwrap_or_else(PoisonError::into_inner)));
        self.users.fetch_sub(1, Ordering::Relaxed);
        Ok(result)
    }
}
