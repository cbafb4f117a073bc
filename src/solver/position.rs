//! What a player sees, and the questions that can be asked of it.

use num_bigint::BigUint;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Contradiction, Knowledge, LayoutCounter, Layouts, Mark, Scratch};
use crate::Result;
use crate::error::in_range;
use crate::game::{
    Cell, FirstClick, Frame, GameRef, HIDDEN, Minefield, Rules, Seed, Setup, Shape, Visible,
};
use crate::memory::{self, Sink};
use crate::work::{Meter, WORK_LIMIT};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    shape: Shape,
    counts: Vec<u8>,
    mines: usize,
    first_click: FirstClick,
}

impl Position {
    pub const MOST_SAMPLED_CELLS: i64 = 1 << 31;

    /// Checks each number by itself. Numbers that contradict each other are found only by counting.
    pub fn new<T: Copy + Into<i128>>(
        shape: Shape,
        counts: &[T],
        mines: i64,
        first_click: FirstClick,
    ) -> Result<Self> {
        assert_eq!(counts.len(), shape.cells());
        let mines = in_range("mines", mines, 0..=isize::MAX as i64)? as usize;
        let row_col = |index: usize| (index / shape.cols(), index % shape.cols());
        let is_wrong = |&count: &T| !(-1..=8).contains(&count.into());
        // The first pass never stops early, and so can use vector instructions.
        if counts.iter().fold(false, |any, count| any | is_wrong(count))
            && let Some(index) = counts.iter().position(is_wrong)
        {
            let (cell, count) = (row_col(index), counts[index].into());
            return Err(Contradiction::NotANumber { cell, count }.into());
        }
        let counts = memory::collect(counts.iter().map(|&count| count.into() as u8))?;
        let position = Self::unchecked(shape, counts, mines, first_click);
        position.check_room()?;
        let hidden = memchr::memchr_iter(HIDDEN, &position.counts).count();
        if mines > hidden {
            return Err(Contradiction::TooManyMines { mines, most: hidden }.into());
        }
        if position.is_protected() {
            Rules::new(shape, mines as i64, first_click, true)?;
        }
        Ok(position)
    }

    /// Checks that no number exceeds its hidden neighbours.
    fn check_room(&self) -> Result<()> {
        let tools = &mut *Scratch::default();
        tools.look(self.visible(), Frame::whole(self.shape))?;
        let Some((cell, room)) = tools.settled.first_without_room(&tools.visible) else {
            return Ok(());
        };
        let (cell, number) = (self.shape.row_col(cell), self.counts[cell.index()]);
        Err(Contradiction::NoRoom { cell, number, room }.into())
    }

    /// A position of a real game, which needs no checks.
    pub(crate) fn in_game(rules: &Rules, counts: Vec<u8>) -> Self {
        Self::unchecked(rules.shape(), counts, rules.mines(), rules.first_click())
    }

    /// The first-click rule is dropped once a cell is open, so that it plays no part in equality.
    fn unchecked(shape: Shape, counts: Vec<u8>, mines: usize, first_click: FirstClick) -> Self {
        let position = Self { shape, counts, mines, first_click };
        if position.is_blank() {
            position
        } else {
            Self { first_click: FirstClick::Any, ..position }
        }
    }

    pub fn of(field: &Minefield) -> Result<Self> {
        Self::of_game(field.setup(), field.as_it_stands())
    }

    pub fn of_game(setup: &Setup, GameRef { state, mines, open }: GameRef) -> Result<Self> {
        Ok(Self::in_game(&state.rules(&setup.rules), setup.counts(mines, open)?))
    }

    pub fn visible(&self) -> Visible<'_> {
        Visible::of_counts(self.shape, &self.counts, self.mines, self.first_click)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of each cell, or [`HIDDEN`].
    pub fn counts(&self) -> &[u8] {
        &self.counts
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    pub fn first_click(&self) -> FirstClick {
        self.first_click
    }

    pub fn hidden(&self) -> impl Iterator<Item = Cell> {
        self.shape.all_cells().filter(|cell| self.counts[cell.index()] == HIDDEN)
    }

    pub fn is_blank(&self) -> bool {
        self.counts.iter().all(|&count| count == HIDDEN)
    }

    /// Whether the next reveal is a first one that cannot lose.
    pub fn is_protected(&self) -> bool {
        self.first_click != FirstClick::Any
    }

    /// Each cell's digit, or the symbol `hidden`.
    pub fn symbols(&self, hidden: u8) -> Result<Vec<u8>> {
        let symbol = |&count: &u8| if count == HIDDEN { hidden } else { b'0' + count };
        memory::collect(self.counts.iter().map(symbol))
    }

    /// The board as text, with a line for each row and `.` for a hidden cell.
    pub fn text(&self) -> Result<Vec<u8>> {
        self.shape.lines(&self.symbols(b'.')?)
    }

    /// Settles what one or two numbers at a time decide, and sweeps the rest into `counter`.
    pub(crate) fn sweep(
        &self,
        counter: &mut LayoutCounter,
        meter: &mut Meter,
    ) -> Result<Knowledge> {
        let knowledge = Knowledge::deduced(self)?;
        counter.sweep(&knowledge, meter.allow(WORK_LIMIT))?;
        Ok(knowledge)
    }

    /// Writes each cell's chance of being a mine.
    pub fn probabilities<'a>(
        &self,
        meter: &mut Meter,
        out: impl Into<Sink<'a, f64>>,
    ) -> Result<()> {
        self.visible().probabilities(None, &mut Scratch::default(), meter, out.into())
    }

    pub fn count_layouts(&self, meter: &mut Meter) -> Result<BigUint> {
        let mut counter = LayoutCounter::default();
        let knowledge = self.sweep(&mut counter, meter)?;
        super::exact::count(&counter.graph, &knowledge, meter)
    }

    /// Fills `out` with layouts drawn uniformly from those that fit, as 1 for each mine.
    pub fn sample<'a>(
        &self,
        seed: Seed,
        meter: &mut Meter,
        out: impl Into<Sink<'a, u8>>,
    ) -> Result<()> {
        let mut counter = LayoutCounter::default();
        let knowledge = self.sweep(&mut counter, meter)?;
        let mut layouts = Layouts::new(&counter, &knowledge, meter)?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.get() as u64);
        for mut layout in out.into().chunks(self.shape.cells()) {
            meter.allow(WORK_LIMIT).spend(layout.len() as u64)?;
            layout.write_all(
                knowledge.cells().map(|cell| (knowledge.mark(cell) == Mark::Mine).into()),
            );
            layouts.draw(&mut rng, |cell| layout.set(knowledge.unpadded(cell).index(), 1));
        }
        Ok(())
    }
}
