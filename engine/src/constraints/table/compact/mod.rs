//! Compact-table, after Demeulenaere and others (2016).

mod forbidden;

use std::sync::Arc;

use super::rows::{LiveRows, Rows};
use crate::constraints::toolkit::{
    Slots, TrailedBits, all_ones, flag, has, insert, is_assumed, ones, places_by_key,
};
use crate::{Conflict, DeadEnd, Domains, Event, IntSet, IntVar, Priority, Propagator, Setup, Status};

#[derive(Clone)]
struct Column {
    var: IntVar,
    /// The values in the column, until the propagator is attached.
    values: IntSet,
    slots: Slots,
    rows: Arc<[Rows]>,
    /// For each slot, a word of its rows in which it last found a live one.
    residues: Vec<(u32, u64)>,
    /// The slots whose rows have not been dropped.
    seen: TrailedBits,
}

#[derive(Clone)]
pub(super) struct CompactTable {
    columns: Vec<Column>,
    row_count: usize,
    allowed: bool,
    live: LiveRows,
    /// Room for two sets of one column's slots.
    scratch: [Vec<u64>; 2],
    sizes: Vec<u64>,
}

impl CompactTable {
    /// `rows` are distinct, and `values` has those of each column.
    pub fn new(vars: &[IntVar], values: Vec<IntSet>, rows: &[&[i64]], allowed: bool) -> Self {
        let column = |(at, values): (usize, IntSet)| {
            let slots = Slots::new(&values);
            let sets = places_by_key(slots.len(), rows.iter().map(|row| Some(slots.slot(row[at]))));
            let rows = sets.into_iter().map(|set| Rows::new(set, rows.len().div_ceil(64))).collect();
            Column {
                var: vars[at],
                values,
                residues: vec![(0, 0); slots.len()],
                slots,
                rows,
                seen: TrailedBits::default(),
            }
        };
        let columns: Vec<Column> = values.into_iter().enumerate().map(column).collect();
        let scratch = vec![0; columns.iter().map(|column| column.slots.words()).max().unwrap_or(0)];
        Self {
            columns,
            row_count: rows.len(),
            allowed,
            live: LiveRows::default(),
            scratch: [scratch.clone(), scratch],
            sizes: Vec::new(),
        }
    }

    /// Drops the rows of the values that a column lost. True if there were any.
    #[inline]
    fn update(&mut self, domains: &mut Domains, place: usize) -> bool {
        let Column { var, slots, rows, seen, .. } = &self.columns[place];
        let [kept, gone] = self.scratch.each_mut().map(|words| &mut words[..seen.words()]);
        for at in 0..seen.words() {
            let before = seen.word(domains, at);
            kept[at] = slots.present(domains, *var, at, before);
            gone[at] = before & !kept[at];
        }
        if !seen.store(domains, kept) {
            return false;
        }
        let count = |words: &[u64]| words.iter().map(|word| word.count_ones()).sum::<u32>();
        let keep = count(kept) <= count(gone);
        self.live.update(domains, all_ones(if keep { kept } else { gone }).map(|slot| &rows[slot]), keep)
    }

    /// Removes the values of a column that are in no live row.
    #[inline]
    fn drop_unsupported(&mut self, domains: &mut Domains, place: usize) -> Result<(), Conflict> {
        let Column { var, slots, rows, residues, seen, .. } = &mut self.columns[place];
        let [before, after] = self.scratch.each_mut().map(|words| &mut words[..seen.words()]);
        let (bits, live) = (&self.live.bits, self.live.words(domains));
        let supports =
            |at: usize, word: u64| (bits.word(domains, at) & word != 0).then_some((at as u32, word));
        for at in 0..seen.words() {
            before[at] = seen.word(domains, at);
            after[at] = before[at];
            for slot in ones(before[at]).map(|bit| 64 * at + bit) {
                if supports(residues[slot].0 as usize, residues[slot].1).is_none() {
                    match rows[slot].find(live, supports) {
                        Some(residue) => residues[slot] = residue,
                        None => after[at] &= !flag(slot),
                    }
                }
            }
        }
        if seen.store(domains, after) { slots.narrow(domains, *var, before, after) } else { Ok(()) }
    }
}

impl Propagator for CompactTable {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Table");
        setup.priority(Priority::LINEAR);
        for (place, column) in self.columns.iter_mut().enumerate() {
            let values = std::mem::take(&mut column.values);
            if self.allowed {
                setup.restrict(column.var, &values);
            }
            setup.watch_flagged(column.var, Event::Domain, flag(place));
            let mut words = vec![0; column.slots.words()];
            values.iter().for_each(|value| insert(&mut words, column.slots.slot(value)));
            column.seen = TrailedBits::of(setup, &words);
        }
        self.live = LiveRows::full(setup, self.row_count);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (mut changes, mut changed) = (0, 0);
        for place in 0..self.columns.len() {
            if domains.flags() & flag(place) != 0 && self.update(domains, place) {
                (changes, changed) = (changes + 1, place);
            }
        }
        if !self.allowed {
            return self.drop_covered(domains);
        } else if self.live.words(domains).is_empty() {
            return Err(Conflict);
        } else if changes == 0 {
            return Ok(Status::Fixpoint);
        }
        let mut open = 0;
        for place in 0..self.columns.len() {
            let var = self.columns[place].var;
            // A column's own losses take no row from its other values.
            if !domains.is_fixed(var) && (changes > 1 || place != changed) {
                self.drop_unsupported(domains, place)?;
            }
            open += usize::from(!domains.is_fixed(var));
        }
        Ok(if open <= 1 { Status::Entailed } else { Status::Fixpoint })
    }

    /// Blames missing values until every row has one, starting with those that the assumption
    /// rules out.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        if !self.allowed {
            return self.blame_covered(dead_end);
        }
        let mut left = vec![u64::MAX; self.live.bits.words()];
        for assumed in [true, false] {
            for Column { var, slots, rows, .. } in &self.columns {
                if is_assumed(dead_end, *var) != assumed {
                    continue;
                }
                let [present, blamed] = self.scratch.each_mut().map(|words| &mut words[..slots.words()]);
                slots.read(dead_end, *var, present);
                blamed.fill(0);
                for slot in (0..slots.len()).filter(|&slot| !has(present, slot)) {
                    rows[slot].each(&self.live.order, |at, word| {
                        if left[at] & word != 0 {
                            left[at] &= !word;
                            insert(blamed, slot);
                        }
                    });
                }
                slots.blame_absent(dead_end, *var, blamed);
            }
        }
    }
}
