//! Tests of the crate's public interface. In `tests/`, they would have the crate compiled twice.

mod engine;
mod reasoning;
mod work;
