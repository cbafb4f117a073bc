//! The plane arithmetic beneath the rules, which comes in a small-board and a general form.

use fearless_simd::Simd;

use super::bits::Run;
use super::grid::Grid;
use super::{Board, Cell};

pub trait Kernel: Copy {
    type Simd: Simd;

    fn simd(self) -> Self::Simd;

    /// The length of a plane. Where it is a constant, loops unroll and bounds checks vanish.
    fn words(self, grid: &Grid) -> usize;

    /// `cell` and its neighbours.
    fn block(self, grid: &Grid, cell: Cell) -> impl AsRef<[Run]>;

    /// Opens and draws the zero at `start` and all that it leads to, and says how many cells that
    /// was. `on_open` is as for [`Board::reveal`].
    fn flood(self, board: Board, start: Cell, on_open: impl FnMut(usize, u64)) -> u32;
}

/// Evaluates `$body` with the best kernel for the [`super::Setup`] and the processor.
macro_rules! with_kernel {
    ($setup:expr, $kernel:ident => $body:expr) => {
        with_kernel!($crate::simd::level(), $setup.small_words(), $kernel => $body)
    };
    ($level:expr, $small_words:expr, $kernel:ident => $body:expr) => {{
        use fearless_simd::{dispatch, u64x2, u64x4, u64x8};
        use $crate::game::{General, Small};
        match $small_words {
            Some(2) => dispatch!($level, simd => { let $kernel = Small::<_, u64x2<_>>::new(simd); $body }),
            Some(4) => dispatch!($level, simd => { let $kernel = Small::<_, u64x4<_>>::new(simd); $body }),
            Some(8) => dispatch!($level, simd => { let $kernel = Small::<_, u64x8<_>>::new(simd); $body }),
            _ => dispatch!($level, simd => { let $kernel = General(simd); $body }),
        }
    }};
}
pub(crate) use with_kernel;
