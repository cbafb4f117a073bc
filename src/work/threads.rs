//! Shares long work between threads, stopping them all at the first error or interruption.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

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
        let useful = || match items.len().saturating_mul(cells) / CELLS_PER_THREAD {
            0 | 1 => 1,
            useful => useful.min(recent_cores()),
        };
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

/// The cores that this thread may use, as of at most a second ago. Asking the system means reading
/// several files on Linux, which takes as long as judging a click on each of 64 boards.
fn recent_cores() -> usize {
    thread_local! {
        static LAST_ASKED: Cell<Option<(Instant, usize)>> = const { Cell::new(None) };
    }
    let recent = LAST_ASKED.get().filter(|(asked, _)| asked.elapsed() < Duration::from_secs(1));
    let (asked, cores) = recent.unwrap_or_else(|| (Instant::now(), Workers::available(usize::MAX)));
    LAST_ASKED.set(Some((asked, cores)));
    cores
}
