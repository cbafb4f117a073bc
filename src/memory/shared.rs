//! Bytes that the engine writes and that numpy views watch.
//!
//! Rust never holds a reference to these bytes. The engine reaches them through raw pointers, under
//! their game's lock, and when a view comes back as an argument the bindings have numpy copy it
//! first. No byte that is read back decides anything in a game. What remains is the user's own race,
//! as with any numpy array: a thread that reads a view, or forces a write through one, while
//! another thread makes a move may see or leave half of that move.
#![allow(unsafe_code)]

use std::ops::Range;
use std::ptr::NonNull;
use std::sync::Arc;

use super::{Aligned, Sink};
use crate::Result;

/// The bytes start as zeros, never move, and live as long as any [`Lease`] on them.
pub struct SharedBytes {
    start: NonNull<u8>,
    len: usize,
    /// This field only keeps the bytes alive. They are reached through `start` alone.
    allocation: Arc<Aligned<u8>>,
}

/// Keeps [`SharedBytes`] alive for a foreign reader, such as a numpy view.
pub struct Lease {
    pub addresses: Range<usize>,
    _allocation: Arc<Aligned<u8>>,
}

// SAFETY: the struct owns its bytes as a `Vec` does.
unsafe impl Send for SharedBytes {}
// SAFETY: through a shared reference, the bytes are only read.
unsafe impl Sync for SharedBytes {}

impl SharedBytes {
    pub fn new(len: usize) -> Result<Self> {
        let mut bytes = Aligned::new(len)?;
        let start = NonNull::from(&mut *bytes).cast();
        Ok(Self { start, len, allocation: Arc::new(bytes) })
    }

    pub fn lease(&self) -> Lease {
        let address = self.start.as_ptr().expose_provenance();
        Lease { addresses: address..address + self.len, _allocation: self.allocation.clone() }
    }

    #[inline(always)]
    pub fn sink(&mut self) -> Sink<'_, u8> {
        // SAFETY: the allocation outlives this borrow, and nothing makes a reference into it.
        unsafe { Sink::from_raw(self.start, self.len) }
    }

    /// Fills `out` with the bytes from `start`.
    #[inline]
    pub fn copy_to(&self, start: usize, mut out: Sink<u8>) {
        assert!(start <= self.len && out.len() <= self.len - start);
        // SAFETY: the range has just been checked, and the bytes began as zeros.
        unsafe { out.copy_from(self.start.add(start)) }
    }

    #[inline(always)]
    pub fn as_part(&mut self) -> SharedPart<'_> {
        SharedPart(self.sink())
    }
}

/// A part of some [`SharedBytes`]. Unlike a bare [`Sink`] it is known to be initialised, so it can
/// be read too.
pub struct SharedPart<'a>(Sink<'a, u8>);

impl SharedPart<'_> {
    /// Takes off the first `len` bytes, or as many as are left.
    #[inline(always)]
    pub fn split_off(&mut self, len: usize) -> Self {
        Self(self.0.split_off(len))
    }

    #[inline(always)]
    pub fn sink(&mut self) -> Sink<'_, u8> {
        self.0.reborrow()
    }

    #[inline(always)]
    pub fn copy_to(&self, mut out: Sink<u8>) {
        assert!(out.len() <= self.0.len());
        // SAFETY: the length has just been checked, and the bytes began as zeros.
        unsafe { out.copy_from(self.0.start()) }
    }
}
