//! The `MinefieldBatch` class.

mod making;
mod observing;
mod playing;
mod selecting;
mod solving;

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

pub use playing::{BatchStep, Replaced};

use super::arrays::{Layer, bytes};
use super::lock::DetachedLock;
use super::{calls, values};
use crate::batch::{Batch, Options};
use crate::episode::Source;
use crate::format;
use crate::game::Rules;
use crate::work::{Interrupt, Threads};

/// Many games of one shape, stepped together with the GIL released.
///
/// Args:
///     size: How many games.
///     rows, cols, first_click, flood, no_guess: As for `Minefield`, with its defaults.
///     mines: How many, or `(low, high)` to draw each game's total from, both included.
///     pool: A batch, or a sequence of `Minefield`s, to draw each game from as it stands. It
///         decides the shape, the totals and `flood`. An option that contradicts it raises
///         ValueError.
///     seed: A list with a seed for each game, one integer from which each game's is
///         derived, or None to draw them.
///     rewards: A `Rewards`, or a dict of its terms. The default is `Rewards()`.
///     max_steps: The steps after which a game is truncated; `rows * cols` by default.
///     autoreset: When a finished game gives way to the next: in the "same_step", in the
///         "next_step", whose action it ignores, or only on `reset` if "disabled".
///     threads: How many to use. None uses the available cores if the batch is large
///         enough to gain. The results are the same for any number.
///
/// Game `i` plays exactly as `Minefield(seed=batch.seeds[i])` with a `reset()` after
/// each ending. `batch[i]` is a copy of it, `batch[indices]` is a batch of copies, and
/// assigning to either puts games in.
///
/// >>> batch = MinefieldBatch(3, seed=0)
/// >>> rewards, terminated, truncated = batch.step([0, 40, 80])
/// >>> batch.counts.shape
/// (3, 9, 9)
#[pyclass(name = "MinefieldBatch", frozen, weakref, sequence, module = "minesweeper")]
pub struct PyBatch {
    pub(super) batch: DetachedLock<Batch>,
    pub(super) size: usize,
    /// The games' rules. The total in them is not to be used, as `configure` may change it.
    pub(super) rules: Rules,
    pub(super) options: Options,
    counts: Layer,
    revealed: OnceLock<Layer>,
}

impl PyBatch {
    pub(super) fn wrap(py: Python, batch: Batch) -> PyResult<Self> {
        Ok(Self {
            size: batch.size(),
            rules: *batch.dealer().rules(),
            options: *batch.options(),
            counts: Layer::new(py, batch.counts().lease())?,
            revealed: OnceLock::new(),
            batch: DetachedLock::new(batch),
        })
    }

    fn dimensions(&self) -> [usize; 3] {
        [self.size, self.rows(), self.cols()]
    }

    fn threads_for<'a>(&self, interrupt: Interrupt<'a>) -> Threads<'a> {
        Threads { count: self.options.threads.map(|threads| threads as usize), interrupt }
    }

    fn source(&self, py: Python) -> PyResult<Source> {
        self.batch.with(py, |batch| batch.dealer().source().clone())
    }
}

#[pymethods]
impl PyBatch {
    /// The number of games, as `len` gives it.
    #[getter]
    fn size(&self) -> usize {
        self.size
    }

    /// The number of rows of each board.
    #[getter]
    fn rows(&self) -> usize {
        self.rules.shape().rows()
    }

    /// The number of columns of each board.
    #[getter]
    fn cols(&self) -> usize {
        self.rules.shape().cols()
    }

    /// What protects each first reveal: "opening", "safe" or "any".
    #[getter]
    fn first_click(&self) -> &'static str {
        self.rules.first_click().name()
    }

    /// Whether revealing a 0 opens its neighbours.
    #[getter]
    fn flood(&self) -> bool {
        self.rules.flood()
    }

    /// Whether every board can be cleared from its first reveal without a guess.
    #[getter]
    fn no_guess(&self) -> bool {
        self.rules.no_guess()
    }

    /// The terms of the reward, as a `Rewards`.
    #[getter]
    fn rewards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::from_rewards(py, self.options.referee.rewards())
    }

    /// The steps after which a game is truncated.
    #[getter]
    fn max_steps(&self) -> u64 {
        self.options.referee.max_steps()
    }

    /// When a finished game gives way: "same_step", "next_step" or "disabled".
    #[getter]
    fn autoreset(&self) -> &'static str {
        self.options.autoreset.name()
    }

    /// The number of threads that was asked for, or None to suit the batch and the machine.
    #[getter]
    fn threads(&self) -> Option<i64> {
        self.options.threads
    }

    /// An independent copy.
    fn copy(&self, py: Python) -> PyResult<Self> {
        Self::wrap(py, self.batch.with(py, |batch| batch.try_clone())??)
    }

    fn __len__(&self) -> usize {
        self.size
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let keywords = self.rules.keywords(match self.source(py)? {
            Source::Total(mines) => mines.to_string(),
            Source::Range(low, high) => format!("({low}, {high})"),
            Source::Pool(pool) => format!("None, pool=<{} games>", pool.size()),
        });
        Ok(format!("MinefieldBatch({}, {keywords}, autoreset='{}')", self.size, self.autoreset()))
    }

    /// The picture that notebooks show.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        calls::notebook_picture(this)
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> PyResult<Self> {
        self.copy(py)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        let stored = self.batch.with(py, |batch| format::batch::write(batch))??;
        Ok((py.import("minesweeper._core")?.getattr("load_batch")?, (bytes(py, &stored)?,)))
    }
}

/// Open a pickled batch. Stored pickles name this function, so it must stay.
#[pyfunction]
pub fn load_batch(py: Python, stored: &[u8]) -> PyResult<PyBatch> {
    PyBatch::wrap(py, py.detach(|| format::batch::read(stored))?)
}
