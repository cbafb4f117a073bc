//! Shares long work between threads, stopping them all at the first error or interruption.

use std::sync::OnceLock;

use super::{Interrupt, Meter, Workers};
use crate::{Error, Result};

/// A thread is worth waking only if it gets at least this many cells to reason about.
const CELLS_PER_THREAD: usize = 8192;

/// How many threads some work may use, and what stops them.
#[derive(Clone, Copy)]
pub struct Threads<'a> {
    /// `None` uses as many as the work gains from.
    pub count: Option<usize>,
    pub interrupt: Interrupt<'a>,
}

impl Threads<'_> {
    /// How many quick items of this many cells make a task, so that handing out tasks costs little.
    pub fn items_per_task(cells: usize) -> usize {
        CELLS_PER_THREAD.div_ceil(cells)
    }

    /// Does `work` on every item. `cells` is the size of one item, from which the number of threads
    /// is chosen. Each thread gets one `tool`, and uses it for all of its items.
    pub fn run<T, Tool: Send>(
        self,
        items: impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Send,
        cells: usize,
        tool: impl Fn() -> Result<Tool>,
        work: impl Fn(T, &mut Tool, &mut Meter) -> Result<()> + Sync,
    ) -> Result<()> {
        let useful = || Workers::available(items.len().saturating_mul(cells) / CELLS_PER_THREAD);
        let threads = self.count.unwrap_or_else(useful).clamp(1, items.len().max(1));
        let mut tools = (0..threads).map(|_| tool()).collect::<Result<Vec<_>>>()?;
        let failure = OnceLock::new();
        let is_stopped = || failure.get().is_some() || (self.interrupt)();
        let items = items.map(|item| failure.get().is_none().then_some(item));
        let work = |item: Option<T>, tool: &mut Tool| {
            let Some(item) = item else { return };
            let meter = &mut Meter::new(&is_stopped);
            if let Err(error) =
                if is_stopped() { Err(Error::Interrupted) } else { work(item, tool, meter) }
            {
                failure.get_or_init(|| error);
            }
        };
        let watch = || {
            if is_stopped() {
                failure.get_or_init(|| Error::Interrupted);
            }
        };
        Workers(threads).run_watchfully(items, &mut tools, work, Some(&watch));
        failure.into_inner().map_or(Ok(()), Err)
    }
}
