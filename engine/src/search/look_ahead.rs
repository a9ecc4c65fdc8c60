//! What each level of inference does at a node.

use crate::domains::{Domains, Trailed};
use crate::propagation::{Halt, Inference, Network};
use crate::variables::{Atom, IntVar};

/// Probing tries only the bounds of a variable with more values than this.
const PROBED_VALUES: u64 = 1 << 12;

/// A probe vouches for this many of the variables to come, so that a huge model is not quadratic.
const VOUCHED_VARIABLES: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct LookAhead {
    pub inference: Inference,
    /// Where inference does not cascade, a variable with one value left still waits for the
    /// search to assign it. This has a cell per variable there, and is empty elsewhere.
    pub assigned: Vec<Trailed<bool>>,
}

impl LookAhead {
    pub fn new(inference: Inference, domains: &mut Domains) -> Self {
        let count = if inference.cascades() { 0 } else { domains.vars.len() };
        Self { inference, assigned: (0..count).map(|_| domains.trailed(false)).collect() }
    }

    /// The work that all searches of a solver share.
    pub fn at_model(&self, network: &mut Network) -> Result<(), Halt> {
        if self.inference.cascades() {
            network.wake_all();
            network.propagate()?;
        }
        Ok(())
    }

    /// The inference before the first decision. What is fixed by then counts as assigned.
    pub fn at_root(&self, network: &mut Network) -> Result<(), Halt> {
        if self.inference.cascades() {
            return self.cascade(network);
        }
        network.domains.settle();
        for (index, &cell) in self.assigned.iter().enumerate() {
            network.domains.set(cell, network.domains.vars[index].state.is_fixed());
        }
        for id in 0..network.propagator_count() {
            let open = self.unassigned(network, id).count();
            let looks_ahead = self.inference == Inference::ForwardChecking;
            if open == 0 || looks_ahead && (open == 1 || open < network.scope(id).len()) {
                network.run_alone(id)?;
            }
        }
        Ok(())
    }

    /// The inference after the search enforced `atom`.
    #[inline]
    pub fn after(&self, network: &mut Network, atom: Atom) -> Result<(), Halt> {
        if self.inference.cascades() {
            self.cascade(network)
        } else {
            self.check_neighbours(network, atom.index())
        }
    }

    #[inline]
    fn cascade(&self, network: &mut Network) -> Result<(), Halt> {
        network.propagate()?;
        if self.inference == Inference::Probing {
            Probing::new(&network.domains).run(network)
        } else {
            Ok(())
        }
    }

    fn check_neighbours(&self, network: &mut Network, index: usize) -> Result<(), Halt> {
        network.domains.settle();
        if !network.domains.vars[index].state.is_fixed() {
            return Ok(());
        }
        network.domains.set(self.assigned[index], true);
        for at in 0..network.users(index).len() {
            let id = network.users(index)[at];
            if self.inference == Inference::ForwardChecking || self.unassigned(network, id).next().is_none() {
                network.run_alone(id)?;
            }
        }
        Ok(())
    }

    /// From the last, which is the likeliest to be unassigned.
    #[inline]
    fn unassigned<'a>(&'a self, network: &'a Network, id: u32) -> impl Iterator<Item = &'a u32> {
        network.scope(id).iter().rev().filter(|&&index| !network.domains.get(self.assigned[index as usize]))
    }
}

/// Singleton arc consistency at one node.
///
/// If a probe survives and fixes some other variable, a probe of that value would survive too,
/// as it assumes less. Such values are passed over until the next removal.
struct Probing {
    open: Vec<Probed>,
    removals: u64,
}

struct Probed {
    var: IntVar,
    /// The values from `base` up that were seen to survive, when there had been `removals`.
    survivors: u64,
    base: i64,
    removals: u64,
}

impl Probed {
    fn bit(&self, value: i64) -> u64 {
        if value.abs_diff(self.base) < 64 { 1 << (value - self.base) } else { 0 }
    }

    fn survivors(&self, removals: u64) -> u64 {
        if self.removals == removals { self.survivors } else { 0 }
    }
}

impl Probing {
    fn new(domains: &Domains) -> Self {
        let open = domains.all_vars().filter(|&var| !domains.is_fixed(var));
        let probed = |var| Probed { var, survivors: 0, base: domains.min(var), removals: 0 };
        Self { open: open.map(probed).collect(), removals: 0 }
    }

    /// Goes round the variables until a whole round removes nothing.
    fn run(mut self, network: &mut Network) -> Result<(), Halt> {
        let (mut at, mut quiet) = (0, 0);
        while quiet < self.open.len() {
            quiet = if self.probe_variable(network, at)? { 0 } else { quiet + 1 };
            at = (at + 1) % self.open.len();
        }
        Ok(())
    }

    /// Whether it removed something that calls for another round.
    fn probe_variable(&mut self, network: &mut Network, at: usize) -> Result<bool, Halt> {
        let (var, before) = (self.open[at].var, self.removals);
        if network.domains.size(var) > PROBED_VALUES {
            // Shaving a huge domain value by value would not end, so this starts no further round.
            self.probe_value(network, at, network.domains.min(var))?;
            self.probe_value(network, at, network.domains.max(var))?;
            return Ok(false);
        }
        let mut from = IntVar::MIN;
        while !network.domains.is_fixed(var)
            && let Some(value) = network.domains.next_value(var, from)
        {
            if self.open[at].survivors(self.removals) & self.open[at].bit(value) == 0 {
                self.probe_value(network, at, value)?;
            }
            from = value + 1;
        }
        Ok(self.removals != before)
    }

    fn probe_value(&mut self, network: &mut Network, at: usize, value: i64) -> Result<(), Halt> {
        network.interrupt.tick(VOUCHED_VARIABLES as u32)?;
        let (var, level) = (self.open[at].var, network.domains.level());
        network.domains.push_level();
        network.domains.fix(var, value)?;
        let outcome = network.propagate();
        if outcome.is_ok() {
            self.note_survivors(&network.domains, at);
        }
        network.pop_to(level);
        if Halt::survived(outcome)? {
            return Ok(());
        }
        self.removals += 1;
        network.domains.remove(var, value)?;
        network.propagate()
    }

    fn note_survivors(&mut self, domains: &Domains, at: usize) {
        let (earlier, later) = self.open.split_at_mut(at + 1);
        for probed in later.iter_mut().chain(earlier).take(VOUCHED_VARIABLES) {
            if let Some(value) = domains.value(probed.var) {
                probed.survivors = probed.survivors(self.removals) | probed.bit(value);
                probed.removals = self.removals;
            }
        }
    }
}
