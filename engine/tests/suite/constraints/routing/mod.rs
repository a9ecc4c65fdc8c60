mod arcs;
mod connected;
mod successors;

use arcwise::{Atom, IntVar};

use super::seeded::{self, Dice};

type Ends = (usize, usize);

/// Ends for `count` arcs, which may repeat and may be the same node.
fn random_ends(dice: &mut Dice, nodes: usize, count: usize) -> Vec<Ends> {
    (0..count).map(|_| (dice.below(nodes), dice.below(nodes))).collect()
}

fn with_atoms(ends: &[Ends], x: &[IntVar]) -> Vec<(usize, usize, Atom)> {
    ends.iter().zip(x).map(|(&(tail, head), x)| (tail, head, x.is(1))).collect()
}

fn used(ends: &[Ends], x: &[i64]) -> Vec<Ends> {
    ends.iter().zip(x).filter(|&(_, &x)| x == 1).map(|(&ends, _)| ends).collect()
}

/// The nodes that `arcs` lead to from `root`, as bits.
fn reached(arcs: &[Ends], root: usize) -> u32 {
    let step = |set: u32| arcs.iter().fold(set, |set, &(tail, head)| set | (set >> tail & 1) << head);
    arcs.iter().fold(1 << root, |set, _| step(set))
}
