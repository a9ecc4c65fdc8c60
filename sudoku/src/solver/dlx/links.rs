//! An exact cover problem as Knuth's dancing links, in arrays.

/// The head of the list of items. It is no item itself.
const ROOT: usize = 0;

/// A 1 of the matrix, or the head of an item's list, which has the index of the item.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    /// The next node of the same option, round in a circle.
    next: u32,
}

#[derive(Clone, Copy)]
struct Item {
    left: u32,
    right: u32,
    options: u32,
}

/// Items, numbered from 1, and options that each cover some of them.
#[derive(Default)]
pub(super) struct Links {
    nodes: Vec<Node>,
    items: Vec<Item>,
    covered: Vec<u32>,
}

impl Links {
    /// Starts afresh with this many items and no option.
    pub(super) fn reset(&mut self, items: u32) {
        self.nodes.clear();
        self.nodes.extend((0..=items).map(|at| Node { up: at, down: at, item: at, next: at }));
        self.items.clear();
        let ring = items + 1;
        self.items.extend((0..ring).map(|at| Item {
            left: (at + items) % ring,
            right: (at + 1) % ring,
            options: 0,
        }));
        self.covered.clear();
    }

    /// One more than the last node.
    pub(super) fn end(&self) -> usize {
        self.nodes.len()
    }

    /// Adds an option that covers `items`, of which there is at least one.
    pub(super) fn add_option(&mut self, items: impl Iterator<Item = u32>) {
        let first = self.nodes.len() as u32;
        for item in items {
            let node = self.nodes.len() as u32;
            let up = std::mem::replace(&mut self.nodes[item as usize].up, node);
            self.nodes[up as usize].down = node;
            self.nodes.push(Node { up, down: item, item, next: node + 1 });
            self.items[item as usize].options += 1;
        }
        let last = self.nodes.len() - 1;
        self.nodes[last].next = first;
    }

    /// An open item with the fewest options, and their number. One option is as good as none,
    /// since a dead end will still be there after a forced move.
    pub(super) fn scarcest(&self) -> Option<(u32, u32)> {
        let (mut at, mut best) = (self.items[ROOT].right, (ROOT as u32, u32::MAX));
        while at as usize != ROOT && best.1 > 1 {
            let item = self.items[at as usize];
            if item.options < best.1 {
                best = (at, item.options);
            }
            at = item.right;
        }
        (best.0 as usize != ROOT).then_some(best)
    }

    /// The node of the option below `node`, or the first of an item, unless the list ends there.
    pub(super) fn below(&self, node: u32) -> Option<u32> {
        Some(self.nodes[node as usize].down).filter(|&down| down as usize >= self.items.len())
    }

    /// Closes an item, and hides its options from every other item.
    pub(super) fn cover(&mut self, item: u32) {
        let (nodes, items) = (&mut self.nodes[..], &mut self.items[..]);
        let Item { left, right, .. } = items[item as usize];
        items[left as usize].right = right;
        items[right as usize].left = left;
        let mut option = nodes[item as usize].down;
        while option != item {
            let mut at = nodes[option as usize].next;
            while at != option {
                let Node { up, down, item, next } = nodes[at as usize];
                nodes[up as usize].down = down;
                nodes[down as usize].up = up;
                items[item as usize].options -= 1;
                at = next;
            }
            option = nodes[option as usize].down;
        }
        self.covered.push(item);
    }

    /// Takes the option of `node`, whose own item is already covered.
    pub(super) fn take(&mut self, node: u32) {
        let mut at = self.nodes[node as usize].next;
        while at != node {
            let Node { item, next, .. } = self.nodes[at as usize];
            self.cover(item);
            at = next;
        }
    }

    /// A state to [return to](Self::undo_to).
    pub(super) fn mark(&self) -> usize {
        self.covered.len()
    }

    pub(super) fn undo_to(&mut self, mark: usize) {
        let (nodes, items) = (&mut self.nodes[..], &mut self.items[..]);
        for item in self.covered.drain(mark..).rev() {
            let mut option = nodes[item as usize].up;
            while option != item {
                let mut at = nodes[option as usize].next;
                while at != option {
                    let Node { up, down, item, next } = nodes[at as usize];
                    nodes[up as usize].down = at;
                    nodes[down as usize].up = at;
                    items[item as usize].options += 1;
                    at = next;
                }
                option = nodes[option as usize].up;
            }
            let Item { left, right, .. } = items[item as usize];
            items[left as usize].right = item;
            items[right as usize].left = item;
        }
    }
}
