use arcwise::constraints::{ArcCircuit, Routes, SimplePath};
use arcwise::testing::Consistency::Checking;
use arcwise::{Atom, Constraint, Inference, IntVar, Model, Search, Solver};

use super::seeded::{Dice, count_and_guesses, error, sharp, solution_count};
use super::{Ends, random_ends, reached, used, with_atoms};

fn degrees(arcs: &[Ends], node: usize) -> (usize, usize) {
    (arcs.iter().filter(|arc| arc.1 == node).count(), arcs.iter().filter(|arc| arc.0 == node).count())
}

fn are_routes(arcs: &[Ends], nodes: usize, depot: Option<usize>) -> bool {
    let visited =
        (0..nodes).filter(|&node| !arcs.contains(&(node, node))).fold(0, |set, node| set | 1 << node);
    (0..nodes).all(|node| Some(node) == depot || degrees(arcs, node) == (1, 1))
        && (0..nodes).all(|node| visited >> node & 1 == 0 || reached(arcs, node) == visited)
}

/// Twelve arcs, among them a circuit through all nodes. Node 0 cannot be skipped unless `is_free`.
fn graph(dice: &mut Dice, nodes: usize, is_free: bool) -> Vec<Ends> {
    let mut ends = Vec::from_iter((0..nodes).map(|node| (node, (node + 1) % nodes)));
    ends.extend(
        (usize::from(!is_free)..nodes).filter(|_| nodes > 1 && dice.below(3) > 0).map(|node| (node, node)),
    );
    let more = random_ends(dice, nodes, 30).into_iter().filter(|(tail, head)| tail != head);
    ends.into_iter().chain(more).take(12).collect()
}

#[test]
fn circuits_over_arcs() {
    let mut dice = Dice::new(0);
    for nodes in [1, 2, 3, 4, 4, 4, 5, 5, 5, 6] {
        let ends = graph(&mut dice, nodes, true);
        sharp(vec![0..=1; ends.len()], Checking)
            .rounds(30)
            .check(
                |model, x| model.post(ArcCircuit::new(nodes, with_atoms(&ends, x))),
                |x| are_routes(&used(&ends, x), nodes, None),
            )
            .unwrap();
    }
}

/// Each variable is the successor of one node, and node 0 has two.
fn successor_arcs(x: &[IntVar]) -> Vec<(usize, usize, Atom)> {
    let arcs = (0..x.len()).flat_map(|at| (0..5).map(move |head| (at % 5, head, x[at].is(head as i64))));
    arcs.filter(|&(tail, head, _)| (tail, head) != (0, 0)).collect()
}

#[test]
fn routes_with_a_capacity() {
    for (demands, capacity) in
        [([0, 0, 0, 0, 0], 0), ([0, 1, 1, 1, 1], 3), ([0, 2, 3, 1, 4], 6), ([0, 0, 5, 1, 2], 3)]
    {
        let holds = |x: &[i64]| {
            let arcs = Vec::from_iter((0..6).map(|at| (at % 5, x[at] as usize)).filter(|&arc| arc != (0, 0)));
            let onward = Vec::from_iter(arcs.iter().copied().filter(|arc| arc.1 != 0));
            let load = |first| {
                (0..5).map(|node| i64::from(reached(&onward, first) >> node & 1) * demands[node]).sum::<i64>()
            };
            are_routes(&arcs, 5, Some(0))
                && arcs.iter().all(|&(tail, head)| tail != 0 || load(head) <= capacity)
        };
        sharp(vec![0..=4; 6], Checking)
            .check(
                |model, x| model.post(Routes::new(5, successor_arcs(x)).capacity(demands, capacity)),
                holds,
            )
            .unwrap();
    }
}

#[test]
fn routes_from_any_depot() {
    let mut dice = Dice::new(1);
    for nodes in [2, 3, 4, 4, 5, 5] {
        let depot = dice.below(nodes);
        let shift = |(tail, head): Ends| ((tail + depot) % nodes, (head + depot) % nodes);
        let ends = Vec::from_iter(graph(&mut dice, nodes, false).into_iter().map(shift));
        sharp(vec![0..=1; ends.len()], Checking)
            .rounds(30)
            .check(
                |model, x| model.post(Routes::new(nodes, with_atoms(&ends, x)).depot(depot)),
                |x| are_routes(&used(&ends, x), nodes, Some(depot)),
            )
            .unwrap();
    }
}

#[test]
fn paths_with_open_ends() {
    let mut dice = Dice::new(2);
    for nodes in [1, 3, 4, 4] {
        let mut ends = graph(&mut dice, nodes, true);
        ends.truncate(9);
        let holds = |x: &[i64]| {
            let (mut arcs, mut node, mut seen) = (used(&ends, &x[2..]), x[0] as usize, 1 << x[0]);
            while let Some(at) = arcs.iter().position(|&(tail, head)| tail == node && seen >> head & 1 == 0) {
                node = arcs.remove(at).1;
                seen |= 1 << node;
            }
            arcs.sort();
            node == x[1] as usize
                && arcs
                    .into_iter()
                    .eq((0..nodes).filter(|node| seen >> node & 1 == 0).map(|node| (node, node)))
        };
        sharp([vec![0..=nodes as i64 - 1; 2], vec![0..=1; ends.len()]].concat(), Checking)
            .rounds(30)
            .check(
                |model, x| model.post(SimplePath::new(nodes, with_atoms(&ends, &x[2..]), x[0], x[1])),
                holds,
            )
            .unwrap();
    }
}

fn booleans(model: &mut Model, ends: impl IntoIterator<Item = Ends>) -> Vec<(usize, usize, Atom)> {
    ends.into_iter().map(|(tail, head)| (tail, head, model.bool_var().into())).collect()
}

/// The pairs of cells at a distance of 1, or with `may_skip` of 0 too.
fn grid(size: usize, may_skip: bool) -> impl Iterator<Item = Ends> {
    let pairs = (0..size * size).flat_map(move |a| (0..size * size).map(move |b| (a, b)));
    pairs.filter(move |(a, b)| {
        (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1 || may_skip && a == b
    })
}

#[test]
fn grids_have_their_known_numbers_of_cycles_and_paths() {
    for inference in [Inference::Mac, Inference::Learning] {
        let count = |size, may_skip, is_path| {
            let mut model = Model::new();
            let (nodes, arcs) = (size * size, booleans(&mut model, grid(size, may_skip)));
            match is_path {
                true => model.post(SimplePath::new(nodes, arcs, 0, nodes as i64 - 1)),
                false => model.post(ArcCircuit::new(nodes, arcs)),
            }
            Solver::new(&model, &Search::new().inference(inference)).unwrap().count().exact().unwrap()
        };
        // OEIS A003763 and A140517, in both directions; then the empty circuit, and one for each edge.
        assert_eq!(count(6, false, false), 2 * 1072);
        assert_eq!(count(4, true, false), 2 * 213 + 1 + 24);
        // OEIS A007764.
        assert_eq!(count(5, true, true), 8512);
    }
}

#[test]
fn two_cliques_that_share_a_node_fail_within_a_few_guesses() {
    let mut model = Model::new();
    let pairs = (0..19).flat_map(|a| (0..19).map(move |b| (a, b)));
    let arcs = booleans(&mut model, pairs.filter(|&(a, b)| a != b && (a.max(b) <= 9 || a.min(b) >= 9)));
    model.post(ArcCircuit::new(19, arcs));
    // In a dense graph, the test for cut nodes lets some wake-ups pass.
    assert!(matches!(count_and_guesses(&model), (0, ..10)));
}

#[test]
fn nodes_without_arcs_take_no_memory() {
    for is_path in [false, true] {
        let mut model = Model::new();
        let (arcs, end) = (booleans(&mut model, [(0, 1), (1, 0)]), model.int_var(0..=IntVar::MAX));
        match is_path {
            true => model.post(SimplePath::new(usize::MAX, arcs, 0, end)),
            false => model.post(ArcCircuit::new(usize::MAX, arcs)),
        }
        assert_eq!(solution_count(&model), 0);
    }
}

#[test]
fn mistakes_say_what_to_change() {
    #[track_caller]
    fn refused<C: Constraint>(ends: &[Ends], make: impl Fn(Vec<(usize, usize, Atom)>) -> C, words: &str) {
        let mut model = Model::new();
        let arcs = booleans(&mut model, ends.to_vec());
        model.post(make(arcs));
        assert!(error(&model).contains(words), "{}", error(&model));
    }
    let (pair, from_one) = (&[(0, 1), (1, 0)], &[(1, 2), (2, 1)]);
    refused(from_one, |arcs| ArcCircuit::new(2, arcs), "numbered from 0 to 1; subtract 1 from each");
    refused(from_one, |arcs| SimplePath::new(2, arcs, 1, 2), "numbered from 0 to 1; subtract 1 from each");
    refused(&[(0, 7)], |arcs| Routes::new(2, arcs), "(0, 7) joins a node that is not there");
    refused(&[(1, 1), (1, 1)], |arcs| ArcCircuit::new(2, arcs), "(1, 1) is there twice");
    refused(&[(0, 0)], |arcs| Routes::new(1, arcs), "the depot cannot be skipped");
    refused(pair, |arcs| Routes::new(2, arcs).depot(2), "the depot is node 2");
    refused(pair, |arcs| Routes::new(2, arcs).capacity([1], 5), "2 nodes but 1 demands");
    refused(pair, |arcs| Routes::new(2, arcs).capacity([0, -1], 5), "node 1 demands -1");
    refused(pair, |arcs| Routes::new(2, arcs).capacity([3, 1], 5), "the depot, node 0, demands 3");
    refused(pair, |arcs| Routes::new(2, arcs).capacity([0, 1], -5), "the capacity is -5");
    refused(pair, |arcs| SimplePath::new(2, arcs, 0, 2), "the end is no node");
}
