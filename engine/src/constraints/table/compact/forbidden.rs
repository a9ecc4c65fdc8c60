//! Compact-table on forbidden rows, after Verhaeghe and others (2017).

use super::{Column, CompactTable};
use crate::constraints::toolkit::{all_ones, blame_within, flag, has, insert, is_assumed, ones};
use crate::{Conflict, DeadEnd, Domains, Status};

impl CompactTable {
    /// Removes each value whose forbidden rows cover every choice for the other columns.
    pub(super) fn drop_covered(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let live = self.live.words(domains).iter().map(|&at| self.live.bits.word(domains, at as usize));
        let live: u128 = live.map(|word| u128::from(word.count_ones())).sum();
        if live == 0 {
            return Ok(Status::Entailed);
        }
        self.sizes.clear();
        self.sizes.extend(self.columns.iter().map(|column| domains.size(column.var)));
        let all = self.sizes.iter().fold(1, |all: u128, &size| all.saturating_mul(size.into()));
        for (column, &size) in
            self.columns.iter().zip(&self.sizes).filter(|&(_, &size)| all <= live * u128::from(size))
        {
            for at in 0..column.seen.words() {
                let covered = ones(column.seen.word(domains, at))
                    .filter(|bit| {
                        u128::from(self.live.count_of(domains, &column.rows[64 * at + bit]))
                            * u128::from(size)
                            == all
                    })
                    .fold(0, |covered, bit| covered | flag(bit));
                column.slots.remove(domains, column.var, at, covered)?;
            }
        }
        // The next run drops the rows of the values that this one removed.
        Ok(Status::Unfinished)
    }

    /// Every choice from the domains is a forbidden row. Each domain in turn is widened as far as
    /// that stays so, and is blamed for lying within those values.
    pub(super) fn blame_covered(&self, dead_end: &mut DeadEnd<'_>) {
        let every_row = vec![u64::MAX; self.live.bits.words()];
        // Those of the rows `among` whose value in `column` is one of `slots`.
        let rows_within = |among: &[u64], column: &Column, slots: &[u64]| {
            let mut rows = vec![0; among.len()];
            for slot in all_ones(slots) {
                column.rows[slot].each(&self.live.order, |at, word| rows[at] |= word & among[at]);
            }
            rows
        };
        let (mut domains, mut within_later) = (Vec::new(), vec![every_row.clone()]);
        for column in self.columns.iter().rev() {
            let mut present = vec![0; column.slots.words()];
            column.slots.read(dead_end, column.var, &mut present);
            within_later.push(rows_within(&within_later[domains.len()], column, &present));
            domains.push(present);
        }
        let count = |words: &[u64]| words.iter().map(|word| word.count_ones()).sum::<u32>();
        let mut choices = within_later.pop().map_or(0, |rows| count(&rows));
        let mut within_earlier = every_row;
        let columns = self.columns.iter().zip(domains.into_iter().zip(within_later).rev());
        for (column, (mut domain, within_later)) in columns {
            let choices_elsewhere = choices / count(&domain).max(1);
            // The assumption costs nothing, so the room is left to the other variables.
            if !is_assumed(dead_end, column.var) {
                for (slot, rows) in column.rows.iter().enumerate() {
                    let mut covered = 0;
                    rows.each(&self.live.order, |at, word| {
                        covered += (word & within_earlier[at] & within_later[at]).count_ones();
                    });
                    if covered == choices_elsewhere {
                        insert(&mut domain, slot);
                    }
                }
            }
            choices = choices_elsewhere * count(&domain);
            within_earlier = rows_within(&within_earlier, column, &domain);
            let allowed = |value| column.slots.find(value).is_some_and(|slot| has(&domain, slot));
            blame_within(dead_end, column.var, allowed);
        }
    }
}
