use arcwise::constraints::Element;
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{Dice, count_and_guesses, sharp, solution_count};

fn at(array: &[i64], index: i64) -> Option<i64> {
    array.get(usize::try_from(index).ok()?).copied()
}

#[test]
fn constants_are_domain_consistent() {
    let mut dice = Dice::new(3);
    let far = IntSet::from([IntVar::MIN, -5, 0, 70, 1 << 40, IntVar::MAX]);
    let spread: IntSet = (0..90).map(|value| value * 5000).collect();
    let cases =
        [(0, (0..=2).into()), (1, (0..=2).into()), (6, (-2..=3).into()), (9, far), (150, (0..=3).into())];
    for (length, values) in cases.into_iter().chain([(150, (0..=99).into()), (150, spread)]) {
        let array: Vec<i64> = (0..length).map(|_| dice.pick(&values)).collect();
        sharp([(-1..=length).into(), values], Consistency::Domain)
            .rounds(40)
            .check(
                |model, x| model.post(Element::new(x[0], array.clone(), x[1])),
                |x| at(&array, x[0]) == Some(x[1]),
            )
            .unwrap();
    }
}

#[test]
fn variables_are_domain_consistent() {
    let far = IntSet::from([IntVar::MIN, 0, 70, 100, IntVar::MAX]);
    for (length, values) in [(0, (0..=2).into()), (1, (0..=4).into()), (3, (-1..=2).into()), (3, far)] {
        let domains = [(-1..=length as i64).into()].into_iter().chain(vec![values; length + 1]);
        sharp(domains, Consistency::Domain)
            .rounds(150)
            .check(
                |model, x| model.post(Element::new(x[0], x[2..].to_vec(), x[1])),
                |x| at(&x[2..], x[0]) == Some(x[1]),
            )
            .unwrap();
    }
}

#[test]
fn a_long_array_of_variables_is_domain_consistent() {
    let entry = |place: i64, x: &[i64]| match place {
        62 => x[2],
        127 => x[3],
        _ => place % 3,
    };
    let post = |model: &mut Model, x: &[IntVar]| {
        let mut array: Vec<_> = (0..130).map(|place| model.constant(place % 3)).collect();
        (array[62], array[127]) = (x[2], x[3]);
        model.post(Element::new(x[0], array, x[1]));
    };
    let domains = [[0, 1, 62, 64, 127, 129].into(), IntSet::from(0..=4), (0..=4).into(), (0..=4).into()];
    sharp(domains, Consistency::Domain).check(post, |x| entry(x[0], x) == x[1]).unwrap();
}

#[test]
fn huge_domains_cost_nothing() {
    let mut model = Model::new();
    let [index, value] = [(); 2].map(|()| model.int_var(IntVar::MIN..=IntVar::MAX));
    model.post(Element::new(index, [IntVar::MAX, i64::MIN, 3, -1 << 60], value));
    assert_eq!(solution_count(&model), 3);

    let mut model = Model::new();
    let [index, x, y] = [(); 3].map(|()| model.int_var(IntVar::MIN / 2..=IntVar::MAX / 2));
    model.post(Element::new(index, [x + 1, y], x));
    model.post(y.at_least(IntVar::MAX / 2));
    assert_eq!(count_and_guesses(&model), (1, 0));
}
