//! Arc consistency on a bit matrix, after Lecoutre and Vion (2008).

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::constraints::toolkit::{Slots, all_ones, blame_as_is, flag, insert, is_assumed, ones};
use crate::{Conflict, DeadEnd, Domains, Event, IntSet, IntVar, Propagator, Setup, Status};

#[derive(Clone)]
struct Side {
    var: IntVar,
    /// The values that have slots, until the variable is restricted to them.
    values: IntSet,
    slots: Slots,
    /// For each slot, the words of the other side's slots that go with it.
    supports: Arc<[u64]>,
    /// For each slot, the word in which it last found a support.
    residues: Vec<u32>,
    present: SmallVec<[u64; 1]>,
}

#[derive(Clone)]
pub(super) struct Matrix([Side; 2]);

impl Matrix {
    /// The relation with these `pairs`, which are drawn from `values`.
    pub fn new(vars: [IntVar; 2], values: [IntSet; 2], pairs: impl Iterator<Item = (i64, i64)>) -> Self {
        let slots = values.each_ref().map(Slots::new);
        let widths = [slots[1].words(), slots[0].words()];
        let mut supports = [0, 1].map(|side| vec![0; slots[side].len() * widths[side]]);
        for (x, y) in pairs {
            let (x, y) = (slots[0].slot(x), slots[1].slot(y));
            insert(&mut supports[0][x * widths[0]..], y);
            insert(&mut supports[1][y * widths[1]..], x);
        }
        Self([0, 1].map(|side| Side {
            var: vars[side],
            values: values[side].clone(),
            slots: slots[side].clone(),
            supports: supports[side][..].into(),
            residues: vec![0; if widths[side] > 1 { slots[side].len() } else { 0 }],
            present: smallvec![0; slots[side].words()],
        }))
    }
}

impl Side {
    /// Removes the values that go with none of `other`'s.
    #[inline]
    fn revise(&mut self, other: &Self, domains: &mut Domains) -> Result<(), Conflict> {
        if let ([mine], [theirs]) = (&mut self.present[..], &other.present[..]) {
            let mut lost = *mine;
            for slot in ones(*theirs) {
                lost &= !other.supports[slot];
                if lost == 0 {
                    return Ok(());
                }
            }
            *mine &= !lost;
            return self.slots.remove(domains, self.var, 0, lost);
        }
        let theirs = &other.present[..];
        for (at, mine) in self.present.iter_mut().enumerate() {
            let mut lost = 0;
            for slot in ones(*mine).map(|bit| 64 * at + bit) {
                let row = &self.supports[slot * theirs.len()..][..theirs.len()];
                let meets = |word: usize| row[word] & theirs[word] != 0;
                if !meets(self.residues.get(slot).map_or(0, |&word| word as usize)) {
                    match (0..theirs.len()).find(|&word| meets(word)) {
                        Some(word) => self.residues[slot] = word as u32,
                        None => lost |= flag(slot),
                    }
                }
            }
            *mine &= !lost;
            self.slots.remove(domains, self.var, at, lost)?;
        }
        Ok(())
    }
}

impl Propagator for Matrix {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Binary");
        for (place, side) in self.0.iter_mut().enumerate() {
            setup.restrict(side.var, &std::mem::take(&mut side.values));
            setup.watch_flagged(side.var, Event::Domain, flag(place));
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let [x, y] = &mut self.0;
        x.slots.read(domains, x.var, &mut x.present);
        y.slots.read(domains, y.var, &mut y.present);
        if domains.flags() & flag(0) != 0 {
            y.revise(x, domains)?;
        }
        if domains.flags() & flag(1) != 0 {
            x.revise(y, domains)?;
        }
        Ok(if domains.is_fixed(x.var) || domains.is_fixed(y.var) {
            Status::Entailed
        } else {
            Status::Fixpoint
        })
    }

    /// One side has only these values, and the other has none that goes with them.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let [x, y] = &mut self.0;
        let from_y =
            is_assumed(dead_end, y.var) || dead_end.assumed().is_none() && dead_end.value(y.var).is_some();
        let (known, other) = if from_y { (y, x) } else { (x, y) };
        known.slots.read(dead_end, known.var, &mut known.present);
        let wanted = &mut other.present[..];
        wanted.fill(0);
        for slot in all_ones(&known.present) {
            let row = &known.supports[slot * wanted.len()..];
            wanted.iter_mut().zip(row).for_each(|(word, supports)| *word |= supports);
        }
        blame_as_is(dead_end, known.var);
        other.slots.blame_absent(dead_end, other.var, wanted);
    }
}
