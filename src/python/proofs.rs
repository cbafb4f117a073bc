//! What a `Position` can prove and explain.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use super::arrays::Incoming;
use super::interrupt::metered;
use super::position::PyPosition;
use super::values::MODULE;
use crate::game::{Shape, bits};
use crate::hint::{Hint, hint};

fn from_hint(py: Python, shape: Shape, hint: Hint) -> PyResult<Bound<PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let because = PyTuple::new(py, hint.because.into_iter().map(|cell| shape.row_col(cell)))?;
    let fields = (shape.row_col(hint.cell), hint.is_mine, hint.probability, because, hint.text);
    CLASS.import(py, MODULE, "Hint")?.call1(fields)
}

#[pymethods]
impl PyPosition {
    /// A `Hint`: the safe cell or the mine with the simplest reason, or else the best guess.
    ///
    /// `known_mines`, such as `field.flagged`, is bools of shape `(rows, cols)`. Those that
    /// are provably mines are not pointed out again, and the reason may build on them. The
    /// others are ignored.
    #[pyo3(signature = (known_mines=None))]
    fn hint<'py>(
        &self,
        py: Python<'py>,
        known_mines: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape = self.0.shape();
        let flags = match known_mines {
            Some(cells) => Incoming::new("known_mines", cells)?
                .require_shape(&self.dimensions())?
                .plane(shape)?,
            None => bits::empty(shape)?,
        };
        from_hint(py, shape, metered(py, |meter| hint(&self.0, &flags, meter))?)
    }
}
