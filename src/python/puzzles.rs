//! The `puzzles` function.
