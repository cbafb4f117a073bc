//! The native part of `MinesweeperEnv`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::Output;
use super::batch::PyBatch;
use super::field::PyMinefield;
use super::lock::{Lock, QuickLock};
use super::{arguments, dealer};
use crate::Result;
use crate::batch::{Autoreset, Batch, Options, Seeding};
use crate::episode::{Click, Environment, Episode, Outcome, PreparedClick, Step};
use crate::error::in_range;
use crate::game::{Minefield, Seed, Status};
use crate::memory::Sink;
use crate::work::Meter;

/// The fields of `minesweeper.Step`, in their order. A plain tuple is several times quicker to make.
type StepFields<'py> = (Output<'py, i8>, f32, bool, bool, bool, u64, Option<usize>);

/// Deals games onto one `Minefield`, and counts and pays the steps made on it. Private.
#[pyclass(name = "Environment", frozen, module = "minesweeper._core")]
pub struct PyEnvironment {
    #[pyo3(get)]
    field: Py<PyMinefield>,
    #[pyo3(get)]
    max_steps: u64,
    /// This lock is taken alone or inside the field's, never around it.
    environment: QuickLock<Environment>,
    is_judged: bool,
    is_no_guess: bool,
}

impl PyEnvironment {
    /// Calls `action` under both locks, and then copies the board into `counts`.
    #[inline(always)]
    fn act<R>(
        &self,
        game: &mut Minefield,
        counts: Sink<u8>,
        action: impl FnOnce(&mut Environment, &mut Minefield) -> Result<R>,
    ) -> Result<R> {
        let result = self.environment.within(|environment| action(environment, game))?;
        game.counts_layer().copy_to(0, counts);
        Ok(result)
    }

    /// Reports the step that `take` takes, or `None` if it takes none.
    #[inline(always)]
    fn report<'py>(
        &self,
        py: Python<'py>,
        take: impl FnOnce(&QuickLock<Minefield>, Sink<u8>) -> PyResult<Option<Step>>,
    ) -> PyResult<Option<StepFields<'py>>> {
        let field = self.field.get();
        let mut counts = Output::new(py, &field.dimensions())?;
        let step = take(&field.game, counts.sink())?;
        Ok(step.map(|Step { reward, episode: Episode { steps, outcome }, mines }| {
            let (truncated, won) = (outcome == Outcome::Truncated, outcome == Outcome::Won);
            (counts, reward, outcome.is_terminal(), truncated, won, steps, mines)
        }))
    }
}

#[pymethods]
impl PyEnvironment {
    /// Takes its options from the batch `options`, and plays on `field`. The other arguments are as
    /// `stored` gives them: `steps` is None unless an episode is running.
    #[new]
    #[pyo3(signature = (options, field, seed, steps=None, skips=0))]
    fn new(
        py: Python,
        options: &PyBatch,
        field: Py<PyMinefield>,
        seed: i64,
        steps: Option<u64>,
        skips: u64,
    ) -> PyResult<Self> {
        let seed = Seed::new(seed)?;
        let environment = options.batch.with(py, |batch| {
            let (referee, dealer) = (batch.options().referee, batch.dealer().clone());
            let episode = steps
                .map(|steps| Episode { steps, outcome: referee.outcome(Status::Playing, steps) });
            Environment {
                dealer,
                referee,
                setup: batch.games().setup().clone(),
                episode,
                skips,
                seed,
            }
        })?;
        let (referee, rules) = (environment.referee, *environment.dealer.rules());
        if field.get().shape != rules.shape() {
            return Err(PyValueError::new_err("the field has another shape than its environment"));
        }
        Ok(Self {
            field,
            max_steps: referee.max_steps(),
            environment: QuickLock::new(environment),
            is_judged: referee.judges_clicks(),
            is_no_guess: rules.no_guess(),
        })
    }

    /// The seed of the game that a reset with no seed would start first.
    #[getter]
    fn first_seed(&self, py: Python) -> i64 {
        self.environment.with(py, |environment| environment.seed.next().get())
    }

    /// The arguments with which the constructor makes this environment again.
    #[expect(clippy::type_complexity, reason = "they are the constructor's")]
    fn stored(&self, py: Python) -> PyResult<(PyBatch, &Py<PyMinefield>, i64, Option<u64>, u64)> {
        let Environment { dealer, referee, episode, skips, seed, .. } =
            self.environment.with(py, |environment| environment.clone());
        let options = Options { referee, autoreset: Autoreset::Disabled, threads: None };
        let options = PyBatch::wrap(py, Batch::new(1, dealer, options, &Seeding::Shared(seed))?)?;
        let steps = episode.filter(Episode::is_running).map(|episode| episode.steps);
        Ok((options, &self.field, seed.get(), steps, skips))
    }

    #[pyo3(signature = (*, mines=None, pool=None))]
    fn configure(
        &self,
        py: Python,
        mines: Option<&Bound<PyAny>>,
        pool: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let source = dealer::source(mines, pool)?;
        self.environment.try_with(py, |environment| {
            environment.dealer = environment.dealer.with_source(source)?;
            Ok(())
        })
    }

    fn reset<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
    ) -> PyResult<Option<StepFields<'py>>> {
        let reset =
            |environment: &mut Environment, game: &mut _| environment.reset(game, seed).map(Some);
        self.report(py, |lock, counts| lock.try_with(py, |game| self.act(game, counts, reset)))
    }

    /// Spend a step on no click. Returns None, with nothing changed, if no episode is running.
    fn skip<'py>(&self, limit: &Bound<'py, PyAny>) -> PyResult<Option<StepFields<'py>>> {
        let (py, limit) = (limit.py(), arguments::integer("limit", limit, PyValueError::new_err)?);
        let limit = in_range("limit", limit, 1..=i64::MAX)?;
        let skip =
            |environment: &mut Environment, game: &mut Minefield| Ok(environment.skip(game, limit));
        self.report(py, |lock, counts| lock.try_with(py, |game| self.act(game, counts, skip)))
    }

    /// Reveal a cell. Returns None, with nothing changed, if no episode is running.
    fn step<'py>(&self, action: &Bound<'py, PyAny>) -> PyResult<Option<StepFields<'py>>> {
        let (py, field) = (action.py(), self.field.get());
        let cell = match arguments::action(action)
            .and_then(|action| Ok(field.shape.action(action)?))
        {
            Ok(cell) => cell,
            Err(error) => {
                let running = |game: &mut Minefield| self.environment.within(|it| it.running(game));
                return field.game.with(py, running).map_or(Ok(None), |_| Err(error));
            }
        };
        self.report(py, |lock, mut counts| {
            let mut step = |game: &mut Minefield, prepared| {
                self.act(game, counts.reborrow(), |environment, game| {
                    environment.step(game, cell, prepared)
                })
            };
            if !self.is_judged && !self.is_no_guess {
                return lock.try_with(py, |game| step(game, PreparedClick::default()));
            }
            lock.with_answer(
                py,
                |game| Click::new(game, cell, self.is_judged),
                |click, interrupt| click.prepare(&mut Meter::new(interrupt)),
                step,
            )
        })
    }
}
