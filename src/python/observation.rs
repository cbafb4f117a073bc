//! Observations in each encoding.

use pyo3::prelude::*;

use super::arguments;
use super::arrays::{Incoming, fill_out};
use crate::batch::Encoding;

/// The shape of the one-hot encoding of counts of shape `(..., rows, cols)`.
pub fn one_hot_shape(counts: &[usize]) -> Vec<usize> {
    let (leading, board) = counts.split_at(counts.len() - 2);
    [leading, &[Encoding::PLANES.len()], board].concat()
}

/// Encode stored counts as `MinefieldBatch.observe` would.
///
/// `counts` holds integers from -1 (hidden) to 8 and has shape `(..., rows, cols)`.
/// The encoding `"counts"` gives int8 of the same shape. `"onehot"` gives float32 of
/// shape `(..., 10, rows, cols)`: planes 0 to 8 for the numbers, plane 9 for hidden.
/// The result is a fresh array, or `out` filled in.
#[pyfunction]
#[pyo3(signature = (counts, encoding, out=None))]
pub fn encode<'py>(
    counts: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = arguments::encoding)] encoding: &str,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = counts.py();
    let encoding = encoding.parse()?;
    let counts = Incoming::new("counts", counts)?;
    let shape = counts.shape().to_vec();
    let cells = match shape[..] {
        // numpy 1.26 allows 32 dimensions, and an encoding adds one.
        [.., rows, cols] if rows.min(cols) > 0 && shape.len() < 32 => rows * cols,
        _ => return Err(counts.wrong_shape("(..., rows, cols)")),
    };
    let counts = counts.counts()?;
    match encoding {
        Encoding::Counts => fill_out::<i8>(py, &shape, out, |out| {
            out.copy_from_slice(bytemuck::cast_slice(&counts));
            Ok(())
        }),
        Encoding::OneHot => fill_out(py, &one_hot_shape(&shape), out, |out| {
            py.detach(|| Encoding::one_hot(&counts, cells, out));
            Ok(())
        }),
    }
}
