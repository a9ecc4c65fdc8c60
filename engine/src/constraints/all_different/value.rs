use super::crowd::{CROWD, Crowd};
use crate::constraints::NotEqual;
use crate::constraints::toolkit::{TrailedBits, blame_taken, flag};
use crate::{Conflict, DeadEnd, Domains, Event, IntSet, IntVar, Priority, Propagator, Setup, Status};

/// Removes the value of each fixed variable from the others.
#[derive(Clone)]
pub(super) struct ValueElimination {
    vars: Vec<IntVar>,
    except: IntSet,
    /// The places whose value has not been removed from the others yet.
    open: TrailedBits,
}

impl ValueElimination {
    pub fn new(vars: Vec<IntVar>, except: IntSet) -> Self {
        Self { vars, except, open: TrailedBits::default() }
    }
}

impl Propagator for ValueElimination {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        let vars = &self.vars;
        if !setup.inference().cascades() && self.except.is_empty() {
            let pairs = |place: usize| vars[..place].iter().map(move |&x| NotEqual::new(x, vars[place]));
            return setup.replace_with((0..vars.len()).flat_map(pairs));
        }
        if vars.len() > CROWD && self.except.is_empty() {
            return setup.replace_with([Crowd::new(vars, CROWD)]);
        }
        if self.except.is_empty() {
            setup.implies_distinct(vars);
        }
        setup.name("AllDifferent (value)");
        setup.priority(Priority::new(4));
        for (place, &var) in vars.iter().enumerate() {
            setup.watch_flagged(var, Event::Fixed, flag(place));
        }
        self.open = TrailedBits::full(setup, vars.len());
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (vars, open) = (&self.vars[..], &self.open);
        let mut pending = domains.flags();
        while pending != 0 {
            open.try_each(domains, std::mem::take(&mut pending), |domains, place| {
                let Some(value) = domains.value(vars[place]) else { return Ok(()) };
                open.remove(domains, place);
                if !self.except.is_empty() && self.except.contains(value) {
                    return Ok(());
                }
                domains.note(place as u64);
                open.try_each(domains, u64::MAX, |domains, other| {
                    if domains.remove(vars[other], value)? && domains.is_fixed(vars[other]) {
                        pending |= flag(other);
                    }
                    Ok(())
                })
            })?;
        }
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        blame_taken(dead_end, &self.vars, dead_end.note() as usize);
    }
}
