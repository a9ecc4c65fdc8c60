//! Constraints at the lengths where their propagators follow changes rather than look at all.

use arcwise::constraints::{
    AllDifferent, Cardinality, Element, Lex, Maximum, Occurrences, Parity, Regular, Strength,
};
use arcwise::testing::Consistency::{self, Bounds, Domain};
use arcwise::{Branch, Inference, IntSet, IntVar, LinearExpr, Model, Search, Solver, ValueChoice};

use super::seeded::{Dice, occurs, sharp};

fn counts(model: &Model) -> [u64; 3] {
    [Inference::Auto, Inference::Mac, Inference::Learning]
        .map(|level| Solver::new(model, &Search::new().inference(level)).unwrap().count().exact().unwrap())
}

/// The long list in which `x` is spread among constants.
fn spread<T: Copy>(x: &[T], filler: impl Fn(usize) -> T) -> Vec<T> {
    (0..30 * x.len()).map(|at| if at % 30 == 4 { x[at / 30] } else { filler(at) }).collect()
}

/// Checks a constraint on a long list with four open variables, and on one more variable.
fn check_spread(
    (claim, last): (Consistency, IntSet),
    filler: fn(usize) -> i64,
    post: impl Fn(&mut Model, Vec<IntVar>, IntVar),
    holds: impl Fn(Vec<i64>, i64) -> bool,
) {
    let post = |model: &mut Model, x: &[IntVar]| {
        let zero = model.constant(0);
        post(model, spread(&x[..4], |at| zero + filler(at)), x[4]);
    };
    let harness = sharp([vec![IntSet::from(0..=2); 4], vec![last]].concat(), claim).rounds(30);
    harness.check(post, |x| holds(spread(&x[..4], filler), x[4])).unwrap();
}

#[test]
fn maximum_and_occurrences() {
    check_spread(
        (Bounds, (-1..=3).into()),
        |at| -(at as i64 % 3),
        |model, x, last| model.post(Maximum::new(x, last)),
        |x, last| x.into_iter().max() == Some(last),
    );
    check_spread(
        (Domain, (39..=45).into()),
        |at| at as i64 % 3,
        |model, x, last| model.post(Occurrences::new(x, 0, last)),
        |x, last| occurs(&x, 0) == last,
    );
}

#[test]
fn regular() {
    let steps: Vec<_> = (0..20).map(|at| (at / 4, at as i64 % 4, (at / 4 + at % 4) % 5)).collect();
    check_spread(
        (Domain, (0..=1).into()),
        |at| at as i64 % 4,
        |model, x, last| model.post(Regular::new([x, vec![last]].concat(), 0, &steps, [3])),
        |x, last| (x.iter().sum::<i64>() + last) % 5 == 3,
    );
}

#[test]
fn lex() {
    for strict in [false, true] {
        let post = |model: &mut Model, x: &[IntVar]| {
            let ties = model.int_vars(90, 0..=0);
            let (xs, ys) = (spread(&x[..3], |at| ties[at]), spread(&x[3..], |at| ties[(at + 1) % 90]));
            model.post(if strict { Lex::less(xs, ys) } else { Lex::less_or_equal(xs, ys) });
        };
        sharp(vec![0..=2; 6], Domain)
            .check(post, |x| x[..3] < x[3..] || !strict && x[..3] == x[3..])
            .unwrap();
    }
}

#[test]
fn sums_have_the_counts_of_a_knapsack_table() {
    for seed in 0..3 {
        let mut dice = Dice::new(seed);
        let weights: Vec<i64> = (0..70).map(|_| 2 + dice.below(9) as i64).collect();
        let mut ways = [1, 0, 0, 0, 0, 0, 0, 0, 0];
        for weight in weights.iter().map(|&weight| weight as usize) {
            for total in (0..ways.len()).rev() {
                ways[total] +=
                    (1..=2).filter_map(|times| Some(ways[total.checked_sub(times * weight)?])).sum::<u64>();
            }
        }
        let count = |post: &dyn Fn(&mut Model, LinearExpr)| {
            let mut model = Model::new();
            let x = model.int_vars(70, 0..=2);
            post(&mut model, LinearExpr::weighted(weights.iter().copied(), &x));
            counts(&model)
        };
        let all: u64 = ways.iter().sum();
        assert_eq!(count(&|model, sum| model.post(sum.eq(8))), [ways[8]; 3]);
        assert_eq!(count(&|model, sum| model.post((-sum).ge(-8))), [all; 3]);
        let conditional = |model: &mut Model, sum: LinearExpr| {
            model.post(sum.clone().le(8));
            let [is_six, is_small] = [sum.clone().eq(6), sum.le(4)].map(|test| model.reify(test));
            model.post((is_six + is_small).eq(0));
        };
        assert_eq!(count(&conditional), [ways[5] + ways[7] + ways[8]; 3]);
    }
}

#[test]
fn parity_and_disequation_find_their_last_open_variable() {
    let mut model = Model::new();
    let bits = model.bool_vars(70);
    let sum: LinearExpr = bits.iter().sum();
    model.post(sum.clone().le(2));
    model.post(sum.ne(0));
    model.post(Parity::even(&bits));
    assert_eq!(counts(&model), [70 * 69 / 2; 3]);
}

#[test]
fn a_resting_flow_still_gives_right_counts() {
    let (mut model, mut dice) = (Model::new(), Dice::new(1));
    let planted: Vec<i64> = (0..1200).map(|_| dice.below(4) as i64).collect();
    let x: Vec<_> = planted.iter().map(|&value| model.int_var([value, dice.below(4) as i64])).collect();
    model.post(Cardinality::new(&x, (0..4).map(|value| (value, occurs(&planted, value)))));
    let found = model.solver().unwrap().solve().unwrap().unwrap().values(&x);
    assert!((0..4).all(|value| occurs(&found, value) == occurs(&planted, value)));
}

#[test]
fn a_resting_element_and_count_keep_their_solutions() {
    let list = |model: &mut Model| -> Vec<IntVar> {
        (0..1100).map(|at| model.int_var(if at % 400 == 0 { 0..=2 } else { 1..=1 })).collect()
    };
    let mut model = Model::new();
    let (x, index, value) = (list(&mut model), model.int_var(0..1100), model.int_var(0..=2));
    model.post(Element::new(index, x, value));
    // The three open elements and the index decide the value.
    assert_eq!(counts(&model), [27 * 1100; 3]);
    let mut model = Model::new();
    let (x, value) = (list(&mut model), model.int_var(0..=2));
    model.post(Occurrences::new(x, value, 2));
    // The value is 0 or 2, and one of the three has either other value.
    assert_eq!(counts(&model), [2 * 3 * 2; 3]);
}

#[test]
fn a_huge_permutation_is_dealt_from_either_end() {
    for (value, backwards) in [(ValueChoice::Min, false), (ValueChoice::Max, false), (ValueChoice::Min, true)]
    {
        let mut model = Model::new();
        let mut x = model.int_vars(1100, 0..1100);
        model.post(AllDifferent::new(&x).strength(Strength::Value));
        if backwards {
            x.reverse();
        }
        let search = Search::new().inference(Inference::Learning).branch(Branch::on(&x).value(value));
        let found = Solver::new(&model, &search).unwrap().solve().unwrap().unwrap().values(&x);
        assert!(found.into_iter().eq((0..1100).map(|at| if value == ValueChoice::Min {
            at
        } else {
            1099 - at
        })));
    }
}
