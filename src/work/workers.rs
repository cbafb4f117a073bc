//! Shares work between the calling thread and a pool that survives a fork.

use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Parts to a thread: enough that one held up by the system leaves the others little to wait for.
const PARTS_PER_THREAD: usize = 8;

pub struct Workers {
    threads: usize,
    /// The helpers, started on first use, with the id of the process that has them.
    pool: Option<(u32, ThreadPool)>,
}

impl Workers {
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
            for scratch in others {
                scope.spawn(move |_| {
                    std::iter::from_fn(|| remaining().next_back())
                        .for_each(|part| work(part, scratch));
                });
            }
            std::iter::from_fn(|| remaining().next()).for_each(|part| work(part, own));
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
