//! How Python threads take turns at a game or a batch, with or without a GIL.
//!
//! A closure that runs under a lock must be `Send`, so it cannot hold a Python token. It therefore
//! runs no Python code, and a signal handler can never find the lock taken by its own thread.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::forks;
use super::interrupt::interruptible;
use crate::Result;
use crate::batch::Batch;
use crate::game::Minefield;
use crate::work::Interrupt;

pub trait Lock<T> {
    fn try_with<R: Send>(
        &self,
        py: Python,
        action: impl FnOnce(&mut T) -> Result<R> + Send,
    ) -> PyResult<R>;

    /// Makes a change that needs long work first, such as a no-guess layout or a verdict.
    ///
    /// `ask` copies out what the work depends on. `answer` does the work without the lock, and Ctrl-C
    /// stops it with nothing changed. `act` then makes the change. If another thread has changed the
    /// value in the meantime, the answer is out of date and all three start again.
    fn with_answer<Question: Send + Sync, Answer: Send, R: Send>(
        &self,
        py: Python,
        ask: impl Fn(&T) -> Result<Question> + Sync,
        answer: impl Fn(&Question, Interrupt) -> Result<Answer> + Sync,
        mut act: impl FnMut(&mut T, Answer) -> Result<R> + Send,
    ) -> PyResult<R>
    where
        T: Revised,
    {
        loop {
            let (question, asked_at) =
                self.try_with(py, |value| Ok((ask(value)?, value.revision())))?;
            let answer = interruptible(py, |interrupt| answer(&question, interrupt))?;
            let done = self.try_with(py, |value| {
                (value.revision() == asked_at).then(|| act(value, answer)).transpose()
            })?;
            if let Some(result) = done {
                return Ok(result);
            }
        }
    }
}

/// A value that counts its changes.
pub trait Revised {
    fn revision(&self) -> u64;
}

impl Revised for Minefield {
    fn revision(&self) -> u64 {
        self.revision()
    }
}

impl Revised for Batch {
    fn revision(&self) -> u64 {
        self.games().revision()
    }
}

/// A lock for work that is quicker than letting go of the interpreter. A fork waits until every
/// attached thread is between calls, so it never finds this one taken.
pub struct QuickLock<T>(Mutex<T>);

impl<T> QuickLock<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    #[inline(always)]
    pub fn with<R>(&self, _attached: Python, action: impl FnOnce(&mut T) -> R + Send) -> R {
        self.within(action)
    }

    /// Like [`Self::with`], for a caller that already holds another quick lock.
    #[inline(always)]
    pub fn within<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<T> Lock<T> for QuickLock<T> {
    #[inline(always)]
    fn try_with<R: Send>(
        &self,
        py: Python,
        action: impl FnOnce(&mut T) -> Result<R> + Send,
    ) -> PyResult<R> {
        Ok(self.with(py, action)?)
    }
}

/// A lock for work that is done detached from the interpreter. It makes a second Python thread wait
/// its turn, without holding up the others.
pub struct DetachedLock<T> {
    value: Mutex<T>,
    /// How many calls are under way, and in which process. Both change only while a thread is
    /// attached, and so not during a fork.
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
        let process = forks::generation();
        if self.users.load(SeqCst) > 0 && self.process.load(SeqCst) != process {
            // That thread does not exist here, so the wait would never end.
            return Err(PyRuntimeError::new_err(
                "another thread was using this batch when the process forked; make a new batch here",
            ));
        }
        self.process.store(process, SeqCst);
        self.users.fetch_add(1, SeqCst);
        let result =
            py.detach(|| action(&mut self.value.lock().unwrap_or_else(PoisonError::into_inner)));
        self.users.fetch_sub(1, SeqCst);
        Ok(result)
    }
}

impl<T: Send> Lock<T> for DetachedLock<T> {
    fn try_with<R: Send>(
        &self,
        py: Python,
        action: impl FnOnce(&mut T) -> Result<R> + Send,
    ) -> PyResult<R> {
        Ok(self.with(py, action)??)
    }
}
