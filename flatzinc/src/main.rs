//! The `fzn-arcwise` command, through which MiniZinc runs the [`arcwise`] constraint solver.
//!
//! A model passes through [`read`], [`range`] and [`translate`], and [`command`] searches it.

mod command;
mod error;
mod json;
mod problem;
mod range;
mod read;
mod translate;

fn main() {
    command::run()
}
