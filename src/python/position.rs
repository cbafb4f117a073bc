//! The `Position` class.

use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString, PyTuple};

use super::arrays::{Incoming, Output};
use super::interrupt::metered;
use super::{arguments, calls, values};
use crate::bot::Bot;
use crate::error::in_range;
use crate::game::Seed;
use crate::solver::{self, LayoutCounter};

/// What a player sees, and what follows from it. Every layout that fits counts equally.
///
/// Args:
///     counts: 2-D integers: 0 to 8 for an open cell, and -1 for a hidden one.
///     mines: How many there are in all.
///     first_click: The game's rule, which matters only while nothing is open.
///
/// If no layout fits, the constructor or any question raises `InconsistentPositionError`.
/// One that is too hard to solve exactly raises `SolverLimitError`.
///
/// >>> Position([[1, -1, -1], [-1, -1, -1]], mines=2).probabilities().round(2)
/// array([[0.  , 0.33, 0.5 ],
///        [0.33, 0.33, 0.5 ]])
#[pyclass(name = "Position", frozen, eq, hash, module = "minesweeper")]
#[derive(PartialEq, Hash)]
pub struct PyPosition(pub(super) solver::Position);

impl PyPosition {
    pub(super) fn dimensions(&self) -> [usize; 2] {
        [self.0.shape().rows(), self.0.shape().cols()]
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (counts, mines, *, first_click="any"))]
    fn new(
        counts: &Bound<PyAny>,
        #[pyo3(from_py_with = arguments::mines)] mines: i64,
        #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
    ) -> PyResult<Self> {
        Incoming::new("counts", counts)?.position(mines, first_click.parse()?).map(Self)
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
    fn probabilities<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, f64>> {
        let mut probabilities = Output::new(py, &self.dimensions())?;
        let out = probabilities.sink();
        metered(py, |meter| self.0.probabilities(&mut LayoutCounter::default(), meter, out))?;
        Ok(probabilities)
    }

    /// `(Verdict, chance)`: what a click on this cell would be, and its exact chance of a mine.
    ///
    /// Beyond the solver's limit, a cell that single numbers do not settle is `UNKNOWN`, with
    /// a chance of NaN.
    fn judge(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::row)] row: i64,
        #[pyo3(from_py_with = arguments::col)] col: i64,
    ) -> PyResult<(Py<PyAny>, f64)> {
        let cell = self.0.shape().cell(row, col)?;
        let judgement =
            metered(py, |meter| self.0.judge(cell, &mut LayoutCounter::default(), meter))?;
        Ok((values::verdict(py, judgement.verdict)?, judgement.risk))
    }

    /// Exactly how many layouts fit.
    fn count_layouts(&self, py: Python) -> PyResult<BigUint> {
        metered(py, |meter| self.0.count_layouts(meter))
    }

    /// `n` layouts drawn uniformly from those that fit: bool `(n, rows, cols)`.
    ///
    /// A blank position whose first click is protected raises ValueError, since its mines
    /// depend on that click. `MinefieldBatch.resample` draws such games.
    #[pyo3(signature = (n, seed=None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::n)] n: i64,
        #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
    ) -> PyResult<Output<'py, bool>> {
        if self.0.is_protected() {
            return Err(PyValueError::new_err(
                "the first click is protected, so the mines depend on a click that is not made \
                yet; use batch.resample(), whose games keep that protection",
            ));
        }
        let [rows, cols] = self.dimensions();
        let n = in_range("n", n, 0..=solver::Position::MOST_SAMPLED_CELLS / (rows * cols) as i64)?;
        let seed = Seed::given_or_drawn(seed)?;
        let mut layouts = Output::new(py, &[n as usize, rows, cols])?;
        let out = layouts.sink();
        metered(py, |meter| self.0.sample(seed, meter, out))?;
        Ok(layouts)
    }

    /// The `(row, col)` that the "fast" or the "best" bot reveals here, the same every time.
    ///
    /// It moves even where the position is beyond the solver's limit. If every safe cell is
    /// open, it raises `GameOverError`.
    #[pyo3(signature = (strength="best"))]
    fn best_move(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::strength)] strength: &str,
    ) -> PyResult<(usize, usize)> {
        let mut bot = Bot::new(strength.parse()?);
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

    /// The picture that notebooks show.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        calls::notebook_picture(this)
    }

    // A pickle is a call of the public constructor, and so needs no version.
    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (py, position) = (this.py(), &this.get().0);
        let rows = this.getattr("counts")?.call_method0("tolist")?;
        let keywords = [("first_click", position.first_click().name())].into_py_dict(py)?;
        let arguments = (this.get_type(), (rows, position.mines()), keywords).into_pyobject(py)?;
        Ok((py.import("copyreg")?.getattr("__newobj_ex__")?, arguments))
    }
}
