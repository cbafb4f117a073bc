//! How `_core.pyi` names the classes that `minesweeper._engine` extends.

use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::type_hint_identifier;

use super::batch::PyBatch;
use super::environment::PyEnvironment;
use super::field::PyMinefield;
use super::options::{PyOptions, PyRules};
use super::position::PyPosition;

/// A result that a type checker should take for the whole public class, and not for its native part.
pub struct Public<T>(pub T);

macro_rules! public_classes {
    ($($native:ty => $module:literal $name:literal,)+) => {$(
        impl<'py> IntoPyObject<'py> for Public<$native> {
            type Target = $native;
            type Output = Bound<'py, $native>;
            type Error = PyErr;
            const OUTPUT_TYPE: PyStaticExpr = type_hint_identifier!($module, $name);

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                Bound::new(py, self.0)
            }
        }
    )+};
}

public_classes! {
    PyBatch => "minesweeper._engine.batch" "MinefieldBatch",
    PyEnvironment => "minesweeper._engine.environment" "Environment",
    PyMinefield => "minesweeper._engine.field" "Minefield",
    PyOptions => "minesweeper._engine.options" "Options",
    PyPosition => "minesweeper._engine.position" "Position",
    PyRules => "minesweeper._engine.rules" "Rules",
}
