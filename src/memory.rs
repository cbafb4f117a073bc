//! Allocation that fails with an error instead of an abort, and bytes that others may watch.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::{Error, Result};

pub const CACHE_LINE: usize = 64;

pub fn out_of_memory<T>(len: usize) -> Error {
    Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }
}

pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| out_of_memory::<T>(len))
}

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, capacity)?;
    Ok(items)
}

#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| out_of_memory::<T>(items.len().saturating_add(more)))
}

/// Empties `items`, and leaves room for `capacity`.
#[inline]
pub fn clear_for<T>(items: &mut Vec<T>, capacity: usize) -> Result<()> {
    items.clear();
    reserve(items, capacity)
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// As [`collect`], for items whose number is not known beforehand.
pub fn gather<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut gathered = Vec::new();
    items.into_iter().try_for_each(|item| push(&mut gathered, item))?;
    Ok(gathered)
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = with_capacity(items.len())?;
    collected.extend(items);
    Ok(collected)
}

/// A zeroed buffer that starts on a cache line, never moves, and lives as long as any of its
/// [`Lease`]s. Only the buffer itself writes.
pub struct Buffer<T> {
    start: NonNull<T>,
    len: usize,
    allocation: Arc<Vec<T>>,
}

/// Keeps a [`Buffer`]'s memory alive for a foreign reader, such as a numpy view.
pub struct Lease {
    pub address: usize,
    pub len: usize,
    _allocation: Arc<Vec<u8>>,
}

impl<T: Pod> Buffer<T> {
    pub fn new(len: usize) -> Result<Self> {
        let slack = CACHE_LINE / size_of::<T>();
        let mut items = zeroed::<T>(len + slack)?;
        let skipped = items.as_ptr().align_offset(CACHE_LINE).min(slack);
        let start = NonNull::from(&mut items[skipped..]).cast();
        Ok(Self { start, len, allocation: Arc::new(items) })
    }
}

impl Buffer<u8> {
    pub fn lease(&self) -> Lease {
        let address = self.start.as_ptr().expose_provenance();
        Lease { address, len: self.len, _allocation: self.allocation.clone() }
    }
}

#[allow(unsafe_code)]
impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `len` initialised items from `start` lie in `allocation`, which is never
        // touched but through `start`. A foreign holder of a lease may scribble on them; every bit
        // pattern is a valid `T`, and no leased byte decides an index or a loop's exit.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

#[allow(unsafe_code)]
impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`; a buffer cannot be cloned, so no other Rust reference exists.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

#[allow(unsafe_code)]
// SAFETY: a buffer owns its items as a `Vec<T>` does.
unsafe impl<T: Send + Sync> Send for Buffer<T> {}

#[allow(unsafe_code)]
// SAFETY: a shared buffer only reads.
unsafe impl<T: Send + Sync> Sync for Buffer<T> {}

/// Asks for `items[index]` to be brought into cache. Any index is harmless.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}
