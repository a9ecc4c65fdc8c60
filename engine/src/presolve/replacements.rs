//! Which variables stand for which.

use crate::domains::Domains;
use crate::statement::Substitution;
use crate::variables::{Atom, IntVar, Relation};

/// A variable of two values that has the larger just where an atom on a wider variable holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meaning {
    pub atom: Atom,
    pub smaller: i64,
}

/// A forest, in which each variable that is no root is a view of its parent.
#[derive(Clone, Debug)]
pub(crate) struct Replacements {
    pub(super) parents: Vec<IntVar>,
    /// Per root, the place of its meaning. Empty while there is none.
    meaning_places: Vec<Option<u32>>,
    meanings: Vec<Meaning>,
}

impl Replacements {
    pub(super) fn new(domains: &Domains) -> Self {
        Self { parents: domains.all_vars().collect(), meaning_places: Vec::new(), meanings: Vec::new() }
    }

    #[inline]
    pub(super) fn is_root(&self, index: usize) -> bool {
        self.parents[index].index() == index
    }

    #[inline]
    pub(super) fn meaning(&self, index: usize) -> Option<Meaning> {
        Some(self.meanings[(*self.meaning_places.get(index)?)? as usize])
    }

    pub(super) fn give_meaning(&mut self, index: usize, meaning: Meaning) {
        self.meaning_places.resize(self.parents.len(), None);
        self.meaning_places[index] = Some(self.meanings.len() as u32);
        self.meanings.push(meaning);
    }

    /// The value of the variable at `index`, given those of a solution of the presolved model.
    pub fn value(&self, index: usize, raw: impl Fn(usize) -> i64) -> i64 {
        let view = self.var(self.parents[index]);
        view.show(match self.meaning(view.index()) {
            Some(Meaning { atom, smaller }) => smaller + i64::from(atom.holds_for(raw(atom.index()))),
            None => raw(view.index()),
        })
    }
}

impl Substitution for Replacements {
    #[inline]
    fn var(&self, mut var: IntVar) -> IntVar {
        while !self.is_root(var.index()) {
            let parent = self.parents[var.index()];
            var = if var.side() == 0 { parent } else { -parent } + var.offset;
        }
        var
    }

    fn atom(&self, atom: Atom) -> Atom {
        let view = self.var(atom.var());
        let atom = match atom.relation() {
            Relation::Lower => view.at_least(atom.value),
            Relation::Upper => view.at_most(-atom.value),
            Relation::Is => view.is(atom.value),
            Relation::IsNot => view.is_not(atom.value),
        };
        let Some(Meaning { atom: larger, smaller }) = self.meaning(atom.index()) else { return atom };
        let always = larger.var().at_least(IntVar::MIN);
        match [smaller, smaller + 1].map(|value| atom.holds_for(value)) {
            [false, true] => larger,
            [true, false] => !larger,
            [true, true] => always,
            [false, false] => !always,
        }
    }
}
