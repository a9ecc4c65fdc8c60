//! Solves a Sudoku by building the model and registering the rules.

fn main() {}
