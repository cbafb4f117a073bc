//! Calls from Rust into code that may run Python, or let go of the interpreter.
//!
//! When the interpreter exits, CPython before 3.14 ends each daemon thread by unwinding it, and that
//! aborts the process if it gets as far as the bindings' panic handler. So these calls park such a
//! thread for good, as later versions of CPython do themselves and as pyo3 does when it attaches.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_longlong};
use std::hint::black_box;
use std::mem::{forget, transmute};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::forks::Imported;

struct ParkIfUnwound;

impl Drop for ParkIfUnwound {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}

/// Calls a C function as one that may unwind. `black_box` keeps the optimiser from seeing that
/// pyo3 declares it as one that cannot.
macro_rules! parking {
    ($function:path as fn($($parameter:ty),+) -> $result:ty, $($argument:expr),+) => {{
        let function = transmute::<
            unsafe extern "C" fn($($parameter),+) -> $result,
            unsafe extern "C-unwind" fn($($parameter),+) -> $result,
        >(black_box($function));
        let guard = ParkIfUnwound;
        let result = function($($argument),+);
        forget(guard);
        result
    }};
}

pub fn call<'py>(
    callable: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error: Into<PyErr>>,
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = arguments.into_pyobject(callable.py()).map_err(Into::into)?;
    // SAFETY: both objects are live, the second is a tuple, and this thread is attached. The two
    // calling conventions differ only in unwinding. The result is a new reference, or null.
    unsafe {
        let result = parking!(
            ffi::PyObject_CallObject as fn(*mut PyObject, *mut PyObject) -> *mut PyObject,
            callable.as_ptr(),
            arguments.as_ptr()
        );
        Bound::from_owned_ptr_or_err(callable.py(), result)
    }
}

/// Calls a function of `minesweeper._support.conversions`, which has the conversions that run Python code.
pub fn convert<'py>(
    py: Python<'py>,
    function: &str,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error: Into<PyErr>>,
) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: Imported = Imported::new();
    call(&MODULE.import(py, "minesweeper._support", "conversions")?.getattr(function)?, arguments)
}

/// The length of a sequence or an array, or `None` for anything else.
pub fn length(value: &Bound<PyAny>) -> PyResult<Option<usize>> {
    convert(value.py(), "length", (value,))?.extract()
}

/// The items of a sequence or an array as a list. `name` is what an error calls them.
pub fn listed<'py>(name: &str, items: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    convert(items.py(), "listed", (name, items))
}

/// The SVG that a notebook shows for a game, a batch or a position.
pub fn notebook_picture<'py>(subject: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static DRAW: Imported = Imported::new();
    call(DRAW.import(subject.py(), "minesweeper.display._svg", "notebook_picture")?, (subject,))
}

/// Returns `value.__index__()`, or -1 with an exception set, and whether the value overflowed.
/// pyo3's `extract` makes the same call, but by a longer way that shows in the time of a reveal.
#[inline]
pub fn index(value: &Bound<PyAny>) -> (i64, bool) {
    let mut overflow = 0;
    // SAFETY: the object is live, this thread is attached, and `overflow` outlives the call. The two
    // calling conventions differ only in unwinding.
    let read = unsafe {
        parking!(
            ffi::PyLong_AsLongLongAndOverflow as fn(*mut PyObject, *mut c_int) -> c_longlong,
            value.as_ptr(),
            &mut overflow
        )
    };
    (read, overflow != 0)
}
