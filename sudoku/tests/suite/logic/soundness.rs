//! No technique ever loses a solution.

use std::collections::BTreeSet;

use arcwise_sudoku::logic::{Explainer, Step};
use arcwise_sudoku::rules::{Board, NestedChain, Rules, Technique};
use arcwise_sudoku::{Count, Geometry, HouseKind, Puzzle, Solver, Strategy};
use proptest::prelude::*;
use proptest::strategy::Strategy as _;

use super::{RATED, brute_force, needing, position};
use crate::common::{HARD, HARD_SOLUTION, LOOSE, cases};
use crate::rules::deductions::premises_alone;

fn keeps(step: &Step, solution: &[u8]) -> bool {
    step.placement().is_none_or(|(cell, digit)| solution[cell.index()] == digit.get())
        && step.eliminations().iter().all(|&(cell, digit)| solution[cell.index()] != digit.get())
}

/// The positions on a puzzle's path in which singles do not help, and the last two.
fn hard_positions(puzzle: &Puzzle) -> Vec<Board> {
    let path = Explainer::new().explain(puzzle).unwrap();
    let is_hard = |step: &Step| !["full-house", "hidden-single", "naked-single"].contains(&step.technique());
    let hard = path.positions().filter(|(_, step)| is_hard(step)).map(|(board, _)| board);
    hard.chain(path.positions().last().map(|(board, _)| board)).chain([path.end().clone()]).collect()
}

/// Checks all the steps that can be taken along the path, and returns their rules.
fn check(puzzle: &Puzzle) -> BTreeSet<&'static str> {
    let (solutions, mut rules) = (brute_force(puzzle), BTreeSet::new());
    for board in hard_positions(puzzle).into_iter().chain([Board::new(puzzle)]) {
        for step in Explainer::new().hints(&position(&board)).unwrap() {
            assert!(solutions.iter().all(|solution| keeps(&step, solution)), "{puzzle}: {}", step.text());
            assert!(step.cells().next().is_some(), "{puzzle}: {}", step.text());
            rules.insert(step.technique());
        }
    }
    rules
}

#[test]
fn every_technique_is_found_and_keeps_the_solution() {
    let found: BTreeSet<_> = RATED.iter().flat_map(|rated| check(&rated.0.parse().unwrap())).collect();
    let usual = Rules::all().iter().filter(|rule| !rule.is_last_resort()).map(|rule| rule.name()).collect();
    assert_eq!(found, usual);
}

/// Sudoku Explainer rates Inkala's puzzle 10.7.
#[test]
fn nested_chains_explain_and_rate_a_puzzle_beyond_dynamic_ones() {
    let (puzzle, solution): (Puzzle, Puzzle) = (HARD.parse().unwrap(), HARD_SOLUTION.parse().unwrap());
    let (mut explainer, mut oracle) =
        (Explainer::new(), Solver::builder().strategy(Strategy::Learning).build().unwrap());
    let grade = explainer.rate(&puzzle).unwrap();
    assert!(!grade.is_lower_bound() && grade.rating().tenths().abs_diff(107) <= 3, "{grade}");
    let path = explainer.explain(&puzzle).unwrap();
    assert!(path.steps().iter().all(|step| !step.is_guess() && keeps(step, solution.values())));
    let (board, step) = path.positions().find(|(_, step)| step.technique().starts_with("nested")).unwrap();
    assert!(step.text().lines().count() > 10 && step.text().lines().all(|line| line.len() < 400), "{step}");
    for rule in [NestedChain::AIC, NestedChain::MULTIPLE, NestedChain::DYNAMIC, NestedChain::NESTED_PLUS] {
        for deduction in board.deductions(&rule).iter().filter(|own| own.placement().is_none()).take(3) {
            let (mut denied, (cell, digit)) = (premises_alone(deduction), deduction.eliminations()[0]);
            denied.restrict(cell, digit.into());
            assert_eq!(oracle.first_solution(&denied), Ok(None), "{}", rule.name());
        }
    }
}

#[test]
fn a_puzzle_with_many_solutions_keeps_them_all() {
    let found = check(&LOOSE.parse().unwrap());
    assert!(!found.is_empty() && !found.contains("unique-rectangle"), "{found:?}");
}

fn geometries() -> Vec<Geometry> {
    let (six, latin) = (Geometry::new(6).unwrap(), Geometry::latin_square(6).unwrap());
    let diagonals = [0, 5].map(|start: usize| {
        (0..6).map(|row| six.cell(row, start.abs_diff(row)).unwrap()).collect::<Vec<_>>()
    });
    let labels = b"aaabbbaaacbbddcccbddeccfdeeeffdeefff";
    let regions = b"abcdef"
        .map(|label| latin.cells().iter().copied().filter(move |cell| labels[cell.index()] == label));
    vec![
        six.with_houses(HouseKind::Diagonal, diagonals).unwrap(),
        latin.with_houses(HouseKind::Region, regions).unwrap(),
        Geometry::new(7).unwrap(),
        Geometry::new(8).unwrap(),
        six,
    ]
}

/// A full grid less the clues, in this order, without which it has at most `most` solutions.
fn thinned(geometry: Geometry, order: &[usize], most: u64) -> Puzzle {
    let mut solver = Solver::new();
    let full = Puzzle::from(solver.first_solution(&Puzzle::new(geometry)).unwrap().unwrap());
    let mut puzzle = full.clone();
    for &cell in order.iter().filter_map(|&index| full.geometry().cells().get(index)) {
        puzzle.set_clue(cell, None);
        if solver.count(&puzzle, Some(most + 1)).unwrap().found() > most {
            puzzle.set_clue(cell, full.clue(cell));
        }
    }
    puzzle
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn other_geometries_keep_their_solutions(
        order in Just((0..64).collect::<Vec<_>>()).prop_shuffle(),
        most in 1..3u64,
    ) {
        for geometry in geometries() {
            let is_plain = geometry.box_shape().is_some() && geometry.houses().len() == 3 * geometry.size();
            let found = check(&thinned(geometry, &order, most));
            prop_assert!(is_plain || !found.contains("unique-rectangle"));
        }
    }
}

#[test]
fn every_technique_propagates_and_explains_without_losing_a_solution() {
    let loose: Puzzle = LOOSE.parse().unwrap();
    for rule in Rules::all().iter() {
        for strategy in [Strategy::Rules, Strategy::Learning] {
            let builder = Solver::builder().strategy(strategy).rules(rule.name().parse().unwrap());
            assert_eq!(
                builder.build().unwrap().count(&loose, None),
                Ok(Count::Exactly(343)),
                "{}",
                rule.name()
            );
        }
    }
}

#[test]
fn the_premises_alone_imply_the_harder_deductions() {
    let mut oracle = Solver::builder().strategy(Strategy::Learning).build().unwrap();
    let puzzles = ["x-chain", "xy-chain", "aligned-pair-exclusion", "nishio"]
        .map(|name| needing(name).parse().unwrap());
    let boards: Vec<_> = puzzles.iter().flat_map(hard_positions).collect();
    let rules: Rules = "direct,x-wing,finned-x-wing,single-digit-patterns,wings,\
         aligned-pair-exclusion,aligned-triplet-exclusion,sue-de-coq,chains,grouped-chains,almost-locked-sets,forcing-chains"
        .parse()
        .unwrap();
    for rule in rules.iter() {
        for deduction in boards.iter().filter_map(|board| board.deductions(rule).pop()).take(3) {
            let mut denied = premises_alone(&deduction);
            match deduction.placement() {
                Some((cell, digit)) => denied.restrict(cell, denied.geometry().digits() - digit.into()),
                None => denied.restrict(deduction.eliminations()[0].0, deduction.eliminations()[0].1.into()),
            }
            assert_eq!(oracle.first_solution(&denied), Ok(None), "{deduction:?}");
        }
    }
}
