//! The `Minefield` class.

use numpy::PyUntypedArray;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};

use super::arguments;
use super::arrays::{Incoming, Layer, Output};
use super::lock::{Lock, QuickLock};
use super::position::PyPosition;
use super::rules::PyRules;
use super::{calls, values};
use crate::game::{Level, Minefield, Move, MoveKind, Seed, Shape, Start, bits};
use crate::solver;
use crate::work::Meter;
use crate::{Error, generate, memory};

/// One game of Minesweeper. Cells are `(row, col)`, from 0 at the top left.
///
/// Args:
///     rows, cols: The sides, from 1 to 4096.
///     mines: How many. They are laid at the first reveal.
///     seed: An integer from 0 to 2**63 - 1, or None to draw one. The same seed, options
///         and first reveal give the same board everywhere.
///     first_click: "opening" keeps the first cell and its neighbours free of mines,
///         "safe" keeps that cell free, and "any" protects nothing.
///     flood: Whether revealing a 0 opens its neighbours, and so on.
///     no_guess: Whether the board must be one that logic alone clears from the first reveal,
///         which must be an "opening". That reveal raises ValueError if none is found.
///
/// A move that changes nothing returns 0 and is not recorded. One that would change a
/// finished game raises `GameOverError`, and a cell off the board raises `IndexError`.
///
/// >>> field = Minefield.beginner(seed=7)
/// >>> opened = field.reveal(4, 4)
/// >>> field.status
/// <Status.PLAYING: 'playing'>
#[pyclass(name = "Minefield", frozen, weakref, module = "minesweeper")]
pub struct PyMinefield {
    pub(super) game: QuickLock<Minefield>,
    /// Nothing else about the game is fixed: an environment deals games with other rules onto it.
    pub(super) shape: Shape,
    counts: Layer,
    revealed: Layer,
    flagged: Layer,
}

impl PyMinefield {
    pub(super) fn wrap(py: Python, game: Minefield) -> PyResult<Self> {
        Ok(Self {
            shape: game.rules().shape(),
            counts: Layer::new(py, game.counts_layer().lease())?,
            revealed: Layer::new(py, game.revealed_layer().lease())?,
            flagged: Layer::new(py, game.flagged_layer().lease())?,
            game: QuickLock::new(game),
        })
    }

    #[inline(always)]
    fn make(
        &self,
        py: Python,
        kind: MoveKind,
        row: &Bound<PyAny>,
        col: Option<&Bound<PyAny>>,
    ) -> PyResult<u32> {
        let cell = arguments::cell(self.shape, row, col)?;
        self.apply(py, Move { kind, cell })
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
            |game| Ok(game.layout_request(played)),
            |request, interrupt| {
                request
                    .map(|request| generate::layout(request, &mut Meter::new(interrupt)))
                    .transpose()
            },
            |game, layout| game.play_with(played, |_| layout.ok_or(Error::NeedsLayout)),
        )
    }

    pub(super) fn dimensions(&self) -> [usize; 2] {
        [self.rows(), self.cols()]
    }
}

fn of_level<'py>(
    class: &Bound<'py, PyType>,
    Level { rows, cols, mines, .. }: Level,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    class.call((rows, cols, mines), options)
}

#[pymethods]
impl PyMinefield {
    #[new]
    #[pyo3(signature = (rows=9, cols=9, mines=10, *, seed=None, first_click="opening", flood=true, no_guess=false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        py: Python,
        #[pyo3(from_py_with = arguments::rows)] rows: i64,
        #[pyo3(from_py_with = arguments::cols)] cols: i64,
        #[pyo3(from_py_with = arguments::mines)] mines: i64,
        #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>,
        #[pyo3(from_py_with = arguments::first_click)] first_click: &str,
        #[pyo3(from_py_with = arguments::flood)] flood: bool,
        #[pyo3(from_py_with = arguments::no_guess)] no_guess: bool,
    ) -> PyResult<Self> {
        let rules =
            arguments::rules(rows, cols, mines, first_click, flood)?.with_no_guess(no_guess)?;
        Self::wrap(py, Minefield::new(rules, Seed::given_or_drawn(seed)?)?)
    }

    /// A 9x9 game with 10 mines. The options are the constructor's keywords.
    #[classmethod]
    #[pyo3(signature = (**options))]
    fn beginner<'py>(
        class: &Bound<'py, PyType>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        of_level(class, Level::BEGINNER, options)
    }

    /// A 16x16 game with 40 mines. The options are the constructor's keywords.
    #[classmethod]
    #[pyo3(signature = (**options))]
    fn intermediate<'py>(
        class: &Bound<'py, PyType>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        of_level(class, Level::INTERMEDIATE, options)
    }

    /// A game of 16 rows by 30 columns with 99 mines. The options are the constructor's keywords.
    #[classmethod]
    #[pyo3(signature = (**options))]
    fn expert<'py>(
        class: &Bound<'py, PyType>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        of_level(class, Level::EXPERT, options)
    }

    /// A game on a fixed layout: 2-D bools, or 0 and 1, that are true at the mines.
    ///
    /// `revealed`, of the same shape, marks cells that are open at the start; no flood
    /// spreads from them. The game has no seed, and `reset` starts it over.
    #[staticmethod]
    #[pyo3(signature = (layout, *, revealed=None, flood=true))]
    fn from_mines(
        py: Python,
        layout: &Bound<PyAny>,
        revealed: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::flood)] flood: bool,
    ) -> PyResult<Self> {
        let layout = Incoming::new("layout", layout)?;
        if layout.is_text() {
            return Err(PyTypeError::new_err(
                "layout must be bools, not text; minesweeper.loads(\"*..\\n...\") reads a board as text",
            ));
        }
        let shape = layout.board_shape()?;
        let mines = layout.plane(shape)?;
        let open = match revealed {
            Some(cells) => {
                Incoming::new("revealed", cells)?.require_shape(layout.shape())?.plane(shape)?
            }
            None => bits::empty(shape)?,
        };
        let start = Start { mines, open, exploded: None };
        Self::wrap(py, Minefield::starting_at(start.fixed_rules(shape, flood)?, None, start)?)
    }

    /// Open a cell, and the opening around it if it touches no mine.
    ///
    /// Returns how many safe cells that opened: 0 for a mine, a flag or an open cell.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn reveal(&self, py: Python, row: &Bound<PyAny>, col: Option<&Bound<PyAny>>) -> PyResult<u32> {
        self.make(py, MoveKind::Reveal, row, col)
    }

    /// Reveal the unflagged neighbours of an open number that has just that many flags.
    ///
    /// Returns how many safe cells that opened. If a flag is wrong, the safe cells still
    /// open and the first mine in row order goes off.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn chord(&self, py: Python, row: &Bound<PyAny>, col: Option<&Bound<PyAny>>) -> PyResult<u32> {
        self.make(py, MoveKind::Chord, row, col)
    }

    /// Flag a hidden cell, which keeps it shut to reveals and floods.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn flag(&self, py: Python, row: &Bound<PyAny>, col: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.make(py, MoveKind::Flag, row, col).map(drop)
    }

    /// Remove a cell's flag.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn unflag(&self, py: Python, row: &Bound<PyAny>, col: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.make(py, MoveKind::Unflag, row, col).map(drop)
    }

    /// Flag a hidden cell, or remove its flag if it has one.
    #[pyo3(signature = (row, col=None), text_signature = "($self, row, col)")]
    fn toggle_flag(
        &self,
        py: Python,
        row: &Bound<PyAny>,
        col: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let cell = arguments::cell(self.shape, row, col)?;
        self.game.try_with(py, |game| {
            let kind = if game.is_flagged(cell) { MoveKind::Unflag } else { MoveKind::Flag };
            game.play(Move { kind, cell }).map(drop)
        })
    }

    /// Make a `Move`, such as one from `moves`, and return how many safe cells it opened.
    fn play(&self, py: Python, r#move: &Bound<PyAny>) -> PyResult<u32> {
        self.apply(py, values::to_move(self.shape, r#move)?)
    }

    /// Take back the last move, a fatal one too. Returns False if there is none.
    fn undo(&self, py: Python) -> bool {
        self.game.with(py, |game| game.undo())
    }

    /// Start the game of `seed` in the same memory, so that views stay live.
    ///
    /// With no seed, moves on to one derived from the current seed. A fixed layout starts
    /// over, whatever the seed.
    #[pyo3(signature = (seed=None))]
    fn reset(&self, py: Python, #[pyo3(from_py_with = arguments::seed)] seed: Option<Seed>) {
        self.game.with(py, |game| game.reset(seed));
    }

    /// An independent copy, with its moves.
    fn copy(&self, py: Python) -> PyResult<Self> {
        Self::wrap(py, self.game.with(py, |game| game.try_clone())?)
    }

    /// A bool copy of the layout, true at the mines. Raises ValueError before they are laid.
    fn peek_mines<'py>(&self, py: Python<'py>) -> PyResult<Output<'py, bool>> {
        let mut mines = Output::new(py, &self.dimensions())?;
        let cells = mines.sink();
        self.game.with(py, |game| game.layout().map(|plane| bits::unpack(plane, cells)))?;
        Ok(mines)
    }

    /// The layout's 3BV, openings and islands. Raises ValueError before the mines are laid.
    fn metrics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::metrics(py, self.game.with(py, |game| game.metrics())?)
    }

    /// The open cells: a live, read-only view of bools, `(rows, cols)`.
    #[getter]
    fn revealed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
        self.revealed.view::<bool>(py, &self.dimensions())
    }

    /// The flags: a live, read-only view of bools, `(rows, cols)`.
    #[getter]
    fn flagged<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
        self.flagged.view::<bool>(py, &self.dimensions())
    }

    /// 0 to 8 where revealed and -1 elsewhere: a live, read-only view of int8, `(rows, cols)`.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
        self.counts.view::<i8>(py, &self.dimensions())
    }

    /// Where the game stands, as a `Status`.
    #[getter]
    fn status(&self, py: Python) -> PyResult<Py<PyAny>> {
        values::status(py, self.game.with(py, |game| game.status()))
    }

    /// Whether the game is won or lost.
    #[getter]
    fn done(&self, py: Python) -> bool {
        self.game.with(py, |game| game.is_over())
    }

    /// The `(row, col)` of the mine that went off, or None.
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
        self.rules(py).0.mines()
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

    /// What protects the first reveal: "opening", "safe" or "any".
    #[getter]
    fn first_click(&self, py: Python) -> &'static str {
        self.rules(py).0.first_click().name()
    }

    /// Whether revealing a 0 opens its neighbours.
    #[getter]
    fn flood(&self, py: Python) -> bool {
        self.rules(py).0.flood()
    }

    /// Whether the board can be cleared from the first reveal without a guess.
    #[getter]
    fn no_guess(&self, py: Python) -> bool {
        self.rules(py).0.no_guess()
    }

    /// All of the options above, as a `Rules`.
    #[getter]
    pub(super) fn rules(&self, py: Python) -> PyRules {
        PyRules(self.game.with(py, |game| *game.rules()))
    }

    /// Whether the mines are laid. A protected first reveal lays them, and its undo lifts them.
    #[getter]
    fn is_laid(&self, py: Python) -> bool {
        self.game.with(py, |game| game.layout().is_ok())
    }

    /// What the player sees now, as a `Position` to reason about. Flags are left out.
    #[getter]
    fn position(&self, py: Python) -> PyResult<PyPosition> {
        Ok(PyPosition(self.game.with(py, |game| solver::Position::of(game))?))
    }

    /// The moves that changed the game, oldest first: a tuple of `Move`.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let moves = self.game.with(py, |game| memory::collect(game.moves()))?;
        let list = pyo3::types::PyList::empty(py);
        for played in moves {
            list.append(values::from_move(py, self.shape, played)?)?;
        }
        list.as_sequence().to_tuple()
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        PyString::from_bytes(py, &self.game.with(py, |game| game.text())?)
    }

    fn __repr__(&self, py: Python) -> String {
        let keywords = self.rules(py).0;
        match self.seed(py) {
            Some(seed) => format!("Minefield({keywords}, seed={seed})"),
            None => format!("<Minefield on a fixed layout, {keywords}>"),
        }
    }

    /// The picture that notebooks show.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        calls::notebook_picture(this)
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> PyResult<Self> {
        self.copy(py)
    }
}
