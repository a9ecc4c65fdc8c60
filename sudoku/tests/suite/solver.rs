use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use arcwise::Cancel;
use arcwise_sudoku::{
    Answer, Count, DigitSet, Geometry, Progress, Puzzle, Solution, SolveError, Solver, Strategy,
};

use crate::common::{EASY, EASY_SOLUTION, HARD, HARD_SOLUTION, LOOSE, impossible, put};

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

#[test]
fn answers_tell_none_from_one_from_many() {
    let mut solver = Solver::new();
    assert!(
        matches!(solver.solve(&puzzle(HARD)), Ok(Answer::Unique(found)) if found.to_string() == HARD_SOLUTION)
    );
    assert!(matches!(solver.solve(&puzzle(LOOSE)), Ok(Answer::Multiple(_))));
    for text in [impossible(), put(EASY, 2, "5")] {
        assert_eq!(solver.solve(&puzzle(&text)), Ok(Answer::Impossible));
        assert_eq!(solver.first_solution(&puzzle(&text)), Ok(None));
    }
}

#[test]
fn a_count_says_whether_it_reached_its_limit() {
    let counts = [None, Some(344), Some(343), Some(0)]
        .map(|limit| Solver::new().count(&puzzle(LOOSE), limit).unwrap());
    assert_eq!(counts, [Count::Exactly(343), Count::Exactly(343), Count::AtLeast(343), Count::AtLeast(0)]);
}

#[test]
fn every_solution_is_visited_once() {
    let (loose, mut seen) = (puzzle(LOOSE), HashSet::new());
    let outcome = Solver::new().for_each_solution(&loose, |solution| {
        assert!(Solution::verify(&loose, solution.values()).is_some() && seen.insert(solution.to_string()));
        ControlFlow::Continue(())
    });
    assert_eq!((outcome.count, seen.len()), (Ok(Count::Exactly(343)), 343));
    assert_eq!(
        Solver::new().for_each_solution(&loose, |_| ControlFlow::Break(())).count,
        Ok(Count::AtLeast(1))
    );
}

#[test]
fn a_batch_keeps_its_order_through_puzzles_that_go_other_ways() {
    let mut marked = puzzle(EASY);
    marked.restrict(marked.geometry().cells()[2], DigitSet::up_to(3));
    let kinds = [puzzle(EASY), marked, Puzzle::new(Geometry::new(4).unwrap()), puzzle(LOOSE), puzzle(HARD)];
    let unsupported = Err(SolveError::Unsupported(Strategy::Kernel));
    let counts = [
        Ok(Count::Exactly(1)),
        Ok(Count::Exactly(0)),
        unsupported,
        Ok(Count::AtLeast(2)),
        Ok(Count::Exactly(1)),
    ];
    let mut solver = Solver::builder().strategy(Strategy::Kernel).build().unwrap();
    let outcomes: Vec<_> = solver.search_batch(kinds.iter().cycle().take(2502), Some(2)).collect();
    assert!(outcomes.iter().map(|outcome| outcome.count).eq(counts.into_iter().cycle().take(2502)));
    assert_eq!(outcomes[2500].solution.as_ref().unwrap().to_string(), EASY_SOLUTION);
}

#[test]
fn each_puzzle_of_a_batch_gets_its_own_time() {
    let mut solver = Solver::builder().timeout(Duration::from_millis(200)).build().unwrap();
    let puzzles = [Puzzle::new(Geometry::classic()), puzzle(LOOSE)];
    let counts: Vec<_> = solver.search_batch(&puzzles, None).map(|outcome| outcome.count).collect();
    assert_eq!(counts, [Err(SolveError::Timeout), Ok(Count::Exactly(343))]);
}

#[test]
fn a_cancelled_search_is_not_an_answer() {
    let cancel = Cancel::new();
    let mut solver = Solver::builder().cancel(cancel.clone()).build().unwrap();
    let outcome = solver.for_each_solution(&Puzzle::new(Geometry::classic()), |_| {
        cancel.cancel();
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.count, Err(SolveError::Cancelled));
    assert_eq!(solver.solve(&puzzle(&impossible())), Err(SolveError::Cancelled));
}

#[test]
fn a_full_grid_takes_no_node_in_any_strategy() {
    for &strategy in Strategy::ALL {
        let outcome =
            Solver::builder().strategy(strategy).build().unwrap().search(&puzzle(EASY_SOLUTION), None);
        assert_eq!((outcome.count, outcome.statistics.nodes), (Ok(Count::Exactly(1)), 0), "{strategy}");
    }
}

#[test]
fn a_task_finds_the_same_in_slices_of_any_size() {
    let run = |slice| {
        let (mut task, mut found, mut pauses) = (Solver::new().task(&puzzle(HARD)).unwrap(), Vec::new(), 0);
        loop {
            match task.run(slice).unwrap() {
                Progress::Found(solution) => found.push(solution.to_string()),
                Progress::Finished => break (found, task.statistics(), pauses),
                _ => pauses += 1,
            }
        }
    };
    let ((found, statistics, pauses), unbroken) = (run(100), run(u64::MAX));
    assert_eq!((&found, statistics, 0), (&unbroken.0, unbroken.1, unbroken.2));
    assert_eq!(found, [HARD_SOLUTION]);
    assert!(pauses >= statistics.guesses / 2, "{pauses} {statistics:?}");
    let kernel = Solver::builder().strategy(Strategy::Kernel).build().unwrap();
    assert_eq!(kernel.task(&puzzle(HARD)).err(), Some(SolveError::Unsupported(Strategy::Kernel)));
}

/// The rows of a 25×25 grid shift by a box, and its bands by a cell. About `percent` of them are given.
fn big_grid(percent: u64, mut seed: u64) -> Puzzle {
    let value = |cell: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (row, column) = (cell / 25, cell % 25);
        if (seed >> 33) % 100 < percent { 1 + ((5 * row + row / 5 + column) % 25) as u8 } else { 0 }
    };
    Puzzle::from_values(Geometry::new(25).unwrap(), &(0..625).map(value).collect::<Vec<_>>()).unwrap()
}

#[test]
fn the_race_on_a_big_grid_ends_alike_on_one_thread_and_two() {
    let mut rival_wins = 0;
    for grid in [175, 232, 289].map(|seed| big_grid(45, seed)) {
        let [one, two] =
            [1, 2].map(|threads| Solver::builder().threads(threads).build().unwrap().search(&grid, Some(1)));
        let solution = one.solution.unwrap();
        assert!(Solution::verify(&grid, solution.values()).is_some());
        assert_eq!((Some(&solution), one.statistics), (two.solution.as_ref(), two.statistics));
        // A task is the first search alone.
        let Ok(Progress::Found(first)) = Solver::new().task(&grid).unwrap().run(u64::MAX) else { panic!() };
        rival_wins += usize::from(first != solution);
    }
    assert!(rival_wins > 0, "other seeds are needed, so that each side of the race is tested");
}
