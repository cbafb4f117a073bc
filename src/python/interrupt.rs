//! Long work that runs detached from the interpreter and still stops for Ctrl-C.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::Result;
use crate::work::{Interrupt, Meter};

/// Each look at the signals may wait for the GIL, which another thread may hold for 5 ms.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Runs `work`, and raises whatever a signal handler raises meanwhile. The caller must hold no lock,
/// since a handler can do anything.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(Interrupt) -> Result<T> + Send,
) -> PyResult<T> {
    let (caller, last_look) = (thread::current().id(), Mutex::new(Instant::now()));
    let raised = OnceLock::new();
    let is_interrupted = || {
        if thread::current().id() == caller {
            let mut last_look = last_look.lock().unwrap_or_else(PoisonError::into_inner);
            if last_look.elapsed() >= BETWEEN_LOOKS {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    raised.get_or_init(|| error);
                }
                *last_look = Instant::now();
            }
        }
        raised.get().is_some()
    };
    let result = py.detach(|| work(&is_interrupted));
    // A signal that came since the last look is raised now, before the result changes anything.
    raised.into_inner().map_or_else(|| py.check_signals(), Err)?;
    Ok(result?)
}

/// Like [`interruptible`], for work on one thread.
pub fn metered<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Meter) -> Result<T> + Send,
) -> PyResult<T> {
    interruptible(py, |interrupt| work(&mut Meter::new(interrupt)))
}
