//! Clauses as users state them, and what steers a learning search.

use arcwise::constraints::{AllDifferent, Clause, Strength};
use arcwise::{Atom, Branch, Brancher, Inference, IntVar, LinearExpr, Model, Node, Search, Solver};

/// Pigeons that each need a hole of their own: one too many, unless that one is `spared`.
fn pigeons(holes: usize, spared: bool) -> Model {
    let mut model = Model::new();
    let sits = model.bool_grid(holes + usize::from(!spared), holes);
    for (pigeon, own) in sits.iter().enumerate() {
        model.post(Clause::new(own));
        for other in &sits[..pigeon] {
            own.iter().zip(other).for_each(|(&a, &b)| model.post(Clause::new([!a, !b])));
        }
    }
    model
}

#[test]
fn every_level_that_cascades_seats_pigeons_in_factorial_ways() {
    for inference in [Inference::Mac, Inference::Probing, Inference::Learning] {
        let count =
            |model: Model| Solver::new(&model, &Search::new().inference(inference)).unwrap().count().exact();
        assert_eq!((count(pigeons(6, true)), count(pigeons(7, false))), (Ok(720), Ok(0)), "{inference}");
    }
}

#[test]
fn a_search_over_long_clauses_repeats_itself() {
    for inference in [Inference::Mac, Inference::Learning] {
        let mut solver = Solver::new(&pigeons(7, false), &Search::new().inference(inference)).unwrap();
        let [first, second, third] = [(); 3].map(|()| (solver.count(), solver.statistics().nodes));
        assert_eq!((first, second), (second, third), "{inference}");
    }
}

/// Checks the degrees at the first node.
#[derive(Clone)]
struct Degrees(Vec<(IntVar, u64)>);

impl Brancher for Degrees {
    fn choose(&mut self, node: &mut Node) -> Option<Atom> {
        self.0.drain(..).for_each(|(var, degree)| assert_eq!(node.degree(var), degree));
        None
    }
}

#[test]
fn a_clause_counts_once_in_each_degree_and_shows_in_the_profile() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.int_var(1..=3));
    model.post(Clause::new([x.is(2), x.is(3), y.is(2)]));
    model.post(Clause::new([x.is(3), z.at_least(3)]));
    let search = Search::new().inference(Inference::Mac).profile(true);
    let search = search.branch(Degrees(vec![(x, 2), (y, 1), (z, 1)])).branch(Branch::on([x, y, z]));
    let mut solver = Solver::new(&model, &search).unwrap();
    assert_eq!(solver.solve().unwrap().unwrap().values([x, y, z]), [1, 2, 3]);
    let rows =
        Vec::from_iter(solver.propagator_statistics().iter().map(|row| (row.name.clone(), row.eliminations)));
    assert_eq!(rows, [("Clause".to_owned(), 4)]);
}

#[test]
fn an_inequality_that_takes_part_in_no_conflict_leaves_the_search_as_it_was() {
    let failures = |with_inequality: bool| {
        let mut model = Model::new();
        let queens = model.int_vars(7, 1..=7);
        for slope in [0, 1, -1] {
            let lines = (0..).zip(&queens).map(|(row, &queen)| queen + slope * row);
            model.post(AllDifferent::new(lines).strength(Strength::Value));
        }
        // The sum is 28, so neither prunes. Both add to the degrees, and only one watches bounds.
        let sum = LinearExpr::weighted([1; 7], &queens);
        model.post(if with_inequality { sum.le(48) } else { sum.ne(48) });
        let mut solver = Solver::new(&model, &Search::new().inference(Inference::Learning)).unwrap();
        assert_eq!(solver.count().exact(), Ok(40));
        solver.statistics().failures
    };
    assert_eq!(failures(true), failures(false));
}
