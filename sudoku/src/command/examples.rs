//! Sample calls, for the help, the man page and a call with no input.

pub const EXAMPLES: &str = "\
Examples:
  sudoku solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  sudoku solve puzzles.txt -o solutions.txt
  sudoku count --limit 2 < puzzles.csv";
