//! What each level of inference does at a node.

use super::probing::Probing;
use crate::domains::{Domains, Trailed};
use crate::propagation::{Halt, Inference, Network};
use crate::variables::Atom;

#[derive(Clone, Debug)]
pub(super) struct LookAhead {
    pub inference: Inference,
    /// Where inference does not cascade, a variable with one value left still waits for the
    /// search to assign it. This has a cell per variable there, and is empty elsewhere.
    pub assigned: Vec<Trailed<bool>>,
    /// The probing that a pause broke off.
    paused: Option<Box<Probing>>,
    /// Where inference does not cascade, the runs of propagators whose variables were all assigned.
    pub checks: u64,
}

impl LookAhead {
    pub fn new(inference: Inference, domains: &mut Domains) -> Self {
        let count = if inference.cascades() { 0 } else { domains.vars.len() };
        let assigned = (0..count).map(|_| domains.trailed(false)).collect();
        Self { inference, assigned, paused: None, checks: 0 }
    }

    /// The inference before the first decision. What is fixed by then counts as assigned.
    pub fn at_root(&mut self, network: &mut Network) -> Result<(), Halt> {
        if self.inference.cascades() {
            return self.resume(network);
        }
        network.domains.settle();
        for (index, &cell) in self.assigned.iter().enumerate() {
            network.domains.set(cell, network.domains.vars[index].state.is_fixed());
        }
        for id in 0..network.propagator_count() {
            let open = self.unassigned(network, id).count();
            let looks_ahead = self.inference == Inference::ForwardChecking;
            if open == 0 || looks_ahead && (open == 1 || open < network.scope(id).len()) {
                self.run(network, id, open == 0)?;
            }
        }
        Ok(())
    }

    /// The inference after the search enforced `atom`.
    #[inline]
    pub fn after(&mut self, network: &mut Network, atom: Atom) -> Result<(), Halt> {
        if self.inference.cascades() {
            self.cascade(network)
        } else {
            self.check_neighbours(network, atom.index())
        }
    }

    /// Goes on with the cascade that a pause broke off.
    #[inline]
    pub fn resume(&mut self, network: &mut Network) -> Result<(), Halt> {
        match self.paused.take() {
            Some(probing) => self.probe(*probing, network),
            None => self.cascade(network),
        }
    }

    /// Forgets what a pause broke off.
    #[inline]
    pub fn abandon(&mut self) {
        self.paused = None;
    }

    #[inline]
    fn cascade(&mut self, network: &mut Network) -> Result<(), Halt> {
        network.propagate()?;
        if self.inference == Inference::Probing {
            self.probe(Probing::new(&network.domains), network)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn probe(&mut self, mut probing: Probing, network: &mut Network) -> Result<(), Halt> {
        let outcome = probing.run(network);
        self.paused = matches!(outcome, Err(Halt::Stopped(_))).then(|| Box::new(probing));
        outcome
    }

    fn check_neighbours(&mut self, network: &mut Network, index: usize) -> Result<(), Halt> {
        network.domains.settle();
        if !network.domains.vars[index].state.is_fixed() {
            return Ok(());
        }
        network.domains.set(self.assigned[index], true);
        for at in 0..network.users(index).len() {
            let id = network.users(index)[at];
            let is_check = self.unassigned(network, id).next().is_none();
            if is_check || self.inference == Inference::ForwardChecking {
                self.run(network, id, is_check)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn run(&mut self, network: &mut Network, id: u32, is_check: bool) -> Result<(), Halt> {
        let before = network.propagations;
        let outcome = network.run_alone(id);
        self.checks += if is_check { network.propagations - before } else { 0 };
        outcome
    }

    /// From the last, which is the likeliest to be unassigned.
    #[inline]
    fn unassigned<'a>(&'a self, network: &'a Network, id: u32) -> impl Iterator<Item = &'a u32> {
        network.scope(id).iter().rev().filter(|&&index| !network.domains.get(self.assigned[index as usize]))
    }
}
