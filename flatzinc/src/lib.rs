//! The `fzn-arcwise` command, through which MiniZinc runs the [`arcwise`] constraint solver.
//!
//! ```text
//! fzn-arcwise --install
//! minizinc --solver arcwise model.mzn
//! ```
//!
//! To state a problem in Rust, use [`arcwise`] itself.

// A model passes through `read`, `presolve` and `translate`, and `command` searches it.
mod command;
mod error;
mod presolve;
mod problem;
mod read;
mod translate;

#[doc(hidden)]
pub use command::main;

/// Checks that `fzn-arcwise` accepts a FlatZinc model, without solving it.
///
/// ```
/// assert_eq!(arcwise_flatzinc::check(b"var 1..3: x; solve maximize x;"), Ok(()));
///
/// let error = arcwise_flatzinc::check(b"var 1..3: x;\nsolve maximize y;").unwrap_err();
/// assert_eq!(error.to_string(), "2:16: `y` is not declared");
/// ```
pub fn check(source: &[u8]) -> Result<(), Error> {
    let source = String::from_utf8_lossy(source);
    let checked = read::read(&source).and_then(|(mut problem, _)| match presolve::bound(&mut problem) {
        Ok(_) => translate::translate(problem, false).map(drop),
        Err(presolve::Impossible) => Ok(()),
    });
    checked.map_err(|note| note.locate(&source))
}

pub use error::Error;
