//! The `puzzles` function.

use pyo3::prelude::*;

use super::arguments;
use super::batch::PyBatch;
use super::interrupt::interruptible;
use crate::batch::Batch;
use crate::episode::Pool;
use crate::game::{Seed, Shape};
use crate::generate;
use crate::work::Threads;

/// A `MinefieldBatch` of `n` games in progress, each reached by real play, with autoreset disabled.
///
/// Args:
///     kind: The weakest reasoning that proves a cell safe: "single", "pair", "group" or
///         "total", as in `Position.tiers`; or "guess", where none does. "1-1", "1-2", "1-2-1"
///         and "1-2-2-1" give pair puzzles whose `explain()` ends with that pattern.
///     seed: Puzzle `i` depends on `i` and the arguments other than `n`. None draws a seed.
///
/// If the board seldom or never has such a position, it raises `ValueError`.
#[pyfunction]
#[pyo3(
    signature = (n, *, kind="pair", rows=9, cols=9, mines=10, seed=Some(Seed::default())),
    text_signature = "(n, *, kind='pair', rows=9, cols=9, mines=10, seed=0)"
)]
pub fn puzzles(
    py: Python,
    #[pyo3(from_py_with = arguments::n)] n: i64,
    #[pyo3(from_py_with = arguments::kind)] kind: &str,
    #[pyo3(from_py_with = arguments::rows)] rows: i64,
    #[pyo3(from_py_with = arguments::cols)] cols: i64,
    #[pyo3(from_py_with = arguments::mines)] mines: i64,
    #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
) -> PyResult<PyBatch> {
    let (kind, shape) = (kind.parse()?, Shape::new(rows, cols)?);
    let n = Pool::check_size("n", n, shape)?;
    let seed = Seed::given_or_drawn(seed)?;
    let batch = interruptible(py, |interrupt| {
        let threads = Threads { count: None, interrupt };
        let starts = generate::puzzles::puzzles(n, kind, shape, mines, seed, threads)?;
        Batch::of_fixed_games(shape, &starts)
    })?;
    PyBatch::wrap(py, batch)
}
