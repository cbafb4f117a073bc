//! Shares work between the calling thread and a pool that survives a fork.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Result;
use crate::error::in_range;

/// Parts to a thread: enough that one held up by the system leaves the others little to wait for.
const PARTS_PER_THREAD: usize = 8;

const BETWEEN_WAKINGS: Duration = Duration::from_millis(20);

pub struct Workers {
    threads: usize,
    /// The helpers, started on first use, with the id of the process that has them.
    pool: Option<(u32, ThreadPool)>,
}

impl Workers {
    /// Checks a number of threads that a user asks for.
    pub fn check(threads: i64) -> Result<usize> {
        Ok(in_range("threads", threads, 1..=256)? as usize)
    }

    pub fn new(threads: usize) -> Self {
        Self { threads, pool: None }
    }

    /// As many threads as are `useful`, if the machine has the cores.
    pub fn available(useful: usize) -> usize {
        match useful {
            0 | 1 => 1,
            _ => useful.min(std::thread::available_parallelism().map_or(1, usize::from)),
        }
    }

    /// How many of `size` games go in one part.
    pub fn part_size(&self, size: usize) -> usize {
        if self.threads == 1 { size } else { size.div_ceil(self.threads * PARTS_PER_THREAD) }
    }

    /// Does `work` on every part. Each thread has one item of `scratch` to itself.
    pub fn run<P, S: Send>(
        &mut self,
        parts: impl DoubleEndedIterator<Item = P> + Send,
        scratch: &mut [S],
        work: impl Fn(P, &mut S) + Sync,
    ) {
        self.run_watchfully(parts, scratch, work, None);
    }

    /// As [`Self::run`]. While the caller waits for the others, it calls `watch` now and then: only
    /// the calling thread can notice a Ctrl-C.
    pub fn run_watchfully<P, S: Send>(
        &mut self,
        parts: impl DoubleEndedIterator<Item = P> + Send,
        scratch: &mut [S],
        work: impl Fn(P, &mut S) + Sync,
        watch: Option<&dyn Fn()>,
    ) {
        let (own, others) = scratch.split_first_mut().expect("there is a calling thread");
        let Some(pool) = self.pool() else {
            return parts.for_each(|part| work(part, own));
        };
        // The caller works from the front and the helpers from the back, so that games tend to
        // stay in the same core's cache from step to step.
        let parts = Mutex::new(parts);
        let remaining = || parts.lock().unwrap_or_else(PoisonError::into_inner);
        let (remaining, work) = (&remaining, &work);
        pool.in_place_scope(|scope| {
            // Nothing is sent: the channel closes when the last helper is done.
            let (at_work, done) = watch.map(|_| mpsc::channel::<()>()).unzip();
            for (scratch, at_work) in others.iter_mut().zip(std::iter::repeat(at_work)) {
                scope.spawn(move |_| {
                    let _at_work = at_work;
                    std::iter::from_fn(|| remaining().next_back())
                        .for_each(|part| work(part, scratch));
                });
            }
            std::iter::from_fn(|| remaining().next()).for_each(|part| work(part, own));
            if let Some((watch, done)) = watch.zip(done) {
                while done.recv_timeout(BETWEEN_WAKINGS) == Err(RecvTimeoutError::Timeout) {
                    watch();
                }
            }
        });
    }

    /// `None` if the caller works alone, as it also does when the system has no thread to give.
    fn pool(&mut self) -> Option<&ThreadPool> {
        if self.threads == 1 {
            return None;
        }
        self.abandon_inherited_pool();
        if self.pool.is_none() {
            let builder =
                ThreadPoolBuilder::new().thread_name(|index| format!("minesweeper-{index}"));
            self.pool =
                Some((std::process::id(), builder.num_threads(self.threads - 1).build().ok()?));
        }
        self.pool.as_ref().map(|(_, pool)| pool)
    }

    /// A forked child has the pool but none of its threads. Even dropping it could wait on a lock
    /// that one of them held.
    fn abandon_inherited_pool(&mut self) {
        std::mem::forget(self.pool.take_if(|(owner, _)| *owner != std::process::id()));
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.abandon_inherited_pool();
    }
}
