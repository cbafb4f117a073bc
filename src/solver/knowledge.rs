//! What is known of each cell, kept up to date as cells are settled and opened.

use super::{Contradiction, Position};
use crate::game::{Cell, HIDDEN, Shape, bits};
use crate::{Result, memory};

/// A cell's index in the board with a border around it, where every cell has eight neighbours.
pub type Site = u32;

/// The neighbours in row order. A set of them is a byte, and direction `d` is opposite `7 - d`.
pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    Border,
    Unknown,
    Mine,
    /// Proved safe, but its number has not been seen.
    Safe,
    Open,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub mark: Mark,
    /// The number, or 0 until there is one, less the known mines around.
    pub need: i8,
    /// Which neighbours are unknown.
    pub unknown: u8,
    /// Which neighbours are open. Kept only while the cell is unknown.
    pub numbers: u8,
    pub awaits_single: bool,
    pub awaits_pair: bool,
}

#[derive(Default)]
pub struct Knowledge {
    shape: Option<Shape>,
    pub(super) stride: u32,
    offsets: [i32; 8],
    pub(super) spots: Vec<Spot>,
    /// The open cells that may still touch an unknown one.
    pub(super) numbers: Vec<Site>,
    safe: Vec<Site>,
    mines: usize,
    known_mines: usize,
    unknown_cells: usize,
    /// The numbers that have changed since they were last tried alone, and in pairs.
    pub(super) singles: Vec<Site>,
    pub(super) pairs: Vec<Site>,
}

/// For each site, its hidden neighbours in the low byte and its open ones in the high byte.
fn surroundings(position: &Position) -> Result<Vec<u16>> {
    let shape = position.shape();
    let stride = shape.cols() + 2;
    let mut kinds = memory::zeroed::<u16>((shape.rows() + 2) * stride)?;
    let rows = position.counts().chunks_exact(shape.cols());
    for (counts, kinds) in rows.zip(kinds[stride + 1..].chunks_mut(stride)) {
        for (kind, &count) in kinds.iter_mut().zip(counts) {
            *kind = if count == HIDDEN { 1 } else { 1 << 8 };
        }
    }
    let mut around = memory::zeroed::<u16>(kinds.len())?;
    for (direction, (rows, cols)) in DIRECTIONS.into_iter().enumerate() {
        let neighbours = &kinds[(rows + 1) as usize * stride + (cols + 1) as usize..];
        for (around, kind) in around[stride + 1..].iter_mut().zip(neighbours) {
            *around |= kind << direction;
        }
    }
    Ok(around)
}

impl Knowledge {
    /// The numbers as they stand, with nothing deduced yet.
    pub fn new(position: &Position) -> Result<Self> {
        let (shape, around) = (position.shape(), surroundings(position)?);
        let stride = shape.cols() + 2;
        let mut spots = memory::collect(std::iter::repeat_n(Spot::default(), around.len()))?;
        let (mut numbers, mut unknown_cells) = (Vec::with_capacity(128), 0);
        for (row, counts) in position.counts().chunks_exact(shape.cols()).enumerate() {
            memory::reserve(&mut numbers, counts.len())?;
            for (site, &count) in ((row + 1) * stride + 1..).zip(counts) {
                let [unknown, open] = around[site].to_le_bytes();
                let is_hidden = count == HIDDEN;
                let is_number = !is_hidden && unknown != 0;
                spots[site] = Spot {
                    mark: if is_hidden { Mark::Unknown } else { Mark::Open },
                    need: if is_hidden { 0 } else { count as i8 },
                    unknown,
                    numbers: open,
                    awaits_single: is_number,
                    awaits_pair: false,
                };
                unknown_cells += usize::from(is_hidden);
                if is_number {
                    numbers.push(site as Site);
                }
            }
        }
        Ok(Self {
            shape: Some(shape),
            stride: stride as u32,
            offsets: DIRECTIONS.map(|(rows, cols)| rows * stride as i32 + cols),
            spots,
            singles: memory::collect(numbers.iter().copied())?,
            pairs: Vec::with_capacity(64),
            numbers,
            safe: Vec::new(),
            mines: position.mines(),
            known_mines: 0,
            unknown_cells,
        })
    }

    /// Checks that no number exceeds its hidden neighbours.
    pub(super) fn check_room(position: &Position) -> Result<()> {
        let (cols, around) = (position.shape().cols(), surroundings(position)?);
        let rows = position.counts().chunks_exact(cols).zip(around[cols + 3..].chunks(cols + 2));
        for (row, (counts, around)) in rows.enumerate() {
            for (col, (&number, &around)) in counts.iter().zip(around).enumerate() {
                let room = size(around as u8);
                if number as i8 > room {
                    let room = room as u32;
                    return Err(Contradiction::NoRoom { cell: (row, col), number, room }.into());
                }
            }
        }
        Ok(())
    }

    /// Becomes a copy of `other` in which to try something out, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        (self.shape, self.stride, self.offsets) = (other.shape, other.stride, other.offsets);
        (self.mines, self.known_mines) = (other.mines, other.known_mines);
        self.unknown_cells = other.unknown_cells;
        self.spots.clone_from(&other.spots);
        self.singles.clone_from(&other.singles);
        self.pairs.clone_from(&other.pairs);
        self.numbers.clone_from(&other.numbers);
        self.safe.clone_from(&other.safe);
    }

    pub fn shape(&self) -> Shape {
        self.shape.expect("knowledge is made from a position before it is used")
    }

    pub fn site(&self, cell: Cell) -> Site {
        let (row, col) = self.shape().row_col(cell);
        (row as u32 + 1) * self.stride + col as u32 + 1
    }

    #[inline]
    pub fn row_col(&self, site: Site) -> (usize, usize) {
        ((site / self.stride - 1) as usize, (site % self.stride - 1) as usize)
    }

    #[inline]
    pub fn cell(&self, site: Site) -> Cell {
        let (row, col) = self.row_col(site);
        self.shape().cell(row as i64, col as i64).expect("only the border is off the board")
    }

    /// The site of every cell, in row order.
    pub fn sites(&self) -> impl Iterator<Item = Site> + use<> {
        let (rows, stride) = (self.shape().rows() as u32, self.stride);
        (1..=rows).flat_map(move |row| row * stride + 1..(row + 1) * stride - 1)
    }

    /// The unknown cells, in row order.
    pub fn unknown(&self) -> impl Iterator<Item = Site> {
        (0..).zip(&self.spots).filter(|(_, spot)| spot.mark == Mark::Unknown).map(|(site, _)| site)
    }

    #[inline(always)]
    pub(super) fn spot(&self, site: Site) -> Spot {
        self.spots[site as usize]
    }

    #[inline(always)]
    pub fn mark(&self, site: Site) -> Mark {
        self.spots[site as usize].mark
    }

    /// The neighbours of `site` that lie in these directions.
    #[inline(always)]
    pub(super) fn towards(&self, site: Site, directions: u8) -> impl Iterator<Item = Site> + use<> {
        let offsets = self.offsets;
        bits::ones(directions.into()).map(move |way| site.wrapping_add_signed(offsets[way % 8]))
    }

    /// The site this many rows and columns away, which must be no further off than the border.
    #[inline]
    pub fn beside(&self, site: Site, (rows, cols): (i32, i32)) -> Site {
        site.wrapping_add_signed(rows * self.stride as i32 + cols)
    }

    /// All eight, the border included.
    pub fn neighbours(&self, site: Site) -> impl Iterator<Item = Site> + use<> {
        self.towards(site, u8::MAX)
    }

    #[inline(always)]
    pub fn unknown_around(&self, site: Site) -> impl Iterator<Item = Site> + use<> {
        self.towards(site, self.spot(site).unknown)
    }

    #[inline(always)]
    pub fn count_unknown_around(&self, site: Site) -> u8 {
        size(self.spot(site).unknown) as u8
    }

    /// The open cells around an unknown one.
    #[inline(always)]
    pub fn numbers_around(&self, site: Site) -> impl Iterator<Item = Site> + use<> {
        self.towards(site, self.spot(site).numbers)
    }

    /// Whether an unknown cell touches no number.
    #[inline(always)]
    pub fn is_interior(&self, site: Site) -> bool {
        self.spot(site).numbers == 0
    }

    /// How many mines an open cell has among its unknown neighbours.
    #[inline(always)]
    pub fn need(&self, site: Site) -> i8 {
        self.spot(site).need
    }

    /// The open cells that touch an unknown one.
    pub fn numbers(&self) -> impl Iterator<Item = Site> {
        self.numbers.iter().copied().filter(|&site| self.spot(site).unknown != 0)
    }

    /// One of [`Self::numbers`]. `choose` gives an index below the count that it is told.
    pub fn any_number(&mut self, mut choose: impl FnMut(usize) -> usize) -> Option<Site> {
        while !self.numbers.is_empty() {
            let index = choose(self.numbers.len());
            if self.spot(self.numbers[index]).unknown != 0 {
                return Some(self.numbers[index]);
            }
            self.numbers.swap_remove(index);
        }
        None
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    pub fn known_mines(&self) -> usize {
        self.known_mines
    }

    pub fn unknown_cells(&self) -> usize {
        self.unknown_cells
    }

    /// The cells that have been proved safe and not yet taken.
    pub fn safe(&self) -> &[Site] {
        &self.safe
    }

    pub fn take_safe(&mut self) -> Option<Site> {
        self.safe.pop()
    }

    /// Records what an unknown cell is.
    #[inline]
    pub fn settle(&mut self, site: Site, is_mine: bool) {
        debug_assert_eq!(self.mark(site), Mark::Unknown);
        self.spots[site as usize].mark = if is_mine { Mark::Mine } else { Mark::Safe };
        self.unknown_cells -= 1;
        self.known_mines += usize::from(is_mine);
        if !is_mine {
            self.safe.push(site);
        }
        for (direction, offset) in self.offsets.into_iter().enumerate() {
            let spot = &mut self.spots[site.wrapping_add_signed(offset) as usize];
            spot.unknown &= !(0x80 >> direction);
            spot.need -= i8::from(is_mine);
        }
        for number in self.numbers_around(site) {
            self.reconsider(number);
        }
    }

    /// Records the number on a cell that is unknown or safe.
    #[inline]
    pub fn open(&mut self, site: Site, number: u8) {
        if self.mark(site) == Mark::Unknown {
            self.settle(site, false);
            self.safe.pop();
        }
        self.spots[site as usize].mark = Mark::Open;
        self.link(site, true);
        if self.spot(site).unknown != 0 {
            self.numbers.push(site);
        }
        self.adjust(site, number as i8);
    }

    /// Adds to the number on an open cell.
    #[inline]
    pub fn adjust(&mut self, site: Site, change: i8) {
        self.spots[site as usize].need += change;
        self.reconsider(site);
    }

    #[inline(always)]
    fn reconsider(&mut self, number: Site) {
        let spot = &mut self.spots[number as usize];
        if !spot.awaits_single & ((spot.unknown != 0) | (spot.need != 0)) {
            spot.awaits_single = true;
            self.singles.push(number);
        }
    }

    /// Tells the neighbours whether to heed the number at `site`.
    #[inline(always)]
    fn link(&mut self, site: Site, is_heeded: bool) {
        for (direction, offset) in self.offsets.into_iter().enumerate() {
            let numbers = &mut self.spots[site.wrapping_add_signed(offset) as usize].numbers;
            let bit = 0x80 >> direction;
            *numbers = if is_heeded { *numbers | bit } else { *numbers & !bit };
        }
    }

    /// Ignores every number but these from now on.
    pub fn heed_only(&mut self, numbers: &[Site]) {
        while let Some(site) = self.numbers.pop() {
            self.link(site, false);
        }
        numbers.iter().for_each(|&site| self.link(site, true));
        self.numbers.extend(numbers);
    }

    /// Drops the numbers that have nothing left to say, so that later scans are short.
    pub fn tidy(&mut self) {
        let spots = &self.spots;
        self.numbers.retain(|&site| spots[site as usize].unknown != 0);
    }
}

/// How many directions are in a set. Baseline x86-64 has no instruction for it.
#[inline(always)]
pub(super) fn size(directions: u8) -> i8 {
    const SIZES: [i8; 256] = {
        let (mut sizes, mut set) = ([0; 256], 0);
        while set < 256 {
            sizes[set] = set.count_ones() as i8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(directions)]
}
