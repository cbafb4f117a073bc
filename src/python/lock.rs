//! A lock for work that is done with the GIL released.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Makes a second Python thread wait its turn, without holding up the others.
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
        let process = std::process::id();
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
