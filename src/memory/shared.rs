//! Bytes that the engine writes and that numpy views watch.
//!
//! Rust never holds a reference to these bytes. The engine reaches them through raw pointers, under
//! their game's lock, and when a view comes back as an argument the bindings copy it
//! first. Some libraries write through a read-only view, so bytes that have been lent are not read
//! back until they are drawn afresh. What remains is the user's own race, as with any numpy array: a thread that reads a view
//! while another thread makes a move may see half of that move.
#![allow(unsafe_code)]

use std::ops::Range;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

use super::{Aligned, Blank, Sink};
use crate::Result;

/// The bytes start as zeros, never move, and live as long as any [`Lease`] on them.
pub struct SharedBytes {
    start: NonNull<u8>,
    len: usize,
    /// This field only keeps the bytes alive. They are reached through `start` alone.
    allocation: Arc<Aligned<u8>>,
    is_lent: bool,
    /// Whether they were lent since the last call of [`Self::take_back`].
    is_in_demand: bool,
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
        Ok(Self { start, len, allocation: Arc::new(bytes), is_lent: false, is_in_demand: false })
    }

    pub fn lend(&mut self) -> Lease {
        (self.is_lent, self.is_in_demand) = (true, true);
        let address = self.start.as_ptr().expose_provenance();
        Lease { addresses: address..address + self.len, _allocation: self.allocation.clone() }
    }

    /// Trusts the bytes again, once every lease is gone and `draw` has written them all afresh. Bytes
    /// that are lent between every two calls are left as they are, since they would be drawn in vain.
    #[inline]
    pub fn take_back(&mut self, draw: impl FnOnce(Sink<u8>)) {
        let is_in_demand = std::mem::take(&mut self.is_in_demand);
        if self.is_lent && !is_in_demand && Arc::strong_count(&self.allocation) == 1 {
            // The last holder's writes must come before the drawing.
            fence(Ordering::Acquire);
            draw(self.sink());
            self.is_lent = false;
        }
    }

    #[inline(always)]
    pub fn sink(&mut self) -> Sink<'_, u8> {
        // SAFETY: the allocation outlives this borrow, and nothing makes a reference into it.
        unsafe { Sink::from_raw(self.start, self.len) }
    }

    /// Fills `out` with the bytes from `start`. If they have been lent, `draw` fills it instead.
    #[inline]
    pub fn copy_or(&self, start: usize, out: Blank<u8>, draw: impl FnOnce(Sink<u8>)) {
        if self.is_lent {
            return draw(out.zeroed());
        }
        assert!(start <= self.len && out.len() <= self.len - start);
        // SAFETY: the range has just been checked, and the bytes began as zeros.
        unsafe { out.into_sink().copy_from(self.start.add(start)) }
    }

    #[inline(always)]
    pub fn as_part(&mut self) -> SharedPart<'_> {
        SharedPart { is_lent: self.is_lent, bytes: self.sink() }
    }
}

/// A part of some [`SharedBytes`]. Unlike a bare [`Sink`] it is known to be initialised, so it can
/// be read too.
pub struct SharedPart<'a> {
    bytes: Sink<'a, u8>,
    is_lent: bool,
}

impl SharedPart<'_> {
    /// Takes off the first `len` bytes, or as many as are left.
    #[inline(always)]
    pub fn split_off(&mut self, len: usize) -> Self {
        Self { bytes: self.bytes.split_off(len), is_lent: self.is_lent }
    }

    #[inline(always)]
    pub fn sink(&mut self) -> Sink<'_, u8> {
        self.bytes.reborrow()
    }

    /// As [`SharedBytes::copy_or`].
    #[inline(always)]
    pub fn copy_or(&self, out: Blank<u8>, draw: impl FnOnce(Sink<u8>)) {
        if self.is_lent {
            return draw(out.zeroed());
        }
        assert!(out.len() <= self.bytes.len());
        // SAFETY: the length has just been checked, and the bytes began as zeros.
        unsafe { out.into_sink().copy_from(self.bytes.start()) }
    }
}
