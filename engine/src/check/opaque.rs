//! Checking a user's propagators, by running copies of them on fixed domains.

use crate::compile::{apply_facts, compile_entries};
use crate::domains::Shape;
use crate::error::ModelError;
use crate::model::{Entry, Model};
use crate::propagation::{Inference, Network, NetworkBuilder};
use crate::variables::Atom;

/// A network of the opaque statements alone, each under a switch of its own.
#[derive(Clone)]
pub(super) struct OpaqueChecks {
    network: Network,
    /// Each statement's place in the model, and its switch.
    switches: Vec<(usize, Atom)>,
}

impl OpaqueChecks {
    /// `None` if the model has no such statement.
    pub fn new(model: &Model) -> Result<Option<Self>, ModelError> {
        let opaque = model.entries.iter().enumerate().filter(|(_, entry)| entry.is_opaque());
        let (places, entries): (Vec<usize>, Vec<Entry>) =
            opaque.map(|(place, entry)| (place, entry.clone())).unzip();
        if entries.is_empty() {
            return Ok(None);
        }
        let mut declared = model.domains.clone();
        // A propagator may size itself by its domains, so it gets them as a search gives them.
        apply_facts(model.entries.iter().filter(|entry| entry.origin.name.is_none()), &mut declared);
        let switch = |place| (place, declared.declare(&[0, 1].into(), Shape::Word).at_least(1));
        let switches: Vec<_> = places.into_iter().map(switch).collect();
        let mut builder = NetworkBuilder::new(declared.clone(), Inference::Mac, false);
        compile_entries(&entries, |at| Some(switches[at].1), &mut declared, &mut builder)?;
        Ok(Some(Self { network: builder.build(), switches }))
    }

    /// The places of the statements that `values` break. None is found where they break a fact.
    pub fn broken_by(&mut self, values: &[i64]) -> Vec<usize> {
        let Self { network, switches } = self;
        let domains = &mut network.domains;
        domains.push_level();
        let is_fixed =
            values.iter().enumerate().all(|(index, &value)| domains.fix(domains.var(index), value).is_ok());
        // Only its switch wakes a statement, and that tells it to look at everything.
        domains.settle();
        let is_broken = |&&(_, switch): &&(usize, Atom)| {
            network.domains.push_level();
            let holds = network.domains.enforce(switch).is_ok() && network.propagate().is_ok();
            network.pop_to(1);
            !holds
        };
        let broken =
            switches.iter().filter(|_| is_fixed).filter(is_broken).map(|&(place, _)| place).collect();
        network.pop_to(0);
        broken
    }
}
