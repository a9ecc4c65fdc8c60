//! Numbers, Booleans, expressions and references, where a constraint takes a variable.

use arcwise::constraints::{AllDifferent, Cumulative, Element, InSet, Lex, Minimum, Product, Quotient};
use arcwise::testing::Harness;
use arcwise::{IntVar, LinearExpr, Model};

use super::seeded::{error, solution_count};

fn check(post: impl Fn(&mut Model, &[IntVar]), holds: impl Fn(&[i64]) -> bool) {
    Harness::new([-2..=3, -2..=3, -2..=3]).rounds(12).check(post, holds).unwrap();
}

#[test]
fn an_expression_or_a_number_stands_for_a_variable() {
    check(
        |model, x| model.post(AllDifferent::new([x[0] + x[1], 2 * x[2], 2.into()])),
        |x| x[0] + x[1] != 2 * x[2] && x[0] + x[1] != 2 && x[2] != 1,
    );
    check(|model, x| model.post(Product::new(x[0] - x[1], x[2], 6)), |x| (x[0] - x[1]) * x[2] == 6);
    check(
        |model, x| model.post(Quotient::new(7, x[0] + x[1], x[2])),
        |x| 7i64.checked_div(x[0] + x[1]) == Some(x[2]),
    );
    check(|model, x| model.post(Minimum::new(&x[..2], 2 * x[2])), |x| x[0].min(x[1]) == 2 * x[2]);
    check(
        |model, x| model.post(Element::new(x[0], [2 * x[1], 3.into()], x[1] + x[2])),
        |x| x[0] == 0 && x[1] == x[2] || x[0] == 1 && x[1] + x[2] == 3,
    );
    check(
        |model, x| model.post(x[0].is(1).iff(InSet::new(x[1] + x[2], [0, 2, 5]))),
        |x| (x[0] == 1) == [0, 2, 5].contains(&(x[1] + x[2])),
    );
    check(
        |model, x| model.post(Cumulative::new(&x[..2], [2, 1], [1, 1], 1)),
        |x| x[0] + 2 <= x[1] || x[1] < x[0],
    );
}

#[test]
fn an_expression_adds_no_solution() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=9), model.int_var(0..=9));
    model.post(Product::new(x + y, x - y, 9));
    // (3, 0) and (5, 4).
    assert_eq!(solution_count(&model), 2);
}

#[test]
fn references_and_booleans_need_no_conversion() {
    let mut model = Model::new();
    let (rows, weights) = (model.bool_grid(2, 2), vec![2, 1]);
    model.post(Lex::less(&rows[0], &rows[1]));
    model.post(LinearExpr::weighted(&weights, &rows[1]).eq(2));
    rows[0].iter().skip(1).for_each(|cell| model.post(cell.ne(0)));
    let mut solver = model.solver().unwrap();
    let found: Vec<_> =
        solver.solutions().map(|found| found.unwrap().values(rows.iter().flatten())).collect();
    assert_eq!(found, [[0, 1, 1, 0]]);
}

#[test]
fn a_faulty_argument_is_reported_with_its_line() {
    let foreign = Model::new().int_var(0..=1);
    let mut model = Model::new();
    let x = model.int_var(0..=1);
    let ((), line) = (model.post(AllDifferent::new([x, foreign])), line!());
    assert!(error(&model).contains("another model"));
    assert_eq!(model.check().unwrap_err().location().map(|place| place.line()), Some(line));

    let mut model = Model::new();
    let x = model.int_var(0..=1);
    model.post(Product::new(x, x, i64::MAX));
    assert!(error(&model).contains("use smaller bounds"));
}
