//! Grids that are not squares of the digits from 1, and the rules that need such grids.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use arcwise_sudoku::generate::{Generator, RequestError, Symmetry};
use arcwise_sudoku::logic::Explainer;
use arcwise_sudoku::{Count, Format, Geometry, Layout, Puzzle, Solver, Strategy};

type Rows = Vec<Vec<i64>>;

/// Every way to fill the puzzle's rectangle with no repeat in a row, a column, or a box of this shape.
fn fillings(puzzle: &Puzzle, (high, wide): (usize, usize)) -> Vec<Rows> {
    let (geometry, width) = (puzzle.geometry(), puzzle.geometry().columns());
    let block = |at: usize| (at / width / high, at % width / wide);
    let sees = |a: usize, b: usize| a / width == b / width || a % width == b % width || block(a) == block(b);
    let grids = geometry.cells().iter().fold(vec![Vec::new()], |grids, &cell| {
        let options: Vec<_> = puzzle.candidates(cell).iter().map(|digit| geometry.number(digit)).collect();
        let longer = |grid: Vec<i64>| {
            let fits = |digit: &&i64| {
                (0..grid.len()).all(|other| grid[other] != **digit || !sees(cell.index(), other))
            };
            options.iter().filter(fits).map(|&digit| [&grid[..], &[digit]].concat()).collect::<Vec<_>>()
        };
        grids.into_iter().flat_map(longer).collect()
    });
    grids.iter().map(|grid| grid.chunks(width).map(<[_]>::to_vec).collect()).collect()
}

fn check(text: &str, boxes: (usize, usize), holds: impl Fn(&Rows) -> bool) {
    let puzzle: Puzzle = text.parse().unwrap();
    let right: BTreeSet<_> =
        fillings(&puzzle, boxes).into_iter().filter(holds).map(|rows| rows.concat()).collect();
    assert!(!right.is_empty(), "{text} shows nothing");
    for strategy in [Strategy::Auto, Strategy::Rules, Strategy::Learning, Strategy::Mac] {
        let (mut found, shift) = (BTreeSet::new(), puzzle.geometry().numbers().start() - 1);
        Solver::builder().strategy(strategy).build().unwrap().for_each_solution(&puzzle, |solution| {
            assert!(
                found.insert(Vec::from_iter(solution.values().iter().map(|&value| i64::from(value) + shift)))
            );
            ControlFlow::Continue(())
        });
        assert!(found == right, "{text} by {strategy}: {} for {}", found.len(), right.len());
    }
    for written in
        [puzzle.iss_text(), puzzle.iss_link(), Format::Line.text(&puzzle), Format::Json.text(&puzzle)]
    {
        let read: Puzzle = written.unwrap().parse().unwrap();
        assert_eq!(Solver::new().count(&read, None), Ok(Count::Exactly(right.len() as u64)), "{text}");
    }
}

fn column(rows: &Rows, at: usize) -> Vec<i64> {
    rows.iter().map(|row| row[at]).collect()
}

#[test]
fn rectangles_and_spare_digits_forbid_only_repeats() {
    check(".Shape~2x4", (2, 2), |_| true);
    check(".Shape~3x4.NoBoxes.~R1C1_1", (1, 1), |_| true);
    check(".Shape~2x3~4.Cage~7~R1C1~R2C2", (1, 1), |g| g[0][0] + g[1][1] == 7);
    check(".Shape~3x3~4.RegionSameValues", (1, 1), |g| g.concat().iter().collect::<BTreeSet<_>>().len() == 3);
}

#[test]
fn digits_from_zero_count_as_their_numbers() {
    check(".Shape~4x4~0-3.Cage~1~R1C1~R1C2", (2, 2), |g| g[0][0] + g[0][1] == 1);
    check(".Shape~4x4~0-3.Arrow~R1C1~R2C3~R3C2", (2, 2), |g| g[0][0] == g[1][2] + g[2][1]);
    // A 0 is no tower, and points nowhere.
    check(".Shape~4x4~0-3.Skyscraper~R1~1~", (2, 2), |g| g[0].iter().find(|&&digit| digit > 0) == Some(&3));
    check(".Shape~4x4~0-3.NumberedRoom~R1~0~", (2, 2), |g| g[0][0] > 0 && g[0][g[0][0] as usize - 1] == 0);
    // The longest filling: all that lies between the 0 and the 4.
    check(".Shape~2x5~0-4.Sandwich~6~R1", (1, 1), |g| g[0][0] + g[0][4] == 4 && g[0][0] * g[0][4] == 0);
}

#[test]
fn the_rules_of_whole_grids_hold() {
    let cells = || (0..3_usize).flat_map(|row| (0..3_usize).map(move |column| (row, column)));
    check(".Shape~3x3~5.DutchFlatmates", (1, 1), |g| {
        cells().all(|(r, c)| g[r][c] != 3 || r > 0 && g[r - 1][c] == 1 || r < 2 && g[r + 1][c] == 5)
    });
    check(".Shape~3x3~4.AntiTaxicab", (1, 1), |g| {
        let is_apart = |(r, c): (usize, usize), (y, x): (usize, usize)| {
            (r.abs_diff(y) + c.abs_diff(x)) as i64 == g[r][c]
        };
        cells().all(|a| cells().all(|b| !is_apart(a, b) || g[a.0][a.1] != g[b.0][b.1]))
    });
    check(".Shape~4x4~0-4.Doppelganger.~R1C1_0~R1C2_1~R1C3_2", (2, 2), |g| {
        let block =
            |at: usize| [0, 1, 2, 3].map(|own| g[at / 2 * 2 + own / 2][at % 2 * 2 + own % 2]).to_vec();
        let kinds = [g.clone(), (0..4).map(|at| column(g, at)).collect(), (0..4).map(block).collect()];
        let lacks = |kind: usize, at: usize| 10 - kinds[kind][at].iter().sum::<i64>();
        let at_zero = |r: usize, c: usize| {
            BTreeSet::from([lacks(0, r), lacks(1, c), lacks(2, r / 2 * 2 + c / 2)]).len() == 3
        };
        (0..3)
            .all(|kind| BTreeSet::from_iter((0..4).map(|at| lacks(kind, at))) == BTreeSet::from([1, 2, 3, 4]))
            && (0..16).all(|at| g[at / 4][at % 4] != 0 || at_zero(at / 4, at % 4))
    });
}

#[test]
fn a_samurai_is_generated_rated_and_read_in_each_form() {
    let settings =
        Generator::builder().template(Puzzle::new(Geometry::samurai())).symmetry(Symmetry::Rotate90);
    let puzzle = settings.level(arcwise_sudoku::logic::Level::Easy).build().unwrap().generate().unwrap();
    let solution = Puzzle::from(Solver::new().first_solution(&puzzle).unwrap().unwrap());
    assert!(!Explainer::new().rate(&puzzle).unwrap().is_lower_bound());
    let symbol = |puzzle: &Puzzle, row, column| {
        puzzle
            .geometry()
            .cell(row, column)
            .and_then(|cell| puzzle.clue(cell))
            .map_or(".".into(), |digit| digit.to_string())
    };
    let grids = |puzzle: &Puzzle| {
        let corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
        corners.map(|(top, left)| {
            String::from_iter((0..81).map(|at| symbol(puzzle, top + at / 9, left + at % 9)))
        })
    };
    assert!(
        grids(&solution)
            .iter()
            .all(|grid| !grid.contains('.') && grid.parse::<Puzzle>().unwrap().clash().is_none())
    );
    let row = |row, gap: &str| {
        let place = |column| {
            if puzzle.geometry().cell(row, column).is_some() {
                symbol(&puzzle, row, column)
            } else {
                gap.into()
            }
        };
        String::from_iter((0..21).map(place))
    };
    let rows = |gap, end| Vec::from_iter((0..21).map(|at| row(at, gap))).join(end);
    let written = [Format::Line, Format::Grid, Format::Json].map(|format| format.text(&puzzle).unwrap());
    for text in written.into_iter().chain([
        grids(&puzzle).concat(),
        rows(".", ""),
        rows(".", "\n"),
        rows(" ", "\r\n"),
    ]) {
        assert_eq!(text.parse(), Ok(puzzle.clone()), "{text}");
    }
    let damaged = rows(" ", "\n").replacen(&row(9, " "), "      ....", 1);
    assert_eq!(
        damaged.parse::<Puzzle>().unwrap_err().to_string(),
        "line 10, column 1: 4 cells in row 10 of a samurai, expected 9"
    );
}

#[test]
fn a_quarter_turn_needs_a_square() {
    let settings = Generator::builder().template(Puzzle::new(Layout::new(4, 6).geometry().unwrap()));
    assert_eq!(settings.clone().symmetry(Symmetry::Rotate90).build().unwrap_err(), RequestError::Oblong);
    let puzzle = settings.symmetry(Symmetry::Rotate180).build().unwrap().generate().unwrap();
    assert!(puzzle.values().iter().zip(puzzle.values().iter().rev()).all(|(&a, &b)| (a == 0) == (b == 0)));
    assert_eq!(fillings(&puzzle, (2, 3)).len(), 1);
}
