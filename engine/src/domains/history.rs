//! The log of narrowings, kept only while learning.
//!
//! Each entry makes one atom true. A narrowing logs the atom that was asked for, then what the
//! domain's own shape adds to it: a bound that skipped holes, and the value once one is left.

use std::collections::HashMap;

use bitvec::vec::BitVec;

use super::Domains;
use super::state::{Domain, Shape, State};
use crate::variables::{Atom, Relation};

/// An index into the log.
pub(crate) type Position = u32;

/// Why an entry's atom is true.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Cause {
    #[default]
    Decision,
    /// To be asked for its explanation, on demand.
    Propagator { id: u32, note: u64 },
    /// The propagator gave its reason up front, as this range of the stated atoms.
    Stated { id: u32, start: u32, end: u32 },
    /// A learnt nogood, by its place in the store.
    Nogood(u32),
    /// A bound moved on past values that were removed before.
    SkippedHoles,
    /// The bounds met.
    BoundsMet,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub atom: Atom,
    pub cause: Cause,
    /// The variable's state before the narrowing.
    pub before: State,
    /// The first entry of the variable's previous narrowing.
    previous: Option<Position>,
    pub level: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    recording: bool,
    pub entries: Vec<Entry>,
    /// Per variable, the first entry of its latest narrowing.
    latest: Vec<Option<Position>>,
    /// Per variable, the bits of a word domain that are missing with no entry to say so.
    never: Vec<u64>,
    /// When each logged hole of a wide domain appeared.
    punched: HashMap<Atom, Position>,
    pub stated: Vec<Atom>,
    /// Per variable, whether its bounds mean something: it is wide, or a propagator watches them.
    pub ordered: BitVec,
    /// The fact that made a narrowing fail, which a stated reason needs to become a conflict.
    pub denied: Option<Atom>,
    /// The cause of the narrowings to come.
    pub cause: Cause,
    /// What the running propagator's constraint depends on, and so belongs in every reason.
    pub guards: Vec<Atom>,
    /// The propagator that is running.
    running: u32,
}

impl History {
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recording
    }

    #[inline]
    pub fn attribute_to(&mut self, id: u32) {
        (self.running, self.cause) = (id, Cause::Propagator { id, note: 0 });
    }

    /// The variable's narrowings, latest first.
    #[inline]
    pub fn narrowings(&self, index: usize) -> impl Iterator<Item = (Position, &Entry)> {
        let mut next = self.latest[index];
        std::iter::from_fn(move || {
            let position = next?;
            let entry = &self.entries[position as usize];
            next = entry.previous;
            Some((position, entry))
        })
    }

    /// The cause of an entry, or at the end of the log that of the conflict.
    #[inline]
    pub fn cause_at(&self, position: Position) -> Cause {
        self.entries.get(position as usize).map_or(self.cause, |entry| entry.cause)
    }

    pub(super) fn forget_above(&mut self, level: u32) {
        while let Some(entry) = self.entries.pop_if(|entry| entry.level > level) {
            self.latest[entry.atom.index()] = entry.previous;
            if !self.punched.is_empty() && entry.atom.relation() == Relation::IsNot {
                self.punched.remove(&entry.atom);
            }
        }
    }
}

impl Domains {
    /// Starts or stops logging. What is true at the start counts as always true.
    pub(crate) fn set_recording(&mut self, recording: bool) {
        self.forget_history();
        let (history, vars) = (&mut self.history, if recording { &self.vars[..] } else { &[] });
        history.latest.resize(vars.len(), None);
        history.never.clear();
        history.never.extend(vars.iter().map(Domain::missing_bits));
        (history.recording, history.cause) = (recording, Cause::Decision);
    }

    /// Takes all that is true now as always true.
    pub(crate) fn forget_history(&mut self) {
        let history = &mut self.history;
        for index in history.entries.drain(..).map(|entry| entry.atom.index()) {
            (history.latest[index], history.never[index]) = (None, self.vars[index].missing_bits());
        }
        history.punched.clear();
        history.stated.clear();
    }

    /// A quick test that `atom` was always true. It knows only of values that a word never had.
    #[inline]
    pub(crate) fn is_given(&self, atom: Atom) -> bool {
        let bit = atom.value.wrapping_sub(self.vars[atom.index()].base) as u32;
        atom.relation() == Relation::IsNot && self.history.never[atom.index()].wrapping_shr(bit) & 1 == 1
    }

    /// Whether the search is learning now, and so may ask for explanations. A propagator that
    /// narrows in bulk can then narrow step by step, as each step has a shorter explanation.
    #[inline]
    pub fn is_learning(&self) -> bool {
        self.history.recording
    }

    /// Attaches a number to the narrowings and the conflict that follow in this run, for
    /// [`Propagator::explain`](crate::Propagator::explain) to read back as
    /// [`DeadEnd::note`](crate::DeadEnd::note). It starts each run as 0.
    #[inline]
    pub fn note(&mut self, note: u64) {
        if self.history.recording {
            self.history.cause = Cause::Propagator { id: self.history.running, note };
        }
    }

    /// Gives the reason for the narrowings and the conflict that follow in this run, up to the
    /// next `because` or [`note`](Self::note), in place of
    /// [`Propagator::explain`](crate::Propagator::explain).
    ///
    /// `reason` lists atoms that are true now and, with the constraint, imply each of those
    /// narrowings. It runs only while the search is learning.
    #[inline]
    pub fn because(&mut self, reason: impl FnOnce(&Domains, &mut Vec<Atom>)) {
        if self.history.recording {
            let mut stated = std::mem::take(&mut self.history.stated);
            let start = stated.len() as u32;
            stated.extend(&self.history.guards);
            reason(self, &mut stated);
            self.history.cause = Cause::Stated { id: self.history.running, start, end: stated.len() as u32 };
            (self.history.stated, self.history.denied) = (stated, None);
        }
    }

    /// Logs that `atom` takes its variable to the state `after`.
    #[inline(never)]
    pub(super) fn record(&mut self, atom: Atom, after: State) {
        let (index, level) = (atom.index(), self.level());
        let (domain, history) = (&self.vars[index], &mut self.history);
        let (atom, before) = (domain.canonical(atom), domain.state);
        let position = history.entries.len() as Position;
        let previous = history.latest[index].replace(position);
        let mut log = |atom, cause| history.entries.push(Entry { atom, cause, before, previous, level });
        log(atom, history.cause);
        if atom.relation() == Relation::Is || domain.span == 2 {
            return;
        }
        match (0..2).find(|&side| after.bounds[side] != before.bounds[side]) {
            Some(side) => {
                let bound = Atom::new(atom.model(), index, Relation::bound(side), after.bounds[side]);
                if bound != atom {
                    log(bound, Cause::SkippedHoles);
                }
                if after.is_fixed() {
                    log(atom.var().is(after.min()), Cause::BoundsMet);
                }
            }
            None if domain.shape != Shape::Word => drop(history.punched.insert(atom, position)),
            None => {}
        }
    }

    /// The state that a variable had just before `position`.
    #[inline]
    pub(crate) fn state_at(&self, index: usize, position: Position) -> State {
        let since = self.history.narrowings(index).take_while(|&(at, _)| at >= position);
        since.last().map_or(self.vars[index].state, |(_, entry)| entry.before)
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
            && self.history.punched.get(&self.var(index).is_not(value)).is_none_or(|&at| at < position)
    }

    /// The entry that made `atom` true, or `None` if it was true before logging began.
    /// The atom is true, and canonical.
    #[inline]
    pub(crate) fn origin(&self, atom: Atom) -> Option<Position> {
        let index = atom.index();
        let (first, _) = self.history.narrowings(index).find(|&(position, entry)| {
            !entry.before.entails(atom, |value| self.lacked_at(index, &entry.before, value, position))
        })?;
        (first..).find(|&position| self.history.entries[position as usize].atom.entails(atom))
    }
}
