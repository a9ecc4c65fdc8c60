//! What a propagator sees when it is asked to explain itself.

mod own_causes;

use std::fmt;

use crate::domains::{Domains, Position, Shape, State, range_mask};
use crate::variables::{Atom, IntVar, Relation};

/// A true atom, with the entry of the log that made it so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub atom: Atom,
    pub origin: Position,
}

/// An explanation, as it is collected.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blame {
    pub facts: Vec<Fact>,
    /// An atom that was blamed although it was not true.
    pub untrue: Option<Atom>,
    /// Whether the default explanation was used.
    pub blamed_all: bool,
}

impl Blame {
    pub(super) fn clear(&mut self) {
        self.facts.clear();
        (self.untrue, self.blamed_all) = (None, false);
    }
}

/// Domains that hold no solution of a propagator's constraint, for it to say why.
///
/// To explain a conflict, these are the domains of that moment. To explain a narrowing, they
/// are the domains just before it, with its opposite [assumed](Self::assumed). So one argument
/// serves both: find what is wrong here, and [`blame`](Self::blame) the atoms that make it so.
/// The constraint must have no solution in which all the blamed atoms hold.
///
/// The assumption is applied as it stands, so a bound of the assumed variable may lie on a hole.
/// Where no short argument is found, [`blame_all`](Self::blame_all) is always right.
/// [`Trailed`](crate::Trailed) cells cannot be read, as they have moved on since.
///
/// ```
/// # use arcwise::{DeadEnd, IntVar};
/// /// For `x ≤ y`: the minimum of `x` is above the maximum of `y`.
/// fn explain(x: IntVar, y: IntVar, dead_end: &mut DeadEnd) {
///     dead_end.blame_min(x);
///     dead_end.blame_max(y);
/// }
/// ```
pub struct DeadEnd<'a> {
    domains: &'a Domains,
    position: Position,
    /// The opposite of the goal, and its variable's state under it.
    assumed: Option<(Atom, State)>,
    scope: &'a [u32],
    note: u64,
    blame: &'a mut Blame,
}

impl<'a> DeadEnd<'a> {
    pub(super) fn new(
        domains: &'a Domains,
        position: Position,
        goal: Option<Atom>,
        scope: &'a [u32],
        note: u64,
        blame: &'a mut Blame,
    ) -> Self {
        blame.clear();
        let assumed = goal.map(|goal| (!goal, assume(domains.state_at(goal.index(), position), !goal)));
        Self { domains, position, assumed, scope, note, blame }
    }

    /// The opposite of the narrowing to be explained, or `None` for a conflict.
    /// The narrowing may be weaker than the one that the propagator made.
    pub fn assumed(&self) -> Option<Atom> {
        self.assumed.map(|(atom, _)| atom)
    }

    /// The number that the propagator last gave to [`Domains::note`] before it narrowed or failed.
    pub fn note(&self) -> u64 {
        self.note
    }

    #[inline]
    fn state(&self, index: usize) -> State {
        match self.assumed {
            Some((atom, state)) if atom.index() == index => state,
            _ => self.domains.state_at(index, self.position),
        }
    }

    #[inline]
    fn lacks(&self, index: usize, state: &State, value: i64) -> bool {
        self.assumed.is_some_and(|(atom, _)| atom.index() == index && !atom.holds_for(value))
            || self.domains.lacked_at(index, state, value, self.position)
    }

    /// The lower bound of `var`.
    #[inline]
    pub fn min(&self, var: IntVar) -> i64 {
        self.state(var.index()).bounds[var.side()] + var.offset
    }

    /// The upper bound of `var`.
    #[inline]
    pub fn max(&self, var: IntVar) -> i64 {
        -self.min(-var)
    }

    /// The value of `var`, if its bounds meet.
    #[inline]
    pub fn value(&self, var: IntVar) -> Option<i64> {
        let state = self.state(var.index());
        state.is_fixed().then(|| var.show(state.min()))
    }

    /// Whether `var` can take `value`.
    #[inline]
    pub fn contains(&self, var: IntVar, value: i64) -> bool {
        !self.is_true(var.is_not(value))
    }

    /// 64 values at once: bit `i` is set if `var` can take `base + i`.
    pub fn word(&self, var: IntVar, base: i64) -> u64 {
        let index = var.index();
        let (domain, state) = (&self.domains.vars[index], self.state(index));
        var.word_through(base, |from| {
            let mut word = range_mask(from, state.min(), state.max());
            if let Some((atom, _)) =
                self.assumed.filter(|(atom, _)| atom.index() == index && atom.relation() == Relation::IsNot)
            {
                word &= !range_mask(from, atom.value, atom.value);
            }
            if domain.shape == Shape::Word || word == 0 {
                return word & domain.window(&state, from);
            }
            let mut holes = word & self.domains.hole_word(domain, from);
            while holes != 0 {
                let bit = holes.trailing_zeros();
                holes &= holes - 1;
                word ^= u64::from(self.lacks(index, &state, from + i64::from(bit))) << bit;
            }
            word
        })
    }

    /// As [`word`](Self::word), for the values that only blame could rule out, and perhaps more.
    #[inline]
    pub(crate) fn unblamed_word(&self, var: IntVar, base: i64) -> u64 {
        let index = var.index();
        var.word_through(base, |from| {
            let allowed = match self.assumed.filter(|(atom, _)| atom.index() == index) {
                None => u64::MAX,
                Some((atom, _)) => match atom.relation() {
                    Relation::Is => range_mask(from, atom.value, atom.value),
                    Relation::IsNot => !range_mask(from, atom.value, atom.value),
                    Relation::Lower => range_mask(from, atom.value, IntVar::MAX),
                    Relation::Upper => range_mask(from, IntVar::MIN, -atom.value),
                },
            };
            allowed & self.domains.given_word(index, from)
        })
    }

    /// The smallest value of `var` that is at least `from`.
    pub fn next_value(&self, var: IntVar, from: i64) -> Option<i64> {
        let (mut from, max) = (from.max(self.min(var)), self.max(var));
        while from <= max {
            match self.word(var, from) {
                0 => from = self.domains.end_of_long_gap(var, from + 63) + 1,
                word => return Some(from + i64::from(word.trailing_zeros())),
            }
        }
        None
    }

    /// Whether `atom` holds for every value of its variable.
    #[inline]
    pub fn is_true(&self, atom: Atom) -> bool {
        // What is not true now never was, which saves a walk back through the log.
        if !self.domains.is_true(atom)
            && self.assumed.is_none_or(|(assumed, _)| assumed.index() != atom.index())
        {
            return false;
        }
        let state = self.state(atom.index());
        state.entails(atom, |value| self.lacks(atom.index(), &state, value))
    }

    /// Whether `atom` holds for no value of its variable.
    #[inline]
    pub fn is_false(&self, atom: Atom) -> bool {
        self.is_true(!atom)
    }

    /// When the true `atom` became so, or `None` if blaming it costs nothing.
    pub(crate) fn moment(&self, atom: Atom) -> Option<Position> {
        let atom = self.domains.vars[atom.index()].canonical(atom);
        match self.assumed {
            Some((assumed, _)) if assumed.entails(atom) => None,
            _ if self.domains.is_true(atom) => self.domains.origin(atom),
            _ => Some(self.position),
        }
    }

    /// Adds a true atom to the explanation. Weaker atoms make better explanations, and those
    /// that were true from the start cost nothing.
    #[inline]
    pub fn blame(&mut self, atom: Atom) {
        if !self.domains.is_given(atom) {
            self.blame_narrowing(atom);
        }
    }

    fn blame_narrowing(&mut self, atom: Atom) {
        let atom = self.domains.vars[atom.index()].canonical(atom);
        if self.assumed.is_some_and(|(assumed, _)| assumed.entails(atom)) || self.blame_past(atom) {
            return;
        }
        self.blame_with_assumption(atom);
    }

    /// Blames `atom` if it was true without the assumption.
    #[inline]
    fn blame_past(&mut self, atom: Atom) -> bool {
        self.domains.is_true(atom)
            && self.domains.origin(atom).is_none_or(|origin| {
                let in_time = origin < self.position;
                if in_time {
                    self.blame.facts.push(Fact { atom, origin });
                }
                in_time
            })
    }

    #[cold]
    fn blame_with_assumption(&mut self, atom: Atom) {
        let var = atom.var();
        if !self.is_true(atom) {
            // A faulty explanation must not become a wrong answer.
            self.blame.untrue = Some(atom);
            return self.blame_all();
        }
        match atom.relation() {
            Relation::Is => {
                self.blame(var.at_least(atom.value));
                self.blame(var.at_most(atom.value));
            }
            // The assumption removed the old bound.
            Relation::Lower | Relation::Upper => {
                self.blame(Atom::new(atom.model(), atom.index(), atom.relation(), atom.value - 1))
            }
            Relation::IsNot => self.blame_domain(var),
        }
    }

    /// Blames the lower bound of `var`.
    #[inline]
    pub fn blame_min(&mut self, var: IntVar) {
        self.blame(var.at_least(self.min(var)));
    }

    /// Blames the upper bound of `var`.
    #[inline]
    pub fn blame_max(&mut self, var: IntVar) {
        self.blame_min(-var);
    }

    /// Blames everything that is known about `var`.
    pub fn blame_domain(&mut self, var: IntVar) {
        let var = self.domains.var(var.index());
        let state = self.domains.state_at(var.index(), self.position);
        if self
            .assumed
            .is_some_and(|(atom, _)| atom.index() == var.index() && atom.relation() == Relation::Is)
        {
            return;
        }
        if state.is_fixed() {
            return self.blame(var.is(state.min()));
        }
        self.blame(var.at_least(state.min()));
        self.blame(var.at_most(state.max()));
        self.blame_holes(var.index(), (state.min(), state.max()), self.position, |_| true);
    }

    /// Blames the absence of each value between the bounds of `var` that is missing and
    /// `matters`. It takes time by the removals from `var`, however wide the domain is.
    pub fn blame_missing(&mut self, var: IntVar, matters: impl Fn(i64) -> bool) {
        let state = self.state(var.index());
        self.blame_holes(var.index(), (state.min(), state.max()), self.position, |raw| {
            matters(var.show(raw))
        });
    }

    /// Blames everything that is known about every declared variable.
    pub fn blame_all(&mut self) {
        self.blame.blamed_all = true;
        for &index in self.scope {
            self.blame_domain(self.domains.var(index as usize));
        }
    }

    fn blame_holes(
        &mut self,
        index: usize,
        within: (i64, i64),
        before: Position,
        matters: impl Fn(i64) -> bool,
    ) {
        self.domains.removals(index, within, before, |atom, origin| {
            if matters(atom.value) {
                self.blame.facts.push(Fact { atom, origin });
            }
        });
    }
}

/// The bounds of `state` once `atom` is assumed. Holes are not skipped.
fn assume(mut state: State, atom: Atom) -> State {
    match atom.relation() {
        Relation::Lower | Relation::Upper => {
            state.bounds[atom.side()] = state.bounds[atom.side()].max(atom.value)
        }
        Relation::Is => state.bounds = [atom.value, -atom.value],
        Relation::IsNot if atom.value == state.min() => state.bounds[0] += 1,
        Relation::IsNot if atom.value == state.max() => state.bounds[1] += 1,
        Relation::IsNot => {}
    }
    state
}

impl fmt::Debug for DeadEnd<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeadEnd")
            .field("assumed", &self.assumed())
            .field("note", &self.note)
            .finish_non_exhaustive()
    }
}
