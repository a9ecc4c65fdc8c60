//! Matchings, flows, residues and sort orders outlive a search. None may steer the next one.

use arcwise::constraints::{AllDifferent, Cardinality, Circuit, Cumulative, Disjunctive, Strength, Table};
use arcwise::{Inference, Model, Search, Solver};

use super::seeded::Dice;

#[test]
fn a_search_is_the_same_after_another() {
    let (mut model, mut dice) = (Model::new(), Dice::new(4));
    let (x, y) = (model.int_vars(7, 0..7), model.int_vars(7, 0..9));
    let [one, two, three] = [1, 2, 3].map(|value| model.constant(value));
    model.post(Circuit::new(&x));
    model.post(AllDifferent::new(&y[..5]).strength(Strength::Bounds));
    model.post(Cardinality::new(&y, [(0, one), (3, two), (5, one)]));
    model.post(Disjunctive::new(y[3..].to_vec(), [two, one, three, two]));
    model.post(Cumulative::new(y.clone(), [two; 7], [one; 7], three));
    for at in 0..7 {
        let rows = (0..250).map(|_| [7, 9, 9].map(|bound| dice.below(bound) as i64));
        model.post(Table::new([x[at], y[at], y[(at + 2) % 7]], rows));
    }
    for inference in [Inference::Mac, Inference::Learning] {
        let mut fresh = Solver::new(&model, &Search::new().inference(inference)).unwrap();
        let mut used = fresh.clone();
        used.assume([y[0].at_least(2)]).unwrap();
        used.count().exact().unwrap();
        used.assume([]).unwrap();
        let [fresh, used] = [&mut fresh, &mut used].map(|solver| {
            let count = solver.count();
            (count, solver.statistics().nodes, solver.statistics().failures)
        });
        assert!(fresh.2 > 50, "the search is too easy to tell: {fresh:?}");
        assert_eq!(fresh, used, "{inference}");
    }
}
