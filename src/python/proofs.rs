//! What a `Position` can prove and explain.

use pyo3::prelude::*;

use super::arguments::{self, Integer};
use super::arrays::{Incoming, Output};
use super::interrupt::metered;
use super::position::PyPosition;
use crate::bot::win_chances;
use crate::game::Cell;
use crate::hint::{Hint, hint, why_guess};
use crate::memory;
use crate::proof::{Constraints, Deduction, MOST_NUMBERS, Prose, Prover, fewest_numbers, tiers};
use crate::work::Meter;

type RowCol = (usize, usize);
/// Where a text's sentences lie, and what they name, as 32-bit integers. Each sentence has its length,
/// then its numbers and then its hidden cells, each as a count and so many rows and columns. Python
/// builds no object from this until it is asked for the sentences.
type Outline = Vec<u8>;
/// The fields of Python's `Hint` and `Deduction`, in their order, and then the text's outline.
type HintFields = (RowCol, bool, f64, Vec<RowCol>, String, Outline);
type DeductionFields = (RowCol, bool, &'static str, Vec<RowCol>, String, Option<String>, Outline);

impl PyPosition {
    fn rows_and_cols(&self, cells: &[Cell]) -> PyResult<Vec<RowCol>> {
        Ok(memory::collect(cells.iter().map(|&cell| self.0.shape().row_col(cell)))?)
    }

    fn outline(&self, prose: &Prose) -> PyResult<Outline> {
        let values = prose.sentences().map(|it| 3 + 2 * (it.numbers.len() + it.cells.len()));
        let mut outline = memory::with_capacity(size_of::<u32>() * values.sum::<usize>())?;
        let mut write = |value: usize| outline.extend_from_slice(&(value as u32).to_ne_bytes());
        for sentence in prose.sentences() {
            write(sentence.text.chars().count());
            for cells in [sentence.numbers, sentence.cells] {
                write(cells.len());
                for (row, col) in cells.iter().map(|&cell| self.0.shape().row_col(cell)) {
                    write(row);
                    write(col);
                }
            }
        }
        Ok(outline)
    }

    fn proof_fields(&self, proof: Vec<Deduction>) -> PyResult<Vec<DeductionFields>> {
        let mut fields = memory::with_capacity(proof.len())?;
        for Deduction { cell, is_mine, kind, because, prose, pattern } in proof {
            let (cell, because) = (self.0.shape().row_col(cell), self.rows_and_cols(&because)?);
            let pattern = pattern.map(|pattern| pattern.to_string());
            let outline = self.outline(&prose)?;
            fields.push((cell, is_mine, kind.into(), because, prose.into_text(), pattern, outline));
        }
        Ok(fields)
    }
}

#[pymethods]
impl PyPosition {
    fn _hint(&self, py: Python, known_mines: Option<&Bound<PyAny>>) -> PyResult<HintFields> {
        let known = Incoming::plane_or_empty("known_mines", known_mines, self.0.shape())?;
        let Hint { cell, is_mine, probability, because, prose } =
            metered(py, |meter| hint(&self.0, &known, meter))?;
        let (because, outline) = (self.rows_and_cols(&because)?, self.outline(&prose)?);
        Ok((
            self.0.shape().row_col(cell),
            is_mine,
            probability,
            because,
            prose.into_text(),
            outline,
        ))
    }

    /// The weakest reasoning that settles each cell, safe or mine: int8 `(rows, cols)`.
    ///
    /// It is 1 for one number at a time, 2 for any two, 3 for all the numbers and 4 for those
    /// and the mine total. It is 0 for an open cell, and for one that nothing settles.
    /// First-click protection plays no part.
    fn tiers<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, i8>> {
        let mut ranks = Output::zeroed(py, &self.dimensions())?;
        let out = ranks.items();
        metered(py, |meter| tiers(&self.0, meter, out))?;
        Ok(ranks)
    }

    fn _explain(
        &self,
        py: Python,
        cell: Option<(i64, i64)>,
        near: Option<(i64, i64)>,
        flags: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<DeductionFields>> {
        let shape = self.0.shape();
        let cell = cell.map(|(row, col)| shape.cell(row, col)).transpose()?;
        let near = near.map(|(row, col)| shape.cell(row, col)).transpose()?;
        let flags = Incoming::plane_or_empty("flags", flags, shape)?;
        let proof = metered(py, |meter| {
            let prover = Prover::new(&self.0, meter)?;
            match cell {
                Some(cell) => prover.explain(cell, &flags, meter),
                None => prover.explain_safe_cell(near, &flags, meter),
            }
        })?;
        self.proof_fields(proof)
    }

    fn _explain_all(&self, py: Python) -> PyResult<Vec<DeductionFields>> {
        self.proof_fields(metered(py, |meter| Prover::new(&self.0, meter)?.explain_all(meter))?)
    }

    fn _fewest_numbers(&self, py: Python) -> PyResult<Vec<RowCol>> {
        self.rows_and_cols(&metered(py, |meter| {
            fewest_numbers(&self.0, MOST_NUMBERS, meter)?.ok_or_else(Meter::exhausted)
        })?)
    }

    /// In words, why this forced guess is a good one although another cell is safer.
    ///
    /// It is None unless the guess is provably as good as any, or is the best bot's own choice.
    /// It is also None for a cell of least risk, and wherever some cell is provably safe.
    fn why_guess(&self, py: Python, row: Integer, col: Integer) -> PyResult<Option<String>> {
        let cell = arguments::cell(self.0.shape(), row, col)?;
        metered(py, |meter| why_guess(&self.0, cell, meter))
    }

    /// The cells of every equation in turn, and for each equation, its cells' count and its mines.
    fn _constraints<'py>(&self, py: Python<'py>) -> PyResult<(Output<'py, u32>, Output<'py, u32>)> {
        let Constraints { cells, equations } = py.detach(|| Constraints::of(&self.0))?;
        let cells = Output::<u32>::copy_of(py, &[cells.len()], &cells)?;
        let equations =
            Output::<u32>::copy_of(py, &[equations.len(), 2], equations.as_flattened())?;
        Ok((cells, equations))
    }

    /// The chance of winning after each click, with perfect play: float64 `(rows, cols)`.
    ///
    /// It is NaN where a cell is open, and it respects a protected first click. It searches the
    /// whole game exactly, so it raises `ms.SolverLimitError` unless few layouts fit: some
    /// thousands, as a rule, and never over 65,535. At most 128 hidden cells may be in doubt or
    /// touch one that is.
    fn win_chances<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, f64>> {
        let mut chances = Output::zeroed(py, &self.dimensions())?;
        let out = chances.items();
        metered(py, |meter| win_chances(&self.0, meter, out))?;
        Ok(chances)
    }
}
