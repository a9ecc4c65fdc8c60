//! The circuits and routes of a model, whether it gives successors or arcs.

use crate::constraints::{Arcs, arcs_of};
use crate::domains::Domains;
use crate::model::Entry;
use crate::variables::Atom;

/// A model with more possible arcs than this gets no more maps.
const MOST_ARCS: usize = 1 << 21;

pub(crate) struct RoadMap {
    /// Per node, each head that it may lead to, with the atom for that.
    pub exits: Vec<Vec<(usize, Atom)>>,
    pub depot: Option<usize>,
}

pub(super) fn road_maps(entries: &[Entry], root: &Domains) -> Vec<RoadMap> {
    let (mut maps, mut size) = (Vec::new(), 0);
    for entry in entries.iter().filter(|entry| entry.conditions.is_empty()) {
        let Some(Arcs { nodes, arcs, depot, .. }) = arcs_of(&*entry.claim, root) else { continue };
        size += arcs.len();
        if size <= MOST_ARCS && (3..=arcs.len()).contains(&nodes) {
            let mut exits = vec![Vec::new(); nodes];
            arcs.into_iter().for_each(|(tail, head, used)| exits[tail].push((head, used)));
            maps.push(RoadMap { exits, depot });
        }
    }
    maps
}
