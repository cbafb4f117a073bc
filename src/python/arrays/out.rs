//! The `out` argument.

use std::ops::Range;

use bytemuck::Pod;
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::outgoing::with_sink;
use super::{Incoming, Layer, Output};
use crate::memory::Sink;
use crate::python::calls;
use crate::python::errors::wrong_type;

/// Has `fill` write the user's array `out`, or a fresh one if there is none, and returns it. `out`
/// must keep clear of the `layers` that it is filled from.
pub fn fill_out<'py, T: Element + Pod, Plain: Pod>(
    py: Python<'py>,
    shape: &[usize],
    out: Option<&Bound<'py, PyAny>>,
    layers: &[&Layer],
    fill: impl Fn(Sink<Plain>) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let fresh = || -> PyResult<_> {
        let mut output = Output::<T>::new(py, shape)?;
        fill(output.sink())?;
        Ok(output.into_pyobject(py)?.into_any())
    };
    let Some(out) = out else { return fresh() };
    let array = out.cast().map_err(|_| wrong_type("out", "a numpy array", out))?.clone();
    let out = Incoming { name: "out", array }.require_shape(shape)?;
    let Ok(array) = out.array.cast::<PyArrayDyn<T>>() else {
        return Err(out.wrong_dtype(&T::get_dtype(py).to_string()));
    };
    if !array.getattr("flags")?.getattr("writeable")?.is_truthy()? {
        return Err(PyValueError::new_err("out is read-only"));
    }
    let own = addresses(array);
    if layers
        .iter()
        .map(|layer| layer.addresses())
        .any(|its| its.start < own.end && own.start < its.end)
    {
        return Err(PyValueError::new_err(
            "out overlaps the batch's own memory; give it an array of its own",
        ));
    }
    match with_sink(array, &fill) {
        Some(filled) => filled?,
        None => drop(calls::call(&array.getattr("__setitem__")?, (PyTuple::empty(py), fresh()?))?),
    }
    Ok(out.array.into_any())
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
