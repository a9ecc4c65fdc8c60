//! Searching a model. Each layer uses only earlier ones: the settings and results, [`branching`],
//! the [`core`], its [`strategies`], the [`portfolio`] of tactics, the [`crew`] of threads, and last
//! what users hold.

mod branching;
mod core;
mod crew;
mod limits;
mod outcome;
mod portfolio;
mod progress;
mod pursuit;
mod restarts;
mod runner;
mod session;
mod settings;
mod solutions;
mod solver;
mod strategies;
mod task;

pub use branching::{Branch, Brancher, Node, ValueChoice, VariableChoice};
pub use limits::Limits;
pub use outcome::{Best, Count, Diagnosis, Statistics};
pub use progress::{Tactic, Update};
pub use restarts::Restarts;
pub use session::{Premise, Session};
pub use settings::Search;
pub use solutions::Solutions;
pub use solver::Solver;
pub use task::{Progress, Task};
