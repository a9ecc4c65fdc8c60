use arcwise::constraints::{ArgMax, ArgMin, Increasing, ValuePrecedence};
use arcwise::testing::Consistency;
use arcwise::{IntVar, Model};

use super::seeded::{error, sharp, solution_count};

#[test]
fn increasing_is_domain_consistent() {
    for length in [0, 1, 4] {
        let harness = sharp(vec![-1..=4; length], Consistency::Domain);
        harness.check(|model, x| model.post(Increasing::new(x)), |x| x.is_sorted()).unwrap();
        harness
            .check(|model, x| model.post(Increasing::new(x).strict()), |x| x.is_sorted_by(|a, b| a < b))
            .unwrap();
    }
}

#[test]
fn the_first_extreme_wins() {
    let wins = |x: &[i64], sign: i64| {
        let (index, x) = (x[0] as usize, &x[1..]);
        index < x.len()
            && (0..x.len()).all(|other| sign * x[other] + i64::from(other < index) <= sign * x[index])
    };
    for length in [1, 2, 4] {
        let harness =
            sharp([-1..=4].into_iter().chain(vec![-1..=3; length]), Consistency::Domain).rounds(120);
        harness.check(|model, x| model.post(ArgMax::new(&x[1..], x[0])), |x| wins(x, 1)).unwrap();
        harness.check(|model, x| model.post(ArgMin::new(&x[1..], x[0])), |x| wins(x, -1)).unwrap();
    }
}

#[test]
fn value_precedence_is_domain_consistent() {
    for chain in [&[][..], &[1], &[2, 0], &[0, 1, 2, 3], &[1, 2], &[3, 0, 2, 1], &[1, 900, 0]] {
        let accepts = |x: &[i64]| {
            (0..x.len()).all(|at| chain.windows(2).all(|pair| x[at] != pair[1] || x[..at].contains(&pair[0])))
        };
        for length in [0, 6] {
            sharp(vec![0..=3; length], Consistency::Domain)
                .check(|model, x| model.post(ValuePrecedence::new(x, chain)), accepts)
                .unwrap();
        }
    }
}

#[test]
fn a_chain_leaves_one_labelling_of_each_partition() {
    let mut model = Model::new();
    let groups = model.int_vars(8, 0..100);
    model.post(ValuePrecedence::new(groups, 0..100));
    // The eighth Bell number.
    assert_eq!(solution_count(&model), 4140);
}

#[test]
fn mistakes_in_an_order_are_named() {
    let mistake = |post: fn(&mut Model, &[IntVar])| {
        let mut model = Model::new();
        let vars = model.int_vars(2, 0..=3);
        post(&mut model, &vars);
        error(&model)
    };
    assert_eq!(
        mistake(|model, x| model.post(ValuePrecedence::new(x, [1, 2, 1]))),
        "the chain has 1 twice; list each value once"
    );
    assert!(
        mistake(|model, x| model.post(ValuePrecedence::new(x, [1, i64::MAX])))
            .contains("a value of the chain")
    );
    assert!(mistake(|model, x| model.post(ArgMax::new(&x[..0], x[0]))).ends_with("give at least one"));
}
