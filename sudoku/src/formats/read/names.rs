//! What tables and JSON objects call a puzzle, its solution and its further rules.

/// The likeliest first.
const PUZZLE: [&str; 9] =
    ["puzzle", "puzzles", "quizzes", "quiz", "question", "questions", "board", "grid", "sudoku"];

pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    PUZZLE.iter().position(|known| known.eq_ignore_ascii_case(name))
}

/// Which of these names is the puzzle's.
pub(super) fn puzzle_index(names: impl Iterator<Item = impl AsRef<str>>) -> Option<usize> {
    names
        .enumerate()
        .filter_map(|(index, name)| Some((puzzle_rank(name.as_ref().trim())?, index)))
        .min()
        .map(|(_, index)| index)
}

pub(super) fn is_solution(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["solution", "answer", "solved"].iter().any(|word| name.contains(word)) && !name.contains("unsolved")
}

/// Whether a variant's rules would stand under this name.
pub(super) fn holds_rules(name: &str) -> bool {
    ["regions", "jigsaw", "cages", "constraints"].iter().any(|known| known.eq_ignore_ascii_case(name))
}
