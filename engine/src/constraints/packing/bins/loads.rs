//! Ties the load of each bin to the items that must and that may go in it.

use std::sync::Arc;

use super::Item;
use crate::constraints::toolkit::{TrailedBits, ones};
use crate::statement::Vars;
use crate::{Changes, Conflict, DeadEnd, Domains, Event, Priority, Propagator, Setup, Status, Trailed};

#[derive(Clone, Copy)]
struct Content {
    /// The sizes of the items that are in the bin, and of those that are or may be.
    sure: Trailed<i64>,
    possible: Trailed<i64>,
    /// No item before this one is undecided about the bin.
    first_open: Trailed<usize>,
}

#[derive(Clone)]
pub(super) struct Loads {
    /// The largest first.
    items: Arc<[Item]>,
    loads: Vars,
    contents: Arc<[Content]>,
    /// For each item, the bins that count it as possible and not yet as sure.
    options: Arc<[TrailedBits]>,
    /// Of the items' bins, and then of the loads.
    changes: Changes,
    places: Vec<usize>,
    stale: Vec<usize>,
    is_stale: Vec<bool>,
}

impl Loads {
    pub fn new(items: Arc<[Item]>, loads: Vars) -> Self {
        let (contents, options, changes, places, stale) = Default::default();
        Self { is_stale: vec![false; loads.len()], items, loads, contents, options, changes, places, stale }
    }

    fn mark(&mut self, bin: usize) {
        if !std::mem::replace(&mut self.is_stale[bin], true) {
            self.stale.push(bin);
        }
    }

    /// Counts what has become of an item.
    fn account(&mut self, domains: &mut Domains, place: usize) {
        let Item { bin: var, size } = self.items[place];
        let is_fixed = domains.is_fixed(var);
        for at in 0..self.options[place].words() {
            let before = self.options[place].word(domains, at);
            let left = if before == 0 { continue } else { before & domains.word(var, 64 * at as i64) };
            let decided = if is_fixed { before } else { before & !left };
            if decided != 0 {
                self.options[place].set_word(domains, at, before & !decided);
            }
            for bit in ones(decided) {
                let Content { sure, possible, .. } = self.contents[64 * at + bit];
                let (cell, step) = if left >> bit & 1 == 1 { (sure, size) } else { (possible, -size) };
                domains.set(cell, domains.get(cell) + step);
                self.mark(64 * at + bit);
            }
        }
    }

    fn balance(&self, domains: &mut Domains, bin: usize) -> Result<(), Conflict> {
        let (load, content) = (self.loads[bin], self.contents[bin]);
        let (sure, possible) = (domains.get(content.sure), domains.get(content.possible));
        domains.note(bin as u64);
        domains.set_min(load, sure)?;
        domains.set_max(load, possible)?;
        let (room, spare) = (domains.max(load) - sure, possible - domains.min(load));
        let first = domains.get(content.first_open);
        let mut place = first;
        while let Some(item) = self.items.get(place).filter(|item| item.size > room.min(spare)) {
            if self.options[place].contains(domains, bin) {
                if item.size > room {
                    domains.remove(item.bin, bin as i64)?;
                } else {
                    domains.fix(item.bin, bin as i64)?;
                }
            }
            place += 1;
        }
        if place > first {
            domains.set(content.first_open, place);
        }
        Ok(())
    }

    /// Blames the fewest items in the bin that exceed its load. False if they all do not.
    fn blame_overfull(&self, dead_end: &mut DeadEnd<'_>, bin: usize) -> bool {
        let (limit, mut sum) = (dead_end.max(self.loads[bin]), 0);
        let is_inside = |dead_end: &DeadEnd<'_>, item: &Item| dead_end.is_true(item.bin.is(bin as i64));
        let Some(last) = self.items.iter().position(|item| {
            sum += if is_inside(dead_end, item) { item.size } else { 0 };
            sum > limit
        }) else {
            return false;
        };
        dead_end.blame(self.loads[bin].at_most(sum - 1));
        for item in &self.items[..=last] {
            if is_inside(dead_end, item) {
                dead_end.blame(item.bin.is(bin as i64));
            }
        }
        true
    }

    /// Blames the fewest items outside the bin without which its load is out of reach.
    fn blame_underfull(&self, dead_end: &mut DeadEnd<'_>, bin: usize) {
        let need = dead_end.min(self.loads[bin]);
        let mut reach: i64 = self.items.iter().map(|item| item.size).sum();
        for item in self.items.iter() {
            if reach < need {
                break;
            } else if !dead_end.contains(item.bin, bin as i64) {
                dead_end.blame(item.bin.is_not(bin as i64));
                reach -= item.size;
            }
        }
        if reach < need { dead_end.blame(self.loads[bin].at_least(reach + 1)) } else { dead_end.blame_all() }
    }
}

impl Propagator for Loads {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("BinPacking (loads)");
        setup.priority(Priority::LINEAR);
        let total: i64 = self.items.iter().map(|item| item.size).sum();
        let (bins, amounts) = ((0..self.loads.len() as i64).into(), (0..=total).into());
        self.items.iter().for_each(|item| setup.restrict(item.bin, &bins));
        self.loads.iter().for_each(|&load| setup.restrict(load, &amounts));
        let vars = self.items.iter().map(|item| item.bin).chain(self.loads.iter().copied());
        self.changes = setup.watch_each(vars, Event::Domain);
        self.options = self.items.iter().map(|_| TrailedBits::full(setup, self.loads.len())).collect();
        let content = |_| Content {
            sure: setup.trailed(0),
            possible: setup.trailed(total),
            first_open: setup.trailed(0),
        };
        self.contents = self.loads.iter().map(content).collect();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        domains.take_changes(self.changes, &mut self.places);
        while let Some(place) = self.places.pop() {
            match place.checked_sub(self.items.len()) {
                Some(bin) => self.mark(bin),
                None => self.account(domains, place),
            }
        }
        self.stale.iter().for_each(|&bin| self.is_stale[bin] = false);
        let outcome = self.stale.iter().try_for_each(|&bin| self.balance(domains, bin));
        self.stale.clear();
        outcome.map(|()| Status::Unfinished)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let bin = dead_end.note() as usize;
        if !self.blame_overfull(dead_end, bin) {
            self.blame_underfull(dead_end, bin);
        }
    }
}
