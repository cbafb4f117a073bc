//! Shares work between the calling thread and its helper threads.
//!
//! Helpers belong to the thread that calls, not to the batch that it works on. So any number of
//! batches share one set, and no caller ever waits behind another's long task.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Result;
use crate::error::in_range;

/// Work is cut into this many parts for each thread, so that a thread which the system holds up
/// leaves the others little to wait for.
const PARTS_PER_THREAD: usize = 8;

const BETWEEN_WAKINGS: Duration = Duration::from_millis(20);

/// A number of threads to work with, the caller included.
#[derive(Clone, Copy)]
pub struct Workers(pub usize);

impl Workers {
    /// Checks a number of threads that a user asks for.
    pub fn check(threads: i64) -> Result<usize> {
        Ok(in_range("threads", threads, 1..=256)? as usize)
    }

    /// As many threads as are `useful`, if the machine has the cores.
    pub fn available(useful: usize) -> usize {
        match useful {
            0 | 1 => 1,
            _ => useful.min(std::thread::available_parallelism().map_or(1, usize::from)),
        }
    }

    /// How many of `size` games go in one part.
    pub fn part_size(self, size: usize) -> usize {
        if self.0 == 1 { size } else { size.div_ceil(self.0 * PARTS_PER_THREAD) }
    }

    /// Does `work` on every part. Each thread has one item of `scratch` to itself.
    pub fn run<P, S: Send>(
        self,
        parts: impl DoubleEndedIterator<Item = P> + Send,
        scratch: &mut [S],
        work: impl Fn(P, &mut S) + Sync,
    ) {
        self.run_watchfully(parts, scratch, work, None);
    }

    /// Like [`Self::run`], but while the caller waits for its helpers it calls `watch` now and then,
    /// because only the calling thread can notice a Ctrl-C.
    pub fn run_watchfully<P, S: Send>(
        self,
        parts: impl DoubleEndedIterator<Item = P> + Send,
        scratch: &mut [S],
        work: impl Fn(P, &mut S) + Sync,
        watch: Option<&dyn Fn()>,
    ) {
        let (own, others) = scratch.split_first_mut().expect("there is a calling thread");
        let Some(pool) = Helpers::take(self.0 - 1) else {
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
        Helpers::keep(pool);
    }
}

/// The idle helpers of one calling thread, with the id of the process that started them.
#[derive(Default)]
struct Helpers(Option<(u32, ThreadPool)>);

thread_local! {
    static HELPERS: Cell<Helpers> = Cell::default();
}

impl Helpers {
    /// At least `count` threads, which are started if the idle ones are too few. With `None` the
    /// caller works alone, as it also does when the system has no thread to give.
    fn take(count: usize) -> Option<ThreadPool> {
        if count == 0 {
            return None;
        }
        let idle = HELPERS.take().take_if_ours();
        idle.filter(|pool| pool.current_num_threads() >= count).or_else(|| {
            let name = |index| format!("minesweeper-{index}");
            ThreadPoolBuilder::new().thread_name(name).num_threads(count).build().ok()
        })
    }

    fn keep(pool: ThreadPool) {
        HELPERS.set(Self(Some((std::process::id(), pool))));
    }

    /// A forked child inherits the pool but none of its threads. Even dropping that pool could wait
    /// on a lock that one of them held, so the child forgets it.
    fn take_if_ours(&mut self) -> Option<ThreadPool> {
        std::mem::forget(self.0.take_if(|(owner, _)| *owner != std::process::id()));
        self.0.take().map(|(_, pool)| pool)
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.take_if_ours();
    }
}
