//! The `minesweeper._core` extension module: conversion and errors, and no game logic.
//!
//! Doc comments on the classes here are the docstrings that `help()` shows.

mod arguments;
mod arrays;
mod batch;
mod calls;
mod dealer;
mod episode;
mod errors;
mod evaluation;
mod field;
mod files;
mod interrupt;
mod lock;
mod observation;
mod pool;
mod position;
mod proofs;
mod puzzles;
mod review;
mod rules;
mod values;

use pyo3::prelude::*;

/// The compiled engine. Private: use the names in `minesweeper`.
#[pymodule(name = "_core", gil_used = false)]
mod core {
    use pyo3::prelude::*;

    use super::arrays::Incoming;
    #[pymodule_export]
    use super::{
        batch::{PyBatch, batch_seeds, final_observations, load_batch, step_and_observe},
        dealer::PyDealer,
        episode::PyEpisodes,
        evaluation::{check_trials, play_trials, trial_seeds},
        field::PyMinefield,
        files::{load, loads},
        observation::{encode, probabilities},
        pool::{PyPool, load_pool},
        position::PyPosition,
        puzzles::puzzles,
        review::review,
        rules::{PyRules, levels},
        values::{check_rewards, percent},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        super::lock::watch_for_forks(module.py())?;
        // The numpy crate sets itself up on first use, detached from the interpreter. A process that forked
        // just then would wait for it for ever, so get that over with.
        let mask = module.py().import("numpy")?.call_method1("ones", (1, "?"))?;
        Incoming::new("mask", &mask)?.bools().map(drop)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
