//! Which literals are true, and since when.

use super::Literal;
use crate::domains::Position;

/// Where a pair of literals was decided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    /// The entry of the log, or [`UNLOGGED`](Self::UNLOGGED).
    pub origin: Position,
    pub level: u32,
}

impl Source {
    /// The origin of what learning takes as always true.
    pub const UNLOGGED: Position = Position::MAX;

    #[inline]
    pub fn unlogged(level: u32) -> Self {
        Self { origin: Self::UNLOGGED, level }
    }

    #[inline]
    pub fn is_logged(self) -> bool {
        self.origin != Self::UNLOGGED
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Truth {
    /// Per literal: 1 if true, -1 if false, and 0 if open.
    values: Vec<i8>,
    sources: Vec<Source>,
    /// The true literals, each with the level at which it was listed. That is later than its
    /// source's if the literal was made after its atom became true.
    trail: Vec<(Literal, u32)>,
    /// How much of the trail the clauses have been visited for.
    visited: usize,
}

impl Default for Truth {
    fn default() -> Self {
        Self { values: vec![1, -1], sources: vec![Source::unlogged(0)], trail: Vec::new(), visited: 0 }
    }
}

impl Truth {
    #[inline]
    pub fn values(&self) -> &[i8] {
        &self.values
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    /// Whether `literal` is true for as long as the nogoods hold.
    #[inline]
    pub fn is_settled(&self, literal: Literal, root: u32) -> bool {
        self.is_true(literal) && self.source(literal).level <= root
    }

    /// Where the pair of `literal`, which is not open, was decided.
    #[inline]
    pub fn source(&self, literal: Literal) -> Source {
        self.sources[literal.pair()]
    }

    /// The literals that were listed as true above `level`.
    #[inline]
    pub fn above(&self, level: u32) -> impl Iterator<Item = Literal> + '_ {
        self.trail.iter().rev().take_while(move |&&(_, listed)| listed > level).map(|&(literal, _)| literal)
    }

    /// The literals that were listed as true below `level`.
    pub fn below(&self, level: u32) -> impl ExactSizeIterator<Item = Literal> + '_ {
        let count = self.trail.len() - self.above(level.saturating_sub(1)).count();
        self.trail[..count].iter().map(|&(literal, _)| literal)
    }

    pub(super) fn resize(&mut self, pairs: usize) {
        self.values.resize(2 * pairs, 0);
        self.sources.resize(pairs, Source::unlogged(0));
    }

    /// Makes `literal` true, unless it is.
    #[inline]
    pub(super) fn imply(&mut self, literal: Literal, source: Source) {
        if !self.is_true(literal) {
            self.set(literal, source, source.level);
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, literal: Literal, source: Source, now: u32) {
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.sources[literal.pair()] = source;
        self.trail.push((literal, now));
    }

    /// The first true literal that the clauses have yet to be visited for.
    #[inline]
    pub(super) fn unvisited(&self) -> Option<Literal> {
        self.trail.get(self.visited).map(|&(literal, _)| literal)
    }

    #[inline]
    pub(super) fn mark_visited(&mut self) {
        self.visited += 1;
    }

    pub(super) fn visit_again(&mut self) {
        self.visited = 0;
    }

    /// Undoes every level above `level`.
    pub(super) fn undo(&mut self, level: u32) {
        let start = self.trail.len() - self.above(level).count();
        let mut kept = start;
        for at in start..self.trail.len() {
            let (literal, listed) = self.trail[at];
            let since = self.sources[literal.pair()].level;
            if since != listed && since <= level {
                self.trail[kept] = (literal, level);
                kept += 1;
            } else {
                self.values[literal.index()] = 0;
                self.values[(!literal).index()] = 0;
            }
        }
        self.trail.truncate(kept);
        self.visited = self.visited.min(kept);
    }

    /// Opens the pairs that are not to be kept, for new atoms.
    pub(super) fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.visited = self.trail[..self.visited].iter().filter(|(literal, _)| keep(literal.pair())).count();
        self.trail.retain(|&(literal, _)| {
            let kept = keep(literal.pair());
            if !kept {
                self.values[literal.index()] = 0;
                self.values[(!literal).index()] = 0;
            }
            kept
        });
    }
}
