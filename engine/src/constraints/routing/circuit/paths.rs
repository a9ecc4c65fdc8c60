use crate::constraints::toolkit::{TrailedBits, flag};
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status, Trailed};

/// Joins the fixed successors into paths, and keeps each path from closing before it has every node.
#[derive(Clone)]
pub(super) struct Paths {
    successors: Vec<IntVar>,
    /// For a node at one end of a path, the node at the other.
    other_end: Vec<Trailed<usize>>,
    /// The number of nodes on the path that starts at a node, or 0 if none starts there.
    lengths: Vec<Trailed<usize>>,
    /// The nodes at which a path ends.
    open: TrailedBits,
}

impl Paths {
    pub fn new(successors: Vec<IntVar>) -> Self {
        Self { successors, other_end: Vec::new(), lengths: Vec::new(), open: TrailedBits::default() }
    }

    fn join(&self, domains: &mut Domains, node: usize) -> Result<(), Conflict> {
        let Some(next) = domains.value(self.successors[node]).map(|next| next as usize) else {
            return Ok(());
        };
        let (first, added) = (domains.get(self.other_end[node]), domains.get(self.lengths[next]));
        // A second way into a node is for `AllDifferent` to refuse, and only a full path can close.
        if added == 0 || next == first {
            return Ok(());
        }
        self.open.remove(domains, node);
        let (last, length) = (domains.get(self.other_end[next]), domains.get(self.lengths[first]) + added);
        domains.set(self.other_end[first], last);
        domains.set(self.other_end[last], first);
        domains.set(self.lengths[first], length);
        domains.set(self.lengths[next], 0);
        if length < self.successors.len() {
            domains.note(first as u64);
            domains.remove(self.successors[last], first as i64)?;
        }
        Ok(())
    }
}

impl Propagator for Paths {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Circuit (paths)");
        let count = self.successors.len() as i64;
        for (node, &var) in self.successors.iter().enumerate() {
            let own = if count == 1 { count } else { node as i64 };
            setup.restrict(var, &[0..=own - 1, own + 1..=count - 1].into_iter().collect());
            setup.watch_flagged(var, Event::Fixed, flag(node));
            self.other_end.push(setup.trailed(node));
            self.lengths.push(setup.trailed(1));
        }
        self.open = TrailedBits::full(setup, self.successors.len());
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.open.try_each(domains, domains.flags(), |domains, node| self.join(domains, node))?;
        Ok(Status::Unfinished)
    }

    /// The note has a node of the short cycle.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (first, mut node) = (dead_end.note() as i64, dead_end.note() as i64);
        for _ in 1..self.successors.len() {
            let var = self.successors[node as usize];
            node = dead_end.min(var);
            dead_end.blame(var.is(node));
            if node == first {
                return;
            }
        }
        dead_end.blame_all();
    }
}
