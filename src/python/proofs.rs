//! What a `Position` can prove and explain.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arguments;
use super::arrays::{Incoming, Output};
use super::calls::{call, convert};
use super::errors::wrong_type;
use super::forks::Imported;
use super::interrupt::metered;
use super::position::PyPosition;
use super::values::MODULE;
use crate::bot::win_chances;
use crate::game::{Cell, Shape, bits};
use crate::hint::{Hint, hint, why_guess};
use crate::memory;
use crate::proof::{Constraints, Deduction, Pattern, Prover, tiers};

fn from_cells<'py>(py: Python<'py>, shape: Shape, cells: &[Cell]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, cells.iter().map(|&cell| shape.row_col(cell)))
}

fn from_hint(py: Python, shape: Shape, hint: Hint) -> PyResult<Bound<PyAny>> {
    static CLASS: Imported = Imported::new();
    let because = from_cells(py, shape, &hint.because)?;
    let fields = (shape.row_col(hint.cell), hint.is_mine, hint.probability, because, hint.text);
    call(CLASS.import(py, MODULE, "Hint")?, fields)
}

pub(super) fn from_proof(
    py: Python,
    shape: Shape,
    proof: Vec<Deduction>,
) -> PyResult<Bound<PyTuple>> {
    static CLASS: Imported = Imported::new();
    let mut steps = memory::with_capacity(proof.len())?;
    for Deduction { cell, is_mine, kind, because, text, pattern } in proof {
        let (because, pattern) = (from_cells(py, shape, &because)?, pattern.map(Pattern::name));
        let fields = (shape.row_col(cell), is_mine, kind.name(), because, text, pattern);
        steps.push(call(CLASS.import(py, MODULE, "Deduction")?, fields)?);
    }
    PyTuple::new(py, steps)
}

impl PyPosition {
    fn to_cell(&self, name: &str, value: &Bound<PyAny>) -> PyResult<Cell> {
        let py = value.py();
        if convert(py, "length", (value,))?.extract::<Option<usize>>()? != Some(2) {
            return Err(wrong_type(name, "a (row, col) pair", value));
        }
        let [row, col]: [Bound<PyAny>; 2] = convert(py, "listed", (name, value))?.extract()?;
        Ok(self.0.shape().cell(arguments::row(&row)?, arguments::col(&col)?)?)
    }

    fn to_plane(&self, name: &'static str, cells: Option<&Bound<PyAny>>) -> PyResult<Vec<u64>> {
        let shape = self.0.shape();
        let Some(cells) = cells else { return Ok(bits::empty(shape)?) };
        Incoming::new(name, cells)?.require_shape(&self.dimensions())?.plane(shape)
    }
}

#[pymethods]
impl PyPosition {
    /// A `Hint`: the safe cell or the mine with the simplest reason, or else the best guess.
    ///
    /// `known_mines`, such as `field.flagged`, is bools of shape `(rows, cols)`. A marked
    /// cell that is provably a mine is not pointed out again, and the reason may build on it.
    /// Any other mark is ignored.
    #[pyo3(signature = (known_mines=None))]
    fn hint<'py>(
        &self,
        py: Python<'py>,
        known_mines: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let known = self.to_plane("known_mines", known_mines)?;
        from_hint(py, self.0.shape(), metered(py, |meter| hint(&self.0, &known, meter))?)
    }

    /// The weakest reasoning that settles each cell, safe or mine: int8 `(rows, cols)`.
    ///
    /// It is 1 for one number at a time, 2 for any two, 3 for all the numbers and 4 for those
    /// and the mine total. It is 0 for an open cell, and for one that nothing settles.
    fn tiers<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i8>> {
        let mut ranks = Output::new(py, &self.dimensions())?;
        let out = ranks.items();
        metered(py, |meter| tiers(&self.0, meter, out))?;
        Ok(ranks)
    }

    /// The proof that a `(row, col)` is safe or a mine, as a tuple of `Deduction`s.
    ///
    /// The last step is the cell's, and no step is spare. Where there is nothing to prove, the
    /// tuple is empty. Beyond the solver's limit, it gives a proof that takes one or two numbers
    /// at a time if there is one, and otherwise raises `SolverLimitError`.
    ///
    /// Args:
    ///     cell: The cell to prove. By default it is an easy safe cell of the lowest tier.
    ///     near: In place of `cell`, a `(row, col)` that this safe cell should be close to.
    ///     flags: Bools of shape `(rows, cols)`, such as `field.flagged`. A flag that is provably
    ///         right needs no step, unless it is on `cell`. Any other flag is ignored.
    #[pyo3(signature = (cell=None, *, near=None, flags=None))]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        cell: Option<&Bound<PyAny>>,
        near: Option<&Bound<PyAny>>,
        flags: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        if cell.is_some() && near.is_some() {
            return Err(PyValueError::new_err(
                "give cell to prove that very cell, or near to prove a safe cell close by, not both",
            ));
        }
        let cell = cell.map(|cell| self.to_cell("cell", cell)).transpose()?;
        let near = near.map(|near| self.to_cell("near", near)).transpose()?;
        let flags = self.to_plane("flags", flags)?;
        let proof = metered(py, |meter| {
            let prover = Prover::new(&self.0, meter)?;
            match cell {
                Some(cell) => prover.explain(cell, &flags, meter),
                None => prover.explain_safe_cell(near, &flags, meter),
            }
        })?;
        from_proof(py, self.0.shape(), proof)
    }

    /// In words, why this forced guess is a good one although another cell is safer.
    ///
    /// It is None unless the guess is provably as good as any, or is the best bot's own choice.
    /// It is also None for a cell of least risk, and wherever some cell is provably safe.
    fn why_guess(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::row)] row: i64,
        #[pyo3(from_py_with = arguments::col)] col: i64,
    ) -> PyResult<Option<String>> {
        let cell = self.0.shape().cell(row, col)?;
        metered(py, |meter| why_guess(&self.0, cell, meter))
    }

    /// The position as equations: a list of `(cells, mines)`, where `cells` hold `mines` in all.
    ///
    /// There is one for each number that touches a hidden cell, in row order, and last one for
    /// all the hidden cells and the mine total.
    ///
    /// >>> Position([[1, -1, -1]], mines=2).constraints()
    /// [(((0, 1),), 1), (((0, 1), (0, 2)), 2)]
    fn constraints<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Constraints { cells, equations } = py.detach(|| Constraints::of(&self.0))?;
        let cells = Output::<u32>::copy_of(py, &[cells.len()], &cells)?;
        let equations =
            Output::<u32>::copy_of(py, &[equations.len(), 2], equations.as_flattened())?;
        static BUILD: Imported = Imported::new();
        call(BUILD.import(py, MODULE, "constraints")?, (self.0.shape().cols(), cells, equations))
    }

    /// The chance of winning after each click, with perfect play: float64 `(rows, cols)`.
    ///
    /// It is NaN where a cell is open. It is exact, so it raises `SolverLimitError` unless few
    /// layouts fit: some thousands, as a rule, and never over 65,535.
    fn win_chances<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, f64>> {
        let mut chances = Output::new(py, &self.dimensions())?;
        let out = chances.items();
        metered(py, |meter| win_chances(&self.0, meter, out))?;
        Ok(chances)
    }
}
