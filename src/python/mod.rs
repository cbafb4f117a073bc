//! The `minesweeper._core` extension module: conversion and errors, and no game logic.
//!
//! The module takes exact types, and returns arrays and tuples. It runs no Python code but an
//! integer's `__index__`, in [`index`]. `minesweeper._engine` adds to the classes here whatever
//! coerces an argument or builds a named value, and calls the members whose names begin with an
//! underscore. The doc comments of the other members are public docstrings, which `make stubs`
//! copies into `_core.pyi`.

mod arguments;
mod arrays;
mod batch;
mod environment;
mod errors;
mod field;
mod files;
mod forks;
mod index;
mod interrupt;
mod lock;
mod observation;
mod options;
mod pickles;
mod position;
mod proofs;
mod public;
mod puzzles;
mod review;
mod trials;

use pyo3::prelude::*;

/// The compiled engine. Private: use the names in `minesweeper`.
#[pymodule(name = "_core", gil_used = false)]
mod core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        arguments::{as_index, as_int64},
        batch::PyBatch,
        environment::PyEnvironment,
        field::PyMinefield,
        files::{check_length, parse_game},
        forks::note_fork,
        observation::{encode, probabilities},
        options::{PyOptions, PyPool, PyRules, check_rewards},
        pickles::{dealer, episodes, load_batch, load_options, load_pool, loads},
        position::{PyPosition, percent},
        puzzles::puzzles,
        review::review,
        trials::{
            blame, estimate, given_or_drawn, open_safe_cells, pooled_games, random_clicks,
            record_clicks, replay_clicks, score, start_clicks, step_in_estimate, stream_seeds,
            with_safe_cells_open,
        },
    };

    #[pymodule_init]
    fn init(py: Python) -> PyResult<()> {
        // The numpy crate sets itself up on first use, detached from the interpreter. A child that
        // was forked at that moment would wait for ever, so the first use is made here.
        super::arrays::Output::<i64>::zeroed(py, &[0]).map(drop)
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
