//! The native part of `Position`.

use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::arguments::{self, Integer};
use super::arrays::{Incoming, Output};
use super::interrupt::metered;
use super::public::Public;
use crate::bot::Bot;
use crate::error::in_range;
use crate::game::FirstClick;
use crate::hint::Percent;
use crate::solver;

/// A chance as a whole percentage.
#[pyfunction]
pub fn percent(chance: f64) -> String {
    Percent::of(chance).to_string()
}

#[pyclass(name = "Position", frozen, eq, hash, subclass, module = "minesweeper")]
#[derive(PartialEq, Hash)]
pub struct PyPosition(pub(super) solver::Position);

impl PyPosition {
    pub(super) fn dimensions(&self) -> [usize; 2] {
        [self.0.shape().rows(), self.0.shape().cols()]
    }
}

#[pymethods]
impl PyPosition {
    #[staticmethod]
    fn _new(
        counts: &Bound<PyAny>,
        mines: Integer,
        first_click: &Bound<PyAny>,
    ) -> PyResult<Public<Self>> {
        let (mines, first_click) = (mines.read("mines")?, first_click.extract::<FirstClick>()?);
        Ok(Public(Self(Incoming::new("counts", counts)?.position(mines, first_click)?)))
    }

    fn _first_click(&self) -> String {
        self.0.first_click().to_string()
    }

    /// A copy of the counts: int8 `(rows, cols)`, with -1 for hidden.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i8>> {
        Output::copy_of(py, &self.dimensions(), self.0.counts())
    }

    /// The number of mines.
    #[getter]
    fn mines(&self) -> usize {
        self.0.mines()
    }

    /// Each cell's exact chance of being a mine: float64 `(rows, cols)`.
    ///
    /// It is 0.0 only where a cell is open or provably safe, and 1.0 only at a sure mine.
    /// Before a protected first click, it is 0.0 everywhere.
    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, f64>> {
        let mut probabilities = Output::zeroed(py, &self.dimensions())?;
        let out = probabilities.sink();
        metered(py, |meter| self.0.probabilities(meter, out))?;
        Ok(probabilities)
    }

    fn _judge(&self, py: Python, row: Integer, col: Integer) -> PyResult<(usize, f64)> {
        let cell = arguments::cell(self.0.shape(), row, col)?;
        let judgement = metered(py, |meter| self.0.judge(cell, meter))?;
        Ok((judgement.verdict as usize, judgement.risk))
    }

    /// Exactly how many layouts fit the position, as an integer of any size.
    fn count_layouts(&self, py: Python) -> PyResult<BigUint> {
        metered(py, |meter| self.0.count_layouts(meter))
    }

    /// `n` layouts drawn uniformly from those that fit: bool `(n, rows, cols)`, of at most 2**31 cells.
    ///
    /// A `seed` repeats the draw within a release. A blank position whose first click is protected
    /// raises `ValueError`, since its mines depend on that click; `ms.MinefieldBatch.resample`
    /// draws such games.
    #[pyo3(signature = (n, seed=None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        n: Integer,
        seed: Option<Integer>,
    ) -> PyResult<Output<'py, bool>> {
        if self.0.is_protected() {
            return Err(PyValueError::new_err(
                "the first click is protected, so the mines depend on a click that is not made \
                yet; use batch.resample(), whose games keep that protection",
            ));
        }
        let [rows, cols] = self.dimensions();
        let most = solver::Position::MOST_SAMPLED_CELLS / (rows * cols) as i64;
        let n = in_range("n", n.read("n")?, 0..=most)?;
        let seed = arguments::given_or_drawn(seed)?;
        let mut layouts = Output::zeroed(py, &[n as usize, rows, cols])?;
        let out = layouts.sink();
        metered(py, |meter| self.0.sample(seed, meter, out))?;
        Ok(layouts)
    }

    fn _best_move(&self, py: Python, strength: &Bound<PyAny>) -> PyResult<(usize, usize)> {
        let mut bot = Bot::new(arguments::choice("strength", strength)?);
        let cell = metered(py, |meter| bot.check_and_choose(&self.0, meter))?;
        Ok(self.0.shape().row_col(cell))
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        PyString::from_bytes(py, &self.0.text()?)
    }

    fn __repr__(&self) -> String {
        let (shape, hidden, mines) = (self.0.shape(), self.0.hidden().count(), self.0.mines());
        format!("<Position of {shape} cells, {hidden} hidden, mines={mines}>")
    }
}
