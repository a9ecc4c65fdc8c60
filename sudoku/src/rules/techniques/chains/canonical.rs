//! Numbering candidates by their part in the grid, and not by where they lie.
//!
//! The size of a dynamic chain depends on the order in which consequences are drawn. In this
//! order it is the same however the grid is turned or relabelled. It comes from colour refinement.

use super::graph::{Choice, Graph, Links};
use crate::rules::Board;

/// How often a tie between symmetric candidates is broken. Only nearly empty grids have more.
const MAX_TIES: usize = 8;

pub(super) fn graph(board: &Board, links: Links) -> Option<Graph<'_>> {
    let plain = Graph::new(board, Graph::candidates(board)?, links);
    let mut colours = vec![1; plain.nodes.len()];
    let mut order: Vec<_> = (0..colours.len()).collect();
    let (mut classes, mut ties) = (0, 0);
    loop {
        (0..3).for_each(|_| refine(&plain, &mut colours));
        order.sort_unstable_by_key(|&node| colours[node]);
        let mut tied =
            order.windows(2).filter(|pair| colours[pair[0]] == colours[pair[1]]).map(|pair| pair[0]);
        let Some(first) = tied.next().filter(|_| ties < MAX_TIES) else { break };
        let before = std::mem::replace(&mut classes, order.len() - 1 - tied.count());
        if classes <= before {
            colours[first] ^= 1;
            ties += 1;
        }
    }
    let mut graph = Graph::new(board, order.iter().map(|&node| plain.nodes[node]).collect(), links);
    for groups in &mut graph.groups_of {
        groups[1..].sort_unstable_by_key(|&group| graph.members.row(group.into()));
    }
    Some(graph)
}

/// Gives each node a colour that sums up those of the nodes with which it shares a group.
fn refine(graph: &Graph<'_>, colours: &mut [u64]) {
    let mut sums: Vec<_> =
        graph.groups.iter().map(|group| u64::from(matches!(group.choice, Choice::Cell(_)))).collect();
    for (node, &colour) in colours.iter().enumerate() {
        graph.groups_of(node).for_each(|group| sums[group] = sums[group].wrapping_add(colour << 1));
    }
    sums.iter_mut().for_each(|sum| *sum = scramble(*sum));
    for (node, colour) in colours.iter_mut().enumerate() {
        *colour =
            scramble(graph.groups_of(node).fold(*colour, |colour, group| colour.wrapping_add(sums[group])));
    }
}

fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
