//! Tests of the `fzn-arcwise` command. They need neither MiniZinc nor any other solver.

mod bad_input;
mod brute_force;
mod command;
mod graphs;
mod large_values;
mod limits;
mod optimising;
mod oracle;
mod range;
mod run;
mod search;
mod unbounded;
