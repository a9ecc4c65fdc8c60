use crate::constraints::toolkit::{Snapshot, blame_within, has, insert, ones};
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status};

/// Fails when some nodes have no way out.
///
/// It runs after the matching, which leaves only edges that are on some cycle. So a graph in
/// which one node reaches all is strongly connected.
#[derive(Clone)]
pub(super) struct Connected {
    successors: Vec<IntVar>,
    reached: Vec<u64>,
    /// The same nodes, in the order in which they were reached.
    queue: Vec<usize>,
}

impl Connected {
    pub fn new(successors: Vec<IntVar>) -> Self {
        Self { reached: vec![0; successors.len().div_ceil(64)], successors, queue: Vec::new() }
    }

    fn reaches_all(&mut self, snapshot: &impl Snapshot, start: usize) -> bool {
        self.reached.fill(0);
        insert(&mut self.reached, start);
        self.queue.clear();
        self.queue.push(start);
        let mut next = 0;
        while next < self.queue.len() && self.queue.len() < self.successors.len() {
            let var = self.successors[self.queue[next]];
            for (at, reached) in self.reached.iter_mut().enumerate() {
                let new = snapshot.word(var, 64 * at as i64) & !*reached;
                *reached |= new;
                self.queue.extend(ones(new).map(|bit| 64 * at + bit));
            }
            next += 1;
        }
        self.queue.len() == self.successors.len()
    }
}

impl Propagator for Connected {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if !setup.inference().cascades() {
            return setup.replace_with::<Self>([]);
        }
        setup.name("Circuit (connected)");
        setup.priority(Priority::CUBIC);
        self.successors.iter().for_each(|&var| setup.watch(var, Event::Domain));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if self.reaches_all(domains, 0) { Ok(Status::Fixpoint) } else { Err(Conflict) }
    }

    /// Blames the nodes on the smaller side of the split for staying there.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let count = self.successors.len();
        self.reaches_all(dead_end, 0);
        let beyond =
            (0..count).find(|&node| !has(&self.reached, node)).filter(|_| 2 * self.queue.len() > count);
        if beyond.is_some_and(|node| self.reaches_all(dead_end, node)) {
            self.reaches_all(dead_end, 0);
        }
        let inside = |node: i64| (0..count as i64).contains(&node) && has(&self.reached, node as usize);
        self.queue.iter().for_each(|&node| blame_within(dead_end, self.successors[node], inside));
    }
}
