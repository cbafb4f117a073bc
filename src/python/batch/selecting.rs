//! A batch as an array of games: taking games out and putting games in.

use pyo3::prelude::*;

use super::PyBatch;
use crate::batch::{Newcomers, place_of};
use crate::python::arguments::Integer;
use crate::python::arrays::Incoming;
use crate::python::errors::wrong_type;
use crate::python::field::PyMinefield;
use crate::python::lock::Lock;
use crate::python::public::Public;

#[pymethods]
impl PyBatch {
    /// The games of `finished()`, mines included, as a batch with autoreset disabled; or None.
    fn finished_games(&self, py: Python) -> PyResult<Option<Public<Self>>> {
        let ended = self.batch.try_with(py, |batch| batch.take_ended())?;
        Ok(ended.map(Self::wrap))
    }

    fn _take_one(&self, py: Python, index: Integer) -> PyResult<Public<PyMinefield>> {
        let place = place_of(index.read_index("index")?.into(), self.size)?;
        Ok(PyMinefield::wrap(self.batch.try_with(py, |batch| batch.games().field(place))?))
    }

    fn _take(&self, py: Python, indices: &Bound<PyAny>) -> PyResult<Public<Self>> {
        let places = Incoming::new("index", indices)?.places(self.size)?;
        Ok(Self::wrap(self.batch.try_with(py, |batch| batch.select(&places))?))
    }

    fn _put_one(&self, index: Integer, games: &Bound<PyAny>) -> PyResult<()> {
        self.put(&[place_of(index.read_index("index")?.into(), self.size)?], games)
    }

    fn _put(&self, indices: &Bound<PyAny>, games: &Bound<PyAny>) -> PyResult<()> {
        self.put(&Incoming::new("index", indices)?.places(self.size)?, games)
    }
}

impl PyBatch {
    fn put(&self, places: &[usize], games: &Bound<PyAny>) -> PyResult<()> {
        let py = games.py();
        let newcomers = match (games.cast::<PyMinefield>(), games.cast::<Self>()) {
            (Ok(field), _) => field.get().game.try_with(py, |game| Newcomers::of_field(game))?,
            (_, Ok(other)) => other.get().batch.try_with(py, |batch| Newcomers::of_batch(batch))?,
            _ => return Err(wrong_type("what is put", "a Minefield or a MinefieldBatch", games)),
        };
        self.batch.try_with(py, |batch| batch.put(places, &newcomers))
    }
}
