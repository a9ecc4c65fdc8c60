use arcwise::constraints::{AllDifferent, Strength};
use arcwise::testing::{Consistency, Harness};
use arcwise::{IntSet, IntVar, Model};

const STRENGTHS: [(Strength, Consistency); 3] = [
    (Strength::Value, Consistency::Forward),
    (Strength::Bounds, Consistency::Bounds),
    (Strength::Domain, Consistency::Domain),
];

fn check(domains: &[IntSet], (strength, consistency): (Strength, Consistency), except: &[i64]) {
    let harness = Harness::new(domains.to_vec()).claims(consistency).claims_sharp_explanations();
    let post = |model: &mut Model, vars: &[IntVar]| {
        model.post(AllDifferent::new(vars).strength(strength).except(except));
    };
    let differ = |x: &[i64]| (0..x.len()).all(|at| except.contains(&x[at]) || !x[..at].contains(&x[at]));
    harness.check(post, differ).unwrap();
}

#[test]
fn each_strength_reaches_its_consistency() {
    for claim in STRENGTHS {
        for count in 0..=5 {
            check(&vec![(-2..=2).into(); count], claim, &[]);
        }
        check(&[1..=2, 1..=3, 2..=4, 1..=6, 4..=6, 3..=8].map(IntSet::from), claim, &[]);
    }
}

#[test]
fn matching_is_exact_however_far_apart_the_values_are() {
    for step in [20, 50, 200, 900, IntVar::MAX / 2] {
        let values: IntSet = (-2..=2).map(|value| value * step).collect();
        check(&vec![values; 5], STRENGTHS[2], &[]);
    }
}

#[test]
fn bounds_survive_the_extreme_values() {
    let values = IntSet::from([IntVar::MIN, IntVar::MIN + 1, IntVar::MAX - 1, IntVar::MAX]);
    check(&vec![values; 4], (Strength::Bounds, Consistency::Forward), &[]);
}

#[test]
fn excepted_values_may_repeat() {
    for claim in [STRENGTHS[0], (Strength::Bounds, Consistency::Domain), STRENGTHS[2]] {
        check(&vec![(0..=3).into(); 5], claim, &[0]);
        check(&vec![[-900, 0, 5, 7000].into(); 4], claim, &[5, 6]);
        check(&vec![(0..=2).into(); 2], claim, &[1]);
    }
}

#[test]
fn a_staircase_of_many_variables_needs_no_guess() {
    for (count, step) in [(70, 1), (200, 1), (300, 1), (70, 1000)] {
        let mut model = Model::new();
        let vars: Vec<_> =
            (0..count).map(|top| model.int_var((0..=top).map(|at| at * step).collect::<IntSet>())).collect();
        model.post(AllDifferent::new(vars));
        let mut solver = model.solver().unwrap();
        assert_eq!((solver.count().exact(), solver.statistics().guesses), (Ok(1), 0));
    }
}

#[test]
fn too_many_pigeons_fail_at_the_root_even_beside_huge_domains() {
    for strength in [Strength::Bounds, Strength::Domain] {
        for (holes, others) in [(9, 0), (100, 0), (500, 0), (9, 2), (100, 2)] {
            let mut model = Model::new();
            let mut vars = model.int_vars(holes as usize + 1, 1..=holes);
            vars.extend(model.int_vars(others, IntVar::MIN..=IntVar::MAX));
            model.post(AllDifferent::new(vars).strength(strength));
            let mut solver = model.solver().unwrap();
            assert_eq!((solver.count().exact(), solver.statistics().nodes), (Ok(0), 0));
        }
    }
}

#[test]
fn one_huge_variable_in_two_places_fails_at_once() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(0..=IntVar::MAX));
    model.post(AllDifferent::new([x, y, x]));
    assert_eq!(model.solver().unwrap().count().exact(), Ok(0));
}
