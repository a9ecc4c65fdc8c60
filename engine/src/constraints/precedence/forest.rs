//! Which node raised which in the current run, and which nodes have news to pass on.

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// The node that raised this one, and by which edge.
    parent: u32,
    edge: u32,
    /// The neighbours in a preorder walk of the tree, in which a subtree is a run of deeper nodes.
    previous: u32,
    next: u32,
    depth: u32,
    is_queued: bool,
    is_due: bool,
    is_touched: bool,
}

const ALONE: Node = Node {
    parent: NONE,
    edge: NONE,
    previous: NONE,
    next: NONE,
    depth: 0,
    is_queued: false,
    is_due: false,
    is_touched: false,
};

#[derive(Clone)]
pub(super) struct Forest {
    nodes: Vec<Node>,
    touched: Vec<u32>,
}

impl Forest {
    pub fn new(len: usize) -> Self {
        Self { nodes: vec![ALONE; len], touched: Vec::new() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.touched.drain(..).for_each(|node| self.nodes[node as usize] = ALONE);
    }

    #[inline]
    fn touch(&mut self, node: u32) -> &mut Node {
        let state = &mut self.nodes[node as usize];
        if !std::mem::replace(&mut state.is_touched, true) {
            self.touched.push(node);
        }
        state
    }

    /// Notes that `node` has news. True if it has to join the queue.
    #[inline]
    pub fn wake(&mut self, node: u32) -> bool {
        let state = self.touch(node);
        state.is_due = true;
        !std::mem::replace(&mut state.is_queued, true)
    }

    /// Whether `node`, which leaves the queue, still has news.
    #[inline]
    pub fn is_due(&mut self, node: u32) -> bool {
        let state = &mut self.nodes[node as usize];
        state.is_queued = false;
        state.is_due
    }

    /// Takes apart the subtree of `root`, which is about to rise, and so will raise them all again.
    /// True if `cause` is in it, and then only [`path`](Self::path) is still of use.
    #[inline]
    pub fn uproot(&mut self, root: u32, cause: u32) -> bool {
        let Node { previous, mut next, depth, .. } = self.nodes[root as usize];
        while let Some(node) = self.nodes.get_mut(next as usize).filter(|node| node.depth > depth) {
            if next == cause {
                return true;
            }
            next = node.next;
            (node.previous, node.next, node.depth, node.is_due) = (NONE, NONE, 0, false);
        }
        self.join(previous, next);
        let node = &mut self.nodes[root as usize];
        (node.previous, node.next, node.depth) = (NONE, NONE, 0);
        root == cause
    }

    /// Hangs `node`, which stands alone, under `parent`.
    #[inline]
    pub fn graft(&mut self, node: u32, parent: u32, edge: u32) {
        let Node { next, depth, .. } = *self.touch(parent);
        let state = self.touch(node);
        (state.parent, state.edge, state.depth) = (parent, edge, depth + 1);
        self.join(parent, node);
        self.join(node, next);
    }

    #[inline]
    fn join(&mut self, first: u32, second: u32) {
        if let Some(node) = self.nodes.get_mut(first as usize) {
            node.next = second;
        }
        if let Some(node) = self.nodes.get_mut(second as usize) {
            node.previous = first;
        }
    }

    /// The edges between `ancestor` and `node`.
    pub fn path(&self, ancestor: u32, mut node: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let state = (node != ancestor).then(|| &self.nodes[node as usize])?;
            node = state.parent;
            Some(state.edge)
        })
    }
}
