//! The one place where Rust runs Python code: the `__index__` of an integer that is no `int`.
//!
//! A move cannot afford a Python function that would convert its row and column beforehand. But
//! `__index__` may let go of the interpreter, and when the interpreter exits, CPython before 3.14
//! ends a daemon thread that asks for it back by unwinding the thread. That aborts the process if it
//! gets as far as the bindings' panic handler. So such a thread is parked for good, as later versions
//! of CPython do themselves and as pyo3 does when it attaches.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::{forget, transmute};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyInt;

struct ParkIfUnwound;

impl Drop for ParkIfUnwound {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}

/// What the `__index__` of `value` returns, or `None` if it has no such method.
pub fn call_index<'py>(value: &Bound<'py, PyAny>) -> Option<PyResult<Bound<'py, PyAny>>> {
    // pyo3 declares that `PyNumber_Index` cannot unwind, so the type's own slot is called instead.
    type Slot = Option<unsafe extern "C-unwind" fn(*mut PyObject) -> *mut PyObject>;
    let class = value.get_type();
    // SAFETY: the object is live and this thread is attached. The slot is null or a function of this
    // signature, which returns a new reference, or null with an exception set.
    unsafe {
        let slot = ffi::PyType_GetSlot(class.as_type_ptr(), ffi::Py_nb_index);
        let index = transmute::<*mut c_void, Slot>(slot)?;
        let guard = ParkIfUnwound;
        let result = index(value.as_ptr());
        forget(guard);
        Some(Bound::from_owned_ptr_or_err(value.py(), result))
    }
}

/// The value of an `int`, if it fits. pyo3's `extract` goes by a longer way, which shows in the time
/// of a reveal.
#[inline(always)]
pub fn as_i64(value: &Bound<PyInt>) -> Option<i64> {
    let mut overflow = 0;
    // SAFETY: this thread is attached, and `overflow` outlives the call. Given an `int`, the function
    // runs no Python code and sets no exception.
    let read = unsafe { ffi::PyLong_AsLongLongAndOverflow(value.as_ptr(), &mut overflow) };
    (overflow == 0).then_some(read)
}

/// [`as_i64`] of a plain `int`, and `None` for anything else.
#[inline(always)]
pub fn exact_i64(value: &Bound<PyAny>) -> Option<i64> {
    // SAFETY: the type is checked first.
    value.is_exact_instance_of::<PyInt>().then(|| as_i64(unsafe { value.cast_unchecked() }))?
}
