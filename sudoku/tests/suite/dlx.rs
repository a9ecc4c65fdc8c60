//! Dancing Links, against published counts and the other strategies.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use arcwise_sudoku::{Count, DigitSet, Geometry, HouseKind, Puzzle, SolveError, Solver, Strategy};
use proptest::collection::vec;
use proptest::prelude::{any, prop_assert_eq, proptest};

use crate::common::{EASY, HARD, HARD_SOLUTION, LOOSE, cases, impossible, put};

fn solver(strategy: Strategy) -> Solver {
    Solver::builder().strategy(strategy).build().unwrap()
}

#[test]
fn it_counts_the_grids_of_any_geometry() {
    let (shidoku, latin) = (Geometry::new(4).unwrap(), Geometry::latin_square(4).unwrap());
    let diagonals = [0, 3].map(|start| [0, 1, 2, 3].map(|row| latin.cell(row, row ^ start).unwrap()));
    let diagonal = latin.with_houses(HouseKind::Diagonal, diagonals).unwrap();
    let mut dlx = solver(Strategy::Dlx);
    // OEIS A107739, A002860 and A274806.
    for (geometry, count) in [(shidoku, 288), (latin, 576), (diagonal, 48)] {
        assert_eq!(dlx.count(&Puzzle::new(geometry), None), Ok(Count::Exactly(count)));
    }
}

#[test]
fn its_effort_is_that_of_a_binary_tree() {
    let mut dlx = solver(Strategy::Dlx);
    let (clashing, impossible) = (put(EASY, 2, "5"), impossible());
    for (text, count) in [(HARD, 1), (HARD_SOLUTION, 1), (LOOSE, 343), (&clashing, 0), (&impossible, 0)] {
        let outcome = dlx.search(&text.parse().unwrap(), None);
        let effort = outcome.statistics;
        assert_eq!(outcome.count, Ok(Count::Exactly(count)));
        assert_eq!((effort.nodes, effort.failures + count), (2 * effort.guesses, effort.guesses + 1));
    }
    assert_eq!(dlx.search(&EASY.parse().unwrap(), None).statistics.guesses, 0);
}

#[test]
fn a_stopped_search_leaves_nothing_behind() {
    let builder = Solver::builder().strategy(Strategy::Dlx);
    let empty = Puzzle::new(Geometry::classic());
    let mut hurried = builder.clone().timeout(Duration::from_millis(1)).build().unwrap();
    assert_eq!(hurried.count(&empty, None), Err(SolveError::Timeout));

    let mut dlx = builder.build().unwrap();
    assert_eq!(dlx.count(&empty, Some(5)), Ok(Count::AtLeast(5)));
    assert_eq!(dlx.first_solution(&HARD.parse().unwrap()).unwrap().unwrap().to_string(), HARD_SOLUTION);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn it_lists_what_backtracking_lists(clues in vec((0..16usize, 1..=4u8), 0..5), marks in vec(any::<(u8, u8)>(), 0..5)) {
        let mut values = [0; 16];
        clues.into_iter().for_each(|(cell, digit)| values[cell] = digit);
        let mut puzzle = Puzzle::from_values(Geometry::new(4).unwrap(), &values).unwrap();
        for (cell, digits) in marks {
            puzzle.restrict(puzzle.geometry().cells()[usize::from(cell % 16)], DigitSet::from_bits(digits.into()));
        }
        let [found, expected] = [Strategy::Dlx, Strategy::Backtrack].map(|strategy| {
            let mut seen = BTreeSet::new();
            let outcome = solver(strategy).for_each_solution(&puzzle, |solution| {
                seen.insert(solution.to_string());
                ControlFlow::Continue(())
            });
            (outcome.count, seen)
        });
        prop_assert_eq!(found, expected);
    }
}
