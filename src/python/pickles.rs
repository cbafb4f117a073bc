//! The names that stored pickles call when they are opened, which must therefore stay.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::batch::PyBatch;
use super::field::PyMinefield;
use super::options::PyOptions;
use super::public::Public;
use crate::batch::Batch;
use crate::format;

#[pyfunction]
pub fn loads(py: Python, stored: &str) -> PyResult<Public<PyMinefield>> {
    Ok(PyMinefield::wrap(py.detach(|| format::parse_game(stored.as_bytes(), Default::default()))?))
}

#[pyfunction]
pub fn load_batch(py: Python, stored: &[u8]) -> PyResult<Public<PyBatch>> {
    Ok(PyBatch::wrap(py.detach(|| format::batch::read(stored))?))
}

#[pyfunction]
pub fn load_options(py: Python, stored: &[u8]) -> PyResult<Public<PyOptions>> {
    Ok(Public(PyOptions(py.detach(|| format::batch::read_options(stored))?)))
}

// Version 2 of `MinesweeperEnv`'s pickle calls the next three. Each gives back plain values, which
// the environment then migrates.

#[pyfunction(name = "Dealer", signature = (*arguments))]
pub fn dealer(arguments: Bound<PyTuple>) -> Bound<PyTuple> {
    arguments
}

#[pyfunction(name = "Episodes", signature = (*arguments))]
pub fn episodes(arguments: Bound<PyTuple>) -> Bound<PyTuple> {
    arguments
}

#[pyfunction]
pub fn load_pool(py: Python, stored: &[u8]) -> PyResult<Public<PyBatch>> {
    Ok(PyBatch::wrap(py.detach(|| Batch::showing(format::batch::read_pool(stored)?.into()))?))
}
