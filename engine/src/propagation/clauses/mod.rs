//! The one database of clauses: the model's, the learnt and the imported.
//!
//! An atom gets a [`Literal`] when a clause first uses it, so wide domains cost nothing up front.
//! The literals' [`Truth`] follows the domains, with or without a log. The model's first clauses of
//! two and three literals are listed under each of their literals and never change, so threads
//! share them. All others are watched in a thread's own [`WatchedClauses`].

mod forgetting;
mod literal;
mod literals;
mod points;
mod truth;
mod unit;
mod watched;

use std::sync::Arc;

pub(crate) use literal::Literal;
pub(crate) use literals::Literals;
pub(crate) use truth::{Source, Truth};
pub(crate) use watched::{ClauseId, Merit, WatchedClauses};

use super::dead_end::Fact;
use super::lists::Lists;
use crate::domains::{Cause, Domains};

/// A clause of three literals, or of two and [`Literal::FALSE`].
pub(super) type Short = [Literal; 3];

#[derive(Clone, Debug)]
pub(crate) struct Clauses {
    pub literals: Literals,
    /// Per literal, the other two of each short clause that has it.
    short: Arc<Lists<[Literal; 2]>>,
    pub store: WatchedClauses,
    has_stated: bool,
    has_learnt: bool,
    /// The literal that the clause of the last conflict could not make true.
    denied: Literal,
    denied_by_model: bool,
    /// The literals that were made true or denied, since the network last took this count.
    pub(super) forced: u64,
    /// The part of the counted work that went into the store.
    pub watch_work: u64,
}

impl Default for Clauses {
    fn default() -> Self {
        Self {
            literals: Literals::default(),
            short: Arc::default(),
            store: WatchedClauses::default(),
            has_stated: false,
            has_learnt: false,
            denied: Literal::FALSE,
            denied_by_model: false,
            forced: 0,
            watch_work: 0,
        }
    }
}

impl Clauses {
    /// Whether there is nothing to keep in step with the domains.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.literals.pair_count() == 1
    }

    /// Gives the model its short clauses, once.
    pub(super) fn share(&mut self, clauses: &[Short]) {
        let turns = |&[a, b, c]: &Short| [(a, [b, c]), (b, [a, c]), (c, [a, b])];
        // Binary clauses go first, as they make the shorter reasons.
        let of_kind = |binary| clauses.iter().filter(move |clause| (clause[2] == Literal::FALSE) == binary);
        let listed = of_kind(true).chain(of_kind(false)).flat_map(turns);
        let pairs = listed.filter(|&(own, _)| own != Literal::FALSE).map(|(own, others)| (own.0, others));
        if !clauses.is_empty() {
            self.short = Arc::new(Lists::collect(2 * self.literals.pair_count(), pairs));
            self.has_stated = true;
        }
    }

    /// Adds a clause of the model, of two or more open literals.
    pub(super) fn state(&mut self, literals: &[Literal]) {
        self.store.add(literals, None);
        self.has_stated = true;
    }

    /// Readies for nogoods that take everything up to the level `root` for granted.
    pub(super) fn admit_nogoods(&mut self, root: u32) {
        (self.literals.root, self.has_learnt) = (root, true);
    }

    /// Adds a nogood whose first two literals are the last to become false, and returns it as the
    /// cause of the first. A single literal is not stored.
    pub fn learn(&mut self, literals: &[Literal], merit: Merit) -> Cause {
        match *literals {
            [] | [_] => Cause::Decision,
            [_, other] => {
                self.store.add(literals, Some(merit));
                Cause::Short([other.0, Literal::FALSE.0])
            }
            _ => Cause::Long(self.store.add(literals, Some(merit))),
        }
    }

    #[inline]
    pub(super) fn hear(&mut self, domains: &mut Domains) {
        self.literals.hear(domains);
    }

    /// Whether [`propagate`](Self::propagate) has anything to do.
    #[inline]
    pub(super) fn has_news(&self) -> bool {
        self.literals.truth.unvisited().is_some()
    }

    /// Catches up with what happened at the root while these clauses were set aside.
    pub(super) fn catch_up(&mut self, domains: &Domains) {
        self.literals.look_up_all(domains);
    }

    #[inline]
    pub(super) fn undo(&mut self, level: u32) {
        self.literals.truth.undo(level);
    }

    /// The numbers of the false literals that made a clause the `cause` of something.
    #[inline]
    pub fn falsified<'a>(&'a self, cause: &'a Cause) -> &'a [u32] {
        match cause {
            Cause::Short(codes) => codes,
            Cause::Long(clause) => &self.store.codes(*clause)[1..],
            _ => &[],
        }
    }

    /// The literal that completes the clause of the last conflict.
    #[inline]
    pub fn denied(&self) -> Literal {
        self.denied
    }

    /// The true opposite of a false literal, unless that is taken for granted.
    #[inline]
    pub fn refutation(&self, literal: Literal) -> Option<Fact> {
        let source = self.literals.truth.source(literal);
        source.is_logged().then(|| Fact { atom: self.literals.atom(!literal), origin: source.origin })
    }

    /// Counts the last conflict against each variable of its clause, if that is the model's.
    pub(super) fn weigh_conflict(&self, cause: &Cause, conflicts: &mut [u64]) {
        if self.denied_by_model {
            let literals = self.falsified(cause).iter().map(|&code| Literal(code)).chain([self.denied]);
            let mut indices: smallvec::SmallVec<[usize; 8]> = literals
                .filter(|&literal| literal != Literal::FALSE)
                .map(|literal| self.literals.atom(literal).index())
                .collect();
            indices.sort_unstable();
            indices.dedup();
            indices.into_iter().for_each(|index| conflicts[index] += 1);
        }
    }
}
