use std::collections::HashSet;

use arcwise::constraints::{Binary, Table};
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{Dice, error, sharp, solution_count};

fn shapes() -> Vec<(Vec<IntSet>, usize)> {
    let far = IntSet::from([IntVar::MIN, -5, 0, 70, 1 << 40, IntVar::MAX]);
    let many: IntSet = (0..100).map(|value| value * 1000).collect();
    vec![
        (vec![], 0),
        (vec![], 2),
        (vec![(0..=5).into()], 3),
        (vec![(0..=2).into(); 2], 0),
        (vec![(-2..=3).into(); 2], 12),
        (vec![(0..=99).into(), (-5..=5).into()], 150),
        (vec![(0..=69).into(), many.clone()], 200),
        (vec![(-1..=2).into(); 4], 30),
        (vec![(-1..=2).into(); 4], 400),
        (vec![(0..=1).into(); 3], 10),
        (vec![far; 3], 40),
        (vec![many, (0..=3).into(), (0..=2).into()], 2000),
    ]
}

fn rows(domains: &[IntSet], count: usize, dice: &mut Dice) -> Vec<Vec<i64>> {
    (0..count).map(|_| domains.iter().map(|values| dice.pick(values)).collect()).collect()
}

#[test]
fn allowed_rows_are_domain_consistent() {
    let mut dice = Dice::new(1);
    for (domains, count) in shapes() {
        let rows = rows(&domains, count, &mut dice);
        let set: HashSet<_> = rows.iter().map(Vec::as_slice).collect();
        let harness = sharp(domains, Consistency::Domain).rounds(if count > 100 { 12 } else { 60 });
        harness.check(|model, vars| model.post(Table::new(vars, &rows)), |x| set.contains(x)).unwrap();
    }
}

#[test]
fn forbidden_rows_are_domain_consistent() {
    let mut dice = Dice::new(2);
    for (domains, count) in shapes() {
        let rows = rows(&domains, count, &mut dice);
        let set: HashSet<_> = rows.iter().map(Vec::as_slice).collect();
        let harness = sharp(domains, Consistency::Domain).rounds(if count > 100 { 6 } else { 60 });
        harness.check(|model, vars| model.post(Table::forbidden(vars, &rows)), |x| !set.contains(x)).unwrap();
    }
}

#[test]
fn closures_and_pairs_are_arc_consistent() {
    let holds = |x: i64, y: i64| (x % 101 * 7 + y % 89 * (y % 5)) % 9 == 0;
    for (domains, _) in shapes().into_iter().filter(|(domains, count)| domains.len() >= 2 && *count < 2000) {
        let harness = sharp(domains[..2].to_vec(), Consistency::Domain).rounds(15);
        harness.check(|model, x| model.post(Binary::new(x[0], x[1], holds)), |x| holds(x[0], x[1])).unwrap();
    }
    let pairs = [(1, 2), (2, 2), (3, 0), (9, 1), (i64::MIN, i64::MAX)];
    sharp([0..=3, 0..=3], Consistency::Domain)
        .check(|model, x| model.post(Binary::allowed(x[0], x[1], pairs)), |x| pairs.contains(&(x[0], x[1])))
        .unwrap();
}

#[test]
fn huge_domains_cost_nothing() {
    let mut model = Model::new();
    let vars = model.int_vars(3, IntVar::MIN..=IntVar::MAX);
    let rows = (-500..500).map(|row: i64| [row << 50, row * row, -row << 30]);
    model.post(Table::new(&vars, rows.clone()));
    model.post(Table::forbidden(&vars, rows.clone().take(10)));
    model.post(Binary::allowed(vars[0], -vars[2], rows.map(|row| (row[0], -row[2])).take(900)));
    assert_eq!(solution_count(&model), 890);
}

#[test]
fn misuse_says_what_to_change() {
    let mut model = Model::new();
    let vars = model.int_vars(2, 0..=4096);
    model.post(Table::new(vars, [vec![1, 2], vec![3]]));
    assert_eq!(error(&model), "row 1 of the table has 1 values for 2 variables; give one for each");

    let mut model = Model::new();
    let vars = model.int_vars(2, 0..=4096);
    model.post(Binary::new(vars[0], vars[1], |x, y| x < y));
    assert!(error(&model).contains("4097 and 4097 values"));
}
