//! Precedences `x ≤ y` between views, conditional ones too, as one graph.
//!
//! A node is a variable or its negation, so that only minimums rise. They rise in the order of
//! Bellman and Ford, with Tarjan's subtree disassembly: a node whose cause has risen again waits
//! for that to reach it, and a node that raises its own ancestor has closed a positive cycle.

mod forest;
mod graph;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use forest::Forest;
use graph::{Graph, Link};

use super::linear::blame_above;
use crate::statement::Precedence;
use crate::{Atom, Changes, Conflict, DeadEnd, Domains, Event, Priority, Propagator, Setup, Status, Trailed};

#[derive(Clone)]
pub(crate) struct Precedences {
    graph: Arc<Graph>,
    /// The minimum that each node had when its links were last followed.
    followed: Arc<[Trailed<i64>]>,
    forest: Forest,
    queue: VecDeque<u32>,
    /// The edges that cannot hold, each with its one open condition.
    lost: Vec<(u32, Atom)>,
    /// Whether this run has moved a variable that a condition is about.
    moved_condition: bool,
    changes: [Changes; 2],
    places: Vec<usize>,
}

/// Where the conditions of an edge stand.
enum Standing {
    Active,
    AllBut(Atom),
    Idle,
}

impl Precedences {
    pub fn new(edges: Vec<Precedence>) -> Self {
        let graph = Graph::new(edges);
        let (followed, queue, lost, moved_condition, changes, places) = Default::default();
        let forest = Forest::new(graph.nodes.len());
        Self { graph: Arc::new(graph), followed, forest, queue, lost, moved_condition, changes, places }
    }

    #[inline]
    fn standing(edge: &Precedence, domains: &Domains) -> Standing {
        let mut standing = Standing::Active;
        for &condition in edge.conditions.iter().filter(|&&condition| !domains.is_true(condition)) {
            if domains.is_false(condition) || !matches!(standing, Standing::Active) {
                return Standing::Idle;
            }
            standing = Standing::AllBut(condition);
        }
        standing
    }

    #[inline]
    fn enqueue(&mut self, node: u32) {
        if self.forest.wake(node) {
            self.queue.push_back(node);
        }
    }

    /// Deals with a link whose tail has the minimum `min`.
    #[inline(always)]
    fn follow(
        &mut self,
        graph: &Graph,
        domains: &mut Domains,
        min: i64,
        link: &Link,
    ) -> Result<(), Conflict> {
        let least = min + link.offset;
        if least <= domains.min(link.view) {
            return Ok(());
        }
        match Self::standing(&graph.edges[link.edge as usize], domains) {
            Standing::Active => return self.raise(graph, domains, least, link),
            Standing::AllBut(open) if least > domains.max(link.view) => self.lost.push((link.edge, open)),
            _ => {}
        }
        Ok(())
    }

    fn raise(
        &mut self,
        graph: &Graph,
        domains: &mut Domains,
        least: i64,
        link: &Link,
    ) -> Result<(), Conflict> {
        if self.forest.uproot(link.head, link.tail) {
            let cycle = || self.forest.path(link.head, link.tail).chain([link.edge]);
            let edges = || cycle().map(|edge| &graph.edges[edge as usize]);
            domains.because(|_, reason| reason.extend(edges().flat_map(|edge| &edge.conditions)));
            edges().for_each(|edge| domains.suspect(edge.vars()));
            return Err(Conflict);
        }
        domains.note(link.edge.into());
        domains
            .set_min(link.view, least)
            .inspect_err(|_| domains.suspect(graph.edges[link.edge as usize].vars()))?;
        // Past a hole, the minimum is no longer the length of a path.
        if domains.min(link.view) == least {
            self.forest.graft(link.head, link.tail, link.edge);
        }
        self.moved_condition |= !graph.guarded.get(link.head as usize / 2).is_empty();
        self.enqueue(link.head);
        Ok(())
    }

    /// Queues the nodes of a variable that rose, and follows the edges that it is a condition of.
    #[inline]
    fn hear(&mut self, graph: &Graph, domains: &mut Domains, var: usize) -> Result<(), Conflict> {
        for node in [2 * var, 2 * var + 1] {
            if !graph.links.get(node).is_empty()
                && domains.min(graph.nodes[node]) != domains.get(self.followed[node])
            {
                self.enqueue(node as u32);
            }
        }
        for (condition, links) in graph.guarded.get(var) {
            if domains.is_true(*condition) {
                for link in links {
                    self.follow(graph, domains, domains.min(graph.nodes[link.tail as usize]), link)?;
                }
            }
        }
        Ok(())
    }

    fn settle(&mut self, graph: &Graph, domains: &mut Domains) -> Result<(), Conflict> {
        for (changes, first) in self.changes.into_iter().zip([0, graph.by_value]) {
            domains.take_changes(changes, &mut self.places);
            (0..self.places.len()).try_for_each(|at| self.hear(graph, domains, first + self.places[at]))?;
        }
        while let Some(node) = self.queue.pop_front() {
            if self.forest.is_due(node) {
                let min = domains.min(graph.nodes[node as usize]);
                domains.set(self.followed[node as usize], min);
                for link in graph.links.get(node as usize) {
                    self.follow(graph, domains, min, link)?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Precedences {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        let graph = &self.graph;
        let vars = graph.nodes.iter().step_by(2);
        self.changes = [
            setup.watch_each(vars.clone().take(graph.by_value), Event::Domain),
            setup.watch_each(vars.skip(graph.by_value), Event::Bounds),
        ];
        self.followed = graph.nodes.iter().map(|_| setup.trailed(i64::MIN)).collect();
        setup.priority(Priority::CONSTANT);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let graph = Arc::clone(&self.graph);
        self.forest.clear();
        self.queue.clear();
        self.lost.clear();
        self.moved_condition = false;
        self.settle(&graph, domains)?;
        // These come last, as they may move a bound behind the forest's back.
        for &(edge, open) in &self.lost {
            domains.note(edge.into());
            domains.enforce(!open).inspect_err(|_| domains.suspect(graph.edges[edge as usize].vars()))?;
        }
        Ok(if self.moved_condition || !self.lost.is_empty() { Status::Unfinished } else { Status::Fixpoint })
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let edge = &self.graph.edges[dead_end.note() as usize];
        edge.conditions.iter().for_each(|&condition| dead_end.blame(condition));
        if !blame_above(dead_end, edge.before, edge.after) {
            dead_end.blame_all();
        }
    }
}
