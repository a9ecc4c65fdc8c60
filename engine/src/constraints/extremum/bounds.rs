use super::blame::blame_extremum;
use super::long::LongExtremum;
use crate::constraints::toolkit::LONG;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status, Trailed};

#[derive(Clone)]
pub(super) struct Extremum {
    vars: Vec<IntVar>,
    result: IntVar,
    /// The variables after this many lie wholly below the result.
    candidates: Trailed<usize>,
}

impl Extremum {
    pub fn new(vars: Vec<IntVar>, result: IntVar) -> Self {
        Self { vars, result, candidates: Trailed::default() }
    }
}

impl Propagator for Extremum {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if self.vars.len() > LONG {
            return setup.replace_with([LongExtremum::new(&self.vars, self.result)]);
        }
        self.vars.iter().chain([&self.result]).for_each(|&var| setup.watch(var, Event::Bounds));
        self.candidates = setup.trailed(self.vars.len());
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (result, known) = (self.result, domains.get(self.candidates));
        let (floor, ceiling) = (domains.min(result), domains.max(result));
        let (mut count, mut place) = (known, 0);
        let (mut low, mut high) = (floor, i64::MIN);
        while place < count {
            let var = self.vars[place];
            domains.set_max(var, ceiling)?;
            if domains.max(var) < floor {
                count -= 1;
                self.vars.swap(place, count);
            } else {
                (low, high) = (low.max(domains.min(var)), high.max(domains.max(var)));
                place += 1;
            }
        }
        if count == 0 {
            return Err(Conflict);
        }
        if count != known {
            domains.set(self.candidates, count);
        }
        domains.set_min(result, low)?;
        domains.set_max(result, high)?;
        // A bound that skips holes goes further than it was asked to.
        let mut exact = (domains.min(result), domains.max(result)) == (low, high);
        if count == 1 {
            domains.set_min(self.vars[0], low)?;
            exact &= domains.min(self.vars[0]) == low;
        }
        Ok(match exact {
            true if low == high && (count == 1 || low > floor) => Status::Entailed,
            true => Status::Fixpoint,
            false => Status::Unfinished,
        })
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        blame_extremum(dead_end, &self.vars, self.result);
    }
}
