//! Allocation that fails with an error instead of an abort, and memory that is shared with numpy.

mod blank;
mod shared;
mod sink;

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::ops::{Deref, DerefMut};

pub use blank::Blank;
use bytemuck::Zeroable;
pub use shared::{Lease, SharedBytes, SharedPart};
pub use sink::{Sink, prefetch};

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

/// Checks that `bytes` can be had just now, on behalf of code that aborts if they cannot.
pub fn check_room(bytes: usize) -> Result<()> {
    // Without this, the compiler may remove an allocation that is never used.
    std::hint::black_box(with_capacity::<u8>(bytes)?);
    Ok(())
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

/// Like [`collect`], for items whose number is not known beforehand.
pub fn gather<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut gathered = Vec::new();
    items.into_iter().try_for_each(|item| push(&mut gathered, item))?;
    Ok(gathered)
}

/// As [`Vec::retain`], but with no branch, for a test whose results are too random to predict.
#[inline(always)]
pub fn keep<T: Copy>(items: &mut Vec<T>, belongs: impl Fn(T) -> bool) {
    keep_from(items, 0, belongs);
}

/// As [`keep`], but the items before `first` all stay.
#[inline(always)]
pub fn keep_from<T: Copy>(items: &mut Vec<T>, first: usize, belongs: impl Fn(T) -> bool) {
    let mut kept = first;
    for index in first..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(belongs(item));
    }
    items.truncate(kept);
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = with_capacity(items.len())?;
    collected.extend(items);
    Ok(collected)
}

pub fn reserve_entries<K: Eq + Hash, V, S: BuildHasher>(
    map: &mut HashMap<K, V, S>,
    more: usize,
) -> Result<()> {
    map.try_reserve(more).map_err(|_| out_of_memory::<(K, V)>(map.len().saturating_add(more)))
}

pub fn copy_of<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// An array that starts on a cache line, and is zeroed at first.
pub struct Aligned<T> {
    items: Vec<T>,
    skipped: usize,
}

impl<T: Zeroable> Aligned<T> {
    pub fn new(len: usize) -> Result<Self> {
        let slack = CACHE_LINE / size_of::<T>();
        let mut items = zeroed::<T>(len + slack)?;
        let skipped = items.as_ptr().align_offset(CACHE_LINE).min(slack);
        items.truncate(skipped + len);
        Ok(Self { items, skipped })
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[self.skipped..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.skipped..]
    }
}
