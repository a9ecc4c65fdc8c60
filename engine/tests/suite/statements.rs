//! A model as data: printed, cloned, checked, and compared fairly.

use arcwise::constraints::{Absolute, AllDifferent, Clause, InSet, Quotient};
use arcwise::{Branch, Inference, IntVar, Model, Search, Solver};

use crate::search::Less;

#[test]
fn a_model_prints_as_it_was_written() {
    let mut model = Model::new();
    let (x, y, open) = (model.int_var(0..=9), model.int_var([1, 2, 5]), model.bool_var());
    model.name_var(x, "x");
    model.name_var(10 - y, "rest");
    model.name_var(open, "open");
    model.hide([open]);
    model.post_named("budget", (3 * x).le(20));
    model.post((!open).implies(x.ge(y + 1)));
    model.post(open.iff(Clause::new([x.is(3), y.at_most(2)])));
    model.post(!InSet::new(x, [4, 6]));
    model.post(AllDifferent::new([x + y, 7.into()]));
    model.post(Less(x, y));
    model.maximize(x);
    let text = "\
        x ∈ {0..9}\nrest ∈ {5, 8, 9}\nopen ∈ {0, 1} (hidden)\nx3 ∈ {1..14}\n\
        \"budget\": 3·x ≤ 20\n¬open ⇒ 11 ≤ x + rest\nopen ⇔ x = 3 ∨ rest ≥ 8\nx ∉ {4, 6}\n\
        x + 10 = rest + x3\nall_different(vars: [x3, 7])\nLess(…)\nmaximize x\n";
    assert_eq!(model.to_string(), text);
}

#[test]
fn a_clone_shares_the_old_variables_and_not_the_new() {
    let mut model = Model::new();
    let x = model.int_var(0..=3);
    let mut clone = model.clone();
    let (mine, theirs) = (model.int_var(0..=1), clone.int_var(0..=9));
    clone.post(x.eq(theirs + 2));
    assert_eq!([&model, &clone].map(|model| model.solver().unwrap().count().found()), [8, 2]);
    clone.minimize(x);
    assert_eq!(
        clone.solver().unwrap().solve().unwrap().map(|found| found.values([x, theirs])),
        Some(vec![2, 0])
    );
    assert!(clone.bounds(mine).is_err() && model.bounds(theirs).is_err());
}

#[test]
fn an_assignment_is_told_all_that_it_breaks() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.int_var(0..=4));
    model.name_vars([x, y, z], "v");
    model.post_named("ratio", Quotient::new(x + y, z, 2));
    model.post_named("order", Less(x, y));
    model.post(x.at_least(1));
    let broken = |values: [i64; 3]| {
        let breaches = model.breaches([x, y, z].into_iter().zip(values)).unwrap();
        Vec::from_iter(breaches.iter().map(|breach| breach.name().unwrap_or(breach.message()).to_owned()))
    };
    assert_eq!(broken([1, 3, 2]), [""; 0]);
    assert_eq!(broken([3, 1, 0]), ["ratio", "order"]);
    assert_eq!(broken([0, 4, 2]), ["v[0] ≥ 1 does not hold for v[0] = 0"]);
    assert_eq!(broken([1, 5, 2]), ["v[1] = 5 is not in {0..4}"]);
    assert_eq!(model.breaches([(x, 1), (y, 3)]).unwrap_err().message(), "v[2] has no value; give it one");
}

/// The published figures are Knuth's for backtracking, and those of the model with views for forward checking.
#[test]
fn queens_over_expressions_take_the_textbooks_nodes() {
    let rules: [fn(&mut Model, IntVar, IntVar, i64); 3] = [
        |model, a, b, gap| model.post(!InSet::new(a - b, [0, gap, -gap])),
        |model, a, b, gap| model.post(AllDifferent::new([a - b, 0.into(), gap.into(), (-gap).into()])),
        |model, a, b, gap| {
            let (difference, distance) = (model.define(a - b), model.int_var(1..=7));
            model.hide([distance]);
            model.post(Absolute::new(difference, distance));
            model.post(distance.ne(gap));
        },
    ];
    for rule in rules {
        let mut model = Model::new();
        let queens = model.int_vars(8, 1..=8);
        for (a, b) in (0..8).flat_map(|a| (a + 1..8).map(move |b| (a, b))) {
            rule(&mut model, queens[a], queens[b], (b - a) as i64);
        }
        for (level, nodes) in
            [(Inference::Backtrack, 15_720 / 8 * 7 * 2), (Inference::ForwardChecking, 1_302)]
        {
            let search = Search::new().inference(level).branch(Branch::on(&queens));
            let mut solver = Solver::new(&model, &search).unwrap();
            assert_eq!((solver.count().exact(), solver.statistics().nodes), (Ok(92), nodes), "{level}");
        }
    }
}
