//! The forms in which an agent sees a board.

use fearless_simd::dispatch;

use crate::error::choice;
use crate::game::HIDDEN;
use crate::memory::Sink;
use crate::{Error, Result, simd};

choice! {
    "encoding" => Encoding {
        /// The layer of counts as it is.
        Counts = "counts",
        /// A plane of `f32` for each number, and a last one for the hidden cells.
        OneHot = "onehot",
    }
}

impl Encoding {
    /// The count that each one-hot plane stands for.
    pub const PLANES: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, HIDDEN];

    /// Encodes boards of `cells` cells each.
    pub fn one_hot(counts: &[u8], cells: usize, out: Sink<f32>) {
        dispatch!(simd::level(), _simd => {
            let boards = out.chunks(cells * Self::PLANES.len());
            for (counts, planes) in counts.chunks_exact(cells).zip(boards) {
                for (mut plane, wanted) in planes.chunks(cells).zip(Self::PLANES) {
                    plane.write_all(counts.iter().map(|&count| if count == wanted { 1.0 } else { 0.0 }));
                }
            }
        })
    }
}

/// Checks that counts from elsewhere are ones that a board can show.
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
