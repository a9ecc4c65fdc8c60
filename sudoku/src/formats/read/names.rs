//! What tables and JSON objects call a puzzle and its solution.

/// The likeliest first.
const PUZZLE: [&str; 9] =
    ["puzzle", "puzzles", "quizzes", "quiz", "question", "questions", "board", "grid", "sudoku"];

pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    PUZZLE.iter().position(|known| known.eq_ignore_ascii_case(name))
}

/// Which of these names is the puzzle's.
pub(super) fn puzzle_index<'a>(names: impl Iterator<Item = &'a str>) -> Option<usize> {
    names
        .enumerate()
        .filter_map(|(index, name)| Some((puzzle_rank(name.trim())?, index)))
        .min()
        .map(|(_, index)| index)
}

pub(super) fn is_solution(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| name.contains(word))
}
