//! No more values are used than a matching of variables with values has (Petit, Régin and Bessière, 2001).

use std::collections::BTreeMap;

use crate::constraints::toolkit::{Snapshot, blame_within};
use crate::statement::Vars;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status};

const UNSEEN: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Most {
    vars: Vars,
    count: IntVar,
    /// The matching, from both sides. It is a cache, which each use repairs.
    matched: Vec<Option<i64>>,
    owners: BTreeMap<i64, usize>,
    /// The variables that failed searches reached. They have no values but those that they own.
    crowd: Vec<usize>,
    /// For each of those, and of the search under way, the variable that wants its value.
    wanted_by: Vec<usize>,
}

impl Most {
    pub fn new(vars: Vars, count: IntVar) -> Self {
        let (matched, wanted_by) = (vec![None; vars.len()], vec![UNSEEN; vars.len()]);
        Self { vars, count, matched, owners: BTreeMap::new(), crowd: Vec::new(), wanted_by }
    }

    /// Grows the matching until it has `enough` values, or more than `spare` variables are shown to
    /// be left out. Returns the number that are.
    fn rematch(&mut self, snapshot: &impl Snapshot, enough: i64, spare: i64) -> i64 {
        self.crowd.drain(..).for_each(|place| self.wanted_by[place] = UNSEEN);
        for (&var, matched) in self.vars.iter().zip(&mut self.matched) {
            if let Some(value) = matched.take_if(|value| !snapshot.contains(var, *value)) {
                self.owners.remove(&value);
            }
        }
        let mut left_out = 0;
        for place in 0..self.vars.len() {
            if self.owners.len() as i64 >= enough || left_out > spare {
                break;
            }
            left_out += i64::from(self.matched[place].is_none() && !self.augment(snapshot, place));
        }
        left_out
    }

    /// Finds a value for `root` by moving others. If there is no way, those tried join the crowd.
    fn augment(&mut self, snapshot: &impl Snapshot, root: usize) -> bool {
        let start = self.crowd.len();
        self.crowd.push(root);
        self.wanted_by[root] = root;
        let mut next = start;
        while let Some(&place) = self.crowd.get(next) {
            next += 1;
            for value in snapshot.members(self.vars[place]) {
                let Some(&owner) = self.owners.get(&value) else {
                    let (mut taker, mut freed) = (place, Some(value));
                    while let Some(value) = freed {
                        self.owners.insert(value, taker);
                        (freed, taker) = (self.matched[taker].replace(value), self.wanted_by[taker]);
                    }
                    self.crowd.drain(start..).for_each(|place| self.wanted_by[place] = UNSEEN);
                    return true;
                };
                if self.wanted_by[owner] == UNSEEN {
                    self.wanted_by[owner] = place;
                    self.crowd.push(owner);
                }
            }
        }
        false
    }
}

impl Propagator for Most {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("DistinctCount (most)");
        setup.priority(Priority::CUBIC);
        setup.watch(self.count, Event::Min);
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Domain));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let enough = domains.max(self.count).max(domains.min(self.count) + 1);
        self.rematch(domains, enough, i64::MAX);
        let size = self.owners.len() as i64;
        if size >= enough {
            return Ok(Status::Fixpoint);
        }
        domains.set_max(self.count, size)?;
        if domains.min(self.count) == size {
            // No value can be spared, so the others keep off those that the crowd or a fixed variable needs.
            let is_held =
                |place: usize| self.wanted_by[place] != UNSEEN || domains.is_fixed(self.vars[place]);
            let (held, free): (Vec<_>, Vec<_>) = self.owners.iter().partition(|&(_, &place)| is_held(place));
            for (_, &place) in free {
                held.iter().try_for_each(|&(&value, _)| domains.remove(self.vars[place], value).map(drop))?;
            }
        }
        Ok(Status::Unfinished)
    }

    /// A crowd of variables has too few values between them.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let len = self.vars.len() as i64;
        let spare = len - dead_end.min(self.count);
        let left_out = self.rematch(dead_end, i64::MAX, spare);
        if left_out <= spare {
            return dead_end.blame_all();
        }
        dead_end.blame(self.count.at_least(len - left_out + 1));
        let is_crowded =
            |value| self.owners.get(&value).is_some_and(|&owner| self.wanted_by[owner] != UNSEEN);
        self.crowd.iter().for_each(|&place| blame_within(dead_end, self.vars[place], is_crowded));
    }
}
