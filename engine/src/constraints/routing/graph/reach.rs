use std::sync::Arc;

use super::cut::{Cut, Gap};
use super::digraph::{Degrees, Digraph, by_variable};
use super::dominators::{Dominators, Threads};
use crate::constraints::toolkit::TrailedBits;
use crate::{Conflict, DeadEnd, Domains, Event, Priority, Propagator, Setup, Status, Trailed};

/// The note has the root in its upper half, below these flags, and a node or an arc in its lower half.
const BACKWARD: u64 = 1 << 63;
const ABOUT_ARC: u64 = 1 << 62;

/// In a circuit, one wake-up passes for each time that there are this many possible arcs per node.
const DENSE: usize = 3;

/// Used arcs lead from a root to every chosen node, and in a circuit back again.
///
/// Nodes out of reach are dropped. Nodes and arcs that are on every way to a chosen node are taken:
/// with edges, those are the articulation points and the bridges. Where a node has one way in, that
/// cannot come from a node which is reached only through it.
#[derive(Clone)]
pub struct Reach {
    graph: Arc<Digraph>,
    /// Without a hub, a node serves for as long as it stays chosen. So it tends to be an early one.
    root: usize,
    possible: TrailedBits,
    /// The wake-ups that are yet to pass.
    rest: Trailed<usize>,
    /// What a run ends in.
    status: Status,
    truths: Vec<Option<bool>>,
    threads: Threads,
    dominators: Dominators,
    /// Per rank, a chosen node that cannot be reached without it.
    needed_by: Vec<Option<u32>>,
    cut: Cut,
}

impl Reach {
    pub fn new(graph: Arc<Digraph>) -> Self {
        Self {
            root: graph.hub.unwrap_or(0),
            graph,
            possible: TrailedBits::default(),
            rest: Trailed::default(),
            status: Status::Unfinished,
            truths: Vec::new(),
            threads: Threads::default(),
            dominators: Dominators::default(),
            needed_by: Vec::new(),
            cut: Cut::default(),
        }
    }

    /// Other propagators check a circuit, so there this one only prunes sooner.
    fn is_circuit(&self) -> bool {
        self.graph.degrees == Degrees::OneInAndOut
    }

    fn read_arcs(&mut self, domains: &mut Domains) {
        let Self { graph, truths, threads, .. } = self;
        threads.clear(graph.nodes());
        self.possible.retain(domains, |domains, place| {
            let arc = &graph.arcs[place];
            let is_possible = arc.ends.iter().all(|&end| truths[end as usize] != Some(false))
                && !domains.is_false(arc.used);
            if is_possible {
                threads.push(place, arc);
            }
            is_possible
        });
    }

    fn prune(&mut self, domains: &mut Domains, direction: usize) -> Result<(), Conflict> {
        let Self { graph, truths, threads, dominators, needed_by, .. } = self;
        dominators.find(threads, self.root, direction);
        let note = ((self.root as u64) << 32) | (direction as u64 * BACKWARD);
        // Conflicts go first, as they make the rest needless.
        for truth in [Some(true), None] {
            for node in
                (0..graph.nodes()).filter(|&node| truths[node] == truth && dominators.rank(node).is_none())
            {
                domains.note(note | node as u64);
                domains.enforce(!graph.chosen[node])?;
            }
        }
        needed_by.clear();
        needed_by.extend(
            dominators
                .reached
                .iter()
                .map(|own| (truths[own.node as usize] == Some(true)).then_some(own.node)),
        );
        for (rank, own) in dominators.reached.iter().enumerate().skip(1).rev() {
            let node = own.node as usize;
            let entries = || {
                threads
                    .entering(node, direction)
                    .filter_map(|(place, from)| Some((place, dominators.rank(from)?)))
            };
            if graph.has_one_entry(node, direction) && dominators.dominates_any(rank) {
                for (place, _) in entries().filter(|&(_, from)| dominators.dominates(rank, from)) {
                    domains.note(note | ABOUT_ARC | place as u64);
                    domains.enforce(!graph.arcs[place].used)?;
                }
            }
            let Some(target) = needed_by[rank] else { continue };
            needed_by[own.dominator as usize].get_or_insert(target);
            domains.note(note | u64::from(target));
            if truths[node].is_none() {
                domains.enforce(graph.chosen[node])?;
            }
            let mut ways = entries().filter(|&(_, from)| !dominators.dominates(rank, from));
            if let (Some((bridge, _)), None) = (ways.next(), ways.next()) {
                domains.enforce(graph.arcs[bridge].used)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Reach {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if self.is_circuit() && !setup.inference().cascades() {
            return setup.replace_with::<Self>([]);
        }
        setup.name(if self.is_circuit() { "Circuit (dominators)" } else { "Connected" });
        setup.priority(Priority::CUBIC);
        let graph = &self.graph;
        let atoms = Vec::from_iter(graph.chosen.iter().copied().chain(graph.arcs.iter().map(|arc| arc.used)));
        let (vars, places) = by_variable(&atoms);
        let mut is_shared = false;
        for (at, &var) in vars.iter().enumerate() {
            let (own, (min, max)) = (places.get(at), setup.bounds(var));
            let (first, is_arc) = (atoms[own[0] as usize], own[0] as usize >= graph.nodes());
            let ends = |place: u32| graph.arcs[place as usize - graph.nodes()].ends;
            let is_edge = |a: u32, b: u32| atoms[b as usize] == first && ends(a) == [ends(b)[1], ends(b)[0]];
            match *own {
                _ if min == max => setup.declare(var),
                [_] if !is_arc => setup.watch_decided(first),
                [_] => setup.watch_true(!first),
                [a, b] if is_arc && is_edge(a, b) => setup.watch_true(!first),
                _ => {
                    is_shared = true;
                    setup.watch(var, Event::Domain);
                }
            }
        }
        if !is_shared && graph.degrees == Degrees::Any {
            self.status = Status::Fixpoint;
        }
        self.possible = TrailedBits::full(setup, graph.arcs.len());
        self.rest = setup.trailed(0);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if let Some(rest) = domains.get(self.rest).checked_sub(1) {
            domains.set(self.rest, rest);
            return Ok(Status::Fixpoint);
        }
        self.truths.clear();
        self.truths.extend(self.graph.chosen.iter().map(|&atom| domains.truth(atom)));
        if self.truths.get(self.root) != Some(&Some(true)) {
            let Some(root) = self.truths.iter().position(|&truth| truth == Some(true)) else {
                return Ok(Status::Fixpoint);
            };
            self.root = root;
        }
        self.read_arcs(domains);
        self.prune(domains, 0)?;
        if self.is_circuit() {
            self.prune(domains, 1)?;
            // A dense graph is slow to search and seldom has dominators.
            domains.set(self.rest, self.threads.len() / (DENSE * self.graph.nodes()));
        }
        Ok(self.status)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let note = dead_end.note();
        let (root, direction) =
            (((note & !(BACKWARD | ABOUT_ARC)) >> 32) as usize, usize::from(note & BACKWARD != 0));
        let mut gap = Gap { root, target: note as u32 as usize, direction, avoided: None };
        if note & ABOUT_ARC != 0 {
            let arc = self.graph.arcs[gap.target];
            dead_end.blame(arc.used);
            (gap.target, gap.avoided) = (arc.from(direction), Some(arc.to(direction)));
        }
        self.cut.blame(dead_end, &self.graph, gap);
    }
}
