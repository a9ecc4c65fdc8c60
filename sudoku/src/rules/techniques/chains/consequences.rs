//! Following one supposition wherever it leads.

use super::bit_matrix::BitMatrix;
use super::graph::{Graph, Links};
use crate::rules::ones;

/// A node being true or false, as a number below twice the count of nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fact(u16);

impl Fact {
    pub(super) fn new(node: usize, holds: bool) -> Self {
        Self::from_index(2 * node + usize::from(holds))
    }

    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn node(self) -> usize {
        self.index() / 2
    }

    pub(super) fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Supposed,
    /// The other fact brings it about alone, by a weak link.
    Clash(Fact),
    /// The rest of this group is false.
    Last(u16),
    /// Another technique showed it, the time with this number that singles ran out.
    Further(u16),
}

/// What follows from the latest supposition, drawn breadth first.
pub(super) struct Consequences<'a> {
    graph: &'a Graph<'a>,
    /// Whether false candidates count as gone, so that groups of any size can become strong links.
    is_dynamic: bool,
    /// Whether the sizes are kept.
    measures: bool,
    /// Per group, how many members are left and their exclusive or: at the start, and now.
    whole: Vec<(u16, u16)>,
    left: Vec<(u16, u16)>,
    /// A row of the false nodes, and a row of the true ones.
    known: BitMatrix,
    /// In the order in which they were drawn.
    facts: Vec<Fact>,
    causes: Vec<Cause>,
    /// How many facts each one rests on, itself included.
    sizes: Vec<u16>,
    /// For walks over a fact's grounds: the last walk that met each fact, and the facts met.
    walks: Vec<u32>,
    walk: u32,
    met: Vec<Fact>,
}

impl<'a> Consequences<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, links: Links, is_dynamic: bool) -> Self {
        // A group that is to give no link starts too large ever to come down to one member.
        let whole = graph.groups.iter().map(|group| {
            let gives_links = links.are_strong_in(group.choice) && (is_dynamic || group.size == 2);
            (if gives_links { group.size } else { u16::MAX }, group.mix)
        });
        let (whole, facts) = (whole.collect::<Vec<_>>(), 2 * graph.nodes.len());
        Self {
            graph,
            is_dynamic,
            measures: true,
            left: whole.clone(),
            whole,
            known: BitMatrix::new(2, graph.nodes.len()),
            facts: Vec::with_capacity(facts),
            causes: vec![Cause::Supposed; facts],
            sizes: vec![0; facts],
            walks: vec![0; facts],
            walk: 0,
            met: Vec::new(),
        }
    }

    /// For dynamic chains whose sizes are worked out later.
    pub(super) fn unmeasured(graph: &'a Graph<'a>) -> Self {
        Self { measures: false, ..Self::new(graph, Links::Any, true) }
    }

    /// Draws the consequences of `supposition`. A dynamic
    /// search stops at the first whose opposite follows too, and returns it.
    pub(super) fn follow(&mut self, supposition: Fact) -> Option<Fact> {
        self.left.copy_from_slice(&self.whole);
        (0..2).for_each(|row| self.known.row_mut(row).fill(0));
        self.facts.clear();
        self.go_on(&[supposition], Cause::Supposed)
    }

    /// Adds some facts, and draws their consequences. Returns as [`follow`](Self::follow).
    #[inline]
    pub(super) fn go_on(&mut self, news: &[Fact], cause: Cause) -> Option<Fact> {
        let mut next = self.facts.len();
        for &fact in news {
            if self.is_known(fact) {
                continue;
            } else if self.add(fact, cause, 1) {
                return Some(fact);
            } else if let Some(clash) = fact.holds().then(|| self.spread(fact)).flatten() {
                return Some(clash);
            }
        }
        while let Some(&fact) = self.facts.get(next) {
            next += 1;
            if fact.holds() {
                continue;
            }
            let first_new = self.facts.len();
            for group in self.graph.groups_of(fact.node()) {
                let (count, mix) = &mut self.left[group];
                (*count, *mix) = (*count - 1, *mix ^ fact.node() as u16);
                let last = Fact::new(usize::from(*mix), true);
                if *count == 1 && !self.is_known(last) {
                    self.causes[last.index()] = Cause::Last(group as u16);
                    let size = if self.whole[group].0 == 2 || !self.measures {
                        self.size(fact) + 1
                    } else {
                        self.grounds(last).len()
                    };
                    if self.add(last, Cause::Last(group as u16), size) {
                        return Some(last);
                    }
                }
            }
            for index in first_new..self.facts.len() {
                if let Some(clash) = self.spread(self.facts[index]) {
                    return Some(clash);
                }
            }
        }
        None
    }

    /// Makes false whatever clashes with a true fact.
    #[inline]
    fn spread(&mut self, fact: Fact) -> Option<Fact> {
        let size = self.size(fact) + 1;
        for (word, &clashing) in self.graph.weak.row(fact.node()).iter().enumerate() {
            for bit in ones(clashing & !self.known.row(0)[word]) {
                let lost = Fact::new(64 * word + bit, false);
                if self.add(lost, Cause::Clash(fact), size) {
                    return Some(lost);
                }
            }
        }
        None
    }

    /// Records a new fact, and tells whether that ends the search.
    #[inline]
    fn add(&mut self, fact: Fact, cause: Cause, size: usize) -> bool {
        self.known.flip(fact.holds().into(), fact.node());
        (self.causes[fact.index()], self.sizes[fact.index()]) = (cause, size as u16);
        self.facts.push(fact);
        self.is_dynamic && self.is_known(fact.opposite())
    }

    #[inline]
    fn is_known(&self, fact: Fact) -> bool {
        self.known.contains(fact.holds().into(), fact.node())
    }

    pub(super) fn facts(&self) -> &[Fact] {
        &self.facts
    }

    #[inline]
    pub(super) fn size(&self, fact: Fact) -> usize {
        self.sizes[fact.index()].into()
    }

    pub(super) fn cause(&self, fact: Fact) -> Cause {
        self.causes[fact.index()]
    }

    /// Visits the facts that directly bring this one about.
    #[inline]
    pub(super) fn for_each_parent(graph: &Graph<'_>, fact: Fact, cause: Cause, mut visit: impl FnMut(Fact)) {
        match cause {
            Cause::Supposed | Cause::Further(_) => {}
            Cause::Clash(parent) => visit(parent),
            Cause::Last(group) => {
                let others = graph.members(group.into()).filter(|&member| member != fact.node());
                others.for_each(|member| visit(Fact::new(member, false)));
            }
        }
    }

    /// A fact and all that it rests on, in no order.
    pub(super) fn grounds(&mut self, fact: Fact) -> &[Fact] {
        self.walk += 1;
        self.met.clear();
        self.met.push(fact);
        let mut next = 0;
        while let Some(&child) = self.met.get(next) {
            next += 1;
            Self::for_each_parent(self.graph, child, self.causes[child.index()], |parent| {
                if std::mem::replace(&mut self.walks[parent.index()], self.walk) != self.walk {
                    self.met.push(parent);
                }
            });
        }
        &self.met
    }
}
