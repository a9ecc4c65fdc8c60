//! The engine behind the solver.

use std::time::Duration;

use arcwise::Cancel;
use arcwise_sudoku::rules::Technique;
use arcwise_sudoku::{
    Count, DigitSet, Geometry, HouseKind, Order, Puzzle, Simd, Solution, SolveError, Solver, Strategy,
};
use proptest::prelude::*;

use super::{basic_rules, classic_puzzles, solver};
use crate::common::{EASY, HARD, LOOSE, cases, impossible};

const ON_ENGINE: [Strategy; 7] = [
    Strategy::Rules,
    Strategy::Mac,
    Strategy::MacBinary,
    Strategy::ForwardChecking,
    Strategy::Backtrack,
    Strategy::Probing,
    Strategy::Learning,
];

fn assert_kernels_agree(puzzle: &Puzzle, engine: &mut Solver) {
    let expected = engine.search(puzzle, Some(400));
    for simd in [Simd::Avx512, Simd::Avx2, Simd::Portable].into_iter().filter(|simd| simd.is_supported()) {
        let found = Solver::builder()
            .strategy(Strategy::Kernel)
            .simd(simd)
            .build()
            .unwrap()
            .search(puzzle, Some(400));
        assert_eq!(found.count, expected.count, "{puzzle} on {simd:?}");
        if found.count == Ok(Count::Exactly(1)) {
            assert_eq!(found.solution, expected.solution);
        }
    }
    assert!(expected.solution.is_none_or(|found| Solution::verify(puzzle, found.values()).is_some()));
}

#[test]
fn the_kernel_agrees_on_unique_ambiguous_and_impossible_puzzles() {
    for (text, count) in [(EASY, 1), (HARD, 1), (LOOSE, 343), (&impossible(), 0)] {
        let (puzzle, mut engine) = (text.parse().unwrap(), solver(Strategy::Rules));
        assert_eq!(engine.count(&puzzle, None), Ok(Count::Exactly(count)));
        assert_kernels_agree(&puzzle, &mut engine);
    }
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn the_kernel_agrees_with_any_list_of_rules(
        mut puzzle in classic_puzzles(),
        names in proptest::collection::vec(proptest::sample::select(basic_rules().iter().map(Technique::name).collect::<Vec<_>>()), 1..6),
        marks in proptest::option::of((0..81usize, 0..512u64)),
    ) {
        if let Some((index, digits)) = marks {
            puzzle.restrict(Geometry::classic().cells()[index], DigitSet::from_bits(digits));
        }
        assert_kernels_agree(&puzzle, &mut Solver::builder().rules(names.join(",").parse().unwrap()).build().unwrap());
    }

    #[test]
    fn earlier_puzzles_leave_no_trace(earlier in classic_puzzles(), puzzle in classic_puzzles()) {
        for strategy in [Strategy::Rules, Strategy::Mac] {
            for order in [Order::Auto, Order::DomWdeg] {
                let builder = Solver::builder().strategy(strategy).order(order);
                let mut used = builder.build().unwrap();
                used.search(&earlier, Some(3));
                prop_assert_eq!(used.search(&puzzle, Some(3)), builder.build().unwrap().search(&puzzle, Some(3)));
            }
        }
    }
}

#[test]
fn every_strategy_and_order_gives_the_published_counts() {
    let four = Geometry::new(4).unwrap();
    let diagonal = |column: fn(usize) -> usize| {
        (0..4).map(|row| four.cell(row, column(row)).unwrap()).collect::<Vec<_>>()
    };
    let crossed =
        four.with_houses(HouseKind::Diagonal, [diagonal(|row| row), diagonal(|row| 3 - row)]).unwrap();
    let grids = [(four, 288), (Geometry::latin_square(4).unwrap(), 576), (crossed, 48)];
    for (strategy, &order) in
        ON_ENGINE.into_iter().flat_map(|strategy| Order::ALL.iter().map(move |order| (strategy, order)))
    {
        let mut solver =
            Solver::builder().strategy(strategy).order(order).rules(basic_rules()).build().unwrap();
        for (geometry, count) in &grids {
            let found = solver.count(&Puzzle::new(geometry.clone()), None);
            assert_eq!(found, Ok(Count::Exactly(*count)), "{strategy} by {order} on {geometry:?}");
        }
    }
}

#[test]
fn one_solver_completes_grids_of_every_size() {
    let mut solver = Solver::builder().rules(basic_rules()).profile(true).build().unwrap();
    for size in [4, 6, 7, 8, 12, 16, 25, 36] {
        let geometry = Geometry::new(size).unwrap();
        let (high, wide) = geometry.box_shape().map_or((1, size), |shape| (shape.rows(), shape.columns()));
        let digit = |row: usize, column: usize| ((row % high * wide + row / high + column) % size + 1) as u8;
        let clue = |index: usize| if index * index % 11 < 3 { 0 } else { digit(index / size, index % size) };
        let puzzle = Puzzle::from_values(geometry, &(0..size * size).map(clue).collect::<Vec<_>>()).unwrap();
        let found = solver.first_solution(&puzzle).unwrap().unwrap();
        assert!(Solution::verify(&puzzle, found.values()).is_some());
    }
    let rows = solver.propagator_statistics();
    assert_eq!(rows.len(), basic_rules().iter().len());
    assert!(rows.iter().any(|row| row.name == "naked-single" && row.eliminations > 0));
}

#[test]
fn limits_are_not_answers() {
    let (empty, cancel) = (Puzzle::new(Geometry::classic()), Cancel::new());
    for strategy in ON_ENGINE {
        let mut timed =
            Solver::builder().strategy(strategy).timeout(Duration::from_millis(5)).build().unwrap();
        assert_eq!(timed.count(&empty, None), Err(SolveError::Timeout));
    }
    let mut solver = Solver::builder().strategy(Strategy::Rules).cancel(cancel.clone()).build().unwrap();
    let outcome = solver.for_each_solution(&empty, |_| {
        cancel.cancel();
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(outcome.count, Err(SolveError::Cancelled));
}
