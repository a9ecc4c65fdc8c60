//! Explaining that one node cannot be reached from another.

use super::digraph::Digraph;
use crate::DeadEnd;

/// No way leads from `root` to `target` in `direction`, unless through the `avoided` node.
pub(super) struct Gap {
    pub root: usize,
    pub target: usize,
    pub direction: usize,
    pub avoided: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Unseen,
    Inside,
    Outside,
    Avoided,
}

#[derive(Clone, Default)]
pub(super) struct Cut {
    sides: Vec<Side>,
    queue: Vec<usize>,
    /// The arcs across the cut, each after the node that it leads to.
    crossings: Vec<(usize, usize)>,
}

impl Cut {
    /// Blames the root, the target unless a node is avoided, and a cut around the smaller side.
    pub fn blame(&mut self, dead_end: &mut DeadEnd<'_>, graph: &Digraph, gap: Gap) {
        let Gap { root, mut target, mut direction, avoided } = gap;
        self.fill_inside(dead_end, graph, target, direction ^ 1, avoided);
        if self.sides[root] == Side::Inside {
            return dead_end.blame_all();
        }
        dead_end.blame(graph.chosen[root]);
        if avoided.is_none() {
            // Whatever reaches the target is cut off too, and the oldest fact makes the best nogood.
            let chosen = self.queue.iter().copied().filter(|&node| dead_end.is_true(graph.chosen[node]));
            target = chosen.min_by_key(|&node| dead_end.moment(graph.chosen[node])).unwrap_or(target);
            dead_end.blame(graph.chosen[target]);
        }
        let mut outside = root;
        if 2 * self.queue.len() > graph.nodes() {
            self.fill_inside(dead_end, graph, root, direction, avoided);
            (outside, direction) = (target, direction ^ 1);
        }
        self.surround(dead_end, graph, outside, direction);
        for same in self.crossings.chunk_by(|a, b| a.0 == b.0) {
            let node = same[0].0;
            let is_sealed = same.len() > 2 && graph.has_one_entry(node, direction);
            let mut entries =
                graph.leaving(node, direction ^ 1).take_while(|_| is_sealed).map(|(_, arc)| arc);
            let is_inner = |node: usize| matches!(self.sides[node], Side::Inside | Side::Avoided);
            match entries.find(|arc| is_inner(arc.from(direction)) && dead_end.is_true(arc.used)) {
                Some(taken) => dead_end.blame(taken.used),
                None => same.iter().for_each(|&(_, place)| dead_end.blame(!graph.arcs[place].used)),
            }
        }
    }

    /// Marks what can be reached from `start` in `direction`, and leaves it in the queue.
    fn fill_inside(
        &mut self,
        dead_end: &DeadEnd<'_>,
        graph: &Digraph,
        start: usize,
        direction: usize,
        avoided: Option<usize>,
    ) {
        self.sides.clear();
        self.sides.resize(graph.nodes(), Side::Unseen);
        avoided.into_iter().for_each(|node| self.sides[node] = Side::Avoided);
        self.queue.clear();
        self.mark(start, Side::Inside);
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            for (_, arc) in graph.leaving(node, direction) {
                let to = arc.to(direction);
                if self.sides[to] == Side::Unseen
                    && !dead_end.is_false(arc.used)
                    && !dead_end.is_false(graph.chosen[to])
                {
                    self.mark(to, Side::Inside);
                }
            }
        }
    }

    /// Goes from `start` along any arc up to the inside. It blames the dropped nodes that stop it, and
    /// lists the arcs that do. So the cut leaves out holes and corners, which no way could pass.
    fn surround(&mut self, dead_end: &mut DeadEnd<'_>, graph: &Digraph, start: usize, direction: usize) {
        self.crossings.clear();
        self.queue.clear();
        self.mark(start, Side::Outside);
        while let Some(node) = self.queue.pop() {
            let (known, chosen) = (self.crossings.len(), graph.chosen[node]);
            let ahead = graph.leaving(node, direction).map(|(place, arc)| (arc.to(direction), place));
            self.crossings.extend(ahead.filter(|&(to, _)| self.sides[to] == Side::Inside));
            if self.crossings.len() > known && dead_end.is_false(chosen) {
                self.crossings.truncate(known);
                dead_end.blame(!chosen);
                continue;
            }
            for (_, arc) in graph.leaving(node, direction) {
                if self.sides[arc.to(direction)] == Side::Unseen {
                    self.mark(arc.to(direction), Side::Outside);
                }
            }
        }
        self.crossings.sort_unstable();
    }

    fn mark(&mut self, node: usize, side: Side) {
        self.sides[node] = side;
        self.queue.push(node);
    }
}
