//! The plane arithmetic beneath the rules, as one kernel for small boards and one for any board.

use fearless_simd::Level;

use super::bits::Run;
use super::grid::Grid;
use super::{Board, Cell, Picture};

pub trait Kernel: Copy {
    type Block: AsRef<[Run]> + AsMut<[Run]> + Default;

    /// The words in a plane. Where this is a constant, loops unroll and bounds checks vanish.
    fn words(self, grid: &Grid) -> usize;

    /// `cell` and its neighbours.
    fn block(self, grid: &Grid, cell: Cell) -> Self::Block;

    /// As [`Grid::count_around`].
    #[inline(always)]
    fn count_around(self, grid: &Grid, plane: &[u64], cell: Cell) -> u8 {
        self.block(grid, cell).as_ref().iter().map(|run| run.count_in(plane)).sum()
    }

    /// Draws a whole game afresh.
    fn draw(self, grid: &Grid, mines: &[u64], open: &[u64], picture: Picture);

    /// Opens and draws the zero at `start` and all that it leads to, and returns how many cells it
    /// opened. `on_open` is as for [`Board::reveal`].
    fn flood(self, board: Board, start: Cell, on_open: impl FnMut(usize, u64)) -> u32;
}

/// Which kernel to run, with which vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct KernelChoice {
    pub level: Level,
    /// The length of a plane for the small kernel, or `None` for the general one.
    pub small_words: Option<usize>,
}

impl KernelChoice {
    pub fn best(grid: &Grid) -> Self {
        Self { level: crate::simd::level(), small_words: grid.is_small().then_some(grid.words()) }
    }
}

/// Evaluates `$body` with the kernel and the instructions of a [`KernelChoice`].
///
/// Without SSE4.2, NEON or SIMD128, every board gets the general kernel. The small one would gain
/// little there, and its imitated vectors would take most of the crate's time to compile.
macro_rules! with_kernel {
    ($engine:expr, $kernel:ident => $body:expr) => {{
        use fearless_simd::{Level, dispatch};
        use $crate::game::{GeneralKernel, with_small_kernel};
        let engine = $engine;
        match (engine.small_words, engine.level) {
            #[cfg(target_arch = "x86_64")]
            (Some(words), Level::Avx512(simd)) => with_small_kernel!(words, simd, $kernel => $body),
            #[cfg(target_arch = "x86_64")]
            (Some(words), Level::Avx2(simd)) => with_small_kernel!(words, simd, $kernel => $body),
            #[cfg(target_arch = "x86_64")]
            (Some(words), Level::Sse4_2(simd)) => with_small_kernel!(words, simd, $kernel => $body),
            #[cfg(target_arch = "aarch64")]
            (Some(words), Level::Neon(simd)) => with_small_kernel!(words, simd, $kernel => $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Some(words), Level::WasmSimd128(simd)) => with_small_kernel!(words, simd, $kernel => $body),
            _ => dispatch!(engine.level, simd => { let $kernel = GeneralKernel(simd); $body }),
        }
    }};
}

macro_rules! with_small_kernel {
    ($words:expr, $simd:expr, $kernel:ident => $body:expr) => {
        match $words {
            2 => with_small_kernel!(in u64x2, $simd, $kernel => $body),
            4 => with_small_kernel!(in u64x4, $simd, $kernel => $body),
            _ => with_small_kernel!(in u64x8, $simd, $kernel => $body),
        }
    };
    (in $vector:ident, $simd:expr, $kernel:ident => $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || {
                let $kernel = $crate::game::SmallKernel::<_, fearless_simd::$vector<_>>::new($simd);
                $body
            },
        )
    };
}
pub(crate) use {with_kernel, with_small_kernel};
