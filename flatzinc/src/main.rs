//! The `fzn-arcwise` command, through which MiniZinc runs the [`arcwise`] constraint solver.
//!
//! A model passes through [`read`], [`presolve`] and [`translate`], and [`command`] searches it.

mod command;
mod error;
mod presolve;
mod problem;
mod read;
mod translate;

fn main() {
    command::run()
}
