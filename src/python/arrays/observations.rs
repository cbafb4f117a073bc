//! Boards in an agent's form: in a fresh array, or in the user's `out`.

use std::ops::Range;

use numpy::{Element, PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::incoming::dtype_name;
use super::outgoing::{with_sink, written};
use super::{Incoming, Layer};
use crate::batch::{Form, PlaneType};
use crate::error::choose;
use crate::memory::Blank;
use crate::python::arguments;

/// Reads an `encoding`, the name of a `dtype`, and `channels_last`.
pub fn form(encoding: &Bound<PyAny>, dtype: Option<&str>, channels_last: bool) -> PyResult<Form> {
    let dtype = dtype.map(|name| choose("dtype", name)).transpose()?;
    Ok(Form::new(arguments::choice("encoding", encoding)?, dtype, channels_last)?)
}

fn dtype_of(py: Python, form: Form) -> PyResult<Bound<PyArrayDescr>> {
    match form.plane_type {
        None => Ok(i8::get_dtype(py)),
        Some(PlaneType::Float32) => Ok(f32::get_dtype(py)),
        Some(rarer) => PyArrayDescr::new(py, <&str>::from(rarer)),
    }
}

/// A fresh array for boards of shape `(..., rows, cols)` in this form, which `write` fills.
pub fn fresh<'py, R>(
    py: Python<'py>,
    form: Form,
    boards: &[usize],
    write: impl FnOnce(Blank<u8>) -> PyResult<R>,
) -> PyResult<(Bound<'py, PyUntypedArray>, R)> {
    written(dtype_of(py, form)?, &form.shape(boards), write)
}

/// Has `write` fill the user's array `out`, and returns it. If there is none, or if it is not
/// contiguous, a fresh array is filled and returned instead. `out` must keep clear of the `layers`
/// that it is filled from.
pub fn fill_out<'py>(
    py: Python<'py>,
    form: Form,
    boards: &[usize],
    out: Option<&Bound<'py, PyAny>>,
    layers: &[&Layer],
    write: impl Fn(Blank<u8>) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let fresh = || Ok(fresh(py, form, boards, &write)?.0.into_any());
    let Some(out) = out else { return fresh() };
    let checked = Incoming::new("out", out)?.require_shape(&form.shape(boards))?;
    let dtype = dtype_of(py, form)?;
    if !checked.array.dtype().is_equiv_to(&dtype) {
        return Err(checked.wrong_dtype(&dtype_name(&dtype)));
    }
    let own = addresses(checked.array);
    let overlaps = |its: Range<usize>| its.start < own.end && own.start < its.end;
    if layers.iter().filter_map(|layer| layer.addresses()).any(overlaps) {
        return Err(PyValueError::new_err(
            "out overlaps the batch's own memory; give it an array of its own",
        ));
    }
    let filled = with_sink(checked.array, |bytes| write(bytes.into()));
    filled.map_or_else(fresh, |filled| filled.map(|()| out.clone()))
}

/// The addresses from an array's lowest byte to its highest, whichever way its strides run.
fn addresses(array: &Bound<PyUntypedArray>) -> Range<usize> {
    let first = super::copying::first_byte(array).addr();
    let spans = array.shape().iter().zip(array.strides());
    spans.fold(first..first + array.dtype().itemsize(), |Range { start, end }, (&len, &stride)| {
        let span = stride.wrapping_mul(len.saturating_sub(1) as isize);
        start.wrapping_add_signed(span.min(0))..end.wrapping_add_signed(span.max(0))
    })
}
