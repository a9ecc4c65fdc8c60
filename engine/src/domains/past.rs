//! Reading earlier domains from the log.

use super::Domains;
use super::history::{Entry, History, NOWHERE, Position};
use super::state::{Shape, State};
use crate::variables::{Atom, Relation};

impl History {
    /// Splits a variable's narrowings into the later ones, which `is_late` accepts, and the earlier.
    /// Returns the first entry of the earliest late one, and that of the one before it.
    #[inline]
    fn split(&self, index: usize, is_late: impl Fn(Position, &Entry) -> bool) -> (Position, Position) {
        let late = |at: Position| self.entries.get(at as usize).filter(|entry| is_late(at, entry));
        let (mut earliest, mut next) = (NOWHERE, self.latest[index]);
        while let Some(mut entry) = late(next) {
            earliest = next;
            while entry.rank > 0
                && let Some(far) = late(entry.jump)
            {
                (earliest, entry) = (entry.jump, far);
            }
            next = entry.previous;
        }
        (earliest, next)
    }
}

impl Domains {
    /// The state that a variable had just before `position`.
    #[inline]
    pub(crate) fn state_at(&self, index: usize, position: Position) -> State {
        let (since, _) = self.history.split(index, |at, _| at >= position);
        self.history.entries.get(since as usize).map_or(self.vars[index].state, |entry| entry.before)
    }

    /// Whether `value`, which lies between the bounds of `state`, was missing from a variable
    /// that had this state just before `position`.
    #[inline]
    pub(crate) fn lacked_at(&self, index: usize, state: &State, value: i64, position: Position) -> bool {
        let domain = &self.vars[index];
        if domain.shape == Shape::Word {
            return domain.word_lacks(state, value);
        }
        self.is_hole(domain, value)
            && self.history.punched.get(&(index, value)).is_none_or(|&at| at < position)
    }

    /// The entry that made `atom` true, or `None` if it was true before logging began.
    /// The atom is true, and canonical.
    #[inline]
    pub(crate) fn origin(&self, atom: Atom) -> Option<Position> {
        let index = atom.index();
        let (_, first) = self.history.split(index, |position, entry| {
            entry.before.entails(atom, |value| self.lacked_at(index, &entry.before, value, position))
        });
        let own = self.history.entries.get(first as usize..)?;
        own.iter().position(|entry| entry.atom.entails(atom)).map(|place| first + place as Position)
    }

    /// Visits the logged removals of single values from `min` to `max` that came before `position`,
    /// where the variable then still spanned those values. Moves of a wide domain's bounds cost nothing.
    #[inline]
    pub(crate) fn removals(
        &self,
        index: usize,
        (min, max): (i64, i64),
        position: Position,
        mut visit: impl FnMut(Atom, Position),
    ) {
        if self.vars[index].shape == Shape::Word {
            for (origin, &Entry { atom, .. }) in self.history.narrowings(index) {
                if origin < position
                    && atom.relation() == Relation::IsNot
                    && (min..=max).contains(&atom.value)
                {
                    visit(atom, origin);
                }
            }
        } else if min <= max {
            let holes = self.history.punched.range((index, min)..=(index, max)).map(|(_, &origin)| origin);
            for origin in holes.filter(|&origin| origin < position) {
                visit(self.history.entries[origin as usize].atom, origin);
            }
        }
    }
}
