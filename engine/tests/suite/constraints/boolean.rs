use arcwise::constraints::{Clause, Parity};
use arcwise::testing::Consistency::Domain;
use arcwise::testing::Harness;
use arcwise::{Atom, IntSet, IntVar};

use super::reified::check_all_forms;

/// An atom of each kind in turn.
fn atoms(x: &[IntVar]) -> Vec<Atom> {
    x.iter().enumerate().map(|(i, x)| [x.is(1), x.at_least(2), x.is_not(1), x.at_most(0)][i % 4]).collect()
}

fn true_atoms(x: &[i64]) -> usize {
    x.iter().enumerate().filter(|&(i, &x)| [x == 1, x >= 2, x != 1, x <= 0][i % 4]).count()
}

fn domains(count: usize) -> Vec<IntSet> {
    vec![(0..=2).into(); count]
}

#[test]
fn an_atom() {
    check_all_forms(&domains(1), [Domain; 2], |x| x[0].is(1), |x| x[0] == 1);
}

#[test]
fn clauses() {
    for count in 0..=5 {
        check_all_forms(&domains(count), [Domain; 2], |x| Clause::new(atoms(x)), |x| true_atoms(x) > 0);
    }
}

#[test]
fn parities() {
    for count in 0..=5 {
        let harness = Harness::new(domains(count)).claims(Domain).claims_sharp_explanations();
        harness.check(|model, x| model.post(Parity::odd(atoms(x))), |x| true_atoms(x) & 1 == 1).unwrap();
        harness.check(|model, x| model.post(Parity::even(atoms(x))), |x| true_atoms(x) & 1 == 0).unwrap();
    }
}
