//! Hints, paths and ratings.

mod paths;
mod ratings;
mod soundness;

use arcwise_sudoku::rules::Board;
use arcwise_sudoku::{Cell, Digit, Puzzle};

/// Random minimal puzzles, each with the rating that Sudoku Explainer 1.2.1 gives it, and the
/// technique of that rating.
pub const RATED: &[(&str, &str, &str)] = &[
    (
        ".6.2..5.4...8.93....2...68.38...1...4......32...75...............6....7.74.9.5.1.",
        "1.2",
        "hidden-single",
    ),
    (
        "........83..1.527......3..5.1...4.26....69.1...4...3..1.5......6.378..5..78......",
        "1.5",
        "hidden-single",
    ),
    (
        "....6.2...15.9............71.9....4.4...3...837..............862..4........8.7.9.",
        "1.7",
        "direct-pointing",
    ),
    (
        "56.............73..4.9...5.....2.6.1...4.....9.671.4.2.2..6......5.9....17..38...",
        "2.0",
        "direct-hidden-pair",
    ),
    (
        ".31...49....7.....8.....32..9...4..637..5..8.5.....9..2.....5.....67...4...8....1",
        "2.3",
        "naked-single",
    ),
    (
        "..2.8..94...4.1..2..5......1....8......1.4..8..85..6...23..7...68....9..9.7....3.",
        "2.5",
        "direct-hidden-triple",
    ),
    (".6....1..78.....3...1..2........89..64...5...5.7.1.3....4....8.....8..1..5.4...69", "2.6", "pointing"),
    ("..9547..8........2.1..8........64.3...39...8.5.....9..97...5.1.1...3.4..6......2.", "2.8", "claiming"),
    (
        "2....19.......786..9.5.2...36.1..7...5.2.6.9.4.2........8...3..5....8........4..7",
        "3.0",
        "naked-pair",
    ),
    ("....3.65...98....77.56......83.421.....9.....6......72......34..2.1.....3........", "3.2", "x-wing"),
    (
        ".6.78.1....9...3..5....1..298.1..........7......42....4.3....5965....7..8....3.1.",
        "3.4",
        "hidden-pair",
    ),
    (
        "6..4...15......4...2..95...38.7..5.9..98..........4...........18....3..225..4....",
        "3.6",
        "naked-triple",
    ),
    ("82..1.....6........5..8.1.6..7.9.4.......17.3...35..1..9..3..2...5.2.3...7.9.5...", "3.8", "swordfish"),
    (
        ".7....35.2....69....17..8...39.....1....135......9...4....25.6...8.3.42....9.....",
        "4.0",
        "hidden-triple",
    ),
    ("...5..8..2......6..7...1.24.6.......5.4..21.3.......426...57.9.9.....4.....4....7", "4.2", "xy-wing"),
    ("7..4..2...64.28.7..5....9..4.2.1......5.....81.....62.59..4...7.....3......9..84.", "4.4", "xyz-wing"),
    (
        "....4..1..75...8.4.....6.........74..54...23...93....1....31..78.6.....5.3..65...",
        "4.5",
        "unique-rectangle",
    ),
    (
        "...4..37..7...95.4.8..519........75.....4..2.82.97.4..7.........56.1......3..5...",
        "4.6",
        "unique-loop",
    ),
    (
        ".96.....7....47.6.........55.........7....193.1..3..7...2..9..4.......5.1498..3..",
        "4.6",
        "unique-rectangle",
    ),
    (
        "........6..6..24..43...95...2...6.4.3...8.1...475.........3....5...7...9.61......",
        "5.0",
        "naked-quad",
    ),
    (".3.45.19....8..........1.7.4...6..3.......25.27...4....4.2..5..65......9..31.....", "5.6", "bug"),
    ("...8.....5..2.4.16...3.5.48.27...9..9.1..24.......1.6.........519.....8..34......", "5.7", "bug"),
    (
        "......4.8.6..5..7.5.1....2...6......1....268...34........14.53...8.36..9........7",
        "6.2",
        "aligned-pair-exclusion",
    ),
    (".293............95453...6.8...4.5.......9..46..7.....2..5..98......7.5...8......1", "6.5", "x-chain"),
    (".6....5..2.5...4.83.....7...283.....5....4..3...6..9.2....2.....8.......9.4.8..51", "6.6", "x-chain"),
    ("6..9.2.....5.4..8...7....1.2..6...........69...3.....4.3.7.65...5.2....3..8.....9", "7.1", "aic"),
    ("9....1......8..2..72.9..6..4..7....93......8519...54.........6.....2.85...1..3.4.", "7.2", "xy-chain"),
    ("...27..8..87.....652.6..........2..1.6..3......15..93...61..7...7..234.........2.", "7.7", "nishio"),
    (
        ".4.2.....3.57.6...7...3..4.........85.9...6.....91...48.71...3.......15.9...23...",
        "8.5",
        "multiple-forcing-chain",
    ),
    (
        ".2..3..71.4....9....1...26.....56....5....3.7...34....8.5..2...26........376...8.",
        "8.9",
        "dynamic-forcing-chain",
    ),
];

/// The first of [`RATED`] whose hardest technique is this one.
pub fn needing(technique: &str) -> &'static str {
    RATED.iter().find(|rated| rated.2 == technique).unwrap().0
}

/// Every solution, by trying each digit in a cell with the fewest.
fn brute_force(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    fn fill(puzzle: &Puzzle, values: &mut Vec<u8>, solutions: &mut Vec<Vec<u8>>) {
        let geometry = puzzle.geometry();
        let options = |cell: Cell| {
            let taken = geometry.peers(cell).iter().filter_map(|peer| Digit::new(values[peer.index()]));
            (cell, puzzle.candidates(cell) - taken.collect())
        };
        let open = geometry.cells().iter().copied().filter(|cell| values[cell.index()] == 0);
        let Some((cell, digits)) = open.map(options).min_by_key(|(_, digits)| digits.len()) else {
            return solutions.push(values.clone());
        };
        for digit in digits {
            values[cell.index()] = digit.get();
            fill(puzzle, values, solutions);
        }
        values[cell.index()] = 0;
    }
    let mut solutions = Vec::new();
    fill(puzzle, &mut puzzle.values().to_vec(), &mut solutions);
    solutions
}

/// The board as a puzzle with pencil marks.
fn position(board: &Board) -> Puzzle {
    let mut puzzle = Puzzle::new(board.geometry().clone());
    for &cell in board.geometry().cells() {
        puzzle.set_clue(cell, board.placed(cell).single());
        puzzle.restrict(cell, board.candidates(cell));
    }
    puzzle
}
