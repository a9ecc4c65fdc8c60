//! Which nodes lie on every path from a root to each node.

use super::digraph::Link;

const NONE: u32 = u32::MAX;

/// Some arcs of a graph, threaded into a list for each end of each node.
#[derive(Clone, Default)]
pub(super) struct Threads {
    first: Vec<[u32; 2]>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Cell {
    place: u32,
    ends: [u32; 2],
    next: [u32; 2],
}

impl Threads {
    pub fn clear(&mut self, nodes: usize) {
        self.first.clear();
        self.first.resize(nodes, [NONE; 2]);
        self.cells.clear();
    }

    #[inline]
    pub fn push(&mut self, place: usize, arc: &Link) {
        let own = self.cells.len() as u32;
        let next = [0, 1].map(|end| std::mem::replace(&mut self.first[arc.from(end)][end], own));
        self.cells.push(Cell { place: place as u32, ends: arc.ends, next });
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// For each arc that leads to `node` in `direction`, its place and the node that it comes from.
    #[inline]
    pub fn entering(&self, node: usize, direction: usize) -> impl Iterator<Item = (usize, usize)> {
        let mut next = self.first[node][direction ^ 1];
        std::iter::from_fn(move || {
            let cell = self.cells.get(next as usize)?;
            next = cell.next[direction ^ 1];
            Some((cell.place as usize, cell.ends[direction] as usize))
        })
    }
}

/// A node that was reached. All but `node` are ranks: places in the order of a depth-first search.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub node: u32,
    /// The nearest of its dominators. Until they are known, its parent in the search.
    pub dominator: u32,
    /// The earliest node with a path to this one through later ones alone.
    semi: u32,
    /// A shortcut to an ancestor, and the least `semi` on the way there.
    ancestor: u32,
    least: u32,
    /// It dominates the nodes whose `start` is among the `size` numbers from its own.
    start: u32,
    size: u32,
}

/// The semi-NCA algorithm of Georgiadis, which is close to linear.
#[derive(Clone, Default)]
pub(super) struct Dominators {
    ranks: Vec<u32>,
    pub reached: Vec<Reached>,
    /// The path of the search, as ranks with the next arc of each.
    path: Vec<(u32, u32)>,
    stack: Vec<u32>,
}

impl Dominators {
    pub fn find(&mut self, arcs: &Threads, root: usize, direction: usize) {
        self.search(arcs, root, direction);
        for rank in (1..self.reached.len()).rev() {
            let Reached { node, dominator: mut semi, .. } = self.reached[rank];
            for (_, source) in arcs.entering(node as usize, direction) {
                if let Some(source) = self.rank(source) {
                    semi = semi.min(if source <= rank { source as u32 } else { self.least(source, rank) });
                }
            }
            (self.reached[rank].semi, self.reached[rank].least) = (semi, semi);
        }
        let reached = &mut self.reached[..];
        for rank in 1..reached.len() {
            while reached[rank].dominator > reached[rank].semi {
                reached[rank].dominator = reached[reached[rank].dominator as usize].dominator;
            }
        }
        // Each node takes the next numbers within its dominator's, which are made absolute afterwards.
        for rank in (1..reached.len()).rev() {
            let above = reached[rank].dominator as usize;
            reached[rank].start = reached[above].size;
            reached[above].size += reached[rank].size;
        }
        for rank in 1..reached.len() {
            reached[rank].start += reached[reached[rank].dominator as usize].start;
        }
    }

    #[inline]
    pub fn rank(&self, node: usize) -> Option<usize> {
        Some(self.ranks[node] as usize).filter(|&rank| rank < self.reached.len())
    }

    /// Whether every path to the node of rank `other` passes that of `rank`.
    #[inline]
    pub fn dominates(&self, rank: usize, other: usize) -> bool {
        self.reached[other].start.wrapping_sub(self.reached[rank].start) < self.reached[rank].size
    }

    /// Whether the node of `rank` dominates another.
    #[inline]
    pub fn dominates_any(&self, rank: usize) -> bool {
        self.reached[rank].size > 1
    }

    fn search(&mut self, arcs: &Threads, root: usize, direction: usize) {
        self.ranks.clear();
        self.ranks.resize(arcs.first.len(), NONE);
        self.reached.clear();
        let mut top = self.visit(arcs, root, 0, direction);
        loop {
            if let Some(cell) = arcs.cells.get(top.1 as usize) {
                top.1 = cell.next[direction];
                let node = cell.ends[direction ^ 1] as usize;
                if self.ranks[node] == NONE {
                    self.path.push(top);
                    top = self.visit(arcs, node, top.0, direction);
                }
            } else if let Some(below) = self.path.pop() {
                top = below;
            } else {
                return;
            }
        }
    }

    #[inline]
    fn visit(&mut self, arcs: &Threads, node: usize, parent: u32, direction: usize) -> (u32, u32) {
        let rank = self.reached.len() as u32;
        self.ranks[node] = rank;
        let (dominator, ancestor) = (parent, parent);
        self.reached.push(Reached {
            node: node as u32,
            dominator,
            semi: 0,
            ancestor,
            least: 0,
            start: 0,
            size: 1,
        });
        (rank, arcs.first[node][direction])
    }

    /// The least `semi` of `rank` and of its ancestors that come after `limit`.
    #[inline]
    fn least(&mut self, rank: usize, limit: usize) -> u32 {
        let mut top = rank;
        while self.reached[top].ancestor as usize > limit {
            self.stack.push(top as u32);
            top = self.reached[top].ancestor as usize;
        }
        let Reached { ancestor, mut least, .. } = self.reached[top];
        while let Some(below) = self.stack.pop() {
            let below = &mut self.reached[below as usize];
            least = least.min(below.least);
            (below.ancestor, below.least) = (ancestor, least);
        }
        least
    }
}
