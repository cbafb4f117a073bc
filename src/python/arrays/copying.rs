//! Copies the items out of a user's array.
//!
//! Another thread may write to that array at any time, as under any numpy function. So Rust holds no
//! reference to its items, and whatever checks them checks the copy.
#![allow(unsafe_code)]

use bytemuck::Pod;
use numpy::npyffi::_PyArray_GET_ITEM_DATA;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{Result, memory};

pub(super) fn first_byte(array: &Bound<PyUntypedArray>) -> *const u8 {
    // SAFETY: the array is live.
    unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).data.cast() }
}

/// The items in row order and in this machine's byte order. They must be numbers of the size of `T`.
pub fn copy_items<T: Pod>(array: &Bound<PyUntypedArray>) -> Result<Vec<T>> {
    let (dtype, len) = (array.dtype(), array.len());
    assert!(dtype.itemsize() == size_of::<T>() && !dtype.has_object());
    let mut items = memory::with_capacity::<T>(len)?;
    let first = first_byte(array);
    // SAFETY: the array is live, and its shape and strides describe its memory. That memory need not
    // be aligned, and any bytes are a valid `T`.
    unsafe {
        if array.is_c_contiguous() {
            items.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(first, len * size_of::<T>());
            items.set_len(len);
        } else {
            gather(first, array.shape(), array.strides(), &mut items);
        }
    }
    if dtype.is_native_byteorder() == Some(false) {
        items.iter_mut().for_each(|item| bytemuck::bytes_of_mut(item).reverse());
    }
    Ok(items)
}

/// # Safety
///
/// Every item that `shape` and `strides` reach from `first` can be read.
unsafe fn gather<T: Pod>(first: *const u8, shape: &[usize], strides: &[isize], items: &mut Vec<T>) {
    let parts = (0..shape[0] as isize).map(|index| first.wrapping_offset(index * strides[0]));
    // SAFETY: each part is an item, or the first item of one of the inner arrays.
    unsafe {
        match shape.len() {
            1 => items.extend(parts.map(|item| item.cast::<T>().read_unaligned())),
            _ => parts.for_each(|part| gather(part, &shape[1..], &strides[1..], items)),
        }
    }
}
