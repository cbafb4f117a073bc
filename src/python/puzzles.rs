//! The native part of `minesweeper.puzzles`.

use pyo3::prelude::*;

use super::arguments::{self, Integer};
use super::batch::PyBatch;
use super::interrupt::interruptible;
use super::options::PyRules;
use super::public::Public;
use crate::batch::Batch;
use crate::episode::Pool;
use crate::generate;
use crate::work::Threads;

#[pyfunction]
pub fn puzzles(
    py: Python,
    n: Integer,
    kind: &Bound<PyAny>,
    rules: &PyRules,
    min_numbers: Integer,
    split: Option<&Bound<PyAny>>,
    seed: Option<Integer>,
) -> PyResult<Public<PyBatch>> {
    let rules = rules.0;
    let (kind, shape) = (arguments::text("kind", kind)?.parse()?, rules.shape());
    let n = Pool::check_size("n", n.read("n")?, shape)?;
    let (min_numbers, seed) = (min_numbers.read("min_numbers")?, arguments::given_or_drawn(seed)?);
    let split = split.map(|split| arguments::choice("split", split)).transpose()?;
    let batch = interruptible(py, |interrupt| {
        let threads = Threads { count: None, interrupt };
        let starts = generate::puzzles::puzzles(n, kind, min_numbers, split, rules, seed, threads)?;
        Batch::of_fixed_games(shape, &starts)
    })?;
    Ok(PyBatch::wrap(batch))
}
