//! Variants against plain statements of their rules, by brute force.

mod cases;
mod formats;
mod fpuzzles;
mod layouts;
mod links;
mod programs;
mod setters;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use arcwise_sudoku::generate::Generator;
use arcwise_sudoku::logic::Explainer;
use arcwise_sudoku::variants::{
    AntiKnight, Arrow, Cage, DisjointGroups, Jigsaw, Preset, Sandwich, Thermometer,
};
use arcwise_sudoku::{Count, Digit, Geometry, Puzzle, Solution, SolveError, Solver, Strategy};

use crate::common::EASY;
use cases::{Case, Filled, cases};

/// Every Latin square that agrees with the puzzle's clues, and with `has_boxes`, every Sudoku grid.
fn grids(puzzle: &Puzzle, has_boxes: bool) -> Vec<Vec<u8>> {
    let size = puzzle.geometry().size();
    let block = |at: usize| (at / size / 2, at % size / (size / 2));
    let sees = |a: usize, b: usize| {
        a / size == b / size || a % size == b % size || has_boxes && block(a) == block(b)
    };
    puzzle.values().iter().enumerate().fold(vec![Vec::new()], |grids, (at, &clue)| {
        let longer = |grid: Vec<u8>| {
            let fits = |digit: &u8| {
                [0, *digit].contains(&clue) && (0..at).all(|other| grid[other] != *digit || !sees(at, other))
            };
            (1..=size as u8).filter(fits).map(|digit| [&grid[..], &[digit]].concat()).collect::<Vec<_>>()
        };
        grids.into_iter().flat_map(longer).collect()
    })
}

/// The grids that obey the case's plain statement, and those that do not.
fn sorted(case: &Case) -> (BTreeSet<Vec<u8>>, BTreeSet<Vec<u8>>) {
    let has_boxes = case.puzzle.variants_of::<Jigsaw>().count() == 0;
    grids(&case.puzzle, has_boxes).into_iter().partition(|grid| (case.holds)(&Filled(grid)))
}

#[test]
fn every_strategy_finds_just_the_grids_that_obey_the_rule() {
    let is_idle =
        |case: &Case| matches!(sorted(case), (right, wrong) if right.is_empty() || wrong.is_empty());
    assert_eq!(
        Vec::from_iter(cases().into_iter().filter(is_idle).map(|case| case.name)),
        [""; 0],
        "these show nothing"
    );
    for case in cases() {
        let (right, wrong) = sorted(&case);
        for &strategy in Strategy::ALL {
            let (mut solver, mut found) = (Solver::builder().strategy(strategy).build().unwrap(), Vec::new());
            let outcome = solver.for_each_solution(&case.puzzle, |solution| {
                found.push(solution.values().to_vec());
                ControlFlow::Continue(())
            });
            found.sort();
            let is_refused = outcome.count == Err(SolveError::Unsupported(strategy));
            let may_refuse = [Strategy::Kernel, Strategy::Dlx].contains(&strategy);
            assert!(is_refused && may_refuse || found.iter().eq(&right), "{} by {strategy}", case.name);
        }
        assert!(right.iter().all(|grid| Solution::verify(&case.puzzle, grid).is_some()), "{}", case.name);
        assert!(wrong.iter().all(|grid| Solution::verify(&case.puzzle, grid).is_none()), "{}", case.name);
    }
}

#[test]
fn candidates_are_the_digits_of_the_solutions() {
    for case in cases() {
        let (marks, (right, _)) = (Solver::new().candidates(&case.puzzle).unwrap().unwrap(), sorted(&case));
        for &cell in case.puzzle.geometry().cells() {
            let taken: BTreeSet<u8> = right.iter().map(|grid| grid[cell.index()]).collect();
            assert!(marks.candidates(cell).iter().map(Digit::get).eq(taken), "{} at {cell}", case.name);
        }
    }
}

#[test]
fn no_step_loses_a_solution() {
    let mut rules = BTreeSet::new();
    for case in cases() {
        let (right, _) = sorted(&case);
        let first = right.first().unwrap();
        for clues in [0, 2, 5] {
            let mut puzzle = case.puzzle.clone();
            let cells = case.puzzle.geometry().cells().iter().rev().step_by(3).take(clues);
            cells.for_each(|&cell| puzzle.set_clue(cell, Digit::new(first[cell.index()])));
            let fits =
                |grid: &&Vec<u8>| puzzle.clues().all(|(cell, digit)| grid[cell.index()] == digit.get());
            for step in Explainer::new().explain(&puzzle).unwrap().steps() {
                rules.insert(step.technique());
                for grid in right.iter().filter(fits) {
                    let has =
                        |&(cell, digit): &(arcwise_sudoku::Cell, Digit)| grid[cell.index()] == digit.get();
                    assert!(
                        step.placement().iter().all(has) && !step.eliminations().iter().any(has),
                        "{}",
                        step.text()
                    );
                }
            }
        }
    }
    for rule in
        ["killer-cage", "innies-and-outies", "arrow", "thermometer", "anti-knight", "sandwich", "renban"]
    {
        assert!(rules.contains(rule), "no step by {rule}");
    }
}

#[test]
fn the_kernel_and_dancing_links_never_ignore_a_variant() {
    let classic: Puzzle = EASY.parse().unwrap();
    let falling = Thermometer::new(classic.geometry().parse_cells("r1c1 r1c2").unwrap());
    let puzzles = [classic.clone(), classic.with_variant(falling).unwrap()];
    let counts: Vec<_> = Solver::new().search_batch(&puzzles, None).map(|outcome| outcome.count).collect();
    assert_eq!(counts, [Ok(Count::Exactly(1)), Ok(Count::Exactly(0))]);
    for strategy in [Strategy::Kernel, Strategy::Dlx] {
        let mut solver = Solver::builder().strategy(strategy).build().unwrap();
        assert_eq!(solver.count(&puzzles[1], None), Err(SolveError::Unsupported(strategy)));
    }
}

#[test]
fn one_solver_keeps_the_models_of_different_rules_apart() {
    let (grid, mut solver) = (Geometry::new(4).unwrap(), Solver::new());
    // Each of the twelve ordered pairs of digits opens 24 of the 288 grids.
    for (total, pairs) in [(3, 2), (5, 4), (8, 0), (3, 2)] {
        let cage = Cage::new(grid.parse_cells("r1c1 r1c2").unwrap(), total);
        let puzzle = Puzzle::new(grid.clone()).with_variant(cage).unwrap();
        assert_eq!(solver.count(&puzzle, None), Ok(Count::Exactly(24 * pairs)));
    }
}

#[test]
fn a_variant_that_does_not_suit_the_grid_is_refused() {
    let small = || Puzzle::new(Geometry::new(4).unwrap());
    let far = Geometry::classic().parse_cells("r2c1 r9c9").unwrap();
    assert_eq!(
        small().with_variant(Thermometer::new(far.clone())).unwrap_err().to_string(),
        "r2c1 is a cell of another grid"
    );
    assert!(small().with_variant(Cage::new(far.clone(), 3)).is_err());
    assert!(small().with_variant(Arrow::new([], far)).is_err());
    assert!(small().with_variant(Sandwich::row(4, 0)).is_err());
    assert!(small().with_variant(Jigsaw::new([0; 16])).is_err());
    assert!(Puzzle::new(Geometry::new(5).unwrap()).with_variant(DisjointGroups).is_err());
    assert!(small().with_variant(AntiKnight).unwrap().with_geometry(Geometry::new(4).unwrap()).is_err());
}

#[test]
fn a_hint_shows_the_arithmetic() {
    let puzzle: Puzzle = ".Cage~24~R1C1~R1C2~R1C3".parse().unwrap();
    let step = Explainer::new().hint(&puzzle).unwrap().unwrap();
    assert!(step.text().contains("These 3 cells make 24, so they are 7, 8 and 9."), "{step}");
}

#[test]
fn chains_run_through_variants_and_keep_the_solution() {
    let template = Preset::NonConsecutive.apply(Puzzle::new(Geometry::new(6).unwrap())).unwrap();
    let (mut generator, mut chains) = (Generator::builder().template(template).build().unwrap(), 0);
    for puzzle in (0..8).map(|_| generator.generate().unwrap()) {
        let solution = Solver::new().first_solution(&puzzle).unwrap().unwrap();
        for step in Explainer::new().explain(&puzzle).unwrap().steps() {
            assert!(
                !step.is_guess()
                    && step.eliminations().iter().all(|&(cell, digit)| solution.digit(cell) != digit)
            );
            assert!(step.placement().is_none_or(|(cell, digit)| solution.digit(cell) == digit));
            chains += usize::from(step.technique() == "variant-chain");
        }
    }
    assert!(chains > 0);
}
