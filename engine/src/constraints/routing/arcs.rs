//! Any circuit-like claim, seen as a list of arcs.

use super::arc_list::successor_arcs;
use super::circuit::{Subtour, Tour};
use super::routes::ArcTour;
use crate::statement::{Claim, Numbers};
use crate::{Atom, Domains};

/// Every node has exactly one used arc out and one in, but the `depot`, which has as many out as in,
/// and perhaps none. An arc from a node to itself means that the node is skipped. The nodes that are
/// not skipped are strongly connected.
pub(crate) struct Arcs {
    pub nodes: usize,
    /// The tail, the head, and the atom that is true where the arc is used.
    pub arcs: Vec<(usize, usize, Atom)>,
    pub depot: Option<usize>,
    /// The demand of each node, and the most that one route may serve.
    pub loads: Option<(Numbers, i64)>,
}

/// The arcs of `claim` that `declared` allows, if it is about a circuit or routes.
pub(crate) fn arcs_of(claim: &dyn Claim, declared: &Domains) -> Option<Arcs> {
    if let Some(tour) = claim.downcast::<ArcTour>() {
        let arcs = tour.arcs().filter(|&(.., atom)| !declared.is_false(atom)).collect();
        let (depot, loads) =
            (tour.depot.map(|depot| depot as usize), tour.demands.clone().zip(tour.capacity));
        return Some(Arcs { nodes: tour.node_count()?, arcs, depot, loads });
    }
    let (successors, may_skip) = match claim.downcast() {
        Some(Tour { successors }) => (successors, successors.len() == 1),
        None => (&claim.downcast::<Subtour>()?.successors, true),
    };
    let arcs = successor_arcs(successors, declared).filter(|&(tail, head, _)| may_skip || tail != head);
    Some(Arcs { nodes: successors.len(), arcs: arcs.collect(), depot: None, loads: None })
}
