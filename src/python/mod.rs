//! The `minesweeper._core` extension module: conversion and errors, and no game logic.
//!
//! Doc comments on the classes here are the docstrings that `help()` shows.

mod arguments;
mod arrays;
mod batch;
mod episode;
mod errors;
mod evaluation;
mod field;
mod files;
mod interrupt;
mod lock;
mod observation;
mod position;
mod proofs;
mod puzzles;
mod rules;
mod values;

use pyo3::prelude::*;

/// The compiled engine. Private: use the names in `minesweeper`.
#[pymodule(name = "_core", gil_used = true)]
mod core {
    use pyo3::prelude::*;
    use pyo3::types::PyList;

    use super::arrays::Incoming;
    #[pymodule_export]
    use super::{
        batch::{PyBatch, load_batch, step_and_observe},
        episode::{check_rewards, step_episode, step_limit},
        evaluation::{classify_loss, play_trials, trial_seeds},
        field::PyMinefield,
        files::{load, loads},
        observation::encode,
        position::PyPosition,
        rules::{PyRules, levels},
        values::percent,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        super::lock::watch_for_forks(module.py())?;
        // The numpy crate sets itself up on first use, with the GIL released. A process that forked
        // just then would wait for it for ever, so get that over with.
        Incoming::new("mask", PyList::new(module.py(), [true])?.as_any())?.bools().map(drop)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
