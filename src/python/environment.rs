//! The native part of `Environment`.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments::{self, Integer};
use super::arrays::Output;
use super::field::PyMinefield;
use super::lock::{Lock, QuickLock};
use super::options::{self, PyOptions, PyPool};
use super::public::Public;
use crate::Result;
use crate::episode::{Click, Environment, Episode, GameOptions, Outcome, PreparedClick, Step};
use crate::error::in_range;
use crate::game::{Minefield, Move, Setup, Status};
use crate::memory::Sink;
use crate::work::Meter;

/// The fields of `minesweeper.Step`, in their order. A plain tuple is several times quicker to make.
type StepFields<'py> = (Output<'py, i8>, f32, bool, bool, bool, u64, Option<usize>);

#[pyclass(name = "Environment", frozen, subclass, module = "minesweeper")]
pub struct PyEnvironment {
    field: Py<PyMinefield>,
    /// This lock is taken alone or inside the field's, never around it.
    environment: QuickLock<Environment>,
    is_judged: bool,
    needs_solver: bool,
    needs_openings: bool,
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
        game.write_counts(counts);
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
        let mut counts = Output::zeroed(py, &field.dimensions())?;
        let step = take(&field.game, counts.sink())?;
        Ok(step.map(|Step { reward, episode: Episode { steps, outcome }, mines }| {
            let (truncated, won) = (outcome == Outcome::Truncated, outcome == Outcome::Won);
            (counts, reward, outcome.is_terminal(), truncated, won, steps, mines)
        }))
    }
}

#[pymethods]
impl PyEnvironment {
    #[staticmethod]
    fn _new(
        py: Python,
        options: &PyOptions,
        field: Option<Py<PyMinefield>>,
        seed: Option<Integer>,
        steps: Option<Integer>,
        skips: Integer,
    ) -> PyResult<Public<Self>> {
        let GameOptions { dealer, referee } = options.0.clone();
        let (rules, seed) = (*dealer.rules(), arguments::given_or_drawn(seed)?);
        let count =
            |name, value: Integer| PyResult::Ok(in_range(name, value.read(name)?, 0..=i64::MAX)?);
        let (steps, skips) =
            (steps.map(|steps| count("steps", steps)).transpose()?, count("skips", skips)?);
        let episode =
            steps.map(|steps| Episode { steps, outcome: referee.outcome(Status::Playing, steps) });
        let setup = Arc::new(Setup::new(rules)?);
        let mut environment = Environment { dealer, referee, setup, episode, skips, seed };
        let field = match field {
            Some(field) if field.get().shape != rules.shape() => {
                return Err(PyValueError::new_err("the field has another shape than the options"));
            }
            Some(field) => field,
            None => {
                let mut game = Minefield::new(rules, seed)?;
                environment.deal(&mut game, seed)?;
                Py::new(py, PyMinefield::wrap(game).0)?
            }
        };
        Ok(Public(Self {
            field,
            needs_openings: environment.dealer.needs_openings(),
            environment: QuickLock::new(environment),
            is_judged: referee.judges_clicks(),
            needs_solver: rules.needs_solver(),
        }))
    }

    fn _field(&self) -> &Py<PyMinefield> {
        &self.field
    }

    /// The options as they now stand.
    #[getter]
    fn options(&self, py: Python) -> Public<PyOptions> {
        let (dealer, referee) = self.environment.with(py, |it| (it.dealer.clone(), it.referee));
        Public(PyOptions(GameOptions { dealer, referee }))
    }

    /// The seed of the game that a `reset` with no seed would start.
    #[getter]
    fn next_seed(&self, py: Python) -> i64 {
        self.field
            .get()
            .game
            .with(py, |game| self.environment.within(|it| it.next_seed(game)))
            .get()
    }

    /// The constructor's `seed`, `steps` and `skips`.
    fn _progress(&self, py: Python) -> (i64, Option<u64>, u64) {
        self.environment.with(py, |&mut Environment { seed, episode, skips, .. }| {
            (seed.get(), episode.filter(Episode::is_running).map(|episode| episode.steps), skips)
        })
    }

    fn _configure(
        &self,
        py: Python,
        mines: i64,
        most_mines: Option<i64>,
        pool: Option<&PyPool>,
    ) -> PyResult<()> {
        let source = options::source(mines, most_mines, pool);
        self.field.get().game.try_with(py, |game| {
            // An opening that is being worked out meanwhile would be that of the old source.
            game.count_a_change();
            self.environment.within(|environment| {
                environment.dealer = environment.dealer.with_source(source)?;
                Ok(())
            })
        })
    }

    /// Fresh bools of shape `(rows * cols,)` that are true at the hidden cells that have no flag.
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        let field = self.field.get();
        let mut masks = Output::zeroed(py, &[field.shape.cells()])?;
        let cells = masks.sink();
        field.game.with(py, |game| game.write_shut(cells));
        Ok(masks)
    }

    /// Start the game of `seed`, or with no seed the next game, and return a `Step`'s fields.
    #[pyo3(signature = (seed=None))]
    fn reset<'py>(&self, py: Python<'py>, seed: Option<Integer>) -> PyResult<StepFields<'py>> {
        let seed = arguments::seed(seed)?;
        let fields = self.report(py, |lock, mut counts| {
            let mut reset = |game: &mut Minefield, opening| {
                self.act(game, counts.reborrow(), |environment, game| {
                    environment.reset(game, seed, opening).map(Some)
                })
            };
            if !self.needs_openings {
                return lock.try_with(py, |game| reset(game, None));
            }
            let to_deal = |game: &Minefield| {
                Ok(self
                    .environment
                    .within(|it| (it.dealer.clone(), seed.unwrap_or(it.next_seed(game)))))
            };
            lock.with_answer(
                py,
                to_deal,
                |(dealer, seed), interrupt| {
                    dealer.opening(*seed, &mut Meter::new(interrupt)).map(Some)
                },
                reset,
            )
        });
        Ok(fields?.expect("a reset always starts an episode"))
    }

    /// Spend a step on no click, which pays `repeat`, and return what `step` would.
    ///
    /// If that makes `limit` skips in a row, it terminates the episode and pays `loss` instead.
    fn skip<'py>(&self, py: Python<'py>, limit: Integer) -> PyResult<Option<StepFields<'py>>> {
        let limit = in_range("limit", limit.read("limit")?, 1..=i64::MAX)?;
        let skip =
            |environment: &mut Environment, game: &mut Minefield| Ok(environment.skip(game, limit));
        self.report(py, |lock, counts| lock.try_with(py, |game| self.act(game, counts, skip)))
    }

    /// Reveal the cell `row * cols + col`, and return a `Step`'s fields as a plain tuple.
    ///
    /// If no episode is running, it changes nothing and returns None.
    fn step<'py>(&self, py: Python<'py>, action: Integer) -> PyResult<Option<StepFields<'py>>> {
        let field = self.field.get();
        let cell =
            match action.read_index("action").and_then(|action| Ok(field.shape.action(action)?)) {
                Ok(cell) => cell,
                Err(error) => {
                    let running =
                        |game: &mut Minefield| self.environment.within(|it| it.running(game));
                    return field.game.with(py, running).map_or(Ok(None), |_| Err(error));
                }
            };
        self.report(py, |lock, mut counts| {
            let mut step = |game: &mut Minefield, prepared| {
                self.act(game, counts.reborrow(), |environment, game| {
                    environment.step(game, cell, prepared)
                })
            };
            if !self.is_judged && !self.needs_solver {
                return lock.try_with(py, |game| step(game, PreparedClick::default()));
            }
            let at_once = lock.try_with(py, |game| {
                PreparedClick::at_a_glance(game, cell)?.map(|it| step(game, it)).transpose()
            })?;
            if let Some(step) = at_once {
                return Ok(step);
            }
            lock.with_answer(
                py,
                |game| Click::new(game, Move::reveal(cell), self.is_judged),
                |click, interrupt| click.prepare(&mut Meter::new(interrupt)),
                step,
            )
        })
    }
}
