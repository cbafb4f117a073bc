//! Proofs that a cell is safe or a mine, graded by the reasoning that they take.
