//! Vilím's Θ-Λ-tree: how early a set of tasks can end, as tasks come and go in O(log n) each.

#[derive(Clone, Copy)]
struct Part {
    work: i64,
    end: i64,
}

impl Part {
    #[inline]
    fn then(self, later: Self) -> Self {
        Self { work: self.work + later.work, end: later.end.max(self.end + later.work) }
    }

    #[inline]
    fn max(self, other: Self) -> Self {
        Self { work: self.work.max(other.work), end: self.end.max(other.end) }
    }
}

/// The leaves are tasks in order of their earliest start.
#[derive(Clone, Default)]
pub(super) struct ThetaTree {
    /// For the members of the set under each node.
    members: Vec<Part>,
    /// The same with the worst one of the optional tasks added.
    extended: Vec<Part>,
    first_leaf: usize,
    /// No task starts before this.
    origin: i64,
}

impl ThetaTree {
    fn nothing(&self) -> Part {
        Part { work: 0, end: self.origin }
    }

    /// Makes the set empty.
    pub fn clear(&mut self, leaves: usize, origin: i64) {
        (self.first_leaf, self.origin) = (leaves.next_power_of_two(), origin);
        self.members.clear();
        self.members.resize(2 * self.first_leaf, self.nothing());
    }

    /// Fills the empty set. Each task is its start, its work, and whether it is a member or optional.
    pub fn fill(&mut self, tasks: impl Iterator<Item = (i64, i64, bool)>) {
        self.extended.clone_from(&self.members);
        for (node, (start, work, is_member)) in (self.first_leaf..).zip(tasks) {
            self.extended[node] = Part { work, end: start + work };
            if is_member {
                self.members[node] = self.extended[node];
            }
        }
        (1..self.first_leaf).rev().for_each(|node| self.join(node));
    }

    /// Adds a member, with no regard for optional tasks.
    #[inline]
    pub fn insert(&mut self, leaf: usize, start: i64, work: i64) {
        let mut node = self.first_leaf + leaf;
        self.members[node] = Part { work, end: start + work };
        while node > 1 {
            node /= 2;
            self.members[node] = self.members[2 * node].then(self.members[2 * node + 1]);
        }
    }

    /// The earliest end of the set.
    #[inline]
    pub fn end(&self) -> i64 {
        self.members[1].end
    }

    #[inline]
    pub fn end_without(&self, leaf: usize) -> i64 {
        let (mut node, mut part) = (self.first_leaf + leaf, self.nothing());
        while node > 1 {
            let sibling = self.members[node ^ 1];
            let (earlier, later) = if node % 2 == 0 { (part, sibling) } else { (sibling, part) };
            (part, node) = (earlier.then(later), node / 2);
        }
        part.end
    }

    #[inline]
    pub fn make_optional(&mut self, leaf: usize) {
        self.members[self.first_leaf + leaf] = self.nothing();
        self.mend(self.first_leaf + leaf);
    }

    /// Drops and returns an optional task with which the set would end after `deadline`.
    /// The set alone does not.
    #[inline]
    pub fn take_late(&mut self, deadline: i64) -> Option<usize> {
        if self.extended[1].end <= deadline {
            return None;
        }
        let (mut node, mut by_end) = (1, true);
        while node < self.first_leaf {
            let (left, right, worst) = (2 * node, 2 * node + 1, self.extended[node]);
            let with_right = self.members[left].then(self.extended[right]);
            let goes_right = if by_end { with_right.end == worst.end } else { with_right.work == worst.work };
            by_end &= !goes_right || self.extended[right].end == worst.end;
            node = left + usize::from(goes_right);
        }
        self.extended[node] = self.nothing();
        self.mend(node);
        Some(node - self.first_leaf)
    }

    #[inline]
    fn mend(&mut self, mut node: usize) {
        while node > 1 {
            node /= 2;
            self.join(node);
        }
    }

    #[inline(always)]
    fn join(&mut self, node: usize) {
        let (left, right) = (self.members[2 * node], self.members[2 * node + 1]);
        self.members[node] = left.then(right);
        self.extended[node] = left.then(self.extended[2 * node + 1]).max(self.extended[2 * node].then(right));
    }
}
