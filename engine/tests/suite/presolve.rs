//! Random models that are full of what presolve rewrites, against brute force.

use std::collections::BTreeSet;

use arcwise::constraints::{AllDifferent, Clause, Element, InSet, Maximum, Occurrences, Parity, Product};
use arcwise::{Atom, Branch, Inference, IntVar, Model, Search, Solver, ValueChoice};

use crate::constraints::seeded::Dice;
use crate::search::Less;

const DOMAINS: [&[i64]; 7] =
    [&[0, 1], &[0, 1], &[0, 1], &[-1, 0, 1, 2], &[0, 1, 2, 3], &[0, 2, 100], &[4, 5]];

type Test = Box<dyn Fn(&[i64]) -> bool>;

struct Case {
    model: Model,
    vars: Vec<IntVar>,
    solutions: Vec<Vec<i64>>,
}

fn atom(vars: &[IntVar], dice: &mut Dice) -> (Atom, Test) {
    let at = dice.below(vars.len());
    let value = DOMAINS[at][dice.below(DOMAINS[at].len())];
    match dice.below(4) {
        0 => (vars[at].is(value), Box::new(move |x| x[at] == value)),
        1 => (vars[at].is_not(value), Box::new(move |x| x[at] != value)),
        2 => (vars[at].at_least(value), Box::new(move |x| x[at] >= value)),
        _ => (vars[at].at_most(value), Box::new(move |x| x[at] <= value)),
    }
}

/// Posts a random rule, and returns a plain statement of it.
fn rule(model: &mut Model, v: &[IntVar], dice: &mut Dice, may_be_opaque: bool) -> Test {
    let [a, b, c] = [(); 3].map(|()| dice.below(v.len()));
    let ((p, is_p), (q, is_q), k) = (atom(v, dice), atom(v, dice), dice.below(5) as i64 - 1);
    macro_rules! stated {
        ($constraint:expr, |$x:ident| $holds:expr) => {{
            model.post($constraint);
            Box::new(move |$x: &[i64]| $holds)
        }};
    }
    match dice.below(14 + usize::from(may_be_opaque)) {
        0 => stated!(v[a].eq(v[b] + k), |x| x[a] == x[b] + k),
        1 => stated!((v[a] + v[b]).eq(k), |x| x[a] + x[b] == k),
        2 | 3 => stated!(p.iff(q), |x| is_p(x) == is_q(x)),
        4 => stated!(p.implies(v[a].eq(v[b])), |x| !is_p(x) || x[a] == x[b]),
        5 => stated!(p.iff((v[a] + 2 * v[b]).le(v[c] + k)), |x| is_p(x) == (x[a] + 2 * x[b] <= x[c] + k)),
        6 => stated!(p.iff(Clause::new([q, v[a].is(k)])), |x| is_p(x) == (is_q(x) || x[a] == k)),
        7 => stated!(p.iff(InSet::new(v[a], [0, 2, k])), |x| is_p(x) == [0, 2, k].contains(&x[a])),
        8 => stated!(Parity::odd([p, q, v[a].is(k)]), |x| is_p(x) ^ is_q(x) ^ (x[a] == k)),
        9 => stated!(Product::new(v[a], v[b], v[c]), |x| x[a] * x[b] == x[c]),
        10 => stated!(Maximum::new([v[a], v[b]], v[c]), |x| x[a].max(x[b]) == x[c]),
        11 => stated!(Element::new(v[a], [1, 0, k, 1], v[b]), |x| [1, 0, k, 1].get(x[a] as usize)
            == Some(&x[b])),
        12 => stated!(AllDifferent::new([v[a] - v[b], v[c].into()]), |x| x[a] - x[b] != x[c]),
        13 => {
            let counts = [a, b, c];
            (0..).zip(counts).for_each(|(value, at)| model.post(Occurrences::new(&v[3..6], value, v[at])));
            let occurs = |x: &[i64], value| x[3..6].iter().filter(|&&other| other == value).count() as i64;
            Box::new(move |x| (0..).zip(counts).all(|(value, at)| occurs(x, value) == x[at]))
        }
        _ => stated!(Less(v[a], v[b]), |x| x[a] < x[b]),
    }
}

fn cases(may_be_opaque: bool) -> impl Iterator<Item = (Case, Dice)> {
    (0..400).map(move |seed| {
        let (mut dice, mut model) = (Dice::new(seed), Model::new());
        let vars: Vec<_> = DOMAINS.iter().map(|&values| model.int_var(values)).collect();
        let mut solutions = vec![Vec::new()];
        for values in DOMAINS {
            let longer =
                |head: &Vec<i64>| Vec::from_iter(values.iter().map(|&last| [head, &[last][..]].concat()));
            solutions = solutions.iter().flat_map(longer).collect();
        }
        for _ in 0..1 + dice.below(5) {
            let holds = rule(&mut model, &vars, &mut dice, may_be_opaque);
            solutions.retain(|x| holds(x));
        }
        (Case { model, vars, solutions }, dice)
    })
}

fn listed(solver: &mut Solver, vars: &[IntVar]) -> Vec<Vec<i64>> {
    solver.solutions().map(|found| found.unwrap().values(vars)).collect()
}

fn sorted(mut tuples: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    tuples.sort();
    tuples
}

#[test]
fn solutions_are_the_same_with_and_without_and_under_any_assumption() {
    let mut solvable = 0;
    for (Case { model, vars, solutions }, mut dice) in cases(true) {
        solvable += usize::from(!solutions.is_empty());
        for search in
            [Search::new(), Search::new().presolve(false), Search::new().inference(Inference::Backtrack)]
        {
            let mut solver = Solver::new(&model, &search).unwrap();
            assert_eq!(sorted(listed(&mut solver, &vars)), solutions, "{model}");
            let (assumed, holds) = atom(&vars, &mut dice);
            solver.assume([assumed]).unwrap();
            let count = solutions.iter().filter(|x| holds(x)).count() as u64;
            assert_eq!(solver.count().exact(), Ok(count), "{assumed:?} in\n{model}");
        }
    }
    assert!(solvable > 150, "only {solvable} models have a solution");
}

#[test]
fn a_brancher_is_followed_on_variables_that_were_replaced() {
    for (Case { model, vars, mut solutions }, _) in cases(true) {
        solutions.reverse();
        let largest_first = [
            Branch::on(&vars).value(ValueChoice::Max),
            Branch::on(&vars).value_by(|node, var| var.is(node.max(var))),
        ];
        for branch in largest_first {
            let mut solver =
                Solver::new(&model, &Search::new().inference(Inference::Auto).branch(branch)).unwrap();
            assert_eq!(listed(&mut solver, &vars), solutions, "{model}");
        }
    }
}

#[test]
fn hidden_variables_do_not_multiply_solutions() {
    for (Case { mut model, vars, solutions }, mut dice) in cases(true) {
        let (shown, hidden): (Vec<usize>, Vec<usize>) = (0..vars.len()).partition(|_| dice.below(2) == 0);
        model.hide(hidden.iter().map(|&at| vars[at]));
        let expected =
            BTreeSet::from_iter(solutions.iter().map(|x| Vec::from_iter(shown.iter().map(|&at| x[at]))));
        for inference in
            [Inference::default(), Inference::Mac, Inference::ForwardChecking, Inference::Backtrack]
        {
            let mut solver = Solver::new(&model, &Search::new().inference(inference)).unwrap();
            let found = listed(&mut solver, &vars);
            assert!(found.iter().all(|x| solutions.contains(x)), "{inference}\n{model}");
            let found = found.iter().map(|x| shown.iter().map(|&at| x[at]).collect()).collect();
            assert_eq!(sorted(found), Vec::from_iter(expected.clone()), "{inference}\n{model}");
        }
    }
}

#[test]
fn the_optimum_is_the_same_for_any_variable() {
    for (Case { mut model, vars, solutions }, mut dice) in cases(true) {
        let at = dice.below(vars.len());
        model.maximize(vars[at]);
        let best = model.solver().unwrap().solve().unwrap();
        assert_eq!(best.and_then(|best| best.objective()), solutions.iter().map(|x| x[at]).max(), "{model}");
    }
}

#[test]
fn solutions_are_the_same_after_saving_and_loading() {
    for (Case { model, solutions, .. }, _) in cases(false) {
        let loaded = Model::from_json(&model.to_json().unwrap()).unwrap();
        let vars = Vec::from_iter(loaded.variables().take(DOMAINS.len()));
        assert_eq!(sorted(listed(&mut loaded.solver().unwrap(), &vars)), solutions, "{model}");
    }
}

#[test]
fn aliases_leave_nothing_to_propagate() {
    let mut model = Model::new();
    let vars = model.int_vars(50, 0..=100);
    vars.windows(2).for_each(|pair| model.post(pair[1].eq(pair[0] + 2)));
    let mut solver = model.solver().unwrap();
    assert_eq!((solver.count().exact(), solver.statistics().propagations), (Ok(3), 0));
}
