//! Some used arc must leave each set of nodes that has a visited one, unless it has them all.
//! With a capacity, as many must as its demands need routes.

use crate::relaxation::pool::Pool;
use crate::relaxation::program::{Graph, Row};
use crate::relaxation::sum::Sum;

const LEAST_VIOLATION: f64 = 0.02;
const MOST_CUTS: usize = 30;
/// The search for sets is quadratic.
const MOST_NODES: usize = 512;

pub(in crate::relaxation) fn subtour_cuts(pool: &mut Pool, root: &[[i64; 2]]) -> Vec<Row> {
    let mut cuts = Vec::new();
    for graph in pool.program.graphs.iter().filter(|graph| graph.nodes <= MOST_NODES) {
        let found = separate(graph, &pool.values, &mut pool.simplex.work);
        cuts.extend(found.into_iter().filter_map(|cut| Row::at_most_zero(cut, root)));
    }
    cuts.retain(|cut| cut.violation(&pool.values) > LEAST_VIOLATION / 2.0);
    cuts
}

/// Tries each set that arises when nodes are joined along their most used arcs first.
fn separate(graph: &Graph, values: &[f64], work: &mut usize) -> Vec<Sum> {
    let flow = |used: &Sum| {
        used.terms.iter().fold(used.constant as f64, |flow, &(column, weight)| {
            flow + weight as f64 * values[column as usize]
        })
    };
    let mut flows: Vec<_> = graph
        .arcs
        .iter()
        .map(|(tail, head, used)| (*tail, *head, flow(used)))
        .filter(|arc| arc.2 > 1e-6)
        .collect();
    let mut skips = vec![0.0; graph.nodes];
    flows.iter().filter(|arc| arc.0 == arc.1).for_each(|arc| skips[arc.0] += arc.2);
    // Both directions count as one edge.
    flows.iter_mut().for_each(|arc| *arc = (arc.0.min(arc.1), arc.0.max(arc.1), arc.2));
    flows.sort_by_key(|arc| (arc.0, arc.1));
    flows.dedup_by(|later, earlier| {
        let is_same = (later.0, later.1) == (earlier.0, earlier.1);
        earlier.2 += if is_same { later.2 } else { 0.0 };
        is_same
    });
    flows.sort_by(|a, b| b.2.total_cmp(&a.2));
    *work += 4 * graph.arcs.len() + graph.nodes * (flows.len() + graph.nodes) / 2;
    let (mut sets, mut cuts) = (Vec::from_iter(0..graph.nodes), Vec::new());
    for &(a, b, _) in
        flows.iter().filter(|edge| graph.depot.is_none_or(|depot| depot != edge.0 && depot != edge.1))
    {
        let (set, joined) = (sets[a], sets[b]);
        if set == joined || cuts.len() == MOST_CUTS {
            continue;
        }
        sets.iter_mut().filter(|own| **own == joined).for_each(|own| *own = set);
        let is_inside = |node: usize| sets[node] == set;
        let leaving = flows
            .iter()
            .filter(|edge| is_inside(edge.0) != is_inside(edge.1))
            .map(|edge| edge.2)
            .sum::<f64>()
            / 2.0;
        let surest = |inside| {
            (0..graph.nodes)
                .filter(|&node| is_inside(node) == inside)
                .min_by(|&a, &b| skips[a].total_cmp(&skips[b]))
        };
        let routes = graph.loads.as_ref().map_or(0, |(demands, capacity)| {
            let demand: u128 =
                (0..graph.nodes).filter(|&node| is_inside(node)).map(|node| demands[node] as u128).sum();
            demand.div_ceil(*capacity as u128).min(graph.nodes as u128) as i64
        });
        if leaving < routes as f64 - LEAST_VIOLATION {
            cuts.push(shortfall(graph, is_inside, [None; 2]).shifted(routes - 1));
            *work += 4 * graph.arcs.len();
            continue;
        } else if leaving > 1.0 - LEAST_VIOLATION {
            continue;
        }
        let (Some(inner), Some(outer)) = (surest(true), surest(false)) else { break };
        let witnesses = [Some(inner), graph.depot.is_none().then_some(outer)];
        if leaving + witnesses.iter().flatten().map(|&node| skips[node]).sum::<f64>() < 1.0 - LEAST_VIOLATION
        {
            cuts.push(shortfall(graph, is_inside, witnesses));
            *work += 4 * graph.arcs.len();
        }
    }
    cuts
}

/// One, less the arcs that leave the set, less the `witnesses` that are skipped.
fn shortfall(graph: &Graph, is_inside: impl Fn(usize) -> bool, witnesses: [Option<usize>; 2]) -> Sum {
    // Each node has one way out, so the arcs within either side say as much, and the smaller has fewer.
    let size = (0..graph.nodes).filter(|&node| is_inside(node)).count();
    let side = graph.depot.is_some() || 2 * size <= graph.nodes;
    let mut sum = Sum::constant(1 - if side { size } else { graph.nodes - size } as i64);
    for (tail, head, used) in &graph.arcs {
        let is_within = is_inside(*tail) == side && is_inside(*head) == side;
        sum.add(i64::from(is_within) - i64::from(tail == head && witnesses.contains(&Some(*tail))), used);
    }
    sum
}
