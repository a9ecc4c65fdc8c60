//! Whole domains as sets, before the search.

use super::state::{Shape, range_mask};
use super::{Conflict, Domains};
use crate::variables::{Atom, IntSet, IntVar};

impl Domains {
    /// The values of `var`, in time by its gaps.
    pub(crate) fn to_set(&self, var: IntVar) -> IntSet {
        let domain = &self.vars[var.index()];
        let gaps = match (domain.shape, domain.holes) {
            (Shape::Word, _) | (Shape::Bitset, Some(_)) => return self.values(var).collect(),
            (_, map) => {
                map.into_iter().flat_map(|map| self.gaps_within(map, domain.state.min(), domain.state.max()))
            }
        };
        let mut top = domain.state.max();
        let mut runs: Vec<_> =
            gaps.map(|(first, last)| (last + 1, std::mem::replace(&mut top, first - 1))).collect();
        runs.push((domain.state.min(), top));
        let shown = |(low, high)| {
            if var.side() == 0 { var.show(low)..=var.show(high) } else { var.show(high)..=var.show(low) }
        };
        runs.into_iter().map(shown).collect()
    }

    /// Removes the values of `var` outside `values`, for good: no level has begun, and nothing is logged.
    pub(crate) fn restrict(&mut self, var: IntVar, values: &IntSet) -> Result<(), Conflict> {
        let (min, max) = values.bounds().ok_or(Conflict)?;
        self.set_min(var, min)?;
        self.set_max(var, max)?;
        for (first, last) in values.gaps() {
            if last < self.min(var) || first > self.max(var) {
                continue;
            } else if first <= self.min(var) {
                self.set_min(var, last + 1)?;
            } else if last >= self.max(var) {
                self.set_max(var, first - 1)?;
            } else if self.vars[var.index()].shape == Shape::Word {
                self.remove_word(var, first, range_mask(first, first, last))?;
            } else {
                let (from, to) = (var.to_raw(first), var.to_raw(last));
                self.open_gap(var.index(), from.min(to), from.max(to));
            }
        }
        Ok(())
    }

    /// Removes a run of values from strictly between the bounds of a wide domain.
    fn open_gap(&mut self, index: usize, mut first: i64, mut last: i64) {
        let domain = &self.vars[index];
        let mut state = domain.state;
        state.bits -= self.members_within(domain, first, last);
        if let (Shape::Gaps, Some(map)) = (domain.shape, domain.holes) {
            let gaps = &mut self.gaps[map as usize];
            while let Some((&low, &high)) =
                gaps.range(..=last).next_back().filter(|&(_, &high)| high >= first)
            {
                gaps.remove(&low);
                (first, last) = (first.min(low), last.max(high));
            }
        }
        self.punch(index, first, last);
        self.store(index, state);
    }
}

impl Domains {
    /// The view that is 1 where `atom` is true and 0 elsewhere, if its variable has just two
    /// neighbouring values and the atom is open.
    pub(crate) fn indicator(&self, atom: Atom) -> Option<IntVar> {
        let (var, min) = (atom.var(), self.min(atom.var()));
        match [min, min + 1].map(|value| atom.holds_for(value)) {
            _ if self.max(var) != min + 1 => None,
            [false, true] => Some(var - min),
            [true, false] => Some(min + 1 - var),
            _ => None,
        }
    }

    /// Whether `atom` is true or false, unless it is open.
    pub(crate) fn truth(&self, atom: Atom) -> Option<bool> {
        if self.is_true(atom) { Some(true) } else { self.is_false(atom).then_some(false) }
    }
}
