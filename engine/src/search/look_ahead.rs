//! What each level of inference does at a node.

use crate::domains::{Domains, Trailed};
use crate::propagation::{Halt, Inference, Network};
use crate::variables::{Atom, IntVar};

/// Probing tries only the bounds of a variable with more values than this.
const PROBED_VALUES: u64 = 1 << 12;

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
        if self.inference == Inference::Probing { probe(network) } else { Ok(()) }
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

    #[inline]
    fn unassigned<'a>(&'a self, network: &'a Network, id: u32) -> impl Iterator<Item = &'a u32> {
        network.scope(id).iter().filter(|&&index| !network.domains.get(self.assigned[index as usize]))
    }
}

/// Goes round the variables until a whole round removes nothing.
fn probe(network: &mut Network) -> Result<(), Halt> {
    let count = network.domains.vars.len();
    let (mut index, mut quiet) = (0, 0);
    while quiet < count {
        let removed = probe_variable(network, network.domains.var(index))?;
        quiet = if removed { 0 } else { quiet + 1 };
        index = (index + 1) % count;
    }
    Ok(())
}

fn probe_variable(network: &mut Network, var: IntVar) -> Result<bool, Halt> {
    if network.domains.size(var) > PROBED_VALUES {
        // Shaving a huge domain value by value would not end, so this starts no further round.
        for view in [var, -var] {
            probe_value(network, view, network.domains.min(view))?;
        }
        return Ok(false);
    }
    let (mut from, mut removed) = (IntVar::MIN, false);
    while !network.domains.is_fixed(var)
        && let Some(value) = network.domains.next_value(var, from)
    {
        removed |= probe_value(network, var, value)?;
        from = value + 1;
    }
    Ok(removed)
}

fn probe_value(network: &mut Network, var: IntVar, value: i64) -> Result<bool, Halt> {
    network.interrupt.tick(1)?;
    let level = network.domains.level();
    network.domains.push_level();
    network.domains.fix(var, value)?;
    let outcome = network.propagate();
    network.pop_to(level);
    if Halt::survived(outcome)? {
        return Ok(false);
    }
    network.domains.remove(var, value)?;
    network.propagate().map(|()| true)
}
