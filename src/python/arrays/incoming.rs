//! Arrays that users give us, checked for shape and dtype before any item is read.

use bytemuck::Pod;
use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::episode::Pool;
use crate::game::{Cell, FirstClick, Shape, bits};
use crate::python::{arguments, calls};
use crate::solver::Position;
use crate::{Error, memory};

/// An array-like argument as an array.
pub struct Incoming<'py> {
    pub(super) name: &'static str,
    pub(super) array: Bound<'py, PyUntypedArray>,
}

impl<'py> Incoming<'py> {
    pub fn new(name: &'static str, value: &Bound<'py, PyAny>) -> PyResult<Self> {
        let array = match value.cast_exact::<PyUntypedArray>() {
            Ok(array) => array.clone(),
            Err(_) => calls::convert(value.py(), "as_array", (name, value))?.cast_into()?,
        };
        Ok(Self { name, array })
    }

    pub fn shape(&self) -> &[usize] {
        self.array.shape()
    }

    pub fn is_text(&self) -> bool {
        matches!(self.array.dtype().kind(), b'U' | b'S')
    }

    pub fn wrong_shape(&self, expected: &str) -> PyErr {
        let found = describe(self.shape());
        PyValueError::new_err(format!("{} must have shape {expected}, not {found}", self.name))
    }

    pub fn require_shape(self, shape: &[usize]) -> PyResult<Self> {
        if self.shape() == shape { Ok(self) } else { Err(self.wrong_shape(&describe(shape))) }
    }

    pub(super) fn wrong_dtype(&self, expected: &str) -> PyErr {
        PyTypeError::new_err(format!(
            "{} must be {expected}, not {}",
            self.name,
            self.array.dtype()
        ))
    }

    /// Lends the items in row order as `T`. They are read in place if they are laid out so already,
    /// in memory that numpy allocated. Otherwise numpy copies them first: any other memory may be a
    /// game's layer, which a second thread could be writing.
    ///
    /// The user's own threads can still write to their array meanwhile, as under any numpy function.
    /// So wherever a bad item could do harm, `read` must check its copy and not the original.
    fn read<T: Element + Pod, R>(
        &self,
        read: impl FnOnce(&[T]) -> crate::Result<R>,
    ) -> PyResult<R> {
        let array = match self.array.cast::<PyArrayDyn<T>>() {
            Ok(array) if array.is_c_contiguous() && array.is_aligned() && is_numpys_own(array)? => {
                array.clone()
            }
            _ => {
                let dtype = T::get_dtype(self.array.py());
                calls::call(&self.array.getattr("astype")?, (dtype, "C"))?.cast_into()?
            }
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

    /// Places in a batch of `size`: a bool for each, or integers, of which negative ones count from
    /// the end.
    pub fn places(&self, size: usize) -> PyResult<Vec<usize>> {
        fn checked<T: Copy + Into<i128>>(indices: &[T], size: usize) -> crate::Result<Vec<usize>> {
            let mut places = memory::with_capacity(indices.len())?;
            for &index in indices {
                places.push(crate::batch::place_of(index.into(), size)?);
            }
            Ok(places)
        }
        let dtype = self.array.dtype();
        match (dtype.kind(), dtype.itemsize(), self.shape()) {
            // numpy makes floats of an empty list.
            (_, _, [0]) if dtype.kind() != b'b' => Ok(Vec::new()),
            (b'b', _, &[len]) if len == size => {
                let mask = self.bools()?;
                Ok(memory::gather((0..size).filter(|&place| mask[place]))?)
            }
            (b'b', ..) => Err(self.wrong_shape(&describe(&[size]))),
            (b'i' | b'u', _, &[len]) if len as i64 > Pool::MAX_SIZE => {
                Err(self.wrong_shape(&format!("(n,) for an n of at most {}", Pool::MAX_SIZE)))
            }
            (b'u', 8, [_]) => self.read::<u64, _>(|indices| checked(indices, size)),
            (b'i' | b'u', _, [_]) => self.read::<i64, _>(|indices| checked(indices, size)),
            (b'i' | b'u', ..) => Err(self.wrong_shape("(n,)")),
            _ => Err(self.wrong_dtype("an integer, a slice, integers or bools")),
        }
    }

    /// This array repeated to fill `shape`, by numpy's rules.
    pub fn broadcast_to(self, shape: &[usize]) -> PyResult<Self> {
        let arguments = (self.name, &self.array, shape.to_vec());
        let array = calls::convert(self.array.py(), "broadcast", arguments)?.cast_into()?;
        Ok(Self { array, ..self })
    }

    /// Reads integers for a caller that refuses negative ones. An unsigned value that needs all 64
    /// bits comes out negative, and so is refused too.
    pub fn integers(&self) -> PyResult<Vec<i64>> {
        match self.array.dtype().kind() {
            b'i' | b'u' => self.read::<i64, _>(memory::copy_of),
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

    /// Bools, or the integers 0 and 1.
    pub fn cells(&self) -> PyResult<Vec<bool>> {
        match self.array.dtype().kind() {
            b'i' | b'u' => self.read::<i64, _>(|cells| {
                match cells.iter().find(|cell| !matches!(cell, 0 | 1)) {
                    Some(cell) => Err(Error::Invalid(format!(
                        "{} must hold only 0 and 1, not {cell}",
                        self.name
                    ))),
                    None => memory::collect(cells.iter().map(|&cell| cell == 1)),
                }
            }),
            _ => self.bools(),
        }
    }

    /// [`Self::cells`] of one board, as a bit plane.
    pub fn plane(&self, board: Shape) -> PyResult<Vec<u64>> {
        Ok(bits::pack(board, self.cells()?)?)
    }

    /// The shape of each board of `(..., rows, cols)`, and the dimensions before it.
    pub fn boards(&self) -> PyResult<(Shape, &[usize])> {
        match *self.shape() {
            [ref leading @ .., rows, cols] => Ok((Shape::new(rows as i64, cols as i64)?, leading)),
            _ => Err(self.wrong_shape("(..., rows, cols)")),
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

/// Whether an array owns its memory, or is a view of an array that does.
fn is_numpys_own(array: &Bound<PyAny>) -> PyResult<bool> {
    let base_of =
        |array: &Bound<'_, PyAny>| array.getattr(intern!(array.py(), "base")).map(Bound::unbind);
    let base = base_of(array)?.into_bound(array.py());
    Ok(base.is_none()
        || base.is_exact_instance_of::<PyUntypedArray>() && base_of(&base)?.is_none(array.py()))
}

/// A shape as Python writes it.
fn describe(shape: &[usize]) -> String {
    match shape {
        [only] => format!("({only},)"),
        _ => format!("({})", itertools::join(shape, ", ")),
    }
}
