//! Which vector instructions to use, decided at run time.
//!
//! A function that takes a `simd` token gets those instructions only where it is inlined into a
//! `dispatch!`, which is why the hot path is `#[inline(always)]` throughout.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The best level that this processor has, or plain code under `MINESWEEPER_SIMD=off`.
#[inline]
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let off = std::env::var_os("MINESWEEPER_SIMD").is_some_and(|value| value == "off");
        if off { Level::fallback() } else { Level::new() }
    });
    *LEVEL
}
