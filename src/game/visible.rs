//! What a player sees, as the bit planes that the solver starts from.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::bits;
use super::frame::Strip;
use super::guarded::{GuardedGrid, GuardedPlane};
use super::{Cell, FirstClick, Frame, GameRef, HIDDEN, Setup, Shape};
use crate::{Result, simd};

/// A borrowed position. If it is that of a game, the layout is out of the borrower's reach.
#[derive(Clone, Copy)]
pub struct Visible<'a> {
    pub shape: Shape,
    /// The number of mines.
    pub total: usize,
    /// The rule for the next reveal, which is `Any` once a cell is open.
    pub first_click: FirstClick,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Game { mines: &'a [u64], open: &'a [u64] },
    Counts(&'a [u8]),
}

impl<'a> Visible<'a> {
    #[inline]
    pub fn of_game(setup: &Setup, GameRef { state, mines, open }: GameRef<'a>) -> Self {
        let rules = state.rules(&setup.rules);
        let first_click = if state.opened > 0 { FirstClick::Any } else { rules.first_click() };
        let source = Source::Game { mines, open };
        Self { shape: rules.shape(), total: rules.mines(), first_click, source }
    }

    /// `counts` has a number from 0 to 8, or [`HIDDEN`], for each cell. They need not fit any layout.
    pub fn of_counts(shape: Shape, counts: &'a [u8], total: usize, rule: FirstClick) -> Self {
        let is_blank = || counts.iter().all(|&count| count == HIDDEN);
        let first_click =
            if rule != FirstClick::Any && is_blank() { rule } else { FirstClick::Any };
        Self { shape, total, first_click, source: Source::Counts(counts) }
    }

    /// Whether the next reveal is a first one that cannot lose.
    #[inline]
    pub fn is_protected(self) -> bool {
        self.first_click != FirstClick::Any
    }

    #[inline]
    pub fn is_open(self, cell: Cell) -> bool {
        match self.source {
            Source::Game { open, .. } => bits::contains(open, cell),
            Source::Counts(counts) => counts[cell.index()] != HIDDEN,
        }
    }
}

/// What a player sees in one [`Frame`]. Its memory is reused for the next.
#[derive(Default)]
pub struct VisiblePlanes {
    shape: Option<Shape>,
    pub grid: GuardedGrid,
    pub open: GuardedPlane,
    /// The open cells whose neighbours are all in the frame. The others' numbers are of no use.
    pub numbers: GuardedPlane,
    /// The binary digits of those numbers, lowest first. They are 0 at every other cell.
    pub digits: [GuardedPlane; 4],
    mines: GuardedPlane,
}

impl VisiblePlanes {
    pub fn shape(&self) -> Shape {
        self.shape.expect("planes are loaded before they are used")
    }

    #[inline]
    pub fn load(&mut self, visible: Visible, frame: Frame) -> Result<()> {
        if self.shape != Some(frame.shape) {
            self.set_shape(frame.shape)?;
        }
        match visible.source {
            Source::Game { mines, open } => self.load_game(mines, open, frame),
            Source::Counts(counts) => self.load_counts(counts, frame),
        }
        Ok(())
    }

    fn set_shape(&mut self, shape: Shape) -> Result<()> {
        self.shape = None;
        self.grid.set_shape(shape)?;
        let planes = [&mut self.open, &mut self.numbers, &mut self.mines];
        planes.into_iter().chain(&mut self.digits).try_for_each(|plane| plane.clear_for(shape))?;
        self.shape = Some(shape);
        Ok(())
    }

    fn load_game(&mut self, mines: &[u64], open: &[u64], frame: Frame) {
        dispatch!(simd::level(), simd => {
            if frame.is_whole() {
                let words = frame.shape.cells().div_ceil(bits::WORD);
                self.mines[..words].copy_from_slice(&mines[..words]);
                self.open[..words].copy_from_slice(&open[..words]);
                self.numbers[..words].copy_from_slice(&open[..words]);
            } else {
                for plane in [&mut self.mines, &mut self.open, &mut self.numbers] {
                    plane.fill(0);
                }
                frame.for_each_strip(#[inline(always)] |Strip { from, to, len, inner }| {
                    let open = bits::window(open, from as isize) & bits::lowest(len);
                    self.mines.add_cells(to, bits::window(mines, from as isize) & bits::lowest(len));
                    self.open.add_cells(to, open);
                    self.numbers.add_cells(to, open & inner);
                });
            }
            for word in self.grid.vectors() {
                let counted = self.grid.numbers(simd, &self.mines, word);
                let numbers = self.numbers.get(simd, word);
                for (plane, digit) in self.digits.iter_mut().zip(counted.0) {
                    plane.set(word, digit & numbers);
                }
            }
        });
    }

    fn load_counts(&mut self, counts: &[u8], frame: Frame) {
        let planes = [&mut self.open, &mut self.numbers].into_iter().chain(&mut self.digits);
        planes.for_each(|plane| plane.fill(0));
        dispatch!(simd::level(), simd => {
            frame.for_each_strip(#[inline(always)] |Strip { from, to, len, inner }| {
                let mut padded = [HIDDEN; bits::WORD];
                let strip = counts[from..].first_chunk().unwrap_or_else(|| {
                    padded[..len].copy_from_slice(&counts[from..][..len]);
                    &padded
                });
                // Only a hidden cell has the top bit of its count set.
                let open = !bit_of_each(simd, strip, 7) & bits::lowest(len);
                self.open.add_cells(to, open);
                self.numbers.add_cells(to, open & inner);
                for (digit, plane) in self.digits.iter_mut().enumerate() {
                    plane.add_cells(to, bit_of_each(simd, strip, digit) & open & inner);
                }
            });
        });
    }

    /// One word of each of the [`Self::digits`].
    #[inline(always)]
    pub fn digits_of(&self, word: usize) -> [u64; 4] {
        let [ones, twos, fours, eights] = &self.digits;
        [ones[word], twos[word], fours[word], eights[word]]
    }
}

/// One bit of each byte.
#[inline(always)]
fn bit_of_each<S: Simd>(simd: S, bytes: &[u8; bits::WORD], bit: usize) -> u64 {
    if !simd.level().is_fallback() {
        return (u8x64::from_slice(simd, bytes) & 1_u8 << bit).simd_eq(1_u8 << bit).to_bitmask();
    }
    // The multiplication gathers the bits of eight bytes in its top byte.
    bytes.as_chunks::<8>().0.iter().rev().fold(0, |gathered, &eight| {
        let ones = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
        gathered << 8 | ones.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
