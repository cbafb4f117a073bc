//! The native part of `Minefield`.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::arguments::{self, Integer};
use super::arrays::{Array, Incoming, Layer, Output};
use super::lock::{Lock, QuickLock};
use super::options::{self, PyRules};
use super::position::PyPosition;
use super::public::Public;
use crate::episode::Click;
use crate::game::{Cell, Minefield, Move, MoveKind, Seed, Shape, Start, StatedRules, bits};
use crate::solver;
use crate::work::Meter;
use crate::{Error, memory};

#[pyclass(name = "Minefield", frozen, weakref, subclass, module = "minesweeper")]
pub struct PyMinefield {
    pub(super) game: QuickLock<Minefield>,
    /// Nothing else about the game is fixed: an environment deals games with other rules onto it.
    pub(super) shape: Shape,
    counts: Layer,
    revealed: Layer,
    flagged: Layer,
}

impl PyMinefield {
    pub(super) fn wrap(game: Minefield) -> Public<Self> {
        Public(Self {
            shape: game.rules().shape(),
            counts: Layer::default(),
            revealed: Layer::default(),
            flagged: Layer::default(),
            game: QuickLock::new(game),
        })
    }

    /// Reads a move's two arguments. `col` is optional only so that a call such as `reveal((4, 4))`
    /// gets an error that says what to write.
    #[inline(always)]
    fn cell(&self, row: Integer, col: Option<Integer>) -> PyResult<Cell> {
        let col = col.ok_or_else(|| {
            PyTypeError::new_err(
                "a move takes a row and a col; unpack a (row, col) with a star, as in reveal(*cell)",
            )
        })?;
        arguments::cell(self.shape, row, col)
    }

    #[inline(always)]
    fn make(
        &self,
        py: Python,
        kind: MoveKind,
        row: Integer,
        col: Option<Integer>,
    ) -> PyResult<u32> {
        self.apply(py, Move { kind, cell: self.cell(row, col)? })
    }

    #[inline(always)]
    pub(super) fn apply(&self, py: Python, played: Move) -> PyResult<u32> {
        let played_at_once = self.game.with(
            py,
            #[inline(always)]
            |game| game.play(played),
        );
        match played_at_once {
            Err(Error::NeedsLayout) => self.apply_with_layout(py, played),
            opened => Ok(opened?),
        }
    }

    #[inline(never)]
    fn apply_with_layout(&self, py: Python, played: Move) -> PyResult<u32> {
        self.game.with_answer(
            py,
            |game| Click::new(game, played, false),
            |click, interrupt| click.prepare(&mut Meter::new(interrupt)),
            |game, prepared| game.play_on(played, prepared.layout),
        )
    }

    pub(super) fn dimensions(&self) -> [usize; 2] {
        [self.rows(), self.cols()]
    }
}

/// A move as Python's `Move` has it.
pub fn move_fields(shape: Shape, Move { kind, cell }: Move) -> (&'static str, usize, usize) {
    let (row, col) = shape.row_col(cell);
    (kind.into(), row, col)
}

#[pymethods]
impl PyMinefield {
    #[staticmethod]
    fn _new(rules: &Bound<PyDict>, seed: Option<Integer>) -> PyResult<Public<Self>> {
        let rules = options::stated(rules)?.check()?;
        Ok(Self::wrap(Minefield::new(rules, arguments::given_or_drawn(seed)?)?))
    }

    #[staticmethod]
    fn _from_mines(
        layout: &Bound<PyAny>,
        revealed: Option<&Bound<PyAny>>,
        flood: bool,
    ) -> PyResult<Public<Self>> {
        let layout = Incoming::new("layout", layout)?;
        let shape = layout.board_shape()?;
        let mines = layout.plane(shape)?;
        let open = Incoming::plane_or_empty("revealed", revealed, shape)?;
        let start = Start { mines, open, exploded: None };
        Ok(Self::wrap(Minefield::starting_at(start.fixed_rules(shape, flood)?, None, start)?))
    }

    /// Open a cell, and the opening around it if it touches no mine.
    ///
    /// Returns how many safe cells that opened: 0 for a mine, a flag or an open cell. The first
    /// reveal lays the mines, and raises `ValueError` if no no-guess board can be found.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn reveal(&self, py: Python, row: Integer, col: Option<Integer>) -> PyResult<u32> {
        self.make(py, MoveKind::Reveal, row, col)
    }

    /// Reveal the unflagged neighbours of an open number that has just that many flags.
    ///
    /// Returns how many safe cells that opened. If a flag is wrong, the safe cells still
    /// open and the first mine in row order goes off.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn chord(&self, py: Python, row: Integer, col: Option<Integer>) -> PyResult<u32> {
        self.make(py, MoveKind::Chord, row, col)
    }

    /// Flag a hidden cell, which keeps it shut to reveals and floods.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn flag(&self, py: Python, row: Integer, col: Option<Integer>) -> PyResult<()> {
        self.make(py, MoveKind::Flag, row, col).map(drop)
    }

    /// Remove a cell's flag.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn unflag(&self, py: Python, row: Integer, col: Option<Integer>) -> PyResult<()> {
        self.make(py, MoveKind::Unflag, row, col).map(drop)
    }

    /// Flag a hidden cell, or remove its flag if it has one.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn toggle_flag(&self, py: Python, row: Integer, col: Option<Integer>) -> PyResult<()> {
        let cell = self.cell(row, col)?;
        self.game.try_with(py, |game| {
            let kind = if game.is_flagged(cell) { MoveKind::Unflag } else { MoveKind::Flag };
            game.play(Move { kind, cell }).map(drop)
        })
    }

    fn _play(&self, kind: &Bound<PyAny>, row: Integer, col: Integer) -> PyResult<u32> {
        self.make(kind.py(), arguments::choice("a move's kind", kind)?, row, Some(col))
    }

    /// Take back the last move, a fatal one too. Returns False if there is none.
    fn undo(&self, py: Python) -> bool {
        self.game.with(py, |game| game.undo())
    }

    /// Start the game of `seed` in the same memory, so that views stay live.
    ///
    /// With no seed, moves on to one derived from the current seed. A fixed layout starts
    /// over, and raises ValueError if it is given a seed.
    #[pyo3(signature = (seed=None))]
    fn reset(&self, py: Python, seed: Option<Integer>) -> PyResult<()> {
        let seed = arguments::seed(seed)?;
        self.game.with(py, |game| {
            if seed.is_some() && game.seed().is_none() {
                return Err(PyValueError::new_err(
                    "this game has a fixed layout, which no seed changes; reset() starts it over, \
                    and Minefield(**field.rules, seed=seed) deals a new board",
                ));
            }
            game.reset(seed);
            Ok(())
        })
    }

    /// An independent copy, with its moves.
    fn copy(&self, py: Python) -> PyResult<Public<Self>> {
        Ok(Self::wrap(self.game.with(py, |game| game.try_clone())?))
    }

    /// A bool copy of the layout, true at the mines. Raises ValueError before they are laid.
    fn peek_mines<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        let mut mines = Output::zeroed(py, &self.dimensions())?;
        let cells = mines.sink();
        self.game.with(py, |game| game.layout().map(|plane| bits::unpack(plane, cells)))?;
        Ok(mines)
    }

    fn _metrics(&self, py: Python) -> PyResult<(usize, usize, usize)> {
        let metrics = self.game.with(py, |game| game.metrics())?;
        Ok((metrics.bbbv, metrics.openings, metrics.islands))
    }

    /// The open cells, where `counts >= 0`: a live, read-only view of bools, `(rows, cols)`.
    #[getter]
    fn revealed<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.revealed
            .view(py, &self.dimensions(), || Ok(self.game.with(py, Minefield::lend_revealed)))
    }

    /// The flags: a live, read-only view of bools, `(rows, cols)`.
    #[getter]
    fn flagged<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.flagged
            .view(py, &self.dimensions(), || Ok(self.game.with(py, Minefield::lend_flagged)))
    }

    /// 0 to 8 where revealed and -1 elsewhere: a live, read-only view of int8, `(rows, cols)`.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        self.counts.view(py, &self.dimensions(), || Ok(self.game.with(py, Minefield::lend_counts)))
    }

    fn _status(&self, py: Python) -> usize {
        self.game.with(py, |game| game.status()) as usize
    }

    /// Whether the game is won or lost.
    #[getter]
    fn done(&self, py: Python) -> bool {
        self.game.with(py, |game| game.is_over())
    }

    /// The `(row, col)` of the mine that went off, or None. That cell does not count as revealed.
    #[getter]
    fn exploded(&self, py: Python) -> Option<(usize, usize)> {
        self.game.with(py, |game| game.exploded()).map(|cell| self.shape.row_col(cell))
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> usize {
        self.shape.rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> usize {
        self.shape.cols()
    }

    /// `(rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.dimensions().into()
    }

    /// The number of mines.
    #[getter]
    fn mines(&self, py: Python) -> usize {
        self.game.with(py, |game| game.rules().mines())
    }

    /// The mines less the flags. It can go below 0.
    #[getter]
    fn mines_left(&self, py: Python) -> i64 {
        self.game.with(py, |game| game.mines_left())
    }

    /// The seed of this game, or None for a fixed layout.
    #[getter]
    fn seed(&self, py: Python) -> Option<i64> {
        self.game.with(py, |game| game.seed()).map(Seed::get)
    }

    /// The game's `ms.Rules`, which are its options but the seed.
    #[getter]
    fn rules(&self, py: Python) -> Public<PyRules> {
        Public(PyRules(self.game.with(py, |game| *game.rules())))
    }

    fn _rules(&self, py: Python) -> StatedRules {
        self.game.with(py, |game| game.rules().stated())
    }

    /// Whether the mines are laid. A protected first reveal lays them, and undoing it lifts them.
    #[getter]
    fn is_laid(&self, py: Python) -> bool {
        self.game.with(py, |game| game.layout().is_ok())
    }

    /// What the player sees now, as a `Position` to reason about. Flags are left out.
    #[getter]
    fn position(&self, py: Python) -> PyResult<Public<PyPosition>> {
        Ok(Public(PyPosition(self.game.with(py, |game| solver::Position::of(game))?)))
    }

    fn _moves(&self, py: Python) -> PyResult<Vec<(&'static str, usize, usize)>> {
        let moves = self.game.with(py, |game| memory::collect(game.moves()))?;
        Ok(memory::collect(moves.into_iter().map(|played| move_fields(self.shape, played)))?)
    }

    /// A line for each row: `0` to `8`, `.` if hidden, `F` for a flag, `!` for the mine that went off.
    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        PyString::from_bytes(py, &self.game.with(py, |game| game.text())?)
    }
}
