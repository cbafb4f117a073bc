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
    Element, PyArray1, PyArrayDescr, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods,
    PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pyo3::{type_hint_identifier, type_hint_subscript};

use super::recycling::{self, Block};
use crate::memory::{self, Blank, Lease, Sink};

/// Makes a C-ordered array over `data` with these `flags`. If `data` is null, numpy allocates it.
///
/// # Safety
///
/// `data` is null, or holds the shape's worth of items for as long as the array lives.
unsafe fn new_array<'py>(
    dtype: Bound<'py, PyArrayDescr>,
    shape: &[usize],
    data: *mut u8,
    flags: c_int,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    let py = dtype.py();
    // SAFETY: numpy only reads the shape, whose items are the size of its own, and takes over the
    // reference to the dtype. It returns a new array, or null with an exception set.
    unsafe {
        let array = PY_ARRAY_API.PyArray_NewFromDescr(
            py,
            npyffi::get_type_object(py, NpyTypes::PyArray_Type),
            dtype.into_dtype_ptr(),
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
/// `data` holds the shape's worth of items for as long as `owner` lives.
unsafe fn new_view<'py>(
    owner: &Bound<'py, PyAny>,
    dtype: Bound<'py, PyArrayDescr>,
    shape: &[usize],
    data: *mut u8,
    flags: c_int,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    let py = owner.py();
    // SAFETY: the owner becomes the array's base, which keeps it alive. numpy takes over that
    // reference even if it fails.
    unsafe {
        let view = new_array(dtype, shape, data, flags)?;
        match PY_ARRAY_API.PyArray_SetBaseObject(py, view.as_array_ptr(), owner.clone().into_ptr())
        {
            0 => Ok(view),
            _ => Err(PyErr::fetch(py)),
        }
    }
}

/// A writeable array whose items are yet to be written.
#[inline]
fn fresh_array<'py>(
    dtype: Bound<'py, PyArrayDescr>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyUntypedArray>> {
    // SAFETY: the data is null.
    let allocate = |dtype, shape: &[usize]| unsafe { new_array(dtype, shape, ptr::null_mut(), 0) };
    let py = dtype.py();
    let size = shape.iter().fold(dtype.itemsize(), |size, &len| size.saturating_mul(len));
    if !recycling::SIZES.contains(&size) {
        return allocate(dtype, shape);
    }
    let block = Bound::new(py, Block::new(size, || allocate(u8::get_dtype(py), &[size]))?)?;
    let data = super::copying::first_byte(block.get().bytes().bind(py)).cast_mut();
    // SAFETY: the block has `size` bytes, which numpy aligned, and gives them to no other array while
    // it lives.
    unsafe { new_view(block.as_any(), dtype, shape, data, npyffi::NPY_ARRAY_WRITEABLE) }
}

/// The memory behind a view, which outlives the game if a view does. It holds no reference to the
/// game, because the cycle collector cannot see through arrays and such a cycle would leak.
#[pyclass(frozen, module = "minesweeper._core")]
struct Memory(Lease);

/// A layer of bytes that numpy views.
#[derive(Default)]
pub struct Layer(OnceLock<Range<usize>>);

impl Layer {
    /// Where the bytes are, once there has been a view of them.
    pub fn addresses(&self) -> Option<Range<usize>> {
        self.0.get().cloned()
    }

    /// A new view each time, so that one user's `view.shape = ...` cannot reach another. Each has a
    /// lease of its own, so that the engine can tell when none is left.
    pub fn view<'py, T: Element>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        borrow: impl FnOnce() -> PyResult<Lease>,
    ) -> PyResult<Array<'py, T>> {
        let memory = Py::new(py, Memory(borrow()?))?;
        let lease = &memory.get().0;
        self.0.get_or_init(|| lease.addresses.clone());
        assert_eq!(shape.iter().product::<usize>() * size_of::<T>(), lease.addresses.len());
        let data = ptr::with_exposed_provenance_mut(lease.addresses.start);
        // SAFETY: the lease is as long as the array, and keeps the bytes alive. The view is made
        // with the dtype of `T`.
        unsafe {
            Ok(Array(
                new_view(memory.bind(py).as_any(), T::get_dtype(py), shape, data, 0)?
                    .cast_into_unchecked(),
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

    /// The caller writes every item.
    fn unwritten(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        // SAFETY: the array is made with the dtype of `T`.
        let array = unsafe { fresh_array(T::get_dtype(py), shape)?.cast_into_unchecked() };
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

    pub fn as_untyped(&self) -> &Bound<'py, PyUntypedArray> {
        self.array.as_untyped()
    }

    /// Like [`written`], for an array of `T`.
    pub fn written(
        py: Python<'py>,
        shape: &[usize],
        write: impl FnOnce(Blank<u8>) -> PyResult<()>,
    ) -> PyResult<Self> {
        Ok(Self { array: written(T::get_dtype(py), shape, write)?.0.into_any().cast_into()? })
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

/// A fresh array of numbers, whose bytes `write` is given without their being cleared first.
pub fn written<'py, R>(
    dtype: Bound<'py, PyArrayDescr>,
    shape: &[usize],
    write: impl FnOnce(Blank<u8>) -> PyResult<R>,
) -> PyResult<(Bound<'py, PyUntypedArray>, R)> {
    let array = fresh_array(dtype, shape)?;
    let result = with_sink(&array, |bytes| write(bytes.into())).expect("a fresh array is plain")?;
    Ok((array, result))
}

/// Lends the bytes of an array to `fill`, or gives `None` unless the array is a contiguous and
/// writeable one of numbers.
pub fn with_sink<R>(array: &Bound<PyUntypedArray>, fill: impl FnOnce(Sink<u8>) -> R) -> Option<R> {
    let (dtype, wanted) = (array.dtype(), npyffi::NPY_ARRAY_CARRAY);
    // SAFETY: the array is live. Its bytes are lent only if they are contiguous, aligned and writeable,
    // and these bindings hold no reference into any array that Python has. A Python thread that reads
    // or resizes it meanwhile is the user's own race, as it is with the `out` of a ufunc.
    let bytes = unsafe {
        let fields = &*npyffi::_PyArray_GET_ITEM_DATA(array.as_array_ptr());
        if fields.flags & wanted != wanted || dtype.has_object() {
            return None;
        }
        Sink::from_raw(NonNull::new(fields.data)?.cast(), array.len() * dtype.itemsize())
    };
    Some(fill(bytes))
}

/// A view for each index of an array's first dimension, made faster than numpy's own iteration does.
pub fn parts(array: &Bound<PyUntypedArray>) -> PyResult<Vec<Py<PyAny>>> {
    assert!(array.is_c_contiguous());
    let Some((&count, shape)) = array.shape().split_first() else { return Ok(Vec::new()) };
    let (mut parts, dtype) = (memory::with_capacity(count)?, array.dtype());
    let bytes = shape.iter().product::<usize>() * dtype.itemsize();
    for index in 0..count {
        // SAFETY: the array is contiguous, so that each part lies within it, `bytes` from the last.
        let part = unsafe {
            let fields = &*npyffi::_PyArray_GET_ITEM_DATA(array.as_array_ptr());
            let (data, flags) =
                (fields.data.add(index * bytes), fields.flags & npyffi::NPY_ARRAY_WRITEABLE);
            new_view(array.as_any(), dtype.clone(), shape, data.cast(), flags)?
        };
        parts.push(part.into_any().unbind());
    }
    Ok(parts)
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
