//! Well-known puzzles with their published answers.

/// The example in Wikipedia's article on Sudoku.
pub const EASY: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const EASY_SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Arto Inkala's puzzle of 2012.
pub const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const HARD_SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// The puzzle built against brute force, whose first row is blank.
pub const BLANK_TOP: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
/// It has 343 solutions.
pub const LOOSE: &str = "700000501203107000061000000800060000400500003005902800900041060000000140040800000";

/// `puzzle` with `symbol` in the cell at `index`.
pub fn put(puzzle: &str, index: usize, symbol: &str) -> String {
    format!("{}{symbol}{}", &puzzle[..index], &puzzle[index + 1..])
}

/// [`EASY`] with a clue that clashes with no other, but is not its solution's.
pub fn impossible() -> String {
    put(EASY, 2, "1")
}

/// Seeded, so that a failure repeats.
pub fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
