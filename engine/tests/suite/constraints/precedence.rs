//! Precedences between wide variables, which share a graph.

use arcwise::{Branch, Inference, IntVar, Limits, Model, Search, Solver};

use super::seeded::Dice;

const LATE: i64 = 1 << 50;

fn is_refuted(model: &Model) -> bool {
    let mut solver = Solver::new(model, &Search::new().inference(Inference::Learning)).unwrap();
    solver.set_limits(Limits::new().nodes(1000));
    solver.solve().unwrap().is_none()
}

#[test]
fn a_cycle_is_refuted_whatever_the_domains() {
    let closings: [fn(&mut Model, IntVar, IntVar); 6] = [
        |model, x, y| model.post(y.le(x)),
        |model, x, y| model.post((y + 3).eq(x)),
        |model, x, y| {
            let duration = model.int_var(0..=5);
            model.post((y + duration).le(x));
        },
        |model, x, y| {
            let duration = model.int_var(2..=5);
            model.post(x.eq(y + duration));
        },
        |model, x, y| {
            let mirror = model.int_var(-LATE..=0);
            model.post((y + mirror).le(0));
            model.post((x + mirror).ge(0));
        },
        |model, x, y| {
            let way = model.int_var(0..=2);
            (0..=2).for_each(|gap| model.post(way.is(gap).implies((y + gap).le(x))));
        },
    ];
    for close in closings {
        let mut model = Model::new();
        let x = model.int_vars(3, 0..=LATE);
        x.windows(2).for_each(|pair| model.post(pair[0].lt(pair[1])));
        close(&mut model, x[0], x[2]);
        assert!(is_refuted(&model));
    }
}

#[test]
fn the_orders_of_jobs_are_the_tournaments_with_no_cycle() {
    let mut model = Model::new();
    let (starts, mut orders) = (model.int_vars(5, 0..=LATE), Vec::new());
    for (at, &x) in starts.iter().enumerate() {
        for &y in &starts[..at] {
            model.post(x.ne(y));
            orders.push(IntVar::from(model.reify(x.lt(y))));
        }
    }
    let search =
        Search::new().inference(Inference::Learning).branch(Branch::on(&orders)).distinct_on(&orders);
    assert_eq!(Solver::new(&model, &search).unwrap().count().exact(), Ok(120));
}

#[test]
fn earliest_starts_are_longest_paths() {
    for seed in 0..40 {
        let (mut model, mut dice) = (Model::new(), Dice::new(seed));
        let (x, mut least) = (model.int_vars(60, 0..=LATE), [0; 60]);
        let mut edge = |_| (dice.below(60), dice.below(20) as i64 - 13, dice.below(60));
        let edges: Vec<_> = (0..130).map(&mut edge).collect();
        edges.iter().for_each(|&(from, gap, to)| model.post((x[from] + gap).le(x[to])));
        for &(from, gap, to) in edges.iter().cycle().take(61 * edges.len()) {
            least[to] = least[to].max(least[from] + gap);
        }
        let is_possible = edges.iter().all(|&(from, gap, to)| least[from] + gap <= least[to]);
        let search = Search::new().inference(Inference::Learning).branch(Branch::on(&x));
        let mut solver = Solver::new(&model, &search).unwrap();
        let found = solver.solve().unwrap().map(|solution| solution.values(&x));
        assert_eq!(found, is_possible.then(|| least.to_vec()));
        assert!(solver.statistics().failures <= u64::from(!is_possible));
    }
}

#[test]
fn each_edge_counts_in_the_degree_and_a_failure_weighs_on_its_own_edges() {
    let mut model = Model::new();
    let (x, wrong) = (model.int_vars(5, 0..=LATE), IntVar::from(model.bool_var()));
    x[1..].iter().for_each(|other| model.post(x[0].lt(*other)));
    model.post(wrong.is(0).implies(x[1].le(x[0])));
    let (first, second, last) = (x[0], x[1], x[4]);
    let after_the_failure = Branch::on(&x).value_by(move |node, var| {
        let degrees = [first, second, last].map(|var| (node.degree(var), node.weighted_degree(var)));
        assert!(matches!(degrees, [(5, 6..=7), (2, 3..=4), (1, 1)]), "{degrees:?}");
        var.is(node.min(var))
    });
    let search =
        Search::new().inference(Inference::Learning).branch(Branch::on([wrong])).branch(after_the_failure);
    assert!(Solver::new(&model, &search).unwrap().solve().unwrap().is_some());
}
