//! Grids pasted from source code and data files.

use super::{read, rows, sparse, zeros};
use crate::common::{BLANK_TOP, EASY, EASY_SOLUTION, HARD, put};

/// The text with `@` for the rows, what goes between rows and between cells, a clue with `#` for its
/// digit, and a blank.
const LANGUAGES: &[[&str; 5]] = &[
    ["grid = [\n    [@],\n]\nprint(solve(grid))", "],  # a row\n    [", ", ", "#", "0"],
    ["[[@]]; // the end", "], [", ", ", "#", "0"],
    ["[[@],]", "], [", ", ", "#", "None"],
    ["board = [[@]]", "],[", ",", "\"#\"", "\".\""],
    ["[[@]]", "],\n [", ", ", "'#'", "''"],
    ["GRID = ((@))", "),\n        (", ", ", "#", "-1"],
    ["grid = [\n    @,\n]", ",\n    ", ",\n    ", "#", "0"],
    ["rows = [\n    '@',\n]", "',\n    '", "", "#", "."],
    ["solve([\"@\"])", "\", \"", "", "#", " "],
    ["board.append([@])", "])\nboard.append([", ", ", "#", "0"],
    ["import numpy as np\ng = np.array([@]).reshape(9, 9)", ",\n", ", ", "#", "np.nan"],
    ["array([[@]], dtype=float32)", "],\n       [", ", ", "#.", "0."],
    ["[[@]]", "]\n [", " ", "#", "0"],
    ["const board: number[][] =\n[\n  [@]\n];", "], // a row\n  [", ", ", "#", "undefined"],
    ["let board = [[@,]];", ",],\n[", ",", "#", ""],
    [
        "class Solution {\n  int[][] b = new int[][] {\n    new int[]{@}\n  };\n}",
        "},\n    new int[]{",
        ", ",
        "#",
        "0",
    ],
    [
        "#define N 9\nint main() {\n  int g[N][N] = { { @ } };\n  return 0;\n}",
        " }, /* 1 */\n { ",
        ", ",
        "#",
        "0",
    ],
    ["{\n  {@}\n};", "},\n  {", ", ", "#", "0"],
    ["char[,] g = new char[9, 9]\n{\n  { @ },\n};", " },\n  { ", ", ", "'#'", "'.'"],
    ["String p = \"@\";", "\" +\n  \"", "", "#", "."],
    ["const G: [[u8; 9]; 9] = [\n    [@],\n];", "],\n    [", ", ", "#u8", "0"],
    ["let g = vec![vec![@]];", "],\nvec![", ", ", "Some(#)", "None"],
    ["g := [9][9]int{\n\t{@},\n}", "},\n\t{", ", ", "#", "0"],
    ["g = [\n  %w[@]\n]", "],\n  %w[", " ", "#", "."],
    ["$g = array(array(@));", "),\narray(", ", ", "#", "null"],
    ["g = [\n@\n]", "\n", " ", "#", "missing"],
    ["g <- matrix(c(@),\n  nrow = 9, byrow = TRUE)", ",\n", ", ", "#L", "NA"],
    ["g <- rbind(c(@))", "),\nc(", ",", "#", "0"],
    ["A = [@];", "; ...\n", " ", "#", "NaN"],
    ["[@]", "; ", " ", "#", "0"],
    ["g :: [[Maybe Int]]\ng = [ [@]\n    ]", "] -- a row\n    , [", ", ", "Just #", "Nothing"],
    ["(defparameter *g*\n  #2A((@)))", ") ; a row\n      (", " ", "#", "nil"],
    ["(define g '((@)))", ")\n(", " ", "#", "#f"],
    ["let g = [|[|@|]|]", "|];\n[|", "; ", "#", "0"],
    ["problem(1, [\n  [@]\n]).", "], % a row\n  [", ",", "#", "_"],
    ["n = 9;\nstart = [|\n@|];", "|\n", ", ", "#", "_"],
    ["start = array2d(1..9, 1..9, [\n@\n]);", ",\n", ", ", "#", "<>"],
    ["language ESSENCE' 1.0\nletting g be [[@; int(1..9)]; int(1..9)]", "; int(1..9)],\n[", ", ", "#", "0"],
    ["name: easy\npuzzle:\n  - [@]", "]\n  - [", ", ", "#", "~"],
    ["puzzle:\n- - @\nlevel: easy", "\n- - ", "\n  - ", "#", "null"],
    ["puzzle:\n  - @", "\n  - ", "", "#", "."],
    ["puzzle:\n  - \"@\"", "\"\n  - \"", "", "#", "0"],
];

fn written([frame, rows, cells, clue, blank]: [&str; 5], puzzle: &str) -> String {
    let cell = |&symbol: &u8| match symbol {
        b'.' => blank.to_owned(),
        _ => clue.replace('#', &char::from(symbol).to_string()),
    };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(cells);
    frame
        .replace('@', &puzzle.as_bytes().chunks(puzzle.len().isqrt()).map(row).collect::<Vec<_>>().join(rows))
        + "\n"
}

#[test]
fn every_language_gives_the_same_puzzles() {
    let mut wrong = Vec::new();
    for &language in LANGUAGES {
        for puzzles in [[EASY, HARD], [BLANK_TOP, EASY]] {
            let text = puzzles.map(|puzzle| written(language, puzzle)).concat();
            for text in [text.replace('\n', "\r\n"), text] {
                wrong.extend((read(&text) != puzzles).then(|| format!("{}\n{:?}", language[0], read(&text))));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn other_sizes_are_read_from_code() {
    for (height, width) in [(2, 2), (2, 3), (4, 4), (5, 5)] {
        let values = sparse(height, width);
        let nested = format!("g = {:?}", values.chunks(height * width).collect::<Vec<_>>());
        for text in [nested.replace("], ", "],\n"), nested, format!("g = {values:?}").replace(", ", ",\n")] {
            assert_eq!(text.parse::<arcwise_sudoku::Puzzle>().unwrap().values(), values, "{text}");
        }
    }
}

#[test]
fn a_solution_and_the_other_lists_of_a_program_are_no_puzzles() {
    let named =
        |name: &str, grid| format!("{name} = [[{}]]\n", rows(&zeros(grid), ", ", ", ").join("],\n ["));
    let others = "digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]\nsteps = [(0, 1), (1, 0), (0, -1), (-1, 0)]\n";
    assert_eq!(read(named("unsolved", EASY) + others + &named("solution", EASY_SOLUTION)), [EASY]);
    assert_eq!(read(format!("both = ['{EASY}', '{HARD}']")), [EASY, HARD]);
    assert_eq!(read(format!("Mine (hard\n{EASY}\nOh :(\n{HARD}")), [EASY, HARD]);
}

#[test]
fn damage_in_code_is_named_in_its_place() {
    let python = |puzzle: &str| written(LANGUAGES[0], puzzle);
    let stray = "3:9: unexpected 'q': a cell of a 9x9 grid is 1-9 or a blank";
    assert_eq!(read(python(&put(EASY, 10, "q")) + &python(HARD)), [stray, HARD]);
    assert_eq!(read(python(EASY).replace("[6, 0, ", "[6, ")), ["3:6: 8 cells in row 2, expected 9"]);
    let cut = python(EASY).lines().take(5).collect::<Vec<_>>().join("\n");
    assert_eq!(read(cut), ["2:6: 4 rows of 9 cells, expected 9 rows"]);
}
