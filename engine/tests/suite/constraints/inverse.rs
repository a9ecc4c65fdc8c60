use arcwise::constraints::{AllDifferent, Inverse, Strength};
use arcwise::testing::Consistency;
use arcwise::{IntVar, Model};

use super::seeded::{count_and_guesses, error, sharp};

fn inverse(x: &[i64]) -> bool {
    let (forward, backward) = x.split_at(x.len() / 2);
    (0..).zip(forward).all(|(place, &to)| backward.get(to as usize) == Some(&place))
}

fn post(model: &mut Model, x: &[IntVar]) {
    model.post(Inverse::new(x[..x.len() / 2].to_vec(), x[x.len() / 2..].to_vec()));
}

#[test]
fn the_arrays_undo_each_other() {
    for (length, values) in [(0, 0..=0), (1, -1..=1), (3, -1..=3), (4, 0..=3)] {
        sharp(vec![values; 2 * length], Consistency::Forward).rounds(200).check(post, inverse).unwrap();
    }
}

#[test]
fn all_different_makes_it_domain_consistent() {
    let both = |model: &mut Model, x: &[IntVar]| {
        post(model, x);
        model.post(AllDifferent::new(&x[..4]).strength(Strength::Domain));
    };
    sharp(vec![0..=3; 8], Consistency::Domain).rounds(200).check(both, inverse).unwrap();
}

#[test]
fn a_long_staircase_needs_no_guess() {
    let mut model = Model::new();
    let forward: Vec<_> = (0..150).map(|top| model.int_var(IntVar::MIN..=top)).collect();
    let backward = model.int_vars(150, IntVar::MIN..=IntVar::MAX);
    model.post(Inverse::new(forward, backward));
    assert_eq!(count_and_guesses(&model), (1, 0));
}

#[test]
fn one_array_on_both_sides_gives_the_involutions() {
    let mut model = Model::new();
    let vars = model.int_vars(7, 0..7);
    model.post(Inverse::new(vars.clone(), vars.clone()));
    assert_eq!(count_and_guesses(&model).0, 232);
    model.post(Inverse::new(vars.clone(), vars[1..].to_vec()));
    assert_eq!(error(&model), "there are 7 forward variables but 6 backward ones; give as many of each");
}
