use std::sync::{Arc, OnceLock};

use arcwise::constraints::{Connected, Reachable, Tree};
use arcwise::testing::Consistency::{Checking, Domain};
use arcwise::{Atom, Branch, Inference, IntVar, Model, Search, Solver};

use super::seeded::{Dice, count_and_guesses, error, sharp, solution_count};
use super::{Ends, random_ends, reached, used, with_atoms};

fn chosen(x: &[IntVar]) -> Vec<Atom> {
    x.iter().map(|x| x.is(1)).collect()
}

fn bits(x: &[i64]) -> u32 {
    x.iter().rev().fold(0, |set, &x| 2 * set + u32::from(x == 1))
}

fn has_ends(set: u32, &(a, b): &Ends) -> bool {
    set >> a & set >> b & 1 == 1
}

fn is_connected(set: u32, edges: &[Ends]) -> bool {
    let both_ways = Vec::from_iter(edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
    edges.iter().all(|edge| has_ends(set, edge))
        && (set == 0 || reached(&both_ways, set.trailing_zeros() as usize) == set)
}

#[test]
fn chosen_nodes() {
    let mut dice = Dice::new(0);
    for (nodes, edges, most) in
        [(0, 0, 1), (1, 1, 1), (3, 1, 2), (6, 8, 2), (9, 12, 1), (10, 14, 1), (11, 20, 1)]
    {
        let ends = random_ends(&mut dice, nodes, edges);
        let holds = |x: &[i64]| {
            is_connected(
                bits(x),
                &Vec::from_iter(ends.iter().copied().filter(|edge| has_ends(bits(x), edge))),
            )
        };
        sharp(vec![0..=most; nodes], Domain)
            .check(|model, x| model.post(Connected::new(chosen(x), ends.clone())), holds)
            .unwrap();
    }
}

#[test]
fn chosen_edges_and_trees() {
    let mut dice = Dice::new(1);
    for (nodes, edges) in [(1, 1), (2, 3), (4, 6), (5, 7), (5, 7), (6, 7)] {
        let ends = random_ends(&mut dice, nodes, edges);
        let harness = sharp(vec![0..=1; nodes + edges], Domain).rounds(30);
        let parts = |x: &[i64]| (bits(&x[..nodes]), used(&ends, &x[nodes..]));
        let holds = |x: &[i64]| is_connected(parts(x).0, &parts(x).1);
        let is_tree =
            |x: &[i64]| holds(x) && parts(x).0.count_ones().saturating_sub(1) as usize == parts(x).1.len();
        let edges = |x: &[IntVar]| with_atoms(&ends, &x[nodes..]);
        harness
            .check(|model, x| model.post(Connected::subgraph(chosen(&x[..nodes]), edges(x))), holds)
            .unwrap();
        harness.check(|model, x| model.post(Tree::new(chosen(&x[..nodes]), edges(x))), is_tree).unwrap();
    }
}

#[test]
fn arcs_from_a_root() {
    let mut dice = Dice::new(2);
    for (nodes, arcs, last_root) in [(1, 1, 0), (4, 8, 0), (5, 8, 0), (5, 8, 0), (3, 5, 2), (4, 7, 3)] {
        let ends = [&[(0, nodes - 1)], &random_ends(&mut dice, nodes, arcs - 1)[..]].concat();
        let domains = [vec![0..=last_root], vec![0..=1; nodes + arcs]].concat();
        let parts = |x: &[i64]| (bits(&x[1..=nodes]), used(&ends, &x[nodes + 1..]));
        let holds = |x: &[i64]| {
            let (set, arcs) = parts(x);
            arcs.iter().all(|arc| has_ends(set, arc)) && reached(&arcs, x[0] as usize) == set
        };
        let is_tree = |x: &[i64]| holds(x) && parts(x).0.count_ones() as usize == parts(x).1.len() + 1;
        let reachable =
            |x: &[IntVar]| Reachable::new(chosen(&x[1..=nodes]), with_atoms(&ends, &x[nodes + 1..]), x[0]);
        let harness = sharp(domains, if last_root == 0 { Domain } else { Checking }).rounds(30);
        harness.check(|model, x| model.post(reachable(x)), holds).unwrap();
        harness.claims(Checking).check(|model, x| model.post(reachable(x).tree()), is_tree).unwrap();
    }
}

/// The minimum of each variable before the first decision, if there is one to make.
fn root_minimums(model: &Model, vars: &[IntVar]) -> Option<Vec<i64>> {
    let seen = Arc::new(OnceLock::new());
    let (watched, record) = (vars.to_vec(), seen.clone());
    let peek = Branch::on(vars).value_by(move |node, var| {
        record.get_or_init(|| watched.iter().map(|&var| node.min(var)).collect());
        var.is(node.max(var))
    });
    Solver::new(model, &Search::new().branch(peek)).unwrap().solve().unwrap();
    seen.get().cloned()
}

/// Larger graphs than brute force allows: what is forced is what the last node cannot be reached without.
#[test]
fn every_dominator_and_bridge_is_found() {
    let (mut dice, mut forced) = (Dice::new(3), 0);
    for _ in 0..300 {
        let near = |tail: usize| (tail, (tail + dice.below(9)).saturating_sub(3).min(23));
        let ends = Vec::from_iter((0..72).map(|at| at / 3).map(near));
        let mut model = Model::new();
        let x = model.int_vars(24 + 72, 0..=1);
        model.post(Reachable::new(chosen(&x[..24]), with_atoms(&ends, &x[24..]), 0));
        model.post(x[23].is(1));
        let is_needed = |at: usize| {
            let kept = (0..72).filter(|&arc| arc + 24 != at && ends[arc].0 != at && ends[arc].1 != at);
            reached(&Vec::from_iter(kept.map(|arc| ends[arc])), 0) >> 23 == 0
        };
        let Some(least) = root_minimums(&model, &x) else {
            assert!(is_needed(usize::MAX));
            continue;
        };
        for (at, &least) in least.iter().enumerate() {
            assert_eq!(least == 1, is_needed(at), "{at} in {ends:?}");
            forced += usize::from(is_needed(at));
        }
    }
    assert!(forced > 1000, "{forced}");
}

#[test]
fn grids_have_their_known_numbers_of_shapes_and_spanning_trees() {
    for inference in [Inference::Mac, Inference::Learning] {
        let count =
            |model: &Model| Solver::new(model, &Search::new().inference(inference)).unwrap().count().exact();
        let mut model = Model::new();
        let cells = model.bool_grid(4, 4);
        model.post(Connected::grid(&cells));
        // OEIS A059525, and the empty shape.
        assert_eq!(count(&model), Ok(11506 + 1));

        let mut model = Model::new();
        let ends = (0..12)
            .filter(|cell| cell % 4 > 0)
            .map(|cell| (cell - 1, cell))
            .chain((4..12).map(|cell| (cell - 4, cell)));
        let (nodes, edges) = (model.int_vars(12, [1]), model.int_vars(17, 0..=1));
        model.post(Tree::new(chosen(&nodes), with_atoms(&Vec::from_iter(ends), &edges)));
        // OEIS A006238.
        assert_eq!(count(&model), Ok(2415));
    }
}

#[test]
fn a_long_corridor_is_filled_without_search() {
    let mut model = Model::new();
    let cells = model.bool_grid(1, 50_000);
    model.post(Connected::grid(&cells));
    model.post(cells[0][0]);
    model.post(cells[0][49_999]);
    assert_eq!(count_and_guesses(&model), (1, 0));
}

#[test]
fn a_root_keeps_to_the_nodes() {
    let mut model = Model::new();
    let (nodes, root) = (model.bool_vars(2), model.int_var(IntVar::MIN..=IntVar::MAX));
    model.post(Reachable::new(&nodes, [(0, 1, nodes[1])], root));
    assert_eq!(solution_count(&model), 2);
}

#[test]
fn mistakes_say_what_to_change() {
    let refusal = |post: &dyn Fn(&mut Model, &[Atom])| {
        let mut model = Model::new();
        let nodes = chosen(&model.int_vars(2, 0..=1));
        post(&mut model, &nodes);
        error(&model)
    };
    assert!(refusal(&|model, x| model.post(Connected::new(x, [(1, 2)]))).ends_with("subtract 1 from each"));
    assert!(refusal(&|model, x| model.post(Tree::new(x, [(0, 5, x[0])]))).starts_with("(0, 5) joins a node"));
    assert!(refusal(&|model, x| model.post(Connected::grid([x, &x[1..]]))).starts_with("row 1 has 1 cells"));
    assert!(
        refusal(&|model, x| model.post(Reachable::new(x, [(0, 1, x[0])], 2)))
            .starts_with("the root is no node")
    );
}
