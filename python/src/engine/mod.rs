//! Models, and ways to search them. Python knows a variable by its place in a [`table::Table`].

mod callbacks;
pub mod comparison;
mod constraints;
pub mod harness;
pub mod lent;
pub mod model;
pub mod run;
pub mod session;
pub mod settings;
mod table;

use pyo3::PyErr;

pyo3::import_exception!(arcwise._errors, ModelError);

/// Without the place in our own source. Python adds the user's line.
fn mistake(error: arcwise::ModelError) -> PyErr {
    ModelError::new_err(error.message().to_owned())
}
