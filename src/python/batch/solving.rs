//! The methods of a batch that use the solver or the bots.

use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Games, Resampled, Seeding};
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

    /// `may_stop_short` is as for [`Games::safe_cells`].
    pub(in crate::python) fn open_safe_cells<'py>(
        &self,
        py: Python<'py>,
        may_stop_short: bool,
    ) -> PyResult<Output<'py, i64>> {
        let mut opened = Output::zeroed(py, &[self.size])?;
        let mut out = opened.sink();
        self.batch.with_answer(
            py,
            |batch| batch.check_can_open_safe().and_then(|()| batch.games().try_clone()),
            |games, interrupt| games.safe_cells(may_stop_short, self.threads_for(interrupt)),
            |batch, safe| {
                batch.open_safe(&safe, out.reborrow());
                Ok(())
            },
        )?;
        Ok(opened)
    }
}

#[pymethods]
impl PyBatch {
    fn _probabilities<'py>(&self, on_limit: &Bound<'py, PyAny>) -> PyResult<Output<'py, f64>> {
        let (py, on_limit) = (on_limit.py(), arguments::choice("on_limit", on_limit)?);
        let mut probabilities = Output::zeroed(py, &self.dimensions())?;
        let out = probabilities.sink();
        // The memos are taken out, so that a second caller makes its own instead of waiting.
        let mut memos = self.memos.with(py, std::mem::take);
        self.study(py, |games, threads| games.probabilities(&mut memos, on_limit, threads, out))?;
        self.memos.with(py, |kept| *kept = memos);
        Ok(probabilities)
    }

    fn _judge<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Output<'py, i8>, Output<'py, f64>)> {
        let (py, actions) = (actions.py(), self.actions(actions)?);
        let judgements = self.study(py, |games, threads| games.judge(&actions, threads))?;
        Ok((
            Output::collect(py, judgements.iter().map(|judged| judged.verdict as u8))?,
            Output::collect(py, judgements.iter().map(|judged| judged.risk))?,
        ))
    }

    fn _outcomes<'py>(&self, actions: &Bound<'py, PyAny>) -> PyResult<Output<'py, f64>> {
        let (py, actions) = (actions.py(), self.actions(actions)?);
        let mut outcomes = Output::zeroed(py, &[self.size, Outcomes::default().len()])?;
        let out = outcomes.sink();
        self.study(py, |games, threads| games.outcomes(&actions, threads, out))?;
        Ok(outcomes)
    }

    /// Each game's `Position.tiers`: int8 `(size, rows, cols)`.
    fn tiers<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i8>> {
        let mut tiers = Output::zeroed(py, &self.dimensions())?;
        let out = tiers.items();
        self.study(py, |games, threads| games.tiers(threads, out))?;
        Ok(tiers)
    }

    /// Open provably safe cells until each game is won or needs a guess.
    ///
    /// Returns how many cells each game opened, as int64 `(size,)`. It is no step, so it pays
    /// no reward and does not count towards `max_steps`. A blank or finished game is left
    /// alone, and a game that it wins shows in `won` and `done`. It needs `autoreset="disabled"`.
    fn open_safe<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i64>> {
        self.open_safe_cells(py, false)
    }

    fn _best_moves<'py>(&self, strength: &Bound<'py, PyAny>) -> PyResult<Output<'py, i64>> {
        let (py, strength) = (strength.py(), arguments::choice("strength", strength)?);
        let mut actions = Output::zeroed(py, &[self.size])?;
        let out = actions.sink();
        self.study(py, |games, threads| bot::best_moves(games, strength, threads, out))?;
        Ok(actions)
    }

    fn _play_out<'py>(&self, strength: &Bound<'py, PyAny>) -> PyResult<Output<'py, bool>> {
        let (py, strength) = (strength.py(), arguments::choice("strength", strength)?);
        let mut won = Output::zeroed(py, &[self.size])?;
        let out = won.sink();
        self.study(py, |games, threads| bot::play_out(games, strength, threads, out))?;
        Ok(won)
    }

    fn _resample(&self, seed: &Bound<PyAny>, mask: Option<&Bound<PyAny>>) -> PyResult<()> {
        let (py, seeding, mask) = (seed.py(), arguments::seeding(seed)?, self.mask(mask)?);
        let (seed, own_seeds) = match seeding {
            Seeding::Shared(seed) => (seed, Vec::new()),
            Seeding::Each(own_seeds) => (arguments::given_or_drawn(None)?, own_seeds),
            _ => (arguments::given_or_drawn(None)?, Vec::new()),
        };
        self.batch.with_answer(
            py,
            |batch| batch.games().try_clone(),
            |games, interrupt| {
                Resampled::new(
                    games,
                    seed,
                    &own_seeds,
                    mask.as_deref(),
                    self.threads_for(interrupt),
                )
            },
            |batch, resampled| {
                batch.resample(&resampled);
                Ok(())
            },
        )
    }
}
