//! What a nogood in the making needs of each entry of the log.

use crate::domains::{History, Position};
use crate::propagation::Fact;
use crate::propagation::clauses::{Clauses, Literal};
use crate::variables::{Atom, Relation};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Nothing,
    /// A consequence that is weaker than the entry's atom. A Boolean has none.
    Part,
    Whole,
}

#[derive(Clone, Default)]
pub(super) struct Needs {
    needs: Vec<Need>,
    /// Per entry up to the last that is needed in part, the weakest consequence that will do.
    parts: Vec<Atom>,
    /// The entries that are, or were, needed.
    pub touched: Vec<Position>,
}

impl Needs {
    /// Needs nothing of a log of `logged` entries.
    pub fn reset(&mut self, logged: Position) {
        self.touched.drain(..).for_each(|origin| self.needs[origin as usize] = Need::Nothing);
        self.needs.resize(self.needs.len().max(logged as usize), Need::Nothing);
    }

    #[inline]
    pub fn is_whole(&self, position: Position) -> bool {
        self.needs[position as usize] == Need::Whole
    }

    #[inline]
    pub fn get(&self, position: Position, history: &History) -> Option<Atom> {
        match self.needs[position as usize] {
            Need::Nothing => None,
            Need::Part => Some(self.parts[position as usize]),
            Need::Whole => Some(history.entries[position as usize].atom),
        }
    }

    /// Whether what is needed of the entry at `origin` implies `atom`, which that entry does.
    #[inline]
    pub fn covers(&self, origin: Position, atom: impl FnOnce() -> Atom) -> bool {
        match self.needs[origin as usize] {
            Need::Nothing => false,
            Need::Part => self.parts[origin as usize].entails(atom()),
            Need::Whole => true,
        }
    }

    #[inline]
    pub fn take(&mut self, position: Position, history: &History) -> Option<Atom> {
        let atom = self.get(position, history);
        self.needs[position as usize] = Need::Nothing;
        atom
    }

    #[inline]
    pub fn latest_before(&self, position: Position) -> Option<Position> {
        self.needs[..position as usize]
            .iter()
            .rposition(|&need| need != Need::Nothing)
            .map(|at| at as Position)
    }

    /// Needs the opposite of a false literal.
    #[inline(always)]
    pub fn add_refutation(&mut self, literal: Literal, clauses: &Clauses, history: &History) {
        let source = clauses.literals.truth.source(literal);
        if source.is_logged() && !self.is_whole(source.origin) {
            self.add(Fact { atom: clauses.literals.atom(!literal), origin: source.origin }, history);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, fact: Fact, history: &History) {
        let place = fact.origin as usize;
        let entry = history.entries[place].atom;
        let atom = match self.needs[place] {
            Need::Whole => return,
            Need::Part => join(self.parts[place], fact.atom, entry),
            Need::Nothing => {
                self.touched.push(fact.origin);
                fact.atom
            }
        };
        self.needs[place] = if atom == entry { Need::Whole } else { Need::Part };
        if atom != entry {
            self.parts.resize(self.parts.len().max(place + 1), atom);
            self.parts[place] = atom;
        }
    }
}

/// The weakest consequence of `entry` that implies both `a` and `b`, which are two others.
fn join(a: Atom, b: Atom, entry: Atom) -> Atom {
    if a.entails(b) {
        return a;
    }
    if b.entails(a) {
        return b;
    }
    let bound = |atom: Atom| match (atom.relation(), entry.relation()) {
        (Relation::IsNot, Relation::Lower) => atom.value + 1,
        (Relation::IsNot, _) => 1 - atom.value,
        _ => atom.value,
    };
    match entry.relation() {
        Relation::Lower | Relation::Upper => {
            Atom::new(entry.model(), entry.index(), entry.relation(), bound(a).max(bound(b)))
        }
        Relation::Is | Relation::IsNot => entry,
    }
}
