//! Value precedence. The *rank* of a value is its place in the chain from 1, or 0 if it has none.
//! The *reach* before a variable is the highest rank that the earlier ones can have come to.

use std::sync::Arc;

use crate::constraints::toolkit::{Slots, Snapshot, blame_within};
use crate::statement::{Numbers, Vars};
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status, Trailed};

#[derive(Clone)]
pub(super) struct FirstUses {
    vars: Vars,
    chain: Numbers,
    /// Whether each value of the chain is one more than the last.
    counts_up: bool,
    slots: Slots,
    ranks: Arc<[usize]>,
    /// The variables before this place are fixed, and have come to this rank.
    settled: (Trailed<usize>, Trailed<usize>),
    /// For each variable, a rank above which it has no value.
    ceilings: Arc<[Trailed<usize>]>,
    reaches: Vec<usize>,
}

impl FirstUses {
    pub fn new(vars: Vars, chain: Numbers) -> Self {
        let slots = Slots::new(&chain.iter().copied().collect());
        let mut ranks = vec![0; slots.len()];
        (1..).zip(&*chain).for_each(|(rank, &value)| ranks[slots.slot(value)] = rank);
        let counts_up = chain.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let (settled, ceilings) = Default::default();
        Self {
            reaches: vec![0; vars.len()],
            vars,
            chain,
            counts_up,
            slots,
            ranks: ranks.into(),
            settled,
            ceilings,
        }
    }

    fn rank(&self, value: i64) -> usize {
        self.slots.find(value).map_or(0, |slot| self.ranks[slot])
    }

    /// Whether `var` can take the value that follows `reach`.
    fn can_advance(&self, snapshot: &impl Snapshot, var: IntVar, reach: usize) -> bool {
        self.chain.get(reach).is_some_and(|&value| snapshot.contains(var, value))
    }

    /// The least reach that `var` needs before it, and at least `reach`.
    fn need(&self, snapshot: &impl Snapshot, var: IntVar, reach: usize) -> usize {
        let mut least = self.chain.len();
        for value in snapshot.members(var) {
            least = least.min(self.rank(value).saturating_sub(1));
            if least <= reach {
                return reach;
            }
        }
        least
    }

    /// Removes the ranks above `ceiling` from the variable at `place`.
    fn cap(&self, domains: &mut Domains, place: usize, ceiling: usize) -> Result<(), Conflict> {
        let (var, cell) = (self.vars[place], self.ceilings[place]);
        let Some(lost @ [first, ..]) = self.chain.get(ceiling..domains.get(cell)) else { return Ok(()) };
        domains.set(cell, ceiling);
        if self.counts_up && domains.max(var) <= self.chain[self.chain.len() - 1] {
            return domains.set_max(var, first - 1).map(drop);
        }
        lost.iter().rev().try_for_each(|&value| domains.remove(var, value).map(drop))
    }
}

impl Propagator for FirstUses {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("ValuePrecedence");
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Domain));
        self.settled = (setup.trailed(0), setup.trailed(0));
        self.ceilings = self.vars.iter().map(|_| setup.trailed(self.chain.len())).collect();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (mut start, mut reach) = (domains.get(self.settled.0), domains.get(self.settled.1));
        for (place, &var) in self.vars.iter().enumerate().skip(start) {
            self.cap(domains, place, reach + 1)?;
            self.reaches[place] = reach;
            reach += usize::from(self.can_advance(domains, var, reach));
            if place == start && domains.is_fixed(var) {
                if reach + 1 >= self.chain.len() {
                    return Ok(Status::Entailed);
                }
                start += 1;
                domains.set(self.settled.0, start);
                domains.set(self.settled.1, reach);
            }
        }
        let mut need = 0;
        for place in (start..self.vars.len()).rev() {
            let var = self.vars[place];
            if need > self.reaches[place] {
                domains.fix(var, self.chain[need - 1])?;
            }
            let supplies = need > 0 && self.can_advance(domains, var, need - 1);
            need = if supplies { need - 1 } else { self.need(domains, var, need) };
        }
        Ok(Status::Fixpoint)
    }

    /// A variable has only ranks out of reach, as too many earlier ones lack the rank that was due.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let mut reach = 0;
        let Some(stuck) = self.vars.iter().position(|&var| {
            let advances = self.can_advance(dead_end, var, reach);
            reach += usize::from(advances);
            !advances && self.need(dead_end, var, reach) > reach
        }) else {
            return dead_end.blame_all();
        };
        blame_within(dead_end, self.vars[stuck], |value| self.rank(value) > reach + 1);
        for (place, &var) in self.vars[..stuck].iter().enumerate().rev() {
            if place < reach {
                break;
            } else if self.can_advance(dead_end, var, reach) {
                reach -= 1;
            } else {
                dead_end.blame(var.is_not(self.chain[reach]));
            }
        }
    }
}
