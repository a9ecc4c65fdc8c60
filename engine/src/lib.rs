//! A constraint solver over integers, with pluggable propagators.
//!
//! Describe a problem in a [`Model`], and run it with a [`Solver`]:
//!
//! ```
//! use arcwise::Model;
//! use arcwise::constraints::AllDifferent;
//!
//! // Eight queens: one to a row, and no two on a column or a diagonal.
//! let mut model = Model::new();
//! let queens = model.int_vars(8, 1..=8);
//! for slope in [0, 1, -1] {
//!     model.post(AllDifferent::new((0..).zip(&queens).map(|(row, &queen)| queen + slope * row)));
//! }
//! assert_eq!(model.solver()?.count().exact(), Ok(92));
//! # Ok::<(), arcwise::ModelError>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | state a problem | [`Model`], [`LinearExpr`], [`constraints`] |
//! | solve, optimise, list or count | [`Solver`], [`Model::minimize`] |
//! | follow an optimisation, or stop it at a gap | [`Search::observe`], [`Solver::bound`], [`Limits::gap`] |
//! | steer or limit the search | [`Search`], [`Branch`], [`Limits`] |
//! | add a rule of your own | [`Propagator`], [`Constraint`], [`testing::Harness`] |
//! | search in slices, with no clock or thread | [`Task`] |
//! | ask many questions of a model that changes | [`Session`] |
//! | learn why there is no solution | [`Model::diagnose`], [`Session::diagnose`] |
//! | measure how much inference pays | [`Inference`], [`compare`] |
//!
//! Variables are integers within ±(2⁶² − 1), or Booleans.
//!
//! # Clocks and threads
//!
//! The crate reads the clock only for [`Limits::timeout`], [`Search::profile`] and
//! [`compare::Comparison::run`], and starts threads only for [`Search::threads`]. Without those it
//! runs where there is neither, as on `wasm32-unknown-unknown`. [`Limits::nodes`], [`Limits::work`]
//! and a [`Task`] need no clock.

mod check;
mod clock;
pub mod compare;
mod compile;
pub mod constraints;
mod derive;
mod domains;
mod error;
mod expression;
mod learning;
mod model;
mod outline;
mod presolve;
mod propagation;
mod random;
mod relaxation;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod statement;
pub mod testing;
mod variables;

pub use check::Breach;
pub use domains::{Changes, Conflict, Domains, Trailed, TrailedSlice, TrailedValue};
pub use error::ModelError;
pub use expression::LinearExpr;
pub use model::{Constraint, Model, Solution, Statement};
pub use propagation::{
    Cancel, DeadEnd, Event, Inference, Priority, Propagator, PropagatorStatistics, Setup, Status, Stopped,
};
pub use random::Random;
pub use search::{
    Best, Branch, Brancher, Count, Diagnosis, Limits, Node, Premise, Progress, Restarts, Search, Session,
    Solutions, Solver, Statistics, Tactic, Task, Update, ValueChoice, VariableChoice,
};
pub use statement::Argument;
pub use variables::{Atom, BoolVar, IntSet, IntVar};
