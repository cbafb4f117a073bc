//! Writing to memory that Rust must not hold a reference to.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use bytemuck::Pod;

/// A run of items that can only be written. Unlike a `&mut [T]`, it promises neither that they
/// are initialised nor that nobody else can see them, so it serves for a fresh numpy array and for
/// one that Python already holds.
pub struct Sink<'a, T> {
    /// Aligned, and valid for writes of `len` items during `'a`.
    start: NonNull<T>,
    len: usize,
    memory: PhantomData<&'a mut [T]>,
}

// SAFETY: all that another thread can do with a sink is to move a `T` into its memory.
unsafe impl<T: Send> Send for Sink<'_, T> {}

impl<'a, T> From<&'a mut [T]> for Sink<'a, T> {
    #[inline(always)]
    fn from(items: &'a mut [T]) -> Self {
        Self { len: items.len(), start: NonNull::from(items).cast(), memory: PhantomData }
    }
}

impl<'a, T> From<&'a mut Vec<T>> for Sink<'a, T> {
    fn from(items: &'a mut Vec<T>) -> Self {
        items.as_mut_slice().into()
    }
}

impl<T> Default for Sink<'_, T> {
    #[inline(always)]
    fn default() -> Self {
        <&mut [T]>::default().into()
    }
}

impl<'a, T: Copy> Sink<'a, T> {
    /// # Safety
    ///
    /// `start` is aligned and valid for writes of `len` items during `'a`, and in that time there is
    /// no Rust reference to them.
    #[inline(always)]
    pub unsafe fn from_raw(start: NonNull<T>, len: usize) -> Self {
        Self { start, len, memory: PhantomData }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Sink<'_, T> {
        Sink { start: self.start, len: self.len, memory: PhantomData }
    }

    /// Takes off the first `len` items, or as many as are left.
    #[inline(always)]
    pub fn split_off(&mut self, len: usize) -> Self {
        let front = Self { start: self.start, len: len.min(self.len), memory: PhantomData };
        // SAFETY: the offset is at most the length.
        self.start = unsafe { self.start.add(front.len) };
        self.len -= front.len;
        front
    }

    /// The same memory as items of another type, for which it must have the size and alignment.
    #[inline(always)]
    pub(super) fn cast<Item: Pod>(self) -> Sink<'a, Item>
    where
        T: Pod,
    {
        let (start, bytes) = (self.start.cast::<Item>(), self.len * size_of::<T>());
        if bytes == 0 {
            return Sink::default();
        }
        assert!(start.is_aligned() && bytes.is_multiple_of(size_of::<Item>()));
        Sink { start, len: bytes / size_of::<Item>(), memory: PhantomData }
    }

    /// At most `len` items from `start`.
    #[inline(always)]
    pub fn part(mut self, start: usize, len: usize) -> Self {
        self.split_off(start);
        self.split_off(len)
    }

    /// The part at `index`, where each has `len` items.
    #[inline(always)]
    pub fn nth(self, index: usize, len: usize) -> Self {
        let start = index.wrapping_mul(len);
        assert!(start <= self.len && len <= self.len - start);
        // SAFETY: the range has just been checked.
        Sink { start: unsafe { self.start.add(start) }, len, memory: PhantomData }
    }

    pub fn chunks(
        self,
        len: usize,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + use<'a, T> {
        // Each index comes up once, so no two chunks overlap.
        (0..self.len.div_ceil(len)).map(move |index| {
            let whole = &self;
            Self { start: whole.start, len: whole.len, memory: PhantomData }.part(index * len, len)
        })
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, item: T) {
        assert!(index < self.len);
        // SAFETY: the index has just been checked.
        unsafe { self.start.add(index).write(item) }
    }

    /// Writes every item of the sink. Panics unless there is just one of `items` for each.
    #[inline(always)]
    pub fn write_all(&mut self, items: impl Iterator<Item = T>) {
        assert!(items.size_hint().0 <= self.len);
        let mut written = 0;
        for (index, item) in (0..self.len).zip(items) {
            // SAFETY: the index is below the length.
            unsafe { self.start.add(index).write(item) }
            written += 1;
        }
        assert!(written == self.len);
    }

    #[inline(always)]
    pub fn fill(&mut self, item: T) {
        let start = self.start;
        for index in 0..self.len {
            // SAFETY: the index is below the length.
            unsafe { start.add(index).write(item) }
        }
    }

    #[inline(always)]
    pub fn write_at(&mut self, index: usize, items: &[T]) {
        assert!(index <= self.len && items.len() <= self.len - index);
        // SAFETY: the range has just been checked, and no reference, `items` included, points into
        // a sink.
        unsafe {
            self.start.add(index).copy_from_nonoverlapping(NonNull::from(items).cast(), items.len())
        }
    }

    /// Fills the whole sink from `source`.
    ///
    /// # Safety
    ///
    /// `source` is valid for reads of as many initialised items.
    #[inline(always)]
    pub(super) unsafe fn copy_from(&mut self, source: NonNull<T>) {
        // SAFETY: the caller vouches for `source`. The copy allows for overlap.
        unsafe { self.start.copy_from(source, self.len) }
    }

    #[inline(always)]
    pub(super) fn start(&self) -> NonNull<T> {
        self.start
    }

    /// Asks for an item to be brought into cache. Any index is harmless.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch_address(self.start.as_ptr().wrapping_add(index));
    }
}

/// Asks for an item to be brought into cache. Any index is harmless.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
#[allow(unused_variables)]
fn prefetch_address<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}
