//! Counts work, so that a hard position ends at the same point on every machine.
//!
//! The unit is a *tick*, which is about one multiplication. Messages and the manual call it a step.

use crate::{Error, Result};

/// Long work calls this now and then, and stops if it returns true.
pub type Interrupt<'a> = &'a (dyn Fn() -> bool + Sync);

pub const NEVER: Interrupt = &|| false;

/// The ticks allowed for one question about one position.
pub const WORK_LIMIT: u64 = 1 << 29;

/// The ticks charged for storing one item. Through this charge, the limit bounds memory too.
pub const TICKS_TO_STORE: u64 = 64;

const TICKS_BETWEEN_POLLS: u64 = 1 << 20;

pub struct Meter<'a> {
    interrupt: Interrupt<'a>,
    spent: u64,
    limit: u64,
    next_poll: u64,
}

impl<'a> Meter<'a> {
    pub fn new(interrupt: Interrupt<'a>) -> Self {
        Self { interrupt, spent: 0, limit: WORK_LIMIT, next_poll: TICKS_BETWEEN_POLLS }
    }

    /// The error of a task that needs more than it may take.
    pub fn exhausted() -> Error {
        Error::SolverLimit { steps: WORK_LIMIT }
    }

    pub fn interrupt(&self) -> Interrupt<'a> {
        self.interrupt
    }

    /// Begins a task of at most `ticks`.
    pub fn allow(&mut self, ticks: u64) -> &mut Self {
        self.limit = self.spent.saturating_add(ticks);
        self
    }

    #[inline]
    pub fn spend(&mut self, ticks: u64) -> Result<()> {
        self.spent += ticks;
        if self.spent > self.limit.min(self.next_poll) { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        if self.spent > self.next_poll {
            self.next_poll = self.spent + TICKS_BETWEEN_POLLS;
            if (self.interrupt)() {
                return Err(Error::Interrupted);
            }
        }
        if self.spent > self.limit { Err(Self::exhausted()) } else { Ok(()) }
    }

    /// Runs a task of at most `ticks`, and gives `None` if it needs more.
    pub fn attempt<T>(
        &mut self,
        ticks: u64,
        task: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match task(self.allow(ticks)) {
            Err(Error::SolverLimit { .. }) => Ok(None),
            result => result.map(Some),
        }
    }
}
