//! Arrays that we make: live views of the engine's memory, and fresh arrays for results.
//!
//! The numpy crate's own constructors panic when memory runs out, and its read-only views take
//! several times as long to make, hence the calls into numpy's C interface.
#![allow(unsafe_code)]

use std::convert::Infallible;
use std::ffi::c_int;
use std::ops::Range;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;

use bytemuck::Pod;
use numpy::npyffi::{self, NpyTypes, PY_ARRAY_API};
use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pyo3::{type_hint_identifier, type_hint_subscript};

use crate::memory::{self, Lease, Sink};

/// Makes a C-ordered array over `data` with these `flags`. If `data` is null, numpy allocates it.
///
/// # Safety
///
/// `data` is null, or holds the shape's worth of `T` for as long as the array lives.
unsafe fn new_array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    data: *mut u8,
    flags: c_int,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    // SAFETY: numpy only reads the shape, whose items are the size of its own, and takes over the
    // reference to the dtype. It returns a new array, or null with an exception set.
    unsafe {
        let array = PY_ARRAY_API.PyArray_NewFromDescr(
            py,
            npyffi::get_type_object(py, NpyTypes::PyArray_Type),
            T::get_dtype(py).into_dtype_ptr(),
            shape.len() as c_int,
            shape.as_ptr().cast_mut().cast(),
            ptr::null_mut(),
            data.cast(),
            flags,
            ptr::null_mut(),
        );
        Ok(Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked())
    }
}

/// # Safety
///
/// `data` holds the shape's worth of `T` for as long as `owner` lives.
unsafe fn new_view<'py, T: Element>(
    owner: &Bound<'py, PyAny>,
    shape: &[usize],
    data: *mut u8,
    flags: c_int,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    let py = owner.py();
    // SAFETY: the owner becomes the array's base, which keeps it alive. numpy takes over that
    // reference even if it fails.
    unsafe {
        let view = new_array::<T>(py, shape, data, flags)?;
        match PY_ARRAY_API.PyArray_SetBaseObject(py, view.as_array_ptr(), owner.clone().into_ptr())
        {
            0 => Ok(view),
            _ => Err(PyErr::fetch(py)),
        }
    }
}

/// The memory behind a view, which outlives the game if a view does. It holds no reference to the
/// game, because the cycle collector cannot see through arrays and such a cycle would leak.
#[pyclass(frozen, module = "minesweeper._core")]
struct Memory(Lease);

/// A layer of bytes that can be viewed without locking its owner.
#[derive(Default)]
pub struct Layer(OnceLock<Py<Memory>>);

impl Layer {
    /// Where the bytes are, once there has been a view of them.
    pub fn addresses(&self) -> Option<Range<usize>> {
        self.0.get().map(|memory| memory.get().0.addresses.clone())
    }

    /// A new view each time, so that one user's `view.shape = ...` cannot reach another. The bytes
    /// are borrowed only for the first, because the engine no longer trusts them after that.
    pub fn view<'py, T: Element>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        borrow: impl FnOnce() -> PyResult<Lease>,
    ) -> PyResult<Array<'py, T>> {
        let memory = match self.0.get() {
            Some(memory) => memory,
            None => {
                let memory = Py::new(py, Memory(borrow()?))?;
                self.0.get_or_init(|| memory)
            }
        };
        let lease = &memory.get().0;
        assert_eq!(shape.iter().product::<usize>() * size_of::<T>(), lease.addresses.len());
        let data = ptr::with_exposed_provenance_mut(lease.addresses.start);
        // SAFETY: the lease is as long as the array, and keeps the bytes alive. The view is made
        // with the dtype of `T`.
        unsafe {
            Ok(Array(
                new_view::<T>(memory.bind(py).as_any(), shape, data, 0)?.cast_into_unchecked(),
            ))
        }
    }
}

/// An array of `T` for Python, whose dtype `_core.pyi` can name.
pub struct Array<'py, T>(Bound<'py, PyArrayDyn<T>>);

/// An array of `T` that Rust fills before Python gets it.
pub struct Output<'py, T> {
    array: Bound<'py, PyArrayDyn<T>>,
}

impl<'py, T: Element> Output<'py, T> {
    pub fn zeroed(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        let output = Self::unwritten(py, shape)?;
        // SAFETY: the array is contiguous, nobody else has it yet, and zero bytes are a valid number.
        unsafe { output.array.data().write_bytes(0, output.array.len()) };
        Ok(output)
    }

    /// An array of one dimension.
    pub fn collect<Plain: Pod>(
        py: Python<'py>,
        items: impl ExactSizeIterator<Item = Plain>,
    ) -> PyResult<Self> {
        let mut output = Self::unwritten(py, &[items.len()])?;
        output.sink().write_all(items);
        Ok(output)
    }

    pub fn unwritten(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        // SAFETY: the data is null, and the array is made with the dtype of `T`.
        let array = unsafe { new_array::<T>(py, shape, ptr::null_mut(), 0)?.cast_into_unchecked() };
        Ok(Self { array })
    }

    /// The items, as a plain type of their size: bytes for `bool` and `i8`.
    pub fn sink<Plain: Pod>(&mut self) -> Sink<'_, Plain> {
        const { assert!(is_like::<Plain, T>()) };
        let Some(start) = NonNull::new(self.array.data()) else { return Sink::default() };
        // SAFETY: the array is contiguous and aligned, and nobody else has it yet.
        unsafe { Sink::from_raw(start.cast(), self.array.len()) }
    }

    /// Like [`Self::sink`], but the items can be read as well.
    pub fn items<Plain: Pod>(&mut self) -> &mut [Plain] {
        const { assert!(is_like::<Plain, T>()) };
        // SAFETY: as in `sink`, and every constructor writes every item.
        unsafe { std::slice::from_raw_parts_mut(self.array.data().cast(), self.array.len()) }
    }

    pub fn into_any(self) -> Bound<'py, PyAny> {
        self.array.into_any()
    }

    /// A view for each index of its first dimension, made faster than numpy's own iteration does.
    pub fn parts(&self) -> PyResult<Vec<Py<PyAny>>> {
        let Some((&count, shape)) = self.array.shape().split_first() else { return Ok(Vec::new()) };
        let (mut parts, len) = (memory::with_capacity(count)?, shape.iter().product::<usize>());
        for index in 0..count {
            // SAFETY: the array is contiguous, so that each part lies within it, `len` from the last.
            let part = unsafe {
                let data = self.array.data().add(index * len).cast();
                new_view::<T>(self.array.as_any(), shape, data, npyffi::NPY_ARRAY_WRITEABLE)?
            };
            parts.push(part.into_any().unbind());
        }
        Ok(parts)
    }

    /// An array that takes over `items`, with no copy.
    pub fn of_vec(py: Python<'py>, shape: &[usize], items: Vec<T>) -> PyResult<Self> {
        Ok(Self { array: PyArray1::from_vec(py, items).reshape(shape)? })
    }

    pub fn copy_of<Plain: Pod>(
        py: Python<'py>,
        shape: &[usize],
        items: &[Plain],
    ) -> PyResult<Self> {
        assert_eq!(items.len(), shape.iter().product::<usize>());
        let mut output = Self::unwritten(py, shape)?;
        output.sink().write_at(0, items);
        Ok(output)
    }
}

const fn is_like<Plain, T>() -> bool {
    size_of::<Plain>() == size_of::<T>() && align_of::<Plain>() <= align_of::<T>()
}

/// Lends a user's array to `fill`, or gives `None` if the array is not contiguous and writeable.
pub fn with_sink<T: Element, Plain: Pod, R>(
    array: &Bound<PyArrayDyn<T>>,
    fill: impl FnOnce(Sink<Plain>) -> R,
) -> Option<R> {
    const { assert!(is_like::<Plain, T>()) };
    let _borrowed =
        array.try_readwrite().ok().filter(|_| array.is_c_contiguous() && array.is_aligned())?;
    // SAFETY: the array has just been found contiguous, aligned and writeable, and the numpy crate
    // lends no other Rust code a reference to it until `_borrowed` goes. A Python thread that reads
    // or resizes it meanwhile is the user's own race, as it is with the `out` of a ufunc.
    Some(fill(unsafe { Sink::from_raw(NonNull::new(array.data())?.cast(), array.len()) }))
}

/// Like `PyBytes::new`, but raises `MemoryError` where that would panic.
pub fn bytes<'py>(py: Python<'py>, stored: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, stored.len(), |bytes| {
        bytes.copy_from_slice(stored);
        Ok(())
    })
}

/// An item of the arrays that we return.
pub trait Dtype {
    const HINT: PyStaticExpr;
}

macro_rules! dtypes {
    ($($item:ty => $name:literal),+) => {$(
        impl Dtype for $item {
            const HINT: PyStaticExpr = type_hint_identifier!("numpy", $name);
        }
    )+};
}
dtypes!(bool => "bool_", i8 => "int8", u32 => "uint32", i64 => "int64", f32 => "float32", f64 => "float64");

impl<'py, T: Dtype> IntoPyObject<'py> for Array<'py, T> {
    type Target = PyArrayDyn<T>;
    type Output = Bound<'py, PyArrayDyn<T>>;
    type Error = Infallible;
    const OUTPUT_TYPE: PyStaticExpr =
        type_hint_subscript!(type_hint_identifier!("numpy.typing", "NDArray"), T::HINT);

    fn into_pyobject(self, _py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(self.0)
    }
}

impl<'py, T: Dtype> IntoPyObject<'py> for Output<'py, T> {
    type Target = PyArrayDyn<T>;
    type Output = Bound<'py, PyArrayDyn<T>>;
    type Error = Infallible;
    const OUTPUT_TYPE: PyStaticExpr = Array::<T>::OUTPUT_TYPE;

    fn into_pyobject(self, _py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(self.array)
    }
}
