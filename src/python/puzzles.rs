//! The `puzzles` function, and what a `Position` tells of itself as a puzzle.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arguments;
use super::batch::PyBatch;
use super::interrupt::{interruptible, metered};
use super::position::PyPosition;
use super::proofs::from_proof;
use crate::batch::Batch;
use crate::episode::Pool;
use crate::game::{Seed, Shape};
use crate::generate;
use crate::proof::{MOST_NUMBERS, Prover, fewest_numbers};
use crate::work::{Meter, Threads};

fn min_numbers(value: &Bound<PyAny>) -> PyResult<i64> {
    arguments::integer("min_numbers", value, PyValueError::new_err)
}

/// A `MinefieldBatch` of `n` games in progress, each reached by real play, with autoreset disabled.
///
/// Args:
///     kind: The weakest reasoning that proves a cell safe: "single", "pair", "group" or
///         "total", as in `Position.tiers`; or "guess", where none does. "1-1", "1-2", "1-2-1"
///         and "1-2-2-1" give pair puzzles whose `explain()` ends with that pattern.
///     min_numbers: No cell can be proved safe from fewer open numbers than this, the mine total
///         aside. See `Position.fewest_numbers`.
///     seed: Puzzle `i` depends on `i` and the arguments other than `n`. None draws a seed.
///
/// If the board seldom or never has such a position, it raises `ValueError`.
#[pyfunction]
#[pyo3(
    signature = (n, *, kind="pair", rows=9, cols=9, mines=10, min_numbers=1, seed=Some(Seed::default())),
    text_signature = "(n, *, kind='pair', rows=9, cols=9, mines=10, min_numbers=1, seed=0)"
)]
#[expect(clippy::too_many_arguments)]
pub fn puzzles(
    py: Python,
    #[pyo3(from_py_with = arguments::n)] n: i64,
    #[pyo3(from_py_with = arguments::kind)] kind: &str,
    #[pyo3(from_py_with = arguments::rows)] rows: i64,
    #[pyo3(from_py_with = arguments::cols)] cols: i64,
    #[pyo3(from_py_with = arguments::mines)] mines: i64,
    #[pyo3(from_py_with = min_numbers)] min_numbers: i64,
    #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
) -> PyResult<PyBatch> {
    let (kind, shape) = (kind.parse()?, Shape::new(rows, cols)?);
    let n = Pool::check_size("n", n, shape)?;
    let seed = Seed::given_or_drawn(seed)?;
    let batch = interruptible(py, |interrupt| {
        let threads = Threads { count: None, interrupt };
        let starts = generate::puzzles::puzzles(n, kind, min_numbers, shape, mines, seed, threads)?;
        Batch::of_fixed_games(shape, &starts)
    })?;
    PyBatch::wrap(py, batch)
}

#[pymethods]
impl PyPosition {
    /// A smallest set of open numbers that proves some cell safe, as a tuple of `(row, col)`s.
    ///
    /// The mine total plays no part, so it is empty where the numbers alone prove no cell safe. If
    /// it would take over 64 numbers, it raises `SolverLimitError`.
    ///
    /// >>> Position([[1, -1, 1, -1]], mines=1).fewest_numbers()
    /// ((0, 0), (0, 2))
    fn fewest_numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let numbers = metered(py, |meter| {
            fewest_numbers(&self.0, MOST_NUMBERS, meter)?.ok_or_else(Meter::exhausted)
        })?;
        PyTuple::new(py, numbers.into_iter().map(|cell| self.0.shape().row_col(cell)))
    }

    /// One proof of every certain cell, as a tuple with a `Deduction` for each, the easiest first.
    fn explain_all<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let proof = metered(py, |meter| Prover::new(&self.0, meter)?.explain_all(meter))?;
        from_proof(py, self.0.shape(), proof)
    }
}
