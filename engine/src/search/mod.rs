//! Searching a model: settings, the tree walk, and the results.

mod branching;
mod crew;
mod diagnosis;
mod limits;
mod look_ahead;
mod outcome;
mod restarts;
mod settings;
mod solutions;
mod solver;
mod worker;

use crate::model::Solution;
pub use branching::{Branch, Brancher, Node, ValueChoice, VariableChoice};
pub use diagnosis::Diagnosis;
pub use limits::Limits;
pub use outcome::{Best, Count, Statistics};
pub use restarts::Restarts;
pub use settings::Search;
pub use solutions::Solutions;
pub use solver::Solver;
