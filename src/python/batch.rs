//! The `MinefieldBatch` class.

use bytemuck::Pod;
use numpy::{Element, PyUntypedArray};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arrays::{Incoming, Layer, Output, fill_out};
use super::field::PyMinefield;
use super::interrupt::interruptible;
use super::lock::DetachedLock;
use super::observation::one_hot_shape;
use super::{arguments, values};
use crate::batch::{Batch, Encoding, Options, Referee, Results};
use crate::work::Threads;
use crate::{Result, bot, format, generate, solver};

/// The rewards, and which games are terminated and truncated.
type Stepped<'py> = (Output<'py, f32>, Output<'py, bool>, Output<'py, bool>);

/// Many games under the same rules, stepped together with the GIL released.
///
/// Args:
///     size: How many games.
///     rows, cols, mines, first_click, flood, no_guess: As for `Minefield`.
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
/// each ending.
///
/// >>> batch = MinefieldBatch(3, seed=0)
/// >>> rewards, terminated, truncated = batch.step([0, 40, 80])
/// >>> batch.counts.shape
/// (3, 9, 9)
#[pyclass(name = "MinefieldBatch", frozen, weakref, sequence, module = "minesweeper")]
pub struct PyBatch {
    batch: DetachedLock<Batch>,
    size: usize,
    options: Options,
    counts: Layer,
    revealed: Layer,
}

impl PyBatch {
    fn wrap(py: Python, batch: Batch) -> PyResult<Self> {
        Ok(Self {
            size: batch.size(),
            options: *batch.options(),
            counts: Layer::new(py, batch.counts())?,
            revealed: Layer::new(py, batch.revealed())?,
            batch: DetachedLock::new(batch),
        })
    }

    fn dimensions(&self) -> [usize; 3] {
        [self.size, self.rows(), self.cols()]
    }

    fn step_into<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
        observations: Option<&mut [u8]>,
    ) -> PyResult<Stepped<'py>> {
        let (py, shape) = (actions.py(), [self.size]);
        let actions = Incoming::new("actions", actions)?.require_shape(&shape)?;
        let actions = actions.actions(self.options.rules.shape())?;
        let mut arrays =
            (Output::new(py, &shape)?, Output::new(py, &shape)?, Output::new(py, &shape)?);
        let mut layouts = Vec::new();
        if self.options.rules.no_guess() {
            let requests = self.batch.with(py, |batch| batch.layout_requests(&actions))??;
            layouts = self.share(py, |threads| generate::layouts(&requests, threads))?;
        }
        let results = Results {
            rewards: arrays.0.items(),
            terminated: arrays.1.items(),
            truncated: arrays.2.items(),
            observations,
        };
        self.batch.with(py, |batch| batch.step(&actions, &layouts, results))??;
        Ok(arrays)
    }

    /// Does long work on the batch's number of threads, without holding the batch.
    fn share<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(Threads) -> Result<T> + Send,
    ) -> PyResult<T> {
        let threads = self.options.threads.map(|threads| threads as usize);
        interruptible(py, |interrupt| work(Threads { count: threads, interrupt }))
    }

    /// One fact about each game, for work that goes on after the batch is let go.
    fn gather<T: Send>(
        &self,
        py: Python,
        fact: impl Fn(&Batch, usize) -> Result<T> + Send,
    ) -> PyResult<Vec<T>> {
        Ok(self.batch.with(py, move |batch| {
            (0..batch.size()).map(|index| fact(batch, index)).collect::<Result<_>>()
        })??)
    }

    /// A fresh array with one fact about each game.
    fn each<'py, T: Element, Plain: Pod + Send>(
        &self,
        py: Python<'py>,
        fact: impl Fn(&Batch, usize) -> Plain + Send,
    ) -> PyResult<Output<'py, T>> {
        let mut facts = Output::new(py, &[self.size])?;
        let items = facts.items();
        self.batch.with(py, move |batch| {
            items.iter_mut().enumerate().for_each(|(index, item)| *item = fact(batch, index));
        })?;
        Ok(facts)
    }
}

#[pymethods]
impl PyBatch {
    #[new]
    #[pyo3(signature = (
        size, *, rows=9, cols=9, mines=10, seed=None, first_click="opening", flood=true,
        no_guess=false, rewards=None, max_steps=None, autoreset="same_step", threads=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python,
        #[pyo3(from_py_with = arguments::size)] size: i64,
        #[pyo3(from_py_with = arguments::rows)] rows: i64,
        #[pyo3(from_py_with = arguments::cols)] cols: i64,
        #[pyo3(from_py_with = arguments::mines)] mines: i64,
        seed: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
        #[pyo3(from_py_with = arguments::flood)] flood: bool,
        #[pyo3(from_py_with = arguments::no_guess)] no_guess: bool,
        rewards: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::max_steps)] max_steps: Option<i64>,
        #[pyo3(from_py_with = arguments::autoreset)] autoreset: &str,
        #[pyo3(from_py_with = arguments::threads)] threads: Option<i64>,
    ) -> PyResult<Self> {
        let rules =
            arguments::rules(rows, cols, mines, first_click, flood)?.with_no_guess(no_guess)?;
        let referee = Referee::new(&rules, values::to_rewards(py, rewards)?, max_steps)?;
        let options = Options { rules, referee, autoreset: autoreset.parse()?, threads };
        let seeding = arguments::seeding(seed, Batch::check_size(size, &rules)?)?;
        Self::wrap(py, py.detach(|| Batch::new(size, options, &seeding))?)
    }

    /// Reveal one cell in each game, and return `(rewards, terminated, truncated)`.
    ///
    /// `actions` is integers of shape `(size,)`, each `row * cols + col`. One bad action
    /// raises before any game has changed. The results are fresh arrays of float32, bool
    /// and bool.
    fn step<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        self.step_into(actions, None)
    }

    /// Start new games: everywhere, or where the bools of `mask` are true.
    ///
    /// `seed` is as for the constructor, but a game that is given none moves on to its
    /// next seed.
    #[pyo3(signature = (seed=None, mask=None))]
    fn reset(
        &self,
        py: Python,
        seed: Option<&Bound<PyAny>>,
        mask: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let seeding = arguments::seeding(seed, self.size)?;
        let mask = mask
            .map(|mask| Incoming::new("mask", mask)?.require_shape(&[self.size])?.bools())
            .transpose()?;
        Ok(self.batch.with(py, |batch| batch.reset(&seeding, mask.as_deref()))??)
    }

    /// The games that the last step ended, as they ended: `(indices, counts, seeds)`.
    ///
    /// A game that has been through `reset` since then is left out.
    fn finished<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Output<'py, i64>, Output<'py, i8>, Output<'py, i64>)> {
        let (indices, seeds, counts) = self.batch.with(py, |batch| batch.finished())??;
        Ok((
            Output::copy_of(py, &[indices.len()], &indices)?,
            Output::copy_of(py, &[indices.len(), self.rows(), self.cols()], &counts)?,
            Output::copy_of(py, &[seeds.len()], &seeds)?,
        ))
    }

    /// Fresh bools of shape `(size, rows * cols)` that are true at the hidden cells.
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        let mut masks = Output::new(py, &[self.size, self.rows() * self.cols()])?;
        let cells = masks.items();
        self.batch.with(py, |batch| batch.action_masks(cells))?;
        Ok(masks)
    }

    /// The boards as a fresh array, or written into `out`.
    ///
    /// "counts" is int8 `(size, rows, cols)`, with -1 for hidden. "onehot" is float32
    /// `(size, 10, rows, cols)`: planes 0 to 8 for the numbers, plane 9 for hidden.
    #[pyo3(signature = (encoding="counts", out=None))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::encoding)] encoding: &str,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match encoding.parse()? {
            Encoding::Counts => fill_out::<i8>(py, &self.dimensions(), out, |out| {
                self.batch.with(py, |batch| batch.observe_counts(bytemuck::cast_slice_mut(out)))
            }),
            Encoding::OneHot => fill_out(py, &one_hot_shape(&self.dimensions()), out, |out| {
                self.batch.with(py, |batch| batch.observe_one_hot(out))
            }),
        }
    }

    /// A bool copy of the layouts, `(size, rows, cols)`: all False where none is laid yet.
    fn peek_mines<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        let mut mines = Output::new(py, &self.dimensions())?;
        let cells = mines.items();
        self.batch.with(py, |batch| batch.peek_mines(cells))??;
        Ok(mines)
    }

    /// Each game's `Position.probabilities`: float64 `(size, rows, cols)`.
    ///
    /// A board beyond the solver's limit raises `SolverLimitError`, or with `on_limit="nan"`
    /// is filled with NaN.
    #[pyo3(signature = (on_limit="raise"))]
    fn probabilities<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::on_limit)] on_limit: &str,
    ) -> PyResult<Output<'py, f64>> {
        let (on_limit, mut probabilities) =
            (on_limit.parse()?, Output::new(py, &self.dimensions())?);
        let (positions, out) = (self.gather(py, Batch::position)?, probabilities.items());
        self.share(py, |threads| solver::probabilities(&positions, on_limit, threads, out))?;
        Ok(probabilities)
    }

    /// Each game's `Position.best_move` as a flat action, and 0 for a finished game.
    #[pyo3(signature = (strength="best"))]
    fn best_moves<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::strength)] strength: &str,
    ) -> PyResult<Output<'py, i64>> {
        let (strength, mut actions) = (strength.parse()?, Output::new(py, &[self.size])?);
        let positions = self.gather(py, |batch, index| {
            batch.is_running(index).then(|| batch.position(index)).transpose()
        })?;
        let out = actions.items();
        self.share(py, |threads| bot::best_moves(&positions, strength, threads, out))?;
        Ok(actions)
    }

    /// 0 to 8 where revealed, else -1: a live, read-only view of int8, `(size, rows, cols)`.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
        self.counts.view::<i8>(py, &self.dimensions())
    }

    /// The open cells: a live, read-only view of bools, `(size, rows, cols)`.
    #[getter]
    fn revealed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
        self.revealed.view::<bool>(py, &self.dimensions())
    }

    /// The seeds of the games now running: a fresh int64 array.
    #[getter]
    fn seeds<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        self.each(py, |batch, index| batch.seed(index).get())
    }

    /// The steps taken in the games now running: a fresh int64 array.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        self.each(py, Batch::steps)
    }

    /// Which games the last step won: a fresh bool array.
    #[getter]
    fn won<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        self.each(py, |batch, index| u8::from(batch.won(index)))
    }

    /// The number of games, as `len` gives it.
    #[getter]
    fn size(&self) -> usize {
        self.size
    }

    /// The number of rows of each board.
    #[getter]
    fn rows(&self) -> usize {
        self.options.rules.shape().rows()
    }

    /// The number of columns of each board.
    #[getter]
    fn cols(&self) -> usize {
        self.options.rules.shape().cols()
    }

    /// The number of mines on each board.
    #[getter]
    fn mines(&self) -> usize {
        self.options.rules.mines()
    }

    /// What protects each first reveal: "opening", "safe" or "any".
    #[getter]
    fn first_click(&self) -> &'static str {
        self.options.rules.first_click().name()
    }

    /// Whether revealing a 0 opens its neighbours.
    #[getter]
    fn flood(&self) -> bool {
        self.options.rules.flood()
    }

    /// Whether every board can be cleared from its first reveal without a guess.
    #[getter]
    fn no_guess(&self) -> bool {
        self.options.rules.no_guess()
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

    fn __getitem__(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::index)] index: i64,
    ) -> PyResult<PyMinefield> {
        let size = self.size as i64;
        if !(-size..size).contains(&index) {
            return Err(PyIndexError::new_err(format!(
                "there is no game {index} in a batch of {size}"
            )));
        }
        PyMinefield::wrap(
            py,
            self.batch.with(py, |batch| batch.game(index.rem_euclid(size) as usize))??,
        )
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        let indices = builtins.call_method1("range", (this.get().size,))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, indices))
    }

    fn __repr__(&self) -> String {
        let keywords = values::keywords(&self.options.rules);
        format!("MinefieldBatch({}, {keywords}, autoreset='{}')", self.size, self.autoreset())
    }

    /// The picture that notebooks show.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::svg("batch_svg", this)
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
        let bytes = PyBytes::new_with(py, stored.len(), |bytes| {
            bytes.copy_from_slice(&stored);
            Ok(())
        })?;
        Ok((py.import("minesweeper._core")?.getattr("load_batch")?, (bytes,)))
    }
}

/// `batch.step(actions)` and then `batch.observe()`, in one quicker pass.
#[pyfunction]
pub fn step_and_observe<'py>(
    batch: &PyBatch,
    actions: &Bound<'py, PyAny>,
) -> PyResult<(Stepped<'py>, Output<'py, i8>)> {
    let mut counts = Output::new(actions.py(), &batch.dimensions())?;
    Ok((batch.step_into(actions, Some(counts.items()))?, counts))
}

/// Open a pickled batch. Stored pickles name this function, so it must stay.
#[pyfunction]
pub fn load_batch(py: Python, stored: &[u8]) -> PyResult<PyBatch> {
    PyBatch::wrap(py, py.detach(|| format::batch::read(stored))?)
}
