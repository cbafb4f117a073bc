//! The single environment's episodes.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arrays::Output;
use super::dealer::{self, PyDealer};
use super::field::PyMinefield;
use super::lock::{Lock, QuickLock};
use super::{arguments, values};
use crate::episode::{Click, Episode, Findings, Outcome, Referee, Single};
use crate::game::{Minefield, Seed, Status};
use crate::work::Meter;

/// The counts, the reward, and whether the episode is terminated, truncated and won.
type SingleStep<'py> = (Output<'py, i8>, f32, bool, bool, bool);

/// Deals games, and counts and pays the steps made on them. Private, but stored pickles name it.
#[pyclass(name = "Episodes", frozen, module = "minesweeper._core")]
pub struct PyEpisodes {
    /// Taken only while the field's lock is held, or alone.
    single: QuickLock<Single>,
    is_judged: bool,
}

#[pymethods]
impl PyEpisodes {
    /// `steps` is None unless an episode is running.
    #[new]
    #[pyo3(signature = (dealer, rewards, max_steps, steps=None, seed=None, is_reconfigured=false))]
    fn new(
        dealer: &Bound<PyDealer>,
        rewards: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::max_steps)] max_steps: Option<i64>,
        steps: Option<u64>,
        #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
        is_reconfigured: bool,
    ) -> PyResult<Self> {
        let (rewards, dealer) = (values::to_rewards(dealer.py(), rewards)?, dealer.get().0.clone());
        let referee = Referee::new(dealer.rules(), rewards, max_steps)?;
        let episode =
            steps.map(|steps| Episode { steps, outcome: referee.outcome(Status::Playing, steps) });
        let seed = Seed::given_or_drawn(seed)?;
        let single = QuickLock::new(Single { dealer, referee, episode, seed, is_reconfigured });
        Ok(Self { single, is_judged: referee.judges_clicks() })
    }

    /// A game to hold until the first reset, and the seed that it will take if it is given none.
    fn before_first(&self, py: Python) -> PyResult<(PyMinefield, i64)> {
        let (field, seed) =
            self.single.try_with(py, |single| Ok((single.deal(single.seed)?, single.seed)))?;
        Ok((PyMinefield::wrap(py, field)?, seed.next().get()))
    }

    /// Whether games may differ in their totals.
    #[getter]
    fn varies(&self, py: Python) -> bool {
        self.single.with(py, |single| single.dealer.varies())
    }

    #[pyo3(signature = (*, mines=None, pool=None))]
    fn configure(
        &self,
        py: Python,
        mines: Option<&Bound<PyAny>>,
        pool: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let source = dealer::source(mines, pool)?;
        self.single.try_with(py, |single| single.configure(source))
    }

    /// Start an episode, and return the field that it is played on and its counts.
    fn reset<'py>(
        &self,
        field: Bound<'py, PyMinefield>,
        #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
    ) -> PyResult<(Bound<'py, PyMinefield>, Output<'py, i8>)> {
        let (py, game) = (field.py(), &field.get().game);
        let field = match game
            .try_with(py, |game| self.single.within(|single| single.reset(game, seed)))?
        {
            Some(replacement) => Bound::new(py, PyMinefield::wrap(py, replacement)?)?,
            None => field,
        };
        let mut counts = Output::new(py, &field.get().dimensions())?;
        let out = counts.sink();
        field.get().game.with(py, |game| game.counts_layer().copy_to(0, out));
        Ok((field, counts))
    }

    /// Reveal a cell. Returns None, with nothing changed, if no episode is running.
    fn step<'py>(
        &self,
        field: &Bound<'py, PyMinefield>,
        action: &Bound<PyAny>,
    ) -> PyResult<Option<SingleStep<'py>>> {
        let (py, field) = (field.py(), field.get());
        let cell = match arguments::action(action)
            .and_then(|action| Ok(field.rules.shape().action(action)?))
        {
            Ok(cell) => cell,
            Err(error) => {
                let is_running = field
                    .game
                    .with(py, |game| self.single.within(|single| single.is_running(game)));
                return if is_running { Err(error) } else { Ok(None) };
            }
        };
        let mut counts = Output::new(py, &field.dimensions())?;
        let mut out = counts.sink();
        let mut step = |game: &mut Minefield, findings| {
            let stepped = self.single.within(|single| single.step(game, cell, findings))?;
            game.counts_layer().copy_to(0, out.reborrow());
            Ok(stepped)
        };
        let stepped = if self.is_judged || field.rules.no_guess() {
            field.game.with_answer(
                py,
                |game| Click::new(game, cell, self.is_judged),
                |click, interrupt| click.work_out(&mut Meter::new(interrupt)),
                step,
            )?
        } else {
            field.game.try_with(py, |game| step(game, Findings::default()))?
        };
        Ok(stepped.map(|(reward, outcome)| {
            (
                counts,
                reward,
                outcome.is_terminal(),
                outcome == Outcome::Truncated,
                outcome == Outcome::Won,
            )
        }))
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let py = this.py();
        let Single { dealer, referee, episode, seed, is_reconfigured } =
            this.get().single.with(py, |single| single.clone());
        let rewards = values::from_rewards(py, referee.rewards())?;
        let steps = episode.filter(Episode::is_running).map(|episode| episode.steps);
        let arguments =
            (PyDealer(dealer), rewards, referee.max_steps(), steps, seed.get(), is_reconfigured);
        Ok((this.get_type().into_any(), arguments.into_pyobject(py)?))
    }
}
