//! One game with all that a player can do: flags, chords, and a history to undo.

mod moves;

use std::sync::Arc;

use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::bits;
use super::{
    Board, Cell, FirstClick, FloodQueue, GameRef, Metrics, Picture, Rules, Seed, Setup, Start,
    State, Status, Visible,
};
use crate::memory::{self, Lease, SharedBytes, Sink};
use crate::{Error, Result};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    VariantNames,
    IntoStaticStr,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MoveKind {
    Reveal,
    Chord,
    Flag,
    Unflag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub kind: MoveKind,
    pub cell: Cell,
}

impl Move {
    #[inline(always)]
    pub fn reveal(cell: Cell) -> Self {
        Self { kind: MoveKind::Reveal, cell }
    }
}

/// Where the mines lay before a move had them drawn again.
pub struct EarlierLayout {
    pub mines: Vec<u64>,
    /// The index of that move.
    pub until: usize,
}

/// ```
/// use minesweeper::game::{FirstClick, Minefield, Move, MoveKind, Rules, Seed, Shape};
///
/// let shape = Shape::new(9, 9)?;
/// let mut field = Minefield::new(Rules::new(shape, 10, FirstClick::Opening, true)?, Seed::new(4)?)?;
/// assert_eq!(field.play(Move { kind: MoveKind::Reveal, cell: shape.cell(4, 4)? })?, 43);
/// assert!(field.undo());
/// # minesweeper::Result::Ok(())
/// ```
pub struct Minefield {
    setup: Arc<Setup>,
    /// This game's own rules, which may have another total than those of `setup`.
    rules: Rules,
    state: State,
    mines: Vec<u64>,
    open: Vec<u64>,
    flags: Vec<u64>,
    counts: SharedBytes,
    revealed: SharedBytes,
    flagged: SharedBytes,
    queue: FloodQueue,
    /// Each move, with how many cells it opened.
    history: Vec<(Move, u32)>,
    /// The cells that moves opened, in order. Room for every cell is reserved at the start, so that
    /// a flood cannot run out of memory midway.
    opened: Vec<Cell>,
    /// Undo brings these back, so that a game always follows from its seed and its moves.
    earlier_layouts: Vec<EarlierLayout>,
    /// On a fixed layout, a first click that the player knew to be safe: a UCI world's start cell, or
    /// that of a replay whose program laid the mines only after it.
    pub protected_click: Option<Cell>,
    revision: u64,
}

impl Minefield {
    /// The game of `seed`, with nothing open.
    pub fn new(rules: Rules, seed: Seed) -> Result<Self> {
        let mut field = Self::blank(Arc::new(Setup::new(rules)?))?;
        field.reset(Some(seed));
        Ok(field)
    }

    /// A game that begins at `start`. With no seed, its layout is fixed.
    pub fn starting_at(rules: Rules, seed: Option<Seed>, start: Start) -> Result<Self> {
        let setup = Arc::new(Setup::new(rules)?);
        let blank = State::new(seed.unwrap_or_default(), rules.safe_cells());
        Self::of(setup.clone(), start.game(&setup, State { is_fixed: seed.is_none(), ..blank })?)
    }

    /// A copy of a game that is kept elsewhere, under `setup`.
    pub fn of(setup: Arc<Setup>, game: GameRef) -> Result<Self> {
        let mut field = Self::blank(setup)?;
        field.copy_from(game)?;
        Ok(field)
    }

    /// Becomes a copy of `game`, in the same memory and with no history.
    pub fn copy_from(&mut self, game: GameRef) -> Result<()> {
        memory::reserve(&mut self.history, 1)?;
        self.forget_moves();
        self.rules = game.state.rules(&self.setup.rules);
        self.board().0.copy_from(game);
        // A fixed layout starts over by taking its moves back, so a fatal click has to be a move.
        if let Some(cell) = game.state.exploded.filter(|_| game.state.is_fixed) {
            self.history.push((Move { kind: MoveKind::Reveal, cell }, 0));
        }
        Ok(())
    }

    fn blank(setup: Arc<Setup>) -> Result<Self> {
        let shape = setup.rules.shape();
        Ok(Self {
            rules: setup.rules,
            state: State::default(),
            mines: bits::empty(shape)?,
            open: bits::empty(shape)?,
            flags: bits::empty(shape)?,
            counts: SharedBytes::new(shape.cells())?,
            revealed: SharedBytes::new(shape.cells())?,
            flagged: SharedBytes::new(shape.cells())?,
            queue: FloodQueue::new(setup.words())?,
            history: Vec::new(),
            opened: memory::with_capacity(shape.cells())?,
            earlier_layouts: Vec::new(),
            protected_click: None,
            revision: 0,
            setup,
        })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::of(self.setup.clone(), self.as_it_stands())?;
        copy.history = memory::copy_of(&self.history)?;
        copy.protected_click = self.protected_click;
        copy.opened.extend_from_slice(&self.opened);
        for &EarlierLayout { ref mines, until } in &self.earlier_layouts {
            let earlier = EarlierLayout { mines: memory::copy_of(mines)?, until };
            memory::push(&mut copy.earlier_layouts, earlier)?;
        }
        bits::members(&self.flags).for_each(|cell| copy.toggle_flag(cell));
        Ok(copy)
    }

    #[inline(always)]
    fn board(&mut self) -> (Board<'_>, &mut Vec<Cell>) {
        self.revision += 1;
        let board = Board {
            setup: &self.setup,
            state: &mut self.state,
            mines: &mut self.mines,
            open: &mut self.open,
            flags: &self.flags,
            picture: Picture { counts: self.counts.sink(), revealed: self.revealed.sink() },
            queue: &mut self.queue,
        };
        (board, &mut self.opened)
    }

    /// Starts the game of `seed`, or of the next seed. A fixed layout starts over.
    pub fn reset(&mut self, seed: Option<Seed>) {
        if self.state.is_fixed {
            while self.undo() {}
            return;
        }
        self.restart(seed.unwrap_or(self.state.seed.next()), self.rules.safe_cells());
    }

    /// Starts the game of `seed` on a fresh board with this many safe cells.
    pub fn restart(&mut self, seed: Seed, safe_cells: usize) {
        self.board().0.restart(seed, safe_cells);
        self.rules = self.state.rules(&self.setup.rules);
        self.forget_moves();
    }

    /// Plays the games to come under `setup`, which must have this game's shape.
    pub fn use_setup(&mut self, setup: &Arc<Setup>) {
        if !Arc::ptr_eq(&self.setup, setup) {
            self.setup = setup.clone();
        }
    }

    fn forget_moves(&mut self) {
        self.protected_click = None;
        self.opened.clear();
        self.history.clear();
        self.earlier_layouts.clear();
        self.flags.fill(0);
        self.flagged.sink().fill(0);
    }

    /// A number that grows whenever the game changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn count_a_change(&mut self) {
        self.revision += 1;
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn as_it_stands(&self) -> GameRef<'_> {
        GameRef { state: self.state, mines: &self.mines, open: &self.open }
    }

    pub fn visible(&self) -> Visible<'_> {
        Visible::of_game(&self.setup, self.as_it_stands())
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn seed(&self) -> Option<Seed> {
        (!self.state.is_fixed).then_some(self.state.seed)
    }

    pub fn status(&self) -> Status {
        self.state.status()
    }

    pub fn is_over(&self) -> bool {
        self.state.is_over()
    }

    pub fn exploded(&self) -> Option<Cell> {
        self.state.exploded
    }

    /// Whether a reveal of `cell` would be a first click that the player knew could not lose.
    pub fn protects(&self, cell: Cell) -> bool {
        let is_protected = self.rules.first_click() != FirstClick::Any;
        self.state.opened == 0 && (is_protected || self.protected_click == Some(cell))
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        bits::contains(&self.open, cell)
    }

    pub fn is_flagged(&self, cell: Cell) -> bool {
        bits::contains(&self.flags, cell)
    }

    /// Whether a cell is neither open nor flagged.
    pub fn is_shut(&self, cell: Cell) -> bool {
        !self.is_open(cell) && !self.is_flagged(cell)
    }

    /// The number that a cell shows when it is open.
    #[inline]
    pub fn number(&self, cell: Cell) -> u8 {
        self.setup.grid.count_around(&self.mines, cell)
    }

    pub fn mines_left(&self) -> i64 {
        self.rules().mines() as i64 - bits::count(&self.flags) as i64
    }

    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.history.iter().map(|&(played, _)| played)
    }

    /// The cells that moves have opened, in order.
    pub fn opened_cells(&self) -> &[Cell] {
        &self.opened
    }

    /// The plane of mines.
    pub fn layout(&self) -> Result<&[u64]> {
        if self.state.is_laid(self.rules()) { Ok(&self.mines) } else { Err(Error::NotLaid) }
    }

    /// The layouts that the game has had before this one, oldest first.
    pub fn earlier_layouts(&self) -> &[EarlierLayout] {
        &self.earlier_layouts
    }

    /// The layout on which the move at this index was made. With `None` it is the one before them all.
    pub fn layout_at(&self, index: Option<usize>) -> &[u64] {
        let replaced = self.earlier_layouts.partition_point(|it| Some(it.until) <= index);
        self.earlier_layouts.get(replaced).map_or(&self.mines, |earlier| &earlier.mines)
    }

    /// Gives a fixed layout the seed from which its mines are drawn again in a game without luck.
    pub fn seed_redraws(&mut self, seed: Seed) {
        assert!(self.state.is_fixed);
        self.state.seed = seed;
    }

    pub fn metrics(&self) -> Result<Metrics> {
        Metrics::of(&self.setup.grid, self.layout()?)
    }

    /// How the game stood before its first move, or `None` if it was the blank board of its seed.
    pub fn start(&self) -> Result<Option<Start>> {
        let exploded = self.state.exploded.filter(|_| self.history.is_empty());
        if !self.state.is_fixed
            && exploded.is_none()
            && self.opened.len() == self.state.opened as usize
        {
            return Ok(None);
        }
        let mines = memory::copy_of(self.layout_at(None))?;
        let mut open = memory::copy_of(&self.open)?;
        for &cell in &self.opened {
            bits::toggle(&mut open, cell);
        }
        Ok(Some(Start { mines, open, exploded }))
    }

    pub fn lend_counts(&mut self) -> Lease {
        self.counts.lend()
    }

    pub fn lend_revealed(&mut self) -> Lease {
        self.revealed.lend()
    }

    pub fn lend_flagged(&mut self) -> Lease {
        self.flagged.lend()
    }

    /// Writes the number of each cell, or [`super::HIDDEN`].
    #[inline]
    pub fn write_counts(&self, out: Sink<u8>) {
        let draw =
            |out: Sink<u8>| self.setup.draw(&self.mines, &self.open, Picture::counts_only(out));
        self.counts.copy_or(0, out.into(), draw);
    }

    /// Writes 1 for each cell that [`Self::is_shut`], and 0 for the others.
    pub fn write_shut(&self, out: Sink<u8>) {
        bits::unpack_words(
            self.open.iter().zip(&self.flags).map(|(open, flags)| !(open | flags)),
            out,
        );
    }

    pub fn counts(&self) -> Result<Vec<u8>> {
        self.setup.counts(&self.mines, &self.open)
    }

    /// What a player sees, as a character for each cell.
    pub fn symbols(&self) -> Result<Vec<u8>> {
        let mut symbols = memory::with_capacity(self.rules().shape().cells())?;
        symbols.resize(self.rules().shape().cells(), b'.');
        for cell in bits::members(&self.open) {
            symbols[cell.index()] = b'0' + self.number(cell);
        }
        for cell in bits::members(&self.flags) {
            symbols[cell.index()] = b'F';
        }
        if let Some(cell) = self.state.exploded {
            symbols[cell.index()] = b'!';
        }
        Ok(symbols)
    }

    /// [`Self::symbols`] with a line for each row.
    pub fn text(&self) -> Result<Vec<u8>> {
        self.rules().shape().lines(&self.symbols()?)
    }
}
