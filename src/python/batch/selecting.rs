//! A batch as an array of games: making one from layouts, taking games out and putting games in.

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyTuple};

use super::PyBatch;
use crate::batch::{Batch, Newcomers, Options, place_of};
use crate::episode::{Pool, Referee};
use crate::game::bits;
use crate::memory;
use crate::python::arrays::Incoming;
use crate::python::errors::wrong_type;
use crate::python::field::PyMinefield;
use crate::python::lock::Lock;
use crate::python::pool::PyPool;
use crate::python::{arguments, calls, values};

enum Selection {
    One(usize),
    Many(Vec<usize>),
}

impl PyBatch {
    fn select(&self, key: &Bound<PyAny>) -> PyResult<Selection> {
        if let Ok(slice) = key.cast::<PySlice>() {
            let range = slice.indices(self.size as isize)?;
            let place = |order: usize| (range.start + order as isize * range.step) as usize;
            return Ok(Selection::Many(memory::collect((0..range.slicelength).map(place))?));
        }
        if key.is_instance_of::<PyTuple>() {
            return Err(PyTypeError::new_err(
                "a batch has one dimension, so its index cannot be a tuple; give a list of games",
            ));
        }
        if key.is_instance_of::<PyList>() || !calls::convert(key.py(), "length", (key,))?.is_none()
        {
            return Incoming::new("index", key)?.places(self.size).map(Selection::Many);
        }
        Ok(Selection::One(place_of(arguments::index(key)?.into(), self.size)?))
    }
}

fn pool_of_layouts(layouts: &Bound<PyAny>, revealed: Option<&Bound<PyAny>>) -> PyResult<Arc<Pool>> {
    if let Ok(pool) = layouts.cast::<PyPool>() {
        return Ok(pool.get().0.clone());
    }
    let (py, layouts) = (layouts.py(), Incoming::new("layouts", layouts)?);
    if layouts.shape().len() != 3 {
        return Err(layouts.wrong_shape("(n, rows, cols)"));
    }
    let (shape, size) = (layouts.boards()?.0, layouts.shape()[0]);
    Pool::check_size("the number of layouts", size as i64, shape)?;
    let revealed = revealed
        .map(|cells| Incoming::new("revealed", cells)?.broadcast_to(layouts.shape())?.cells());
    let (layouts, revealed) = (layouts.cells()?, revealed.transpose()?.unwrap_or_default());
    let pool = py.detach(|| {
        Pool::new(shape, size, |index, mines, open| {
            let board = index * shape.cells()..(index + 1) * shape.cells();
            bits::pack_into(mines, layouts[board.clone()].iter().copied());
            bits::pack_into(open, revealed.get(board).unwrap_or_default().iter().copied());
            crate::Result::Ok(())
        })
    });
    Ok(Arc::new(pool?))
}

#[pymethods]
impl PyBatch {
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
        let (py, pool) = (layouts.py(), pool_of_layouts(layouts, revealed)?);
        let rules = pool.rules(first_click.parse()?, flood)?.with_no_guess(no_guess)?;
        let referee = Referee::new(&rules, values::to_rewards(py, rewards)?, max_steps)?;
        let options = Options { referee, autoreset: autoreset.parse()?, threads };
        let seeding = arguments::seeding(seed, pool.size())?;
        Self::wrap(py, py.detach(|| Batch::of_pool(pool, rules, options, &seeding))?)
    }

    /// The games of `finished()`, mines included, as a batch with autoreset disabled; or None.
    fn finished_games(&self, py: Python) -> PyResult<Option<Self>> {
        let ended = self.batch.try_with(py, |batch| batch.take_ended())?;
        ended.map(|batch| Self::wrap(py, batch)).transpose()
    }

    fn __getitem__(&self, py: Python, key: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        Ok(match self.select(key)? {
            Selection::One(place) => {
                let field = self.batch.try_with(py, |batch| batch.games().field(place))?;
                Py::new(py, PyMinefield::wrap(py, field)?)?.into_any()
            }
            Selection::Many(places) => {
                let taken = self.batch.try_with(py, |batch| batch.take(places.into_iter()))?;
                Py::new(py, Self::wrap(py, taken)?)?.into_any()
            }
        })
    }

    fn __setitem__(&self, py: Python, key: &Bound<PyAny>, games: &Bound<PyAny>) -> PyResult<()> {
        let places = match self.select(key)? {
            Selection::One(place) => vec![place],
            Selection::Many(places) => places,
        };
        let newcomers = match (games.cast::<PyMinefield>(), games.cast::<Self>()) {
            (Ok(field), _) => field.get().game.try_with(py, |game| Newcomers::of_field(game))?,
            (_, Ok(other)) => other.get().batch.try_with(py, |batch| Newcomers::of_batch(batch))?,
            _ => return Err(wrong_type("what is put", "a Minefield or a MinefieldBatch", games)),
        };
        self.batch.try_with(py, |batch| batch.put(&places, &newcomers))
    }

    fn __delitem__(&self, _key: &Bound<PyAny>) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "a batch keeps its size; take the other games with batch[indices]",
        ))
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        let indices = builtins.call_method1("range", (this.get().size,))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, indices))
    }
}
