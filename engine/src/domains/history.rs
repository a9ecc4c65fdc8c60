//! The log of narrowings, kept only while learning.
//!
//! Each entry makes one atom true. A narrowing logs the atom that was asked for, then what the
//! domain's own shape adds to it: a bound that skipped holes, and the value once one is left.

use std::collections::BTreeMap;

use super::Domains;
use super::state::shift_down;
use super::state::{Domain, Shape, State};
use crate::variables::{Atom, Relation};

/// An index into the log.
pub(crate) type Position = u32;

pub(super) const NOWHERE: Position = Position::MAX;

/// A blamed bound outweighs this many blamed values.
const BOUND_WEIGHT: i8 = 4;

/// Why an entry's atom is true.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Cause {
    #[default]
    Decision,
    /// To be asked for its explanation, on demand.
    Propagator { id: u32, note: u64 },
    /// The propagator gave its reason up front, as this range of the stated atoms.
    Stated { start: u32, end: u32 },
    /// A clause of up to three literals, by the numbers of the false ones.
    Short([u32; 2]),
    /// A longer clause, by its place in the store.
    Long(u32),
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
    pub(super) previous: Position,
    /// That of the narrowing `2^(rank + 1) - 1` before this one. These skew-binary jumps (Myers,
    /// 1983) let a search of a wide variable's narrowings take logarithmic time.
    pub(super) jump: Position,
    pub(super) rank: u8,
    pub level: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    recording: bool,
    pub entries: Vec<Entry>,
    /// How many of the entries the clauses have heard of.
    pub heard: usize,
    /// Per variable, the first entry of its latest narrowing.
    pub(super) latest: Vec<Position>,
    /// Per variable, the bits of a word domain that are missing with no entry to say so.
    never: Vec<u64>,
    /// When each logged hole of a wide domain appeared, by variable and value.
    pub(super) punched: BTreeMap<(usize, i64), Position>,
    pub stated: Vec<Atom>,
    /// Per variable, above 0 while explanations blame its bounds much, and not just its values.
    leanings: Vec<i8>,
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
            let entry = self.entries.get(next as usize)?;
            Some((std::mem::replace(&mut next, entry.previous), entry))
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
                self.punched.remove(&(entry.atom.index(), entry.atom.value));
            }
        }
        self.heard = self.heard.min(self.entries.len());
    }

    /// Logs a narrowing of a variable that can have no other.
    #[inline(always)]
    pub(super) fn log_only_narrowing(&mut self, atom: Atom, cause: Cause, before: State, level: u32) {
        self.latest[atom.index()] = self.entries.len() as Position;
        self.entries.push(Entry { atom, cause, before, previous: NOWHERE, jump: NOWHERE, rank: 0, level });
    }

    /// The jump and its rank for the narrowing that follows `previous`.
    #[inline]
    fn jump_after(&self, previous: Position) -> (Position, u8) {
        let near = self.entries.get(previous as usize);
        match near.and_then(|near| self.entries.get(near.jump as usize).filter(|far| far.rank == near.rank)) {
            Some(far) => (far.jump, far.rank + 1),
            None => (previous, 0),
        }
    }

    /// Takes note that an explanation of a propagator blamed `atom`.
    #[inline]
    pub fn note_blame(&mut self, atom: Atom) {
        let is_bound = matches!(atom.relation(), Relation::Lower | Relation::Upper);
        let leaning = &mut self.leanings[atom.index()];
        *leaning = leaning.saturating_add(if is_bound { BOUND_WEIGHT } else { -1 });
    }

    pub fn forget_blame(&mut self) {
        self.leanings.fill(0);
    }
}

impl Domains {
    /// Starts or stops logging. What is true at the start counts as always true.
    pub(crate) fn set_recording(&mut self, recording: bool) {
        self.forget_history();
        self.history.never.clear();
        self.resume_recording(recording);
    }

    /// Like [`set_recording`](Self::set_recording), where the log is empty and no level has been undone
    /// since it began. It takes time only by the variables that are new.
    pub(crate) fn resume_recording(&mut self, recording: bool) {
        let history = &mut self.history;
        if recording {
            history.latest.resize(self.vars.len(), NOWHERE);
            history.leanings.resize(self.vars.len(), 0);
            history.never.extend(self.vars[history.never.len()..].iter().map(Domain::missing_bits));
        }
        (history.recording, history.cause) = (recording, Cause::Decision);
    }

    /// Whether a variable's bounds mean something: it is wide, or recent conflicts blame them.
    #[inline]
    pub(crate) fn is_ordered(&self, index: usize) -> bool {
        self.vars[index].shape != Shape::Word || self.history.leanings[index] > 0
    }

    /// Takes all that is true now as always true.
    pub(crate) fn forget_history(&mut self) {
        let history = &mut self.history;
        for index in history.entries.drain(..).map(|entry| entry.atom.index()) {
            (history.latest[index], history.never[index]) = (NOWHERE, self.vars[index].missing_bits());
        }
        history.heard = 0;
        history.punched.clear();
        history.stated.clear();
    }

    /// A quick test that `atom` was always true. It knows only of values that a word never had.
    #[inline]
    pub(crate) fn is_given(&self, atom: Atom) -> bool {
        let bit = atom.value.wrapping_sub(self.vars[atom.index()].base) as u32;
        atom.relation() == Relation::IsNot && self.history.never[atom.index()].wrapping_shr(bit) & 1 == 1
    }

    /// Of the 64 values from `from`, those whose absence is not [given](Self::is_given).
    #[inline]
    pub(crate) fn given_word(&self, index: usize, from: i64) -> u64 {
        !shift_down(self.history.never[index], from - self.vars[index].base)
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
            self.history.cause = Cause::Stated { start, end: stated.len() as u32 };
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
        let previous = std::mem::replace(&mut history.latest[index], position);
        let (jump, rank) =
            if domain.shape == Shape::Word { (previous, 0) } else { history.jump_after(previous) };
        let mut log =
            |atom, cause| history.entries.push(Entry { atom, cause, before, previous, jump, rank, level });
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
            None if domain.shape != Shape::Word => {
                history.punched.insert((index, atom.value), position);
            }
            None => {}
        }
    }
}
