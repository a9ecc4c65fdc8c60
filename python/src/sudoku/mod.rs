//! Sudoku. A cell is its row and column from 0, and a blank is the digit 0.

pub mod batch;
pub mod drawing;
pub mod generating;
pub mod logic;
pub mod puzzle;
pub mod solving;

use std::error::Error;

use arcwise_sudoku::logic::LogicError;
use arcwise_sudoku::{Cell, ReadError, SolveError};
use pyo3::PyErr;
use pyo3::exceptions::PyTimeoutError;

pyo3::import_exception!(arcwise._errors, PuzzleError);
pyo3::import_exception!(arcwise._errors, NoSolutionError);
pyo3::import_exception!(arcwise._errors, MultipleSolutionsError);

type Place = (usize, usize);

fn place(cell: Cell) -> Place {
    (cell.row(), cell.column())
}

/// The exception for any error of the library.
fn fault(error: impl Error + 'static) -> PyErr {
    let (message, error): (_, &dyn Error) = (error.to_string(), &error);
    if let Some(at) = error.downcast_ref().map(ReadError::location) {
        return PuzzleError::new_err((message, at.line, at.column));
    }
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(SolveError::Timeout), _) | (_, Some(LogicError::Stopped(SolveError::Timeout))) => {
            PyTimeoutError::new_err(message)
        }
        (_, Some(LogicError::Impossible)) => NoSolutionError::new_err(message),
        (_, Some(LogicError::Multiple)) => MultipleSolutionsError::new_err(message),
        _ => PuzzleError::new_err(message),
    }
}
