use std::sync::Arc;

use crate::constraints::toolkit::{
    Slots, SparseWords, TrailedBits, all_ones, blame_absent, blame_as_is, flag, has, insert, is_assumed,
    ones, places_by_key,
};
use crate::{Conflict, DeadEnd, Domains, Event, IntSet, IntVar, Propagator, Setup, Status};

/// The index or the value.
#[derive(Clone)]
struct Side {
    var: IntVar,
    /// What the variable can be, until it is restricted to that.
    values: IntSet,
    slots: Slots,
    /// The slots that the variable had after the last run.
    seen: TrailedBits,
    /// Those that it had at the start of this run, and those that it is to keep.
    before: Vec<u64>,
    after: Vec<u64>,
}

impl Side {
    fn new(var: IntVar, values: IntSet) -> Self {
        let slots = Slots::new(&values);
        let words = vec![0; slots.words()];
        Self { var, values, slots, seen: TrailedBits::default(), before: words.clone(), after: words }
    }

    fn attach(&mut self, setup: &mut Setup<'_>, flags: u64) {
        let values = std::mem::take(&mut self.values);
        setup.restrict(self.var, &values);
        setup.watch_flagged(self.var, Event::Domain, flags);
        values.iter().for_each(|value| insert(&mut self.before, self.slots.slot(value)));
        self.seen = TrailedBits::of(setup, &self.before);
    }

    #[inline]
    fn read(&mut self, domains: &Domains, changed: bool) {
        self.seen.load(domains, &mut self.before);
        if changed && !(matches!(self.slots, Slots::Sparse(_)) && self.lost_only_bounds(domains)) {
            for (at, word) in self.before.iter_mut().enumerate() {
                *word = self.slots.present(domains, self.var, at, *word);
            }
        }
        self.after.copy_from_slice(&self.before);
    }

    /// Clips `before` to the bounds, which often saves looking up each value.
    fn lost_only_bounds(&mut self, domains: &Domains) -> bool {
        let [first, last] =
            [domains.min(self.var), domains.max(self.var)].map(|bound| self.slots.slot(bound));
        self.before[..first / 64].fill(0);
        self.before[first / 64] &= u64::MAX << (first % 64);
        self.before[last / 64] &= u64::MAX >> (63 - last % 64);
        self.before[last / 64 + 1..].fill(0);
        self.before.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() == domains.size(self.var)
    }

    /// The slots of word `at` that went between the last run and this one.
    #[inline]
    fn lost(&self, domains: &Domains, at: usize) -> impl Iterator<Item = usize> + use<> {
        ones(self.seen.word(domains, at) & !self.before[at]).map(move |bit| 64 * at + bit)
    }

    #[inline]
    fn write(&self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.seen.store(domains, &self.after) && self.before.iter().ne(&self.after) {
            self.slots.narrow(domains, self.var, &self.before, &self.after)?;
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct ConstantElement {
    index: Side,
    value: Side,
    /// The value's slot for each slot of the index, where the index can be there.
    value_at: Arc<[u32]>,
    /// The index's slots for each slot of the value.
    places_of: Arc<[SparseWords]>,
    /// The value's slots that have not looked for a support in this run.
    unchecked: Vec<u64>,
}

impl ConstantElement {
    pub fn new(index: IntVar, places: &IntSet, array: &[i64], value: IntVar, values: &IntSet) -> Self {
        let possible =
            || (0..).zip(array).filter(|&(place, &entry)| places.contains(place) && values.contains(entry));
        let index = Side::new(index, possible().map(|(place, _)| place).collect());
        let value = Side::new(value, possible().map(|(_, &entry)| entry).collect());
        let mut value_at = vec![None; index.slots.len()];
        possible()
            .for_each(|(place, &entry)| value_at[index.slots.slot(place)] = Some(value.slots.slot(entry)));
        Self {
            places_of: places_by_key(value.slots.len(), value_at.iter().copied()).into(),
            value_at: value_at.iter().map(|slot| slot.unwrap_or(0) as u32).collect(),
            unchecked: value.before.clone(),
            index,
            value,
        }
    }

    #[inline]
    fn entry(&self, index_slot: usize) -> i64 {
        self.value.slots.value(self.value_at[index_slot] as usize)
    }
}

impl Propagator for ConstantElement {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Element (constants)");
        self.index.attach(setup, 1);
        self.value.attach(setup, 2);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if let Some(place) = domains.value(self.index.var) {
            domains.fix(self.value.var, self.entry(self.index.slots.slot(place)))?;
            return Ok(Status::Entailed);
        }
        let Self { index, value, value_at, places_of, unchecked } = self;
        index.read(domains, domains.flags() & 1 != 0);
        value.read(domains, domains.flags() & 2 != 0);
        for slot in (0..value.before.len()).flat_map(|at| value.lost(domains, at)) {
            places_of[slot].iter().for_each(|&(at, word)| index.after[at as usize] &= !word);
        }
        unchecked.copy_from_slice(&value.before);
        for place in (0..index.before.len()).flat_map(|at| index.lost(domains, at)) {
            let slot = value_at[place] as usize;
            if has(unchecked, slot) {
                unchecked[slot / 64] &= !flag(slot);
                if places_of[slot].iter().all(|&(at, word)| index.after[at as usize] & word == 0) {
                    value.after[slot / 64] &= !flag(slot);
                }
            }
        }
        index.write(domains)?;
        value.write(domains)?;
        Ok(if domains.is_fixed(value.var) { Status::Entailed } else { Status::Fixpoint })
    }

    /// One side has only these values, and the other has none that goes with them.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let from_value = is_assumed(dead_end, self.value.var)
            || dead_end.assumed().is_none() && dead_end.value(self.index.var).is_none();
        let known = if from_value { &mut self.value } else { &mut self.index };
        known.slots.read(dead_end, known.var, &mut known.before);
        blame_as_is(dead_end, known.var);
        if from_value {
            let Self { index, value, places_of, .. } = self;
            index.after.fill(0);
            for &(at, word) in all_ones(&value.before).flat_map(|slot| &places_of[slot]) {
                index.after[at as usize] |= word;
            }
            index.slots.blame_absent(dead_end, index.var, &index.after);
        } else {
            let entries: IntSet = all_ones(&self.index.before).map(|slot| self.entry(slot)).collect();
            blame_absent(dead_end, self.value.var, entries.iter());
        }
    }
}
