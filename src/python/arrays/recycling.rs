//! Reuses the memory of very large results.
//!
//! An allocator takes such memory from the system and gives it straight back, and the system then
//! clears each page on first use. In a loop of steps that costs more than the steps do.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use numpy::PyUntypedArray;
use pyo3::prelude::*;

/// The sizes in bytes that are recycled. Below them, glibc reuses memory by itself.
pub(super) const SIZES: std::ops::RangeInclusive<usize> = 1 << 25..=1 << 30;

/// A place for one array of bytes that is no longer in use. The blocks of one size share it, so it is
/// freed with the last of them.
type Spare = Mutex<Option<Py<PyUntypedArray>>>;

/// These locks are taken only while attached to the interpreter, so a fork never finds one taken.
static SPARES: Mutex<Vec<(usize, Weak<Spare>)>> = Mutex::new(Vec::new());

/// The owner of a result's memory.
#[pyclass(frozen, module = "minesweeper._core")]
pub(super) struct Block {
    bytes: Option<Py<PyUntypedArray>>,
    spare: Arc<Spare>,
}

impl Block {
    /// A block of `size` bytes. If none is spare, `allocate` makes an array of them.
    pub fn new<'py>(
        size: usize,
        allocate: impl FnOnce() -> PyResult<Bound<'py, PyUntypedArray>>,
    ) -> PyResult<Self> {
        let spare = spare_of(size);
        let unused = spare.lock().unwrap_or_else(PoisonError::into_inner).take();
        let bytes = unused.map_or_else(|| allocate().map(Bound::unbind), Ok)?;
        Ok(Self { bytes: Some(bytes), spare })
    }

    pub fn bytes(&self) -> &Py<PyUntypedArray> {
        self.bytes.as_ref().expect("the bytes go only when this is dropped")
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut *spare, &mut self.bytes);
    }
}

fn spare_of(size: usize) -> Arc<Spare> {
    let mut spares = SPARES.lock().unwrap_or_else(PoisonError::into_inner);
    spares.retain(|(_, spare)| spare.strong_count() > 0);
    let shared = spares.iter().filter(|(its, _)| *its == size).find_map(|(_, it)| it.upgrade());
    shared.unwrap_or_else(|| {
        let spare = Arc::default();
        spares.push((size, Arc::downgrade(&spare)));
        spare
    })
}
