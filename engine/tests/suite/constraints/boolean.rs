use arcwise::constraints::{Clause, Parity};
use arcwise::testing::Consistency::Domain;
use arcwise::testing::Harness;
use arcwise::{Atom, Inference, IntSet, IntVar, Model, Search, Solver};

use super::reified::check_all_forms;
use super::seeded::{Dice, count_and_guesses, solution_count};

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

#[test]
fn parities_that_share_atoms() {
    let mut dice = Dice::new(0);
    for count in 2..=7 {
        let mut row = || (Vec::from_iter((0..2 + dice.below(3)).map(|_| dice.below(6))), dice.below(2));
        let rows = Vec::from_iter((0..count).map(|_| row()));
        let post = |model: &mut Model, x: &[IntVar]| {
            for (places, odd) in &rows {
                let atoms = places.iter().map(|&place| atoms(x)[place]);
                model.post(if *odd == 1 { Parity::odd(atoms) } else { Parity::even(atoms) });
            }
        };
        let holds = |x: &[i64]| {
            let truth = |&place: &usize| true_atoms(&x[..=place]) - true_atoms(&x[..place]);
            rows.iter().all(|(places, odd)| places.iter().map(truth).sum::<usize>() % 2 == *odd)
        };
        Harness::new(domains(6)).rounds(20).check(post, holds).unwrap();
    }
}

/// A press flips a lamp and its neighbours, and all are to be flipped.
fn lights_out(size: usize) -> Model {
    let mut model = Model::new();
    let presses = model.bool_vars(size * size);
    for lamp in 0..size * size {
        let is_near =
            |&at: &usize| (at / size).abs_diff(lamp / size) + (at % size).abs_diff(lamp % size) <= 1;
        model.post(Parity::odd((0..size * size).filter(is_near).map(|at| presses[at])));
    }
    model
}

#[test]
fn lights_out_has_its_known_numbers_of_solutions() {
    // OEIS A075462.
    for (size, count) in [(3, 1), (4, 16), (5, 4), (9, 256), (11, 64), (14, 16), (17, 4)] {
        assert_eq!(solution_count(&lights_out(size)), count, "{size}");
    }
    assert_eq!(count_and_guesses(&lights_out(21)), (1, 0));
}

#[test]
fn the_textbook_levels_take_parities_one_by_one() {
    let mut solver = Solver::new(&lights_out(6), &Search::new().inference(Inference::Mac)).unwrap();
    assert_eq!(solver.count().exact(), Ok(1));
    assert!(solver.statistics().guesses > 0);
}

#[test]
fn a_parity_under_a_condition_stays_out_of_the_system() {
    let mut model = lights_out(3);
    let (lamps, switch) = (Vec::from_iter(model.variables().map(|press| press.is(1))), model.bool_var());
    // The one solution presses the corners and the middle.
    model.post(arcwise::constraints::When::new([switch], Parity::even(lamps)));
    assert_eq!(solution_count(&model), 1);
}
