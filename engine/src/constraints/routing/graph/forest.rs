use std::sync::Arc;

use crate::propagation::Lists;
use crate::{Atom, Conflict, DeadEnd, Domains, Propagator, Setup, Status};

/// The used edges form no cycle.
#[derive(Clone)]
pub struct Forest {
    edges: Arc<[(usize, usize, Atom)]>,
    /// Per node, its edges.
    incident: Arc<Lists<u32>>,
    /// Per node, the root of its tree and the edge by which it hangs there.
    found: Vec<Option<(usize, Option<usize>)>>,
    pending: Vec<usize>,
}

impl Forest {
    pub fn new(nodes: usize, edges: Arc<[(usize, usize, Atom)]>) -> Self {
        let ends =
            edges.iter().zip(0..).flat_map(|(&(a, b, _), place)| [(a as u32, place), (b as u32, place)]);
        Self {
            incident: Arc::new(Lists::collect(nodes, ends)),
            edges,
            found: vec![None; nodes],
            pending: Vec::new(),
        }
    }

    /// Finds the tree of `root`, over the edges whose place and atom pass `is_used`.
    fn grow(&mut self, root: usize, is_used: impl Fn(usize, Atom) -> bool) {
        self.found[root] = Some((root, None));
        self.pending.push(root);
        while let Some(node) = self.pending.pop() {
            for place in self.incident.get(node).iter().map(|&place| place as usize) {
                let (a, b, used) = self.edges[place];
                if self.found[a ^ b ^ node].is_none() && is_used(place, used) {
                    self.found[a ^ b ^ node] = Some((root, Some(place)));
                    self.pending.push(a ^ b ^ node);
                }
            }
        }
    }
}

impl Propagator for Forest {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Tree (no cycle)");
        self.edges.iter().for_each(|&(.., used)| setup.watch_true(used));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.found.fill(None);
        for node in 0..self.found.len() {
            if self.found[node].is_none() {
                self.grow(node, |_, used| domains.is_true(used));
            }
        }
        for (place, &(a, b, used)) in self.edges.iter().enumerate() {
            if let (Some(a), Some(b)) = (self.found[a], self.found[b])
                && a.0 == b.0
                && ![a.1, b.1].contains(&Some(place))
            {
                domains.note(place as u64);
                domains.enforce(!used)?;
            }
        }
        Ok(Status::Fixpoint)
    }

    /// The note has an edge of the cycle.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let closing = dead_end.note() as usize;
        let (root, mut node, used) = self.edges[closing];
        self.found.fill(None);
        self.grow(root, |place, used| place != closing && dead_end.is_true(used));
        dead_end.blame(used);
        while node != root {
            let Some((_, Some(place))) = self.found[node] else { return dead_end.blame_all() };
            let (a, b, used) = self.edges[place];
            dead_end.blame(used);
            node ^= a ^ b;
        }
    }
}
