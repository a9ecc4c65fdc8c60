//! Matchings and strong components of a bipartite graph, a word of columns at a time.

use std::array::from_fn;

use super::{flag, ones};

/// A set of columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Columns<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Columns<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn contains(&self, column: usize) -> bool {
        column < 64 * WORDS && self.0[column / 64] & flag(column) != 0
    }

    #[inline]
    pub fn insert(&mut self, column: usize) {
        self.0[column / 64 % WORDS] |= flag(column);
    }

    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }

    #[inline]
    pub fn with(&self, other: &Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        (0..WORDS).fold(0, |both, at| both | self.0[at] & other.0[at]) != 0
    }

    #[inline]
    pub fn first_outside(&self, other: &Self) -> Option<usize> {
        (0..WORDS).find_map(|at| Some(64 * at + ones(self.0[at] & !other.0[at]).next()?))
    }

    #[inline]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        (0..WORDS).for_each(|at| ones(self.0[at]).for_each(|bit| visit(64 * at + bit)));
    }
}

#[derive(Clone, Copy)]
pub struct Row<const WORDS: usize> {
    /// The place of the row's variable.
    pub place: usize,
    pub edges: Columns<WORDS>,
    pub matched: Option<u16>,
    /// The row that wants this one's column, on the way to a free one.
    wanted_by: u32,
}

/// Columns that all reach each other, on the path of a depth-first search.
#[derive(Clone, Copy)]
struct Segment<const WORDS: usize> {
    members: Columns<WORDS>,
    edges: Columns<WORDS>,
}

#[derive(Clone)]
pub struct Graph<const WORDS: usize> {
    pub rows: Vec<Row<WORDS>>,
    taken: Columns<WORDS>,
    /// The row of each taken column.
    owners: Vec<u32>,
    /// The rows that the latest search for a free column visited.
    pub visited: Vec<u32>,
    path: Vec<Segment<WORDS>>,
}

impl<const WORDS: usize> Graph<WORDS> {
    pub fn new() -> Self {
        let owners = vec![0; 64 * WORDS];
        Self { rows: Vec::new(), taken: Columns::EMPTY, owners, visited: Vec::new(), path: Vec::new() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.rows.clear();
        self.taken = Columns::EMPTY;
    }

    /// Adds a row, and matches it with the column `hint` if that is possible.
    #[inline]
    pub fn push(&mut self, place: usize, edges: Columns<WORDS>, hint: usize) {
        let matched = (edges.contains(hint) && !self.taken.contains(hint)).then(|| {
            self.taken.insert(hint);
            self.owners[hint] = self.rows.len() as u32;
            hint as u16
        });
        self.rows.push(Row { place, edges, matched, wanted_by: 0 });
    }

    /// Matches every row, in order. If it cannot, the error has the columns of the `visited`
    /// rows, which are one too few.
    #[inline]
    pub fn complete(&mut self) -> Result<(), Columns<WORDS>> {
        for row in 0..self.rows.len() {
            if self.rows[row].matched.is_none() {
                self.augment(row)?;
            }
        }
        Ok(())
    }

    fn augment(&mut self, start: usize) -> Result<(), Columns<WORDS>> {
        self.visited.clear();
        self.visited.push(start as u32);
        let (mut seen, mut next) = (Columns::EMPTY, 0);
        while let Some(&row) = self.visited.get(next) {
            next += 1;
            let edges = self.rows[row as usize].edges;
            if let Some(free) = edges.first_outside(&self.taken) {
                self.taken.insert(free);
                let (mut row, mut wanted) = (row, Some(free as u16));
                while let Some(column) = wanted {
                    self.owners[usize::from(column)] = row;
                    wanted = self.rows[row as usize].matched.replace(column);
                    row = self.rows[row as usize].wanted_by;
                }
                return Ok(());
            }
            edges.without(&seen).each(|column| {
                let owner = self.owners[column];
                self.rows[owner as usize].wanted_by = row;
                self.visited.push(owner);
            });
            seen = seen.with(&edges);
        }
        Err(seen)
    }

    /// Given a complete matching, drops the edges that are in none. Returns the columns that
    /// all of them use, and whether an edge was dropped.
    ///
    /// This is the path-based search for strong components, with a column leading to the other
    /// columns of its row. Each step opens, merges or closes a segment, so there are O(n).
    #[inline]
    pub fn prune(&mut self) -> (Columns<WORDS>, bool) {
        // Loose columns are free, or can be freed.
        let mut loose = Columns([u64::MAX; WORDS]).without(&self.taken);
        let (mut seen, mut tight, mut dropped) = (loose, Columns::EMPTY, false);
        while let Some(root) = self.taken.first_outside(&seen) {
            let (mut top, mut below) = (self.segment(root, &mut seen), Columns::EMPTY);
            self.path.clear();
            loop {
                if top.edges.meets(&loose) {
                    loose = loose.with(&below).with(&top.members);
                    break;
                } else if top.edges.meets(&below) {
                    let Some(under) = self.path.pop() else { break };
                    below = below.without(&under.members);
                    top = Segment {
                        members: top.members.with(&under.members),
                        edges: top.edges.with(&under.edges),
                    };
                } else if let Some(next) = top.edges.first_outside(&seen) {
                    below = below.with(&top.members);
                    self.path.push(top);
                    top = self.segment(next, &mut seen);
                } else {
                    dropped |= top.edges != top.members && self.cut(&top.members, &tight);
                    tight = tight.with(&top.members);
                    let Some(under) = self.path.pop() else { break };
                    (top, below) = (under, below.without(&under.members));
                }
            }
        }
        dropped |= tight != Columns::EMPTY && self.cut(&self.taken.without(&tight), &tight);
        (tight, dropped)
    }

    #[inline]
    fn segment(&self, column: usize, seen: &mut Columns<WORDS>) -> Segment<WORDS> {
        let mut members = Columns::EMPTY;
        members.insert(column);
        seen.insert(column);
        Segment { members, edges: self.rows[self.owners[column] as usize].edges }
    }

    /// Drops the edges from the rows of `columns` to `forbidden`. True if there were any.
    #[inline]
    fn cut(&mut self, columns: &Columns<WORDS>, forbidden: &Columns<WORDS>) -> bool {
        let mut any = false;
        columns.each(|column| {
            let edges = &mut self.rows[self.owners[column] as usize].edges;
            any |= edges.meets(forbidden);
            *edges = edges.without(forbidden);
        });
        any
    }
}
