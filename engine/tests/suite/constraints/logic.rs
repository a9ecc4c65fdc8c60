//! Conditions on any constraint, and formulas.

use arcwise::IntVar;
use arcwise::constraints::{Circuit, Element, Formula, InSet, Table, When};
use arcwise::testing::Harness;

use super::seeded::Dice;
use crate::search::Less;

#[test]
fn any_constraint_takes_several_conditions() {
    let harness = Harness::new([0..=1, 0..=2, -1..=3, -1..=3, -1..=3]).rounds(15);
    let conditions = |x: &[IntVar]| [x[0].is(1), x[1].is_not(1)];
    let off = |x: &[i64]| x[0] != 1 || x[1] == 1;
    harness
        .check(|model, x| model.post(When::new(conditions(x), Less(x[2], x[3]))), |x| off(x) || x[2] < x[3])
        .unwrap();
    harness
        .check(
            |model, x| model.post(When::new(conditions(x), (x[2] + x[3]).eq(x[4]))),
            |x| off(x) || x[2] + x[3] == x[4],
        )
        .unwrap();
    harness
        .check(
            |model, x| model.post(When::new(conditions(x), Circuit::new(&x[2..]))),
            |x| off(x) || x[2..] == [1, 2, 0] || x[2..] == [2, 0, 1],
        )
        .unwrap();
    harness
        .check(
            |model, x| {
                model.post(When::new(conditions(x), Table::new([x[2] + x[3], x[4].into()], [[5, 0], [0, 2]])))
            },
            |x| off(x) || [[5, 0], [0, 2]].contains(&[x[2] + x[3], x[4]]),
        )
        .unwrap();
    harness
        .check(
            |model, x| model.post(When::new(conditions(x), Element::new(x[2], [x[3], x[1]], x[4]))),
            |x| off(x) || [x[3], x[1]].get(x[2] as usize) == Some(&x[4]),
        )
        .unwrap();
}

/// A random formula, with its truth where the variables have `values`. The dice fall the same for any.
fn formula(x: &[IntVar], values: &[i64], depth: usize, dice: &mut Dice) -> (Formula, bool) {
    let (a, b, k) = (dice.below(3), dice.below(3), dice.below(3) as i64);
    let kind = dice.below(if depth == 0 { 3 } else { 9 });
    let mut part = || formula(x, values, depth.saturating_sub(1), dice);
    match kind {
        0 => (Formula::of(x[a].is(k)), values[a] == k),
        1 => (Formula::of((x[a] + k).le(x[b])), values[a] + k <= values[b]),
        2 => (Formula::of(InSet::new(x[a] + x[b], [k, 3])), [k, 3].contains(&(values[a] + values[b]))),
        _ => {
            let ((p, is_p), (q, is_q)) = (part(), part());
            match kind {
                3 => (p.and(q), is_p && is_q),
                4 => (p.or(q), is_p || is_q),
                5 => (!Formula::all([p, q]), !(is_p && is_q)),
                6 => (!Formula::any([p, q]), !(is_p || is_q)),
                7 => (Formula::of(x[a].is(k).implies(p)), values[a] != k || is_p),
                _ => (Formula::of(x[a].at_most(k).iff(p)), (values[a] <= k) == is_p),
            }
        }
    }
}

#[test]
fn random_formulas_have_the_solutions_that_they_say() {
    let spare = arcwise::Model::new().int_vars(3, 0..=3);
    for seed in 0..40 {
        let made = |x: &[IntVar], values: &[i64]| formula(x, values, 3, &mut Dice::new(seed));
        let holds = |values: &[i64]| made(&spare, values).1;
        let harness = Harness::new([0..=3, 0..=3, 0..=3]).rounds(2);
        harness.check(|model, x| model.post(made(x, &[0; 3]).0), holds).unwrap();

        let mut model = arcwise::Model::new();
        let x = model.int_vars(3, 0..=3);
        model.post(made(&x, &[0; 3]).0);
        let count = (0..64).filter(|rank| holds(&[rank % 4, rank / 4 % 4, rank / 16])).count();
        assert_eq!(model.solver().unwrap().count().exact(), Ok(count as u64), "{model}");
    }
}
