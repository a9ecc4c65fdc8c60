//! The domains, and which variables are views of others.

use std::cmp::Ordering;

use arcwise::{IntSet, IntVar};

use super::Impossible;
use crate::problem::{Term, Variable};

/// A forest of variables. Each root has a domain within the engine's range, and the others are
/// views of their parents.
pub(crate) struct Store {
    parents: Vec<Term>,
    /// Bounds on the heights of the trees, which keep them logarithmic.
    ranks: Vec<u8>,
    domains: Vec<IntSet>,
    /// Whether a variable was fixed or became a view.
    pub(super) changed: bool,
}

impl Store {
    pub(super) fn new(variables: Vec<Variable>) -> Result<Self, Impossible> {
        let domains: Vec<_> = variables.into_iter().map(|variable| variable.domain).collect();
        if domains.iter().any(IntSet::is_empty) {
            return Err(Impossible);
        }
        let parents = domains.iter().enumerate().map(|(index, domain)| match domain.bounds() {
            Some((min, max)) if min == max => Term::constant(min),
            _ => Term::variable(index),
        });
        Ok(Self { parents: parents.collect(), ranks: vec![0; domains.len()], domains, changed: false })
    }

    /// The domain of each variable, by index, that is neither fixed nor a view.
    pub fn roots(&self) -> impl Iterator<Item = (usize, &IntSet)> {
        self.domains.iter().enumerate().skip(1).filter(|&(index, _)| self.parents[index].index() == index)
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// `term` as a constant or as a view of a root.
    #[inline]
    pub fn resolve(&self, mut term: Term) -> Term {
        while self.parents[term.index()].index() != term.index() {
            term = term.of(self.parents[term.index()]);
        }
        term
    }

    #[inline]
    pub fn bounds(&self, term: Term) -> (i128, i128) {
        let term = self.resolve(term);
        let (min, max) = self.domains[term.index()].bounds().expect("no domain is empty");
        let (first, last) = (term.show(min.into()), term.show(max.into()));
        (first.min(last), first.max(last))
    }

    pub(super) fn contains(&self, term: Term, value: i128) -> bool {
        let term = self.resolve(term);
        i64::try_from(term.raw(value)).is_ok_and(|raw| self.domains[term.index()].contains(raw))
    }

    pub(super) fn domain(&self, term: Term) -> IntSet {
        let term = self.resolve(term);
        image(&self.domains[term.index()], |raw| term.show(raw))
    }

    pub(super) fn restrict(&mut self, term: Term, allowed: &IntSet) -> Result<(), Impossible> {
        let term = self.resolve(term);
        let domain = intersection(&self.domains[term.index()], &image(allowed, |value| term.raw(value)));
        let (min, max) = domain.bounds().ok_or(Impossible)?;
        if min == max && term.value().is_none() {
            self.parents[term.index()] = Term::constant(min);
            self.changed = true;
        }
        self.domains[term.index()] = domain;
        Ok(())
    }

    pub(super) fn decide(&mut self, boolean: Term, truth: bool) -> Result<(), Impossible> {
        self.restrict(boolean, &[i64::from(truth)].into())
    }

    /// Makes `left` equal to `right + gap`, where they are views of different roots.
    pub(super) fn unify(&mut self, left: Term, right: Term, gap: i128) -> Result<(), Impossible> {
        let (left, right) = (self.resolve(left), self.resolve(right));
        let (child, parent, gap) = match self.ranks[left.index()].cmp(&self.ranks[right.index()]) {
            Ordering::Less => (left, right, gap),
            Ordering::Equal if left.index() > right.index() => (left, right, gap),
            _ => (right, left, -gap),
        };
        let offset = i64::try_from(child.raw(i128::from(parent.offset) + gap)).map_err(|_| Impossible)?;
        let root = Term::variable(parent.index());
        let view = (if child.negated == parent.negated { root } else { -root }) + offset;
        let domain = std::mem::take(&mut self.domains[child.index()]);
        self.restrict(view, &domain)?;
        self.parents[child.index()] = view;
        self.ranks[parent.index()] = self.ranks[parent.index()].max(self.ranks[child.index()] + 1);
        self.changed = true;
        Ok(())
    }
}

/// The part within the engine's range of what `map`, a shift or a reflection, makes of `set`.
fn image(set: &IntSet, map: impl Fn(i128) -> i128) -> IntSet {
    let limit = i128::from(IntVar::MAX);
    let ranges = set.ranges().map(|range| {
        let (first, last) = (map((*range.start()).into()), map((*range.end()).into()));
        first.min(last).clamp(-limit, limit + 1) as i64..=first.max(last).clamp(-limit - 1, limit) as i64
    });
    ranges.collect()
}

pub(super) fn intersection(left: &IntSet, right: &IntSet) -> IntSet {
    let (mut left, mut right) = (left.ranges().peekable(), right.ranges().peekable());
    let overlaps = std::iter::from_fn(|| {
        let (a, b) = (left.peek()?, right.peek()?);
        let overlap = *a.start().max(b.start())..=*a.end().min(b.end());
        let _passed = if a.end() < b.end() { left.next() } else { right.next() };
        Some(overlap)
    });
    overlaps.collect()
}

/// The values of the engine's range that `set` lacks.
pub(super) fn complement(set: &IntSet) -> IntSet {
    let set = image(set, |value| value);
    let firsts = std::iter::once(IntVar::MIN).chain(set.ranges().map(|range| range.end() + 1));
    let lasts = set.ranges().map(|range| range.start() - 1).chain([IntVar::MAX]);
    firsts.zip(lasts).map(|(first, last)| first..=last).collect()
}
