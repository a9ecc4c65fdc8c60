//! Sudoku on the arcwise constraint solver.
