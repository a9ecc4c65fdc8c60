//! The native half of the Python package. It converts, and `package/arcwise` gives it a face.

mod engine;
mod sudoku;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

#[pyfunction]
fn run_sudoku(arguments: Vec<OsString>) -> u8 {
    arcwise_sudoku::command::run(arguments)
}

#[pyfunction]
fn run_flatzinc(arguments: Vec<OsString>, program: PathBuf) {
    arcwise_flatzinc::run(arguments, || Ok(program));
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        engine::{
            comparison::Comparison, harness::check_constraint, lent::ask, model::Model, run::Run,
            session::Session,
        },
        run_flatzinc, run_sudoku,
        sudoku::{
            batch::{canonical_many, rate_many, solve_arrays, solve_texts},
            drawing::{Picture, booklet},
            generating::generate,
            logic::{mistakes, rate, steps},
            puzzle::{Puzzle, read},
            solving::{Listing, Solver, compare},
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
