//! Fresh memory that cannot be left unwritten.

use bytemuck::Pod;

use super::Sink;

/// A run of items that may not be initialised yet. It can only be written whole, or in whole parts,
/// and whatever is left of it is set to zero when it is dropped. So it serves for a large result,
/// which would take much longer if it were cleared first.
pub struct Blank<'a, T: Pod>(Sink<'a, T>);

impl<T: Pod> Drop for Blank<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.fill(T::zeroed());
    }
}

impl<T: Pod> Default for Blank<'_, T> {
    #[inline(always)]
    fn default() -> Self {
        Self(Sink::default())
    }
}

impl<'a, T: Pod> From<Sink<'a, T>> for Blank<'a, T> {
    #[inline(always)]
    fn from(sink: Sink<'a, T>) -> Self {
        Self(sink)
    }
}

impl<'a, T: Pod> Blank<'a, T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes off the first `len` items, or as many as are left.
    #[inline(always)]
    pub fn split_off(&mut self, len: usize) -> Self {
        Self(self.0.split_off(len))
    }

    /// Parts of `len` items each, but for the last.
    pub fn split(mut self, len: usize) -> Vec<Self> {
        (0..self.len().div_ceil(len)).map(|_| self.split_off(len)).collect()
    }

    /// The same memory as items of another type, for which it must have the size and alignment.
    #[inline(always)]
    pub fn cast<Item: Pod>(self) -> Blank<'a, Item> {
        Blank(self.into_sink().cast())
    }

    #[inline(always)]
    pub fn write_all(self, items: impl Iterator<Item = T>) {
        self.into_sink().write_all(items);
    }

    #[inline(always)]
    pub fn fill(self, item: T) {
        self.into_sink().fill(item);
    }

    /// A sink for code that writes in any order.
    #[inline(always)]
    pub fn zeroed(self) -> Sink<'a, T> {
        let mut sink = self.into_sink();
        sink.fill(T::zeroed());
        sink
    }

    /// The caller writes every item.
    #[inline(always)]
    pub(super) fn into_sink(mut self) -> Sink<'a, T> {
        std::mem::take(&mut self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_written_becomes_zero() {
        let mut items = vec![9_u8; 6];
        let mut parts = Blank::from(Sink::from(&mut items)).split(2);
        parts.remove(1).fill(1);
        drop(parts);
        assert_eq!(items, [0, 0, 1, 1, 0, 0]);
    }

    #[test]
    #[should_panic]
    fn too_few_items_are_an_error() {
        Blank::from(Sink::from(&mut vec![9_u8; 3])).write_all(0..2);
    }
}
