//! The `minesweeper._core` extension module: conversion and errors, and no game logic.
//!
//! Doc comments on the classes here are the docstrings that `help()` shows.

mod arguments;
mod arrays;
mod batch;
mod calls;
mod collection;
mod dealer;
mod environment;
mod errors;
mod evaluation;
mod field;
mod files;
mod forks;
mod interrupt;
mod lock;
mod observation;
mod old_pickles;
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
        batch::{BatchStep, PyBatch, Replaced, load_batch},
        collection::{random_clicks, record_clicks, replay_clicks},
        environment::PyEnvironment,
        evaluation::{given_or_drawn, pooled_games, score, trial_seeds},
        field::PyMinefield,
        files::{load, loads},
        observation::{encode, probabilities},
        old_pickles::{dealer, episodes, load_pool},
        position::PyPosition,
        puzzles::puzzles,
        review::review,
        rules::{PyRules, levels},
        values::{check_rewards, percent},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        super::forks::watch(module.py())?;
        // The numpy crate and `intern!` set themselves up on first use, detached from the interpreter.
        // A child that was forked at that moment would wait for ever, so the first use is made here.
        let array = module.py().import("numpy")?.call_method1("ones", (1, "int64"))?;
        Incoming::new("array", &array)?.integers().map(drop)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
