//! The techniques as propagators.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use arcwise::constraints::{AllDifferent, Strength};
use arcwise::testing::{Consistency, Harness};
use arcwise::{Atom, Brancher, Inference, IntVar, Model, Node, Search, Solver};
use arcwise_sudoku::model::{Grid, Houses, Rule};
use arcwise_sudoku::rules::{Board, Findings, Rules, Technique};
use arcwise_sudoku::{Count, Geometry, HouseKind, Puzzle, Simd};
use proptest::prelude::*;

use super::{basic_rules, classic_puzzles};
use crate::common::{LOOSE, cases};

/// Checks a few cells, chosen so that any digits without a clash extend to a solution.
fn check(harness: impl Fn(Harness) -> Harness, size: usize, chosen: &[usize], rules: &str) {
    let (geometry, rules) = (Geometry::new(size).unwrap(), rules.parse().unwrap());
    let post = |model: &mut Model, vars: &[IntVar]| {
        let var = |index| match chosen.iter().position(|&cell| cell == index) {
            Some(place) => vars[place],
            None => model.int_var(1..=size as i64),
        };
        let vars: Vec<IntVar> = (0..size * size).map(var).collect();
        Grid::from_vars(model, &geometry, &vars).unwrap().post_rules(model, &rules);
    };
    let sees = |a: usize, b: usize| geometry.sees(geometry.cells()[chosen[a]], geometry.cells()[chosen[b]]);
    let accepts =
        |digits: &[i64]| (0..digits.len()).all(|a| (0..a).all(|b| digits[a] != digits[b] || !sees(a, b)));
    let plain = Harness::new(vec![1..=size as i64; chosen.len()]).claims_sharp_explanations().rounds(25);
    harness(plain).check(post, accepts).unwrap();
}

#[test]
fn every_rule_passes_the_harness() {
    for rule in basic_rules().iter() {
        check(|harness| harness.claims(Consistency::Forward), 4, &[0, 1, 2, 3, 4, 5], rule.name());
        check(|harness| harness, 5, &[0, 1, 2, 3, 4], rule.name());
    }
}

#[test]
fn joined_techniques_pass_the_harness() {
    check(
        |harness| harness.claims(Consistency::Forward),
        4,
        &[0, 1, 2, 3, 4, 5],
        "singles,locked-candidates",
    );
    check(|harness| harness.claims(Consistency::Forward), 5, &[0, 1, 2, 3, 4], "singles");
}

#[test]
fn singles_and_subsets_make_a_house_arc_consistent() {
    check(|harness| harness.claims(Consistency::Domain), 5, &[0, 1, 2, 3, 4], "singles,subsets");
}

/// Keeps the domains at the first decision.
#[derive(Clone)]
struct Spy(Grid, Arc<Mutex<Option<Vec<u64>>>>);

impl Brancher for Spy {
    fn choose(&mut self, node: &mut Node) -> Option<Atom> {
        self.1.lock().unwrap().get_or_insert(self.0.vars().iter().map(|&var| node.word(var, 1)).collect());
        None
    }
}

/// The candidates that propagation leaves, or `None` if it fails.
fn fixpoint(puzzle: &Puzzle, post: impl Fn(&mut Model, &Grid)) -> Option<Vec<u64>> {
    let mut model = Model::new();
    let spy = Spy(Grid::new(&mut model, puzzle.geometry()), Arc::default());
    post(&mut model, &spy.0);
    let mut solver =
        Solver::new(&model, &Search::new().inference(Inference::Mac).branch(spy.clone())).unwrap();
    solver.assume(spy.0.givens(puzzle)).unwrap();
    solver.solve().unwrap();
    spy.1.lock().unwrap().take()
}

proptest! {
    #![proptest_config(cases(150))]

    /// In a house of nine, every Hall set or its complement has at most four members.
    #[test]
    fn alldifferent_finds_exactly_the_singles_and_subsets(puzzle in classic_puzzles()) {
        let by_matching = fixpoint(&puzzle, |model, grid| {
            for house in grid.geometry().houses() {
                model.post(AllDifferent::new(grid.house_vars(house)).strength(Strength::Domain));
            }
        });
        let by_rules = fixpoint(&puzzle, |model, grid| grid.post_rules(model, &"subsets,singles".parse().unwrap()));
        prop_assert_eq!(by_rules, by_matching);
    }

    /// Grids up to 9×9 have a propagator of their own. A Latin square has two houses to a cell.
    #[test]
    fn joined_techniques_prune_as_they_do_apart(
        size in prop::sample::select(vec![4, 5, 6, 8, 10]),
        diagonal: bool,
        clues in prop::collection::vec((0..100usize, 0..10u8), 1..13),
        list in prop::sample::select(vec!["", ",pointing", ",claiming", ",locked-candidates"]),
    ) {
        let mut geometry = Geometry::new(size).unwrap();
        if diagonal {
            let cells: Vec<_> = (0..size).filter_map(|at| geometry.cell(at, at)).collect();
            geometry = geometry.with_houses(HouseKind::Diagonal, [cells]).unwrap();
        }
        let mut values = vec![0; size * size];
        clues.iter().for_each(|&(cell, digit)| values[cell % (size * size)] = 1 + digit % size as u8);
        let puzzle = Puzzle::from_values(geometry, &values).unwrap();
        let rules: Rules = format!("hidden-single{list}").parse().unwrap();
        let apart = fixpoint(&puzzle, |model, grid| {
            for house in grid.geometry().houses() {
                model.post(AllDifferent::new(grid.house_vars(house)).strength(Strength::Value));
            }
            rules.iter().for_each(|technique| model.post(Rule::new(grid, technique.clone())));
        });
        prop_assert_eq!(fixpoint(&puzzle, |model, grid| grid.post_rules(model, &rules)), apart);
    }

    /// The same holds after each guess, so the searches are the same.
    #[test]
    fn joining_techniques_changes_no_search(puzzle in classic_puzzles()) {
        let search = |profile, simd| {
            let builder = arcwise_sudoku::Solver::builder().rules("singles,locked-candidates".parse().unwrap());
            let outcome = builder.profile(profile).simd(simd).build().unwrap().search(&puzzle, Some(30));
            (outcome.count, outcome.statistics)
        };
        let apart = search(true, Simd::Auto);
        for simd in [Simd::Avx512, Simd::Avx2, Simd::Portable].into_iter().filter(|simd| simd.is_supported()) {
            prop_assert_eq!(&search(false, simd), &apart);
        }
    }

    #[test]
    fn houses_prune_as_their_pairs_do(puzzle in classic_puzzles()) {
        let by_values = fixpoint(&puzzle, |model, grid| {
            for house in grid.geometry().houses() {
                model.post(AllDifferent::new(grid.house_vars(house)).strength(Strength::Value));
            }
        });
        prop_assert_eq!(fixpoint(&puzzle, |model, grid| model.post(Houses::new(grid))), by_values);
    }
}

/// Denies every board.
struct Denial {
    name: &'static str,
    assumes_uniqueness: bool,
}

impl Technique for Denial {
    fn name(&self) -> &'static str {
        self.name
    }

    fn assumes_uniqueness(&self) -> bool {
        self.assumes_uniqueness
    }

    fn find(&self, _: &Board, found: &mut Findings) -> ControlFlow<()> {
        found.contradiction(|_| {})
    }
}

#[test]
fn a_users_technique_runs_unless_it_assumes_uniqueness() {
    for (name, assumes_uniqueness, count) in
        [("denial", false, 0), ("denial", true, 343), ("hidden-single", false, 0)]
    {
        let rules = Rules::default().with(Denial { name, assumes_uniqueness });
        let mut solver = arcwise_sudoku::Solver::builder().rules(rules).build().unwrap();
        assert_eq!(solver.count(&LOOSE.parse().unwrap(), None), Ok(Count::Exactly(count)));
    }
}
