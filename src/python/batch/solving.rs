//! The methods of a batch that use the solver or the bots.

use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Games, Resampled};
use crate::game::Seed;
use crate::python::arguments;
use crate::python::arrays::Output;
use crate::python::interrupt::interruptible;
use crate::python::lock::Lock;
use crate::solver::Outcomes;
use crate::work::Threads;
use crate::{Result, bot};

impl PyBatch {
    /// Does long work on a copy of the games, without holding the batch.
    pub(in crate::python) fn study<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Games, Threads) -> Result<T> + Send,
    ) -> PyResult<T> {
        let games = self.batch.try_with(py, |batch| batch.games().try_clone())?;
        interruptible(py, |interrupt| work(&games, self.threads_for(interrupt)))
    }
}

#[pymethods]
impl PyBatch {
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
        let out = probabilities.sink();
        self.study(py, |games, threads| games.probabilities(on_limit, threads, out))?;
        Ok(probabilities)
    }

    /// Each game's `Position.judge` of its action, without making it.
    ///
    /// Returns the verdicts as int8, to compare with `Verdict`, and the chances as float64.
    fn judge<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Output<'py, i8>, Output<'py, f64>)> {
        let (py, actions) = (actions.py(), self.actions(actions)?);
        let judgements = self.study(py, |games, threads| games.judge(&actions, threads))?;
        let (mut verdicts, mut risks) =
            (Output::new(py, &[self.size])?, Output::new(py, &[self.size])?);
        verdicts.sink().write_all(judgements.iter().map(|judged| judged.verdict as u8));
        risks.sink().write_all(judgements.iter().map(|judged| judged.risk));
        Ok((verdicts, risks))
    }

    /// The exact chance that each game's click shows 0 to 8, and then that it is a mine.
    ///
    /// It is float64 `(size, 10)`, and each row sums to 1. No click is made. A click on an open
    /// cell raises `ValueError`, and one in a finished game raises `GameOverError`.
    fn outcomes<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Output<'py, f64>> {
        let (py, actions) = (actions.py(), self.actions(actions)?);
        let mut outcomes = Output::new(py, &[self.size, Outcomes::default().len()])?;
        let out = outcomes.sink();
        self.study(py, |games, threads| games.outcomes(&actions, threads, out))?;
        Ok(outcomes)
    }

    /// Each game's `Position.tiers`: int8 `(size, rows, cols)`.
    fn tiers<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i8>> {
        let mut tiers = Output::new(py, &self.dimensions())?;
        let out = tiers.items();
        self.study(py, |games, threads| games.tiers(threads, out))?;
        Ok(tiers)
    }

    /// Open provably safe cells until each game is won or needs a guess.
    ///
    /// Returns how many cells each game opened, as int64 `(size,)`. It is no step, so it pays
    /// no reward and does not count towards `max_steps`. A blank or finished game is left
    /// alone. It needs `autoreset="disabled"`.
    fn open_safe<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        let mut opened = Output::new(py, &[self.size])?;
        let mut out = opened.sink();
        self.batch.with_answer(
            py,
            |batch| batch.check_can_open_safe().and_then(|()| batch.games().try_clone()),
            |games, interrupt| games.safe_cells(self.threads_for(interrupt)),
            |batch, safe| {
                batch.open_safe(&safe, out.reborrow());
                Ok(())
            },
        )?;
        Ok(opened)
    }

    /// Each game's `Position.best_move` as a flat action, and 0 for a finished game.
    #[pyo3(signature = (strength="best"))]
    fn best_moves<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::strength)] strength: &str,
    ) -> PyResult<Output<'py, i64>> {
        let (strength, mut actions) = (strength.parse()?, Output::new(py, &[self.size])?);
        let out = actions.sink();
        self.study(py, |games, threads| bot::best_moves(games, strength, threads, out))?;
        Ok(actions)
    }

    /// Whether the "fast" or the "best" bot wins each game from where it stands: fresh bools.
    ///
    /// The batch does not change, and `max_steps` does not apply.
    #[pyo3(signature = (strength="fast"))]
    fn play_out<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::strength)] strength: &str,
    ) -> PyResult<Output<'py, bool>> {
        let (strength, mut won) = (strength.parse()?, Output::new(py, &[self.size])?);
        let out = won.sink();
        self.study(py, |games, threads| bot::play_out(games, strength, threads, out))?;
        Ok(won)
    }

    /// Lay the hidden mines afresh, uniformly among the layouts that fit what is shown.
    ///
    /// It applies everywhere, or where the bools of `mask` are true. A game whose mines are not
    /// laid gets a new seed, and a finished one is left alone.
    #[pyo3(signature = (seed=None, mask=None))]
    fn resample(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
        mask: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let (seed, mask) = (Seed::given_or_drawn(seed)?, self.mask(mask)?);
        self.batch.with_answer(
            py,
            |batch| batch.games().try_clone(),
            |games, interrupt| {
                Resampled::new(games, seed, mask.as_deref(), self.threads_for(interrupt))
            },
            |batch, resampled| {
                batch.resample(&resampled);
                Ok(())
            },
        )
    }
}
