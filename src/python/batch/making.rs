//! How a batch is made, and told where its games come from.

use std::sync::Arc;

use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Batch, Options};
use crate::episode::{BoardOptions, Dealer, Pool, Referee, Source};
use crate::game::bits;
use crate::python::arrays::Incoming;
use crate::python::lock::Lock;
use crate::python::{arguments, dealer, values};

fn pool_of_layouts(
    layouts: &Bound<PyAny>,
    revealed: Option<&Bound<PyAny>>,
    flood: bool,
) -> PyResult<Pool> {
    let (py, layouts) = (layouts.py(), Incoming::new("layouts", layouts)?);
    if layouts.shape().len() != 3 {
        return Err(layouts.wrong_shape("(n, rows, cols)"));
    }
    let (shape, size) = (layouts.boards()?.0, layouts.shape()[0]);
    Pool::check_size("the number of layouts", size as i64, shape)?;
    let revealed = revealed
        .map(|cells| Incoming::new("revealed", cells)?.broadcast_to(layouts.shape())?.cells());
    let (layouts, revealed) = (layouts.cells()?, revealed.transpose()?.unwrap_or_default());
    Ok(py.detach(|| {
        Pool::new(shape, flood, size, |entry| {
            let board = entry.index * shape.cells()..(entry.index + 1) * shape.cells();
            bits::pack_into(entry.mines, layouts[board.clone()].iter().copied());
            bits::pack_into(entry.open, revealed.get(board).unwrap_or_default().iter().copied());
            crate::Result::Ok(())
        })
    })?)
}

#[pymethods]
impl PyBatch {
    #[new]
    #[pyo3(signature = (
        size, *, rows=None, cols=None, mines=None, pool=None, seed=None, first_click="opening",
        flood=None, no_guess=false, rewards=None, max_steps=None, autoreset="same_step", threads=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python,
        #[pyo3(from_py_with = arguments::size)] size: i64,
        rows: Option<&Bound<PyAny>>,
        cols: Option<&Bound<PyAny>>,
        mines: Option<&Bound<PyAny>>,
        pool: Option<&Bound<PyAny>>,
        seed: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
        flood: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::no_guess)] no_guess: bool,
        rewards: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::max_steps)] max_steps: Option<i64>,
        #[pyo3(from_py_with = arguments::autoreset)] autoreset: &str,
        #[pyo3(from_py_with = arguments::threads)] threads: Option<i64>,
    ) -> PyResult<Self> {
        let board = BoardOptions {
            rows: rows.map(arguments::rows).transpose()?,
            cols: cols.map(arguments::cols).transpose()?,
            mines: mines.map(dealer::totals).transpose()?,
            pool: pool.map(dealer::pool).transpose()?,
            first_click: first_click.parse()?,
            flood: flood.map(arguments::flood).transpose()?,
            no_guess,
        };
        let dealer = board.dealer()?;
        let referee = Referee::new(dealer.rules(), values::to_rewards(py, rewards)?, max_steps)?;
        let options = Options { referee, autoreset: autoreset.parse()?, threads };
        let size = Pool::check_size("size", size, dealer.rules().shape())?;
        let seeding = arguments::seeding(seed, size)?;
        Self::wrap(py, py.detach(|| Batch::new(size, dealer, options, &seeding))?)
    }

    /// Change `mines` or `pool`, as for the constructor, for the games that start from now on.
    ///
    /// The shape and `flood` cannot change, and the games already shown stay as they are.
    #[pyo3(signature = (*, mines=None, pool=None))]
    fn configure(
        &self,
        py: Python,
        mines: Option<&Bound<PyAny>>,
        pool: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let source = dealer::source(mines, pool)?;
        self.batch.try_with(py, |batch| batch.configure(source))
    }

    /// A batch whose game `i` is on layout `i` of `layouts`: bools `(n, rows, cols)`.
    ///
    /// `revealed` broadcasts to that shape, and marks the cells that are open at the start.
    /// The layouts are also its pool, from which a reset draws. The other arguments are the
    /// constructor's, but autoreset is "disabled" by default.
    #[staticmethod]
    #[pyo3(signature = (
        layouts, *, revealed=None, seed=None, first_click="opening", flood=true, no_guess=false,
        rewards=None, max_steps=None, autoreset="disabled", threads=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn from_mines(
        layouts: &Bound<PyAny>,
        revealed: Option<&Bound<PyAny>>,
        seed: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
        #[pyo3(from_py_with = arguments::flood)] flood: bool,
        #[pyo3(from_py_with = arguments::no_guess)] no_guess: bool,
        rewards: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::max_steps)] max_steps: Option<i64>,
        #[pyo3(from_py_with = arguments::autoreset)] autoreset: &str,
        #[pyo3(from_py_with = arguments::threads)] threads: Option<i64>,
    ) -> PyResult<Self> {
        let (py, pool) = (layouts.py(), pool_of_layouts(layouts, revealed, flood)?);
        let (shape, seeding) = (pool.shape(), arguments::seeding(seed, pool.size())?);
        let source = Source::Pool(Arc::new(pool));
        let dealer = Dealer::new(shape, first_click.parse()?, flood, no_guess, source)?;
        let referee = Referee::new(dealer.rules(), values::to_rewards(py, rewards)?, max_steps)?;
        let options = Options { referee, autoreset: autoreset.parse()?, threads };
        Self::wrap(py, py.detach(|| Batch::of_pool(dealer, options, &seeding))?)
    }

    /// The option: a number of mines, a pair `(low, high)`, or None under a pool.
    #[getter]
    fn mines<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(match self.source(py)? {
            Source::Total(mines) => mines.into_pyobject(py)?.into_any(),
            Source::Range(low, high) => (low, high).into_pyobject(py)?.into_any(),
            Source::Pool(_) => py.None().into_bound(py),
        })
    }
}
