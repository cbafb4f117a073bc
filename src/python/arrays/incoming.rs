//! Arrays that users give us, checked for shape and dtype before any item is read.

use bytemuck::Pod;
use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use super::Output;
use crate::game::{Cell, FirstClick, Shape, bits};
use crate::python::arguments;
use crate::python::errors::wrong_type;
use crate::solver::Position;
use crate::{Error, memory};

/// An array-like argument as an array.
pub struct Incoming<'py> {
    name: &'static str,
    array: Bound<'py, PyUntypedArray>,
}

impl<'py> Incoming<'py> {
    pub fn new(name: &'static str, value: &Bound<'py, PyAny>) -> PyResult<Self> {
        static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = value.py();
        if let Ok(array) = value.cast_exact::<PyUntypedArray>() {
            return Ok(Self { name, array: array.clone() });
        }
        match AS_ARRAY.import(py, "numpy", "asarray")?.call1((value,)) {
            Ok(array) => Ok(Self { name, array: array.cast_into()? }),
            Err(error) if error.is_instance_of::<PyValueError>(py) => Err(PyValueError::new_err(
                format!("{name} is not a regular array: {}", error.value(py)),
            )),
            Err(error) => Err(error),
        }
    }

    pub fn shape(&self) -> &[usize] {
        self.array.shape()
    }

    pub fn wrong_shape(&self, expected: &str) -> PyErr {
        let found = describe(self.shape());
        PyValueError::new_err(format!("{} must have shape {expected}, not {found}", self.name))
    }

    pub fn require_shape(self, shape: &[usize]) -> PyResult<Self> {
        if self.shape() == shape { Ok(self) } else { Err(self.wrong_shape(&describe(shape))) }
    }

    fn wrong_dtype(&self, expected: &str) -> PyErr {
        PyTypeError::new_err(format!(
            "{} must be {expected}, not {}",
            self.name,
            self.array.dtype()
        ))
    }

    /// Lends the items in row order as `T`, converting only if they are not laid out so already.
    fn read<T: Element + Pod, R>(
        &self,
        read: impl FnOnce(&[T]) -> crate::Result<R>,
    ) -> PyResult<R> {
        let array = match self.array.cast::<PyArrayDyn<T>>() {
            Ok(array) if array.is_c_contiguous() && array.is_aligned() => array.clone(),
            _ => self
                .array
                .call_method1("astype", (T::get_dtype(self.array.py()), "C"))?
                .cast_into()?,
        };
        Ok(read(array.try_readonly()?.as_slice()?)?)
    }

    /// One flat action for each game.
    pub fn actions(&self, board: Shape) -> PyResult<Vec<Cell>> {
        let dtype = self.array.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'i', 4) => self.read::<i32, _>(|actions| board.actions(actions)),
            (b'u', 8) => self.read::<u64, _>(|actions| board.actions(actions)),
            (b'i' | b'u', _) => self.read::<i64, _>(|actions| board.actions(actions)),
            // This is what numpy makes of a list with an integer beyond 64 bits.
            (b'O', _) => {
                let actions = self.array.try_iter()?.map(|action| arguments::action(&action?));
                Ok(board.actions(&actions.collect::<PyResult<Vec<_>>>()?)?)
            }
            _ => Err(self.wrong_dtype("integers")),
        }
    }

    pub fn bools(&self) -> PyResult<Vec<bool>> {
        match self.array.dtype().kind() {
            b'b' => {
                self.read::<u8, _>(|bytes| memory::collect(bytes.iter().map(|&byte| byte != 0)))
            }
            _ => Err(self.wrong_dtype("bools")),
        }
    }

    /// A board of bools, or of the integers 0 and 1, as a bit plane.
    pub fn plane(&self, board: Shape) -> PyResult<Vec<u64>> {
        match self.array.dtype().kind() {
            b'b' => bits::pack(board, self.bools()?).map_err(PyErr::from),
            b'i' | b'u' => self.read::<i64, _>(|cells| {
                match cells.iter().find(|cell| !matches!(cell, 0 | 1)) {
                    Some(cell) => Err(Error::Invalid(format!(
                        "{} must hold only 0 and 1, not {cell}",
                        self.name
                    ))),
                    None => bits::pack(board, cells.iter().map(|&cell| cell == 1)),
                }
            }),
            _ => Err(self.wrong_dtype("bools")),
        }
    }

    pub fn board_shape(&self) -> PyResult<Shape> {
        match *self.shape() {
            [rows, cols] => Ok(Shape::new(rows as i64, cols as i64)?),
            _ => Err(self.wrong_shape("(rows, cols)")),
        }
    }

    pub fn position(&self, mines: i64, first_click: FirstClick) -> PyResult<Position> {
        let (shape, dtype) = (self.board_shape()?, self.array.dtype());
        match (dtype.kind(), dtype.itemsize()) {
            (b'i', 1) => {
                self.read::<i8, _>(|counts| Position::new(shape, counts, mines, first_click))
            }
            (b'u', 8) => {
                self.read::<u64, _>(|counts| Position::new(shape, counts, mines, first_click))
            }
            (b'i' | b'u', _) => {
                self.read::<i64, _>(|counts| Position::new(shape, counts, mines, first_click))
            }
            _ => Err(self.wrong_dtype("integers")),
        }
    }

    /// A checked copy of stored counts.
    pub fn counts(&self) -> PyResult<Vec<u8>> {
        fn narrow<T: Copy + Ord + Into<i128>>(counts: &[T]) -> crate::Result<Vec<u8>> {
            crate::batch::check_counts(counts)?;
            memory::collect(counts.iter().map(|&count| count.into() as u8))
        }
        let dtype = self.array.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'i', 1) => self.read::<i8, _>(narrow),
            (b'u', 8) => self.read::<u64, _>(narrow),
            (b'i' | b'u', _) => self.read::<i64, _>(narrow),
            _ => Err(self.wrong_dtype("integers")),
        }
    }
}

/// A shape as Python writes it.
fn describe(shape: &[usize]) -> String {
    match shape {
        [only] => format!("({only},)"),
        _ => format!("({})", itertools::join(shape, ", ")),
    }
}

/// Has `fill` write the user's array `out`, or a fresh one if there is none, and returns it.
pub fn fill_out<'py, T: Element + Pod>(
    py: Python<'py>,
    shape: &[usize],
    out: Option<&Bound<'py, PyAny>>,
    fill: impl Fn(&mut [T]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let fresh = || -> PyResult<_> {
        let mut output = Output::<T>::new(py, shape)?;
        fill(output.items())?;
        Ok(output.into_pyobject(py)?.into_any())
    };
    let Some(out) = out else { return fresh() };
    let array = out.cast().map_err(|_| wrong_type("out", "a numpy array", out))?.clone();
    let out = Incoming { name: "out", array }.require_shape(shape)?;
    let Ok(array) = out.array.cast::<PyArrayDyn<T>>() else {
        return Err(out.wrong_dtype(&T::get_dtype(py).to_string()));
    };
    if !array.getattr("flags")?.getattr("writeable")?.is_truthy()? {
        return Err(PyValueError::new_err("out is read-only"));
    }
    let is_plain = array.is_c_contiguous() && array.is_aligned();
    match is_plain.then(|| array.try_readwrite().ok()).flatten() {
        Some(mut items) => fill(items.as_slice_mut()?)?,
        None => array.set_item(PyTuple::empty(py), fresh()?)?,
    }
    Ok(out.array.into_any())
}
