//! The forms in which an agent sees a board.

use std::sync::LazyLock;

use bytemuck::Pod;
use fearless_simd::dispatch;
use half::f16;
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use crate::error::Argument;
use crate::game::HIDDEN;
use crate::memory::Blank;
use crate::{Error, Message, Result, simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
pub enum Encoding {
    /// The layer of counts as it is.
    #[strum(serialize = "counts")]
    Counts,
    /// A plane for each number, and one more for the hidden cells.
    #[strum(serialize = "onehot")]
    OneHot,
    /// Those planes, and a last one filled with the mines divided by the hidden cells.
    #[strum(serialize = "onehot_density")]
    OneHotDensity,
}

/// The type of a one-hot plane's items, under numpy's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum PlaneType {
    Uint8,
    Bool,
    Float16,
    Float32,
}

/// An encoding, with the way in which its planes lie in memory.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub encoding: Encoding,
    /// `None` for the counts, which have no planes.
    pub plane_type: Option<PlaneType>,
    channels_last: bool,
}

/// The count that each one-hot plane stands for.
const ONE_HOT_PLANES: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, HIDDEN];

impl Form {
    pub fn new(encoding: Encoding, dtype: Option<PlaneType>, channels_last: bool) -> Result<Self> {
        let refuse = |option: Argument, cause: &str| {
            let encoding = Argument::text("encoding", encoding);
            let conflict = Message::from(option).then(" cannot go with ").then(encoding);
            Err(Error::Conflict(conflict.then(cause)))
        };
        let plane_type = match (encoding, dtype) {
            (Encoding::Counts, Some(dtype)) => {
                return refuse(Argument::text("dtype", dtype), ", which is always int8");
            }
            (Encoding::Counts, None) if channels_last => {
                return refuse(Argument::switch("channels_last", true), ", which has no channels");
            }
            (Encoding::Counts, None) => None,
            (Encoding::OneHotDensity, Some(whole @ (PlaneType::Uint8 | PlaneType::Bool))) => {
                return refuse(Argument::text("dtype", whole), ", whose last plane needs a float");
            }
            _ => dtype.or(Some(PlaneType::Float32)),
        };
        Ok(Self { encoding, plane_type, channels_last })
    }

    /// The shape that counts of shape `(..., rows, cols)` have when they are encoded.
    pub fn shape(self, counts: &[usize]) -> Vec<usize> {
        let mut shape = Vec::with_capacity(counts.len() + 1);
        shape.extend_from_slice(counts);
        if self.plane_type.is_some() {
            let planes = ONE_HOT_PLANES.len() + usize::from(self.has_density());
            shape.insert(counts.len() - if self.channels_last { 0 } else { 2 }, planes);
        }
        shape
    }

    pub fn has_density(self) -> bool {
        self.encoding == Encoding::OneHotDensity
    }

    /// Writes the bytes of boards that have `cells` cells each. `mines` gives a board's total from
    /// its index, and is called only for the plane of density.
    pub fn write(self, counts: &[u8], cells: usize, mines: &dyn Fn(usize) -> i64, out: Blank<u8>) {
        match self.plane_type {
            None => out.write_all(counts.iter().copied()),
            Some(PlaneType::Uint8 | PlaneType::Bool) if self.channels_last => {
                write_by_pair(counts, out.cast());
            }
            Some(PlaneType::Uint8 | PlaneType::Bool) => {
                self.write_planes(counts, cells, mines, out, |share| share as u8);
            }
            Some(PlaneType::Float16) => {
                self.write_planes(counts, cells, mines, out.cast(), f16::from_f32);
            }
            Some(PlaneType::Float32) => {
                self.write_planes(counts, cells, mines, out.cast(), |share| share);
            }
        }
    }

    fn write_planes<T: Pod>(
        self,
        counts: &[u8],
        cells: usize,
        mines: &dyn Fn(usize) -> i64,
        mut out: Blank<T>,
        item: impl Fn(f32) -> T,
    ) {
        let (zero, one) = (item(0.0), item(1.0));
        let density = |board: usize, counts: &[u8]| {
            item(mines(board) as f32 / hidden_cells(counts).max(1) as f32)
        };
        dispatch!(simd::level(), _simd => match (self.channels_last, self.has_density()) {
            (true, false) => write_by_cell::<T, 10>(counts, &channels(zero, one), out.cast()),
            (true, true) => {
                let (mut channels, mut out) = (channels::<T, 11>(zero, one), out.cast());
                for (board, counts) in counts.chunks_exact(cells).enumerate() {
                    let density = density(board, counts);
                    channels.iter_mut().for_each(|channels| channels[10] = density);
                    write_by_cell(counts, &channels, out.split_off(cells));
                }
            }
            (false, has_density) => {
                // The loop uses vector instructions only if it can see that these are constants.
                let (zero, one) = (item(0.0), item(1.0));
                for (board, counts) in counts.chunks_exact(cells).enumerate() {
                    for wanted in ONE_HOT_PLANES {
                        let plane = counts.iter().map(move |&count| if count == wanted { one } else { zero });
                        out.split_off(cells).write_all(plane);
                    }
                    if has_density {
                        out.split_off(cells).fill(density(board, counts));
                    }
                }
            }
        })
    }
}

/// A cell's channels, by the low four bits of its count.
#[inline(always)]
fn channels<T: Pod, const N: usize>(zero: T, one: T) -> [[T; N]; 16] {
    let mut channels = [[zero; N]; 16];
    for (plane, count) in ONE_HOT_PLANES.into_iter().enumerate() {
        channels[usize::from(count & 15)][plane] = one;
    }
    channels
}

#[inline(always)]
fn write_by_cell<T: Pod, const N: usize>(counts: &[u8], channels: &[[T; N]; 16], out: Blank<[T; N]>)
where
    [T; N]: Pod,
{
    out.write_all(counts.iter().map(|&count| channels[usize::from(count & 15)]));
}

/// Ten bytes take two stores, and so do twenty, so narrow channels are copied two cells at a time.
fn write_by_pair(counts: &[u8], mut out: Blank<[u8; 10]>) {
    static PAIRS: LazyLock<[[[u8; 10]; 2]; 256]> = LazyLock::new(|| {
        let channels = channels(0, 1);
        std::array::from_fn(|index| [channels[index & 15], channels[index >> 4]])
    });
    let (table, (pairs, last)) = (&*PAIRS, counts.as_chunks());
    let rows = pairs.iter().map(|&[first, second]| table[usize::from(first & 15 | second << 4)]);
    out.split_off(2 * pairs.len()).cast().write_all(rows);
    out.write_all(last.iter().map(|&count| table[usize::from(count & 15)][0]));
}

#[inline(always)]
fn hidden_cells(counts: &[u8]) -> usize {
    counts.iter().filter(|&&count| count == HIDDEN).count()
}

/// Checks that stored counts are ones that a board can show.
pub fn check_counts<T: Copy + Ord + Into<i128>>(counts: &[T]) -> Result<()> {
    let Some(&first) = counts.first() else { return Ok(()) };
    let (least, most) = counts
        .iter()
        .fold((first, first), |(least, most), &count| (least.min(count), most.max(count)));
    match [least.into(), most.into()].into_iter().find(|count| !(-1..=8).contains(count)) {
        Some(count) => {
            Err(Error::Invalid(format!("counts must be from -1 (hidden) to 8, not {count}")))
        }
        None => Ok(()),
    }
}

/// Checks that each stored board of `cells` cells has room for its total.
pub fn check_totals(counts: &[u8], cells: usize, totals: &[i64]) -> Result<()> {
    let rooms = counts.chunks_exact(cells).map(|counts| hidden_cells(counts) as i64);
    match rooms.zip(totals).enumerate().find(|&(_, (room, mines))| !(0..=room).contains(mines)) {
        Some((board, (room, mines))) => Err(Error::Invalid(format!(
            "mines must be from 0 to {room} for board {board}, counting from 0 in row order, not {mines}"
        ))),
        None => Ok(()),
    }
}
