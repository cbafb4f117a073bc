//! The forms in which an agent sees a board.

use fearless_simd::dispatch;
use strum::{Display, EnumString, VariantNames};

use crate::game::HIDDEN;
use crate::memory::Sink;
use crate::{Error, Result, simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Encoding {
    /// The layer of counts as it is.
    Counts,
    /// A plane of `f32` for each number, and one more for the hidden cells.
    #[strum(serialize = "onehot")]
    OneHot,
    /// Those planes, and a last one filled with the mines divided by the hidden cells.
    #[strum(serialize = "onehot_density")]
    OneHotDensity,
}

/// The count that each one-hot plane stands for.
const ONE_HOT_PLANES: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, HIDDEN];

impl Encoding {
    /// The shape that counts of shape `(..., rows, cols)` have when they are encoded.
    pub fn shape(self, counts: &[usize]) -> Vec<usize> {
        let (leading, board) = counts.split_at(counts.len() - 2);
        let planes: &[usize] = if self == Self::Counts { &[] } else { &[self.planes()] };
        [leading, planes, board].concat()
    }

    fn planes(self) -> usize {
        ONE_HOT_PLANES.len() + usize::from(self == Self::OneHotDensity)
    }

    /// Writes a one-hot encoding of boards of `cells` cells each. `mines` gives a board's total
    /// from its index, and is called only for the plane of density.
    pub fn write_planes(
        self,
        counts: &[u8],
        cells: usize,
        mines: &dyn Fn(usize) -> i64,
        out: Sink<f32>,
    ) {
        dispatch!(simd::level(), _simd => {
            let boards = counts.chunks_exact(cells).zip(out.chunks(cells * self.planes()));
            for (board, (counts, mut planes)) in boards.enumerate() {
                let one_hot = planes.split_off(cells * ONE_HOT_PLANES.len());
                for (mut plane, wanted) in one_hot.chunks(cells).zip(ONE_HOT_PLANES) {
                    plane.write_all(counts.iter().map(|&count| if count == wanted { 1.0 } else { 0.0 }));
                }
                if !planes.is_empty() {
                    planes.fill(mines(board) as f32 / hidden_cells(counts).max(1) as f32);
                }
            }
        })
    }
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
