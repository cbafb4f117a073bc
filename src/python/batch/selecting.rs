//! A batch as an array of games: taking games out and putting games in.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyTuple};

use super::PyBatch;
use crate::batch::{Newcomers, place_of};
use crate::memory;
use crate::python::arrays::Incoming;
use crate::python::errors::wrong_type;
use crate::python::field::PyMinefield;
use crate::python::lock::Lock;
use crate::python::{arguments, calls};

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
        if key.is_instance_of::<PyList>() || calls::length(key)?.is_some() {
            return Incoming::new("index", key)?.places(self.size).map(Selection::Many);
        }
        Ok(Selection::One(place_of(arguments::index(key)?.into(), self.size)?))
    }
}

#[pymethods]
impl PyBatch {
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
                let taken = self.batch.try_with(py, |batch| batch.select(&places))?;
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
