//! A named constraint that is switched off rules out nothing.

use arcwise::constraints::{Circuit, DistinctSum, Element, InSet, Inverse, Table};
use arcwise::{Conflict, Diagnosis, Domains, Event, IntVar, Limits, Model, Propagator, Setup, Status};

fn blamed(model: &Model) -> Diagnosis<&str> {
    model.diagnose(&Limits::new()).unwrap()
}

#[test]
fn two_sets_that_do_not_meet_are_both_to_blame() {
    let mut model = Model::new();
    let x = model.int_var(1..=9);
    model.post_named("low", InSet::new(x, [1, 3]));
    model.post_named("high", InSet::new(x, [5, 7]));
    assert_eq!(blamed(&model), Diagnosis::Minimal(vec!["low", "high"]));
}

/// A user's rule that leaves all to its restriction, and counts on it.
#[derive(Clone)]
struct Round(IntVar);

impl Propagator for Round {
    fn attach(&mut self, setup: &mut Setup) {
        setup.restrict(self.0, &[0, 1_000_000].into());
        setup.watch(self.0, Event::Fixed);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        assert!(domains.size(self.0) <= 2);
        Ok(Status::Fixpoint)
    }
}

#[test]
fn a_constraint_that_restricts_its_variables_takes_its_share_of_the_blame() {
    let rules: [fn(&mut Model, IntVar, IntVar); 6] = [
        |model, x, y| model.post_named("rule", Table::new([x, y], [[1, 2], [2, 1]])),
        |model, x, y| model.post_named("rule", Element::new(y, [1, 2, 1_000_000], x)),
        |model, x, y| model.post_named("rule", Circuit::new([x, y])),
        |model, x, y| model.post_named("rule", Inverse::new([x], [y])),
        |model, x, y| model.post_named("rule", DistinctSum::new([x, y], 3)),
        |model, x, _| model.post_named("rule", Round(x)),
    ];
    for rule in rules {
        let mut model = Model::new();
        let (x, y) = (model.int_var(0..=1_000_000), model.int_var(0..=9));
        rule(&mut model, x, y);
        assert_eq!(blamed(&model), Diagnosis::Satisfiable);
        model.post_named("five", x.is(5));
        assert_eq!(blamed(&model), Diagnosis::Minimal(vec!["rule", "five"]));
    }
}
