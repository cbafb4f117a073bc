//! The native part of `MinefieldBatch`.

mod observing;
mod playing;
mod selecting;
mod solving;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments::{self, Integer};
use super::arrays::{Layer, bytes};
use super::lock::{DetachedLock, Lock, QuickLock};
use super::options::{self, PyOptions, PyPool};
use super::public::Public;
use crate::batch::{Batch, Options};
use crate::episode::{GameOptions, Pool};
use crate::game::{Rules, StatedRules};
use crate::solver::Memos;
use crate::work::{Interrupt, Threads};
use crate::{format, memory};

#[pyclass(name = "MinefieldBatch", frozen, weakref, sequence, subclass, module = "minesweeper")]
pub struct PyBatch {
    pub(super) batch: DetachedLock<Batch>,
    pub(super) size: usize,
    /// The games' rules. The total in them is not to be used, as `configure` may change it.
    pub(super) rules: Rules,
    pub(super) options: Options,
    needs_openings: bool,
    counts: Layer,
    revealed: Layer,
    memos: QuickLock<Memos>,
}

impl PyBatch {
    pub(super) fn wrap(batch: Batch) -> Public<Self> {
        Public(Self {
            size: batch.size(),
            rules: *batch.dealer().rules(),
            options: *batch.options(),
            needs_openings: batch.dealer().needs_openings(),
            counts: Layer::default(),
            revealed: Layer::default(),
            memos: QuickLock::new(Memos::default()),
            batch: DetachedLock::new(batch),
        })
    }

    pub(super) fn dimensions(&self) -> [usize; 3] {
        [self.size, self.rows(), self.cols()]
    }

    pub(super) fn threads_for<'a>(&self, interrupt: Interrupt<'a>) -> Threads<'a> {
        Threads { count: self.options.threads.map(|threads| threads as usize), interrupt }
    }
}

#[pymethods]
impl PyBatch {
    /// With no `size`, game `i` is game `i` of the options' pool.
    #[staticmethod]
    fn _new(
        options: &PyOptions,
        size: Option<i64>,
        seed: &Bound<PyAny>,
        autoreset: &Bound<PyAny>,
        threads: Option<Integer>,
    ) -> PyResult<Public<Self>> {
        let (py, GameOptions { dealer, referee }) = (seed.py(), options.0.clone());
        let autoreset = arguments::choice("autoreset", autoreset)?;
        let options =
            Options { referee, autoreset, threads: arguments::optional("threads", threads)? };
        let seeding = arguments::seeding(seed)?;
        let batch = py.detach(|| match size {
            Some(size) => {
                let size = Pool::check_size("size", size, dealer.rules().shape())?;
                Batch::new(size, dealer, options, &seeding)
            }
            None => Batch::of_pool(dealer, options, &seeding),
        });
        let batch = Self::wrap(batch?);
        if batch.0.needs_openings {
            batch.0.deal_with_openings(py, |batch| {
                memory::collect(batch.games().slots().iter().map(|slot| Some(slot.state.seed)))
            })?;
        }
        Ok(batch)
    }

    fn _configure(
        &self,
        py: Python,
        mines: i64,
        most_mines: Option<i64>,
        pool: Option<&PyPool>,
    ) -> PyResult<()> {
        let source = options::source(mines, most_mines, pool);
        self.batch.try_with(py, |batch| batch.configure(source))
    }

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

    fn _rules(&self) -> StatedRules {
        self.rules.stated()
    }

    /// The options of its games as one value, as they now stand.
    #[getter]
    fn options(&self, py: Python) -> PyResult<Public<PyOptions>> {
        Ok(Public(PyOptions(self.batch.with(py, |batch| batch.game_options())?)))
    }

    /// The steps after which a game is truncated.
    #[getter]
    fn max_steps(&self) -> u64 {
        self.options.referee.max_steps()
    }

    /// When a finished game gives way: "same_step", "next_step" or "disabled".
    #[getter]
    fn autoreset(&self) -> String {
        self.options.autoreset.to_string()
    }

    /// The number of threads that was asked for, or None to suit the batch and the machine.
    #[getter]
    fn threads(&self) -> Option<i64> {
        self.options.threads
    }

    /// An independent copy.
    fn copy(&self, py: Python) -> PyResult<Public<Self>> {
        Ok(Self::wrap(self.batch.with(py, |batch| batch.try_clone())??))
    }

    fn __len__(&self) -> usize {
        self.size
    }

    fn _stored<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        bytes(py, &self.batch.try_with(py, |batch| format::batch::write(batch))?)
    }
}
