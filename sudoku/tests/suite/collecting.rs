//! Canonical forms, minimal puzzles and neighbours, against brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use arcwise_sudoku::{CanonicalError, Puzzle, Solver};

use crate::common::{BLANK_TOP, EASY, EASY_SOLUTION, HARD, LOOSE, put};

/// The 1,296 orders of nine lines that keep their bands.
fn orders() -> Vec<[usize; 9]> {
    const THREE: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| {
        std::array::from_fn(|line| {
            3 * THREE[code % 6][line / 3] + THREE[code / 6usize.pow(1 + line as u32 / 3) % 6][line % 3]
        })
    };
    (0..1296).map(order).collect()
}

/// The least of all 3,359,232 arrangements, each relabelled in reading order.
fn least(values: &[u8]) -> Vec<u8> {
    let (orders, mut best) = (orders(), vec![10; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let form = || {
                (0..81).scan(([0; 10], 0), |(labels, count), at| {
                    let value = usize::from(values[rows[at / 9] * down + columns[at % 9] * across]);
                    if value != 0 && labels[value] == 0 {
                        *count += 1;
                        labels[value] = *count;
                    }
                    Some(labels[value])
                })
            };
            if form().lt(best.iter().copied()) {
                best = form().collect();
            }
        }
    }
    best
}

#[test]
fn the_canonical_form_is_the_least_of_all_arrangements() {
    let regular: String = (0..81).map(|at| char::from(b'1' + (at / 9 * 3 + at / 27 + at % 9) % 9)).collect();
    for text in [EASY, HARD, BLANK_TOP, EASY_SOLUTION, &put(EASY_SOLUTION, 40, "."), &regular] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(puzzle.canonical().unwrap().values(), least(puzzle.values()), "{text}");
    }
}

#[test]
fn what_has_no_canonical_form_is_refused_by_name() {
    let error = |text: &str| text.parse::<Puzzle>().unwrap().canonical().unwrap_err();
    assert_eq!(error(".AntiKnight"), CanonicalError::Variant("anti-knight"));
    assert_eq!(error("1.....2..3.....4"), CanonicalError::Grid(4, 4));
    assert!(matches!(error(&put(EASY, 2, "5")), CanonicalError::Clash(_)));
}

/// The solutions of a 4×4 grid, by trying every digit.
pub fn count(grid: &mut [u8]) -> usize {
    let sees =
        |a: usize, b: usize| a / 4 == b / 4 || a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2);
    if (0..16).any(|a| (0..a).any(|b| grid[a] != 0 && grid[a] == grid[b] && sees(a, b))) {
        return 0;
    }
    let Some(open) = grid.iter().position(|&value| value == 0) else { return 1 };
    let with = |digit| {
        grid[open] = digit;
        count(grid)
    };
    let total = (1..=4).map(with).sum();
    grid[open] = 0;
    total
}

#[test]
fn a_minimized_puzzle_needs_every_clue() {
    let mut solver = Solver::new();
    for full in ["1234341221434321", "1234341223414123"] {
        let full: Puzzle = full.parse().unwrap();
        let mut values = solver.minimize(&full).unwrap().unwrap().values().to_vec();
        assert_eq!(count(&mut values), 1);
        for cell in (0..16).filter(|&cell| values[cell] != 0) {
            let mut less = values.clone();
            assert!(std::mem::take(&mut less[cell]) == full.values()[cell] && count(&mut less) > 1);
        }
    }
    assert_eq!(solver.minimize(&LOOSE.parse().unwrap()), Ok(None));
}

#[test]
fn the_neighbours_are_all_that_differ_so() {
    let puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    let changes = |grids: BTreeSet<Vec<u8>>, adds: bool| -> BTreeSet<Vec<u8>> {
        let changed = |(grid, at): (&Vec<u8>, usize)| {
            let (cell, digit, mut grid) = (at / 4, at as u8 % 4 + 1, grid.clone());
            let fits =
                if adds { grid[cell] == 0 && puzzle.values()[cell] != digit } else { grid[cell] == digit };
            grid[cell] = if adds { digit } else { 0 };
            fits.then_some(grid)
        };
        grids.iter().flat_map(|grid| (0..64).map(move |at| (grid, at))).filter_map(changed).collect()
    };
    for (remove, add) in [(1, 0), (0, 1), (1, 1), (1, 2), (2, 2)] {
        let steps = [false].repeat(remove).into_iter().chain([true].repeat(add));
        let mut expected = Vec::from_iter(steps.fold([puzzle.values().to_vec()].into(), changes));
        expected.retain(|grid| count(&mut grid.clone()) == 1);
        let mut found = Vec::new();
        let keep = |neighbour: &Puzzle| {
            found.push(neighbour.values().to_vec());
            ControlFlow::Continue(())
        };
        Solver::new().for_each_neighbour(&puzzle, remove, add, keep).unwrap();
        found.sort();
        assert!(found == expected && (add == 0 || !found.is_empty()), "-{remove} +{add}");
    }
}
