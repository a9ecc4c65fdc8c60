//! Any circuit-like claim, seen as a list of arcs.

use super::Tour;
use crate::statement::Claim;
use crate::{Atom, Domains, IntVar};

/// Every node has exactly one used arc out and one in, but the `depot`, which has as many out as in,
/// and perhaps none. An arc from a node to itself means that the node is skipped. The nodes that are
/// not skipped are strongly connected.
#[expect(dead_code, reason = "for the search")]
pub(crate) struct Arcs {
    pub nodes: usize,
    /// The tail, the head, and the atom that is true where the arc is used.
    pub arcs: Vec<(usize, usize, Atom)>,
    pub depot: Option<usize>,
}

/// The arcs of `claim` that `declared` allows, if it is about a circuit or routes.
#[expect(dead_code, reason = "for the search")]
pub(crate) fn arcs_of(claim: &dyn Claim, declared: &Domains) -> Option<Arcs> {
    let Tour { successors } = claim.downcast()?;
    Some(Arcs::of_successors(successors, successors.len() == 1, declared))
}

impl Arcs {
    pub(super) fn of_successors(successors: &[IntVar], may_skip: bool, declared: &Domains) -> Self {
        let (nodes, mut arcs) = (successors.len(), Vec::new());
        for (tail, &var) in successors.iter().enumerate() {
            let heads =
                std::iter::successors(declared.next_value(var, 0), |head| declared.next_value(var, head + 1));
            let heads =
                heads.take_while(|&head| head < nodes as i64).filter(|&head| may_skip || head != tail as i64);
            arcs.extend(heads.map(|head| (tail, head as usize, var.is(head))));
        }
        Self { nodes, arcs, depot: None }
    }
}
