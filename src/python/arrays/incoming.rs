//! Arrays that users give us, checked for shape and dtype before any item is read.

use bytemuck::Pod;
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::copying::copy_items;
use crate::batch::{check_counts, place_of};
use crate::episode::Pool;
use crate::game::{Cell, FirstClick, Shape, bits};
use crate::python::errors::wrong_type;
use crate::solver::Position;
use crate::{Result, memory};

/// Evaluates `$body` with `$items` as a copy of an array's integers. The usual dtypes keep their
/// type, and the others are widened.
macro_rules! with_integers {
    ($incoming:expr, $items:ident => $body:expr) => {{
        macro_rules! given {
            ($copy:expr) => {{
                let $items = $copy?;
                Ok($body?)
            }};
        }
        let array = &$incoming.array;
        match (array.dtype().kind(), array.dtype().itemsize()) {
            (b'i', 1) => given!(copy_items::<i8>(array)),
            (b'i', 4) => given!(copy_items::<i32>(array)),
            (b'u', 8) => given!(copy_items::<u64>(array)),
            _ => given!($incoming.integers()),
        }
    }};
}

/// An argument that is a numpy array.
pub struct Incoming<'a, 'py> {
    name: &'static str,
    pub(super) array: &'a Bound<'py, PyUntypedArray>,
}

impl<'a, 'py> Incoming<'a, 'py> {
    pub fn new(name: &'static str, value: &'a Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(Self {
            name,
            array: value.cast().map_err(|_| wrong_type(name, "a numpy array", value))?,
        })
    }

    /// The cells that an optional argument marks on a board, as a bit plane.
    pub fn plane_or_empty(
        name: &'static str,
        cells: Option<&'a Bound<'py, PyAny>>,
        board: Shape,
    ) -> PyResult<Vec<u64>> {
        let Some(cells) = cells else { return Ok(bits::empty(board)?) };
        Self::new(name, cells)?.require_shape(&[board.rows(), board.cols()])?.plane(board)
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

    pub(super) fn wrong_dtype(&self, expected: &str) -> PyErr {
        let found = dtype_name(&self.array.dtype());
        PyTypeError::new_err(format!("{} must be {expected}, not {found}", self.name))
    }

    /// One flat action for each game.
    pub fn actions(&self, board: Shape) -> PyResult<Vec<Cell>> {
        with_integers!(self, actions => board.actions(&actions))
    }

    /// A `(row, col)` for each game.
    pub fn cells_of(&self, board: Shape) -> PyResult<Vec<Cell>> {
        with_integers!(self, pairs => board.cells_at(pairs.as_chunks().0))
    }

    /// Places in a batch of `size`: a bool for each, or integers, of which negative ones count from
    /// the end.
    pub fn places(&self, size: usize) -> PyResult<Vec<usize>> {
        fn checked<T: Copy + Into<i128>>(indices: &[T], size: usize) -> Result<Vec<usize>> {
            let mut places = memory::with_capacity(indices.len())?;
            for &index in indices {
                places.push(place_of(index.into(), size)?);
            }
            Ok(places)
        }
        match (self.array.dtype().kind(), self.shape()) {
            (b'b', &[len]) if len == size => {
                let mask = self.bools()?;
                Ok(memory::gather((0..size).filter(|&place| mask[place]))?)
            }
            (b'b', _) => Err(self.wrong_shape(&describe(&[size]))),
            // numpy makes floats of an empty list.
            (_, [0]) => Ok(Vec::new()),
            (b'i' | b'u', &[len]) if len as i64 > Pool::MAX_SIZE => {
                Err(self.wrong_shape(&format!("(n,) for an n of at most {}", Pool::MAX_SIZE)))
            }
            (b'i' | b'u', [_]) => with_integers!(self, indices => checked(&indices, size)),
            (b'i' | b'u', _) => Err(self.wrong_shape("(n,)")),
            _ => Err(self.wrong_dtype("an integer, a slice, integers or bools")),
        }
    }

    /// Reads integers for a caller that refuses negative ones. An unsigned value that needs all 64
    /// bits comes out negative, and so is refused too.
    pub fn integers(&self) -> PyResult<Vec<i64>> {
        fn widened<T: Pod + Into<i64>>(array: &Bound<PyUntypedArray>) -> Result<Vec<i64>> {
            memory::collect(copy_items::<T>(array)?.into_iter().map(T::into))
        }
        Ok(match (self.array.dtype().kind(), self.array.dtype().itemsize()) {
            (b'i' | b'u', 8) => copy_items(self.array),
            (b'i', 4) => widened::<i32>(self.array),
            (b'i', 2) => widened::<i16>(self.array),
            (b'i', 1) => widened::<i8>(self.array),
            (b'u', 4) => widened::<u32>(self.array),
            (b'u', 2) => widened::<u16>(self.array),
            (b'u', 1) => widened::<u8>(self.array),
            _ => return Err(self.wrong_dtype("integers")),
        }?)
    }

    pub fn bools(&self) -> PyResult<Vec<bool>> {
        if self.array.dtype().kind() != b'b' {
            return Err(self.wrong_dtype("bools"));
        }
        // A byte and a bool have one size, so this reuses the copy's memory.
        Ok(copy_items::<u8>(self.array)?.into_iter().map(|byte| byte != 0).collect())
    }

    /// Bools, or the integers 0 and 1.
    pub fn cells(&self) -> PyResult<Vec<bool>> {
        if !matches!(self.array.dtype().kind(), b'i' | b'u') {
            return self.bools();
        }
        let cells = self.integers()?;
        if let Some(cell) = cells.iter().find(|cell| !matches!(cell, 0 | 1)) {
            let cause = format!("{} must hold only 0 and 1, not {cell}", self.name);
            return Err(PyValueError::new_err(cause));
        }
        Ok(memory::collect(cells.iter().map(|&cell| cell == 1))?)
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
        let shape = self.board_shape()?;
        with_integers!(self, counts => Position::new(shape, &counts, mines, first_click))
    }

    /// A checked copy of stored counts.
    pub fn counts(&self) -> PyResult<Vec<u8>> {
        fn narrow<T: Pod + Ord + Into<i128>>(counts: Vec<T>) -> Result<Vec<u8>> {
            check_counts(&counts)?;
            if size_of::<T>() == 1 {
                return Ok(bytemuck::cast_vec(counts));
            }
            memory::collect(counts.iter().map(|&count| count.into() as u8))
        }
        with_integers!(self, counts => narrow(counts))
    }
}

/// A shape as Python writes it.
fn describe(shape: &[usize]) -> String {
    match shape {
        [only] => format!("({only},)"),
        _ => format!("({})", itertools::join(shape, ", ")),
    }
}

/// numpy would run Python code to print a dtype.
pub(super) fn dtype_name(dtype: &Bound<PyArrayDescr>) -> String {
    let bits = dtype.itemsize() * 8;
    let order = if dtype.is_native_byteorder() == Some(false) { "byte-swapped " } else { "" };
    match dtype.kind() {
        b'b' => "bool".into(),
        b'i' => format!("{order}int{bits}"),
        b'u' => format!("{order}uint{bits}"),
        b'f' => format!("{order}float{bits}"),
        b'c' => format!("{order}complex{bits}"),
        b'O' => "object".into(),
        b'U' | b'S' | b'T' => "text".into(),
        kind => format!("a dtype of the kind '{}'", kind as char),
    }
}
