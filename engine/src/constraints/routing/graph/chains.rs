use std::sync::Arc;

use super::digraph::{Digraph, by_variable};
use crate::propagation::Lists;
use crate::statement::Numbers;
use crate::variables::Relation;
use crate::{Changes, Conflict, DeadEnd, Domains, Event, Priority, Propagator, Setup, Status, Trailed};

/// The note has an arc in its lower half. The upper has a chosen node off the cycle that it closes, or this.
const OVERLOAD: u64 = u32::MAX as u64;
const NO_NODE: usize = u32::MAX as usize;

/// The nodes of one route demand no more than the capacity between them. No demand is negative.
#[derive(Clone)]
pub struct Loads {
    pub demands: Numbers,
    pub capacity: i64,
}

/// What is known of a path, at one of its ends.
#[derive(Clone, Copy)]
struct End {
    /// The node at the other end, or `NO_NODE` if no path has this end here.
    other: Trailed<usize>,
    load: Trailed<i64>,
    /// The arc by which the path went on from here. It means nothing while this is an end.
    arc: usize,
}

/// Joins the used arcs into paths, leaving out the hub. No path closes while a chosen node is off it,
/// and no two paths join if one route cannot carry both.
#[derive(Clone)]
pub struct Chains {
    graph: Arc<Digraph>,
    loads: Option<Loads>,
    /// Per node, as the last of a path and as the first: where it goes on in each direction.
    ends: Vec<[End; 2]>,
    /// The first node of a path that was free to close, as no other node was chosen.
    lone: Trailed<usize>,
    /// Where the search for a chosen node begins.
    cursor: usize,
    changes: Changes,
    /// Per watched variable, its arcs.
    arcs_of: Arc<Lists<u32>>,
    changed: Vec<usize>,
    /// The first nodes of the paths that grew in this run.
    grown: Vec<usize>,
}

impl Chains {
    pub fn new(graph: Arc<Digraph>, loads: Option<Loads>) -> Self {
        Self {
            graph,
            loads,
            ends: Vec::new(),
            lone: Trailed::default(),
            cursor: 0,
            changes: Changes::default(),
            arcs_of: Arc::default(),
            changed: Vec::new(),
            grown: Vec::new(),
        }
    }

    /// The other end of the path that can go on from `node` in `direction`.
    #[inline]
    fn other_end(&self, domains: &Domains, node: usize, direction: usize) -> Option<usize> {
        Some(domains.get(self.ends[node][direction].other)).filter(|&other| other != NO_NODE)
    }

    fn forbid(&self, domains: &mut Domains, place: usize, why: u64) -> Result<(), Conflict> {
        domains.note(why << 32 | place as u64);
        domains.enforce(!self.graph.arcs[place].used).map(drop)
    }

    /// The load of the path that an arc between two paths would make, unless that is too much.
    fn joint_load(&self, domains: &Domains, place: usize) -> Option<i64> {
        let Some(Loads { capacity, .. }) = self.loads else { return Some(0) };
        let [before, after] =
            [0, 1].map(|end| domains.get(self.ends[self.graph.arcs[place].from(end)][end].load));
        before.checked_add(after).filter(|&load| load <= capacity)
    }

    fn join(&mut self, domains: &mut Domains, place: usize) -> Result<(), Conflict> {
        let (tail, head) = (self.graph.arcs[place].from(0), self.graph.arcs[place].to(0));
        // A second arc at a node is for the degrees to refuse.
        let (Some(first), Some(last)) = (self.other_end(domains, tail, 0), self.other_end(domains, head, 1))
        else {
            return Ok(());
        };
        for (node, direction) in [(tail, 0), (head, 1)] {
            domains.set(self.ends[node][direction].other, NO_NODE);
            self.ends[node][direction].arc = place;
        }
        if first == head {
            return self.skip_the_rest(domains, place);
        }
        let Some(load) = self.joint_load(domains, place) else {
            return self.forbid(domains, place, OVERLOAD);
        };
        for (end, other) in [(self.ends[last][0], first), (self.ends[first][1], last)] {
            domains.set(end.other, other);
            domains.set(end.load, load);
        }
        self.grown.push(first);
        Ok(())
    }

    /// The arcs of the path that the arc at `closing` makes a cycle of, and that arc.
    fn cycle(&self, closing: usize) -> impl Iterator<Item = usize> {
        let arcs = &self.graph.arcs;
        std::iter::successors(Some(closing), move |&place| {
            let node = arcs[place].to(0);
            (node != arcs[closing].from(0)).then(|| self.ends[node][0].arc)
        })
    }

    fn skip_the_rest(&self, domains: &mut Domains, closing: usize) -> Result<(), Conflict> {
        let mut is_off = vec![true; self.graph.nodes()];
        self.cycle(closing).for_each(|place| is_off[self.graph.arcs[place].to(0)] = false);
        for node in self.graph.hub.into_iter().chain(0..is_off.len()).filter(|&node| is_off[node]) {
            domains.note((node as u64) << 32 | closing as u64);
            domains.enforce(!self.graph.chosen[node])?;
        }
        Ok(())
    }

    fn keep_open(&mut self, domains: &mut Domains, first: usize) -> Result<(), Conflict> {
        let Some(last) = self.other_end(domains, first, 1) else { return Ok(()) };
        let is_witness = |&node: &usize| {
            node != first
                && self.other_end(domains, node, 1).is_some()
                && domains.is_true(self.graph.chosen[node])
        };
        let search = || (self.cursor..self.graph.nodes()).chain(0..self.cursor).find(is_witness);
        let Some(witness) = self.graph.hub.or_else(search) else {
            domains.set(self.lone, first);
            return Ok(());
        };
        self.cursor = witness;
        self.graph.between(last, first).try_for_each(|place| self.forbid(domains, place, witness as u64))
    }

    fn keep_light(&self, domains: &mut Domains, first: usize) -> Result<(), Conflict> {
        let Some(last) = self.other_end(domains, first, 1).filter(|_| self.loads.is_some()) else {
            return Ok(());
        };
        for (end, own, direction) in [(last, first, 0), (first, last, 1)] {
            for (place, arc) in self.graph.leaving(end, direction) {
                let is_other_path = arc.to(direction) != own
                    && self.other_end(domains, arc.to(direction), direction ^ 1).is_some();
                if is_other_path && self.joint_load(domains, place).is_none() {
                    self.forbid(domains, place, OVERLOAD)?;
                }
            }
        }
        Ok(())
    }

    /// Blames arcs on both sides of the one at `place`, the heavier first, until they are too much.
    fn blame_overload(&self, dead_end: &mut DeadEnd<'_>, place: usize, loads: &Loads) {
        let (arcs, demand) = (&self.graph.arcs, |node: usize| i128::from(loads.demands[node]));
        let mut ends = [arcs[place].to(0), arcs[place].to(1)];
        let mut load = demand(ends[0]) + demand(ends[1]);
        dead_end.blame(arcs[place].used);
        for _ in 0..self.graph.nodes() {
            if load > loads.capacity.into() {
                return;
            }
            let onward = (0..2).map(|direction| (direction, arcs[self.ends[ends[direction]][direction].arc]));
            let used = onward.filter(|&(direction, arc)| {
                arc.from(direction) == ends[direction]
                    && Some(arc.to(direction)) != self.graph.hub
                    && dead_end.is_true(arc.used)
            });
            let Some((direction, arc)) = used.max_by_key(|&(direction, arc)| demand(arc.to(direction)))
            else {
                return dead_end.blame_all();
            };
            dead_end.blame(arc.used);
            ends[direction] = arc.to(direction);
            load += demand(ends[direction]);
        }
        // So many arcs that avoid the hub form a cycle, which is no route either.
    }
}

impl Propagator for Chains {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Circuit (chains)");
        setup.priority(Priority::new(4));
        let graph = &self.graph;
        let atoms = Vec::from_iter(graph.arcs.iter().map(|arc| arc.used));
        let needs_value = atoms.iter().all(|atom| {
            let (min, max) = setup.bounds(atom.var());
            atom.relation() == Relation::Is || max - min <= 1
        });
        let (vars, arcs_of) = by_variable(&atoms);
        self.changes = setup.watch_each(vars, if needs_value { Event::Fixed } else { Event::Domain });
        self.arcs_of = Arc::new(arcs_of);
        for (node, &chosen) in graph.chosen.iter().enumerate() {
            match graph.hub {
                Some(_) => setup.declare(chosen.var()),
                None => setup.watch_flagged(chosen.var(), Event::Domain, 1),
            }
            let other = if Some(node) == graph.hub { NO_NODE } else { node };
            let load = self.loads.as_ref().map_or(0, |loads| loads.demands[node]);
            self.ends.push([0, 1].map(|_| End {
                other: setup.trailed(other),
                load: setup.trailed(load),
                arc: 0,
            }));
        }
        self.lone = setup.trailed(NO_NODE);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.grown.clear();
        domains.take_changes(self.changes, &mut self.changed);
        while let Some(var) = self.changed.pop() {
            let (start, end) = self.arcs_of.range(var);
            for at in start..end {
                let place = self.arcs_of.items()[at as usize] as usize;
                if domains.is_true(self.graph.arcs[place].used) {
                    self.join(domains, place)?;
                }
            }
        }
        if domains.get(self.lone) != NO_NODE {
            self.grown.push(domains.get(self.lone));
            domains.set(self.lone, NO_NODE);
        }
        self.grown.sort_unstable();
        self.grown.dedup();
        while let Some(first) = self.grown.pop() {
            self.keep_open(domains, first)?;
            self.keep_light(domains, first)?;
        }
        Ok(Status::Unfinished)
    }

    /// The arcs of a path stay on record for as long as what followed from it can be asked about.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (why, place) = (dead_end.note() >> 32, dead_end.note() as u32 as usize);
        match &self.loads {
            Some(loads) if why == OVERLOAD => self.blame_overload(dead_end, place, loads),
            _ => {
                dead_end.blame(self.graph.chosen[why as usize]);
                self.cycle(place).for_each(|place| dead_end.blame(self.graph.arcs[place].used));
            }
        }
    }
}
