//! The names that version 2 of `MinesweeperEnv`'s pickle calls when it is opened. Each gives back
//! plain values, which the environment then migrates.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::batch::PyBatch;
use crate::batch::Batch;
use crate::format;

#[pyfunction(name = "Dealer", signature = (*arguments))]
pub fn dealer(arguments: Bound<PyTuple>) -> Bound<PyTuple> {
    arguments
}

#[pyfunction(name = "Episodes", signature = (*arguments))]
pub fn episodes(arguments: Bound<PyTuple>) -> Bound<PyTuple> {
    arguments
}

#[pyfunction]
pub fn load_pool(py: Python, stored: &[u8]) -> PyResult<PyBatch> {
    let read = || Batch::showing(format::batch::read_pool(stored)?);
    PyBatch::wrap(py, py.detach(read)?)
}
