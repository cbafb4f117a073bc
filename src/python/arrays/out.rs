//! The `out` argument.

use std::ops::Range;

use bytemuck::Pod;
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::incoming::dtype_name;
use super::outgoing::with_sink;
use super::{Incoming, Layer, Output};
use crate::memory::Sink;

/// Has `fill` write the user's array `out`, and returns it. If there is none, or if it is not
/// contiguous, a fresh array is filled and returned instead. `out` must keep clear of the `layers`
/// that it is filled from.
pub fn fill_out<'py, T: Element + Pod, Plain: Pod>(
    py: Python<'py>,
    shape: &[usize],
    out: Option<&Bound<'py, PyAny>>,
    layers: &[&Layer],
    fill: impl Fn(Sink<Plain>) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let fresh = || -> PyResult<_> {
        let mut output = Output::<T>::unwritten(py, shape)?;
        fill(output.sink())?;
        Ok(output.into_any())
    };
    let Some(out) = out else { return fresh() };
    let checked = Incoming::new("out", out)?.require_shape(shape)?;
    let Ok(array) = checked.array.cast::<PyArrayDyn<T>>() else {
        return Err(checked.wrong_dtype(&dtype_name(&T::get_dtype(py))));
    };
    let own = addresses(array);
    let overlaps = |its: Range<usize>| its.start < own.end && own.start < its.end;
    if layers.iter().filter_map(|layer| layer.addresses()).any(overlaps) {
        return Err(PyValueError::new_err(
            "out overlaps the batch's own memory; give it an array of its own",
        ));
    }
    with_sink(array, &fill).map_or_else(fresh, |filled| filled.map(|()| out.clone()))
}

/// The addresses from an array's lowest byte to its highest, whichever way its strides run.
fn addresses<T: Element>(array: &Bound<PyArrayDyn<T>>) -> Range<usize> {
    let first = array.data().addr();
    let spans = array.shape().iter().zip(array.strides());
    spans.fold(first..first + size_of::<T>(), |Range { start, end }, (&len, &stride)| {
        let span = stride.wrapping_mul(len.saturating_sub(1) as isize);
        start.wrapping_add_signed(span.min(0))..end.wrapping_add_signed(span.max(0))
    })
}
