//! Narrowing domains.

use std::fmt;

use super::state::{Shape, State, range_mask, shift_down};
use super::{Cause, Domains};
use crate::variables::{Atom, IntVar, Relation};

/// The current domains hold no solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conflict;

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the domains hold no solution")
    }
}

impl std::error::Error for Conflict {}

impl Domains {
    /// Removes the values of `var` below `min`.
    #[inline]
    pub fn set_min(&mut self, var: IntVar, min: i64) -> Result<bool, Conflict> {
        if min <= self.min(var) {
            return Ok(false);
        }
        self.raise(var.index(), var.side(), min.saturating_sub(var.offset))
    }

    /// Removes the values of `var` above `max`.
    #[inline]
    pub fn set_max(&mut self, var: IntVar, max: i64) -> Result<bool, Conflict> {
        if max >= self.max(var) {
            return Ok(false);
        }
        self.raise(var.index(), var.side() ^ 1, var.offset.saturating_sub(max))
    }

    /// Removes `value` from `var`.
    #[inline]
    pub fn remove(&mut self, var: IntVar, value: i64) -> Result<bool, Conflict> {
        if !self.contains(var, value) {
            return Ok(false);
        }
        self.remove_present(var.index(), var.to_raw(value))
    }

    /// Removes every value of `var` but `value`.
    #[inline]
    pub fn fix(&mut self, var: IntVar, value: i64) -> Result<bool, Conflict> {
        if !self.contains(var, value) {
            return Err(self.deny(var.is(value)));
        }
        if self.is_fixed(var) {
            return Ok(false);
        }
        self.fix_member(var.index(), var.to_raw(value))
    }

    /// Makes `atom` true.
    #[inline]
    pub fn enforce(&mut self, atom: Atom) -> Result<bool, Conflict> {
        match atom.relation() {
            Relation::Is => self.fix(atom.var(), atom.value),
            Relation::IsNot => self.remove(atom.var(), atom.value),
            _ if self.vars[atom.index()].state.bounds[atom.side()] >= atom.value => Ok(false),
            _ => self.raise(atom.index(), atom.side(), atom.value),
        }
    }

    /// The short way to make `atom` true, where it is an open bound of a Boolean domain.
    #[inline(always)]
    pub(crate) fn fix_boolean(&mut self, atom: Atom, cause: Cause) {
        let (domain, high) = (&self.vars[atom.index()], atom.side() ^ 1);
        let value = domain.base + high as i64;
        if self.history.is_recording() {
            self.history.log_only_narrowing(atom, cause, domain.state, self.marks.len() as u32);
        }
        self.store(atom.index(), State { bounds: [value, -value], bits: 1 << high });
    }

    /// Removes `base + i` from `var` for each bit `i` of `mask`.
    #[inline(always)]
    pub fn remove_word(&mut self, var: IntVar, base: i64, mask: u64) -> Result<bool, Conflict> {
        match self.aligned_word(var, base) {
            Some(bits) if bits & mask == 0 => Ok(false),
            Some(bits) if !self.history.is_recording() => self.store_word(var.index(), bits & !mask),
            _ => self.remove_members(var, base, mask),
        }
    }

    /// Removes every value of `var` but `base + i` for the bits `i` of `mask`.
    #[inline]
    pub fn intersect_word(&mut self, var: IntVar, base: i64, mask: u64) -> Result<bool, Conflict> {
        let raised = self.set_min(var, base)?;
        let lowered = self.set_max(var, base.saturating_add(63))?;
        Ok(self.remove_word(var, base, !mask)? | raised | lowered)
    }

    fn remove_members(&mut self, var: IntVar, base: i64, mask: u64) -> Result<bool, Conflict> {
        let (domain, mut members) = (&self.vars[var.index()], self.word(var, base) & mask);
        if members == 0 {
            return Ok(false);
        }
        if domain.shape == Shape::Word && var.side() == 0 && !self.history.is_recording() {
            let gone = shift_down(members, domain.base - var.to_raw(base));
            return self.store_word(var.index(), domain.state.bits & !gone);
        }
        while members != 0 {
            self.remove_member(var.index(), var.to_raw(base + i64::from(members.trailing_zeros())))?;
            members &= members - 1;
        }
        Ok(true)
    }

    #[inline]
    fn store_word(&mut self, index: usize, bits: u64) -> Result<bool, Conflict> {
        if bits == 0 {
            return Err(Conflict);
        }
        self.store(index, State::of_word(self.vars[index].base, bits));
        Ok(true)
    }

    /// Raises the lower bound of the variable (side 0) or of its negation (side 1).
    fn raise(&mut self, index: usize, side: usize, bound: i64) -> Result<bool, Conflict> {
        let state = self.vars[index].state;
        if bound > -state.bounds[side ^ 1] {
            return Err(self.deny(Atom::new(self.lineage.owner(index), index, Relation::bound(side), bound)));
        }
        self.commit(index, self.raised(index, side, bound), Relation::bound(side), bound)
    }

    #[inline]
    fn raised(&self, index: usize, side: usize, bound: i64) -> State {
        let domain = &self.vars[index];
        let mut state = domain.state;
        if domain.shape == Shape::Word {
            let kept = if side == 0 {
                u64::MAX << (bound - domain.base)
            } else {
                range_mask(domain.base, domain.base, -bound)
            };
            return State::of_word(domain.base, state.bits & kept);
        }
        if domain.holes.is_none() {
            state.bits -= bound.abs_diff(state.bounds[side]);
            state.bounds[side] = bound;
        } else if side == 0 {
            state.bits -= self.members_within(domain, state.min(), bound - 1);
            state.bounds[0] = self.skip_holes(domain, bound, 0);
        } else {
            state.bits -= self.members_within(domain, 1 - bound, state.max());
            state.bounds[1] = -self.skip_holes(domain, -bound, 1);
        }
        state
    }

    /// The common case on its own, so that it saves no registers for the others.
    fn remove_present(&mut self, index: usize, value: i64) -> Result<bool, Conflict> {
        let domain = &self.vars[index];
        if domain.shape == Shape::Word && !self.history.is_recording() {
            return self.store_word(index, domain.state.bits ^ 1 << (value - domain.base));
        }
        self.remove_member(index, value)
    }

    #[inline(never)]
    fn remove_member(&mut self, index: usize, value: i64) -> Result<bool, Conflict> {
        let domain = &self.vars[index];
        let state = domain.state;
        let after = if state.is_fixed() {
            return Err(self.deny(self.var(index).is_not(value)));
        } else if domain.shape == Shape::Word {
            State::of_word(domain.base, state.bits & !(1 << (value - domain.base)))
        } else {
            self.wide_without(index, value)
        };
        self.commit(index, after, Relation::IsNot, value)
    }

    #[inline(never)]
    fn wide_without(&mut self, index: usize, value: i64) -> State {
        let state = self.vars[index].state;
        if value == state.min() {
            self.raised(index, 0, value + 1)
        } else if value == state.max() {
            self.raised(index, 1, 1 - value)
        } else {
            self.punch(index, value, value);
            State { bits: state.bits - 1, ..state }
        }
    }

    fn fix_member(&mut self, index: usize, value: i64) -> Result<bool, Conflict> {
        let domain = &self.vars[index];
        let bits = if domain.shape == Shape::Word { 1 << (value - domain.base) } else { 1 };
        self.commit(index, State { bounds: [value, -value], bits }, Relation::Is, value)
    }

    #[cold]
    fn deny(&mut self, atom: Atom) -> Conflict {
        self.history.denied = Some(!atom);
        Conflict
    }

    #[inline]
    fn commit(
        &mut self,
        index: usize,
        after: State,
        relation: Relation,
        value: i64,
    ) -> Result<bool, Conflict> {
        if self.history.is_recording() {
            self.record(Atom::new(self.lineage.owner(index), index, relation, value), after);
        }
        self.store(index, after);
        Ok(true)
    }

    #[inline]
    pub(super) fn store(&mut self, index: usize, after: State) {
        let domain = &mut self.vars[index];
        if !domain.changed {
            domain.changed = true;
            self.changes.push((index, domain.state));
        }
        domain.state = after;
    }
}
