use std::sync::Arc;

use super::breach::Breach;
use super::opaque::OpaqueChecks;
use crate::compile::Growing;
use crate::error::ModelError;
use crate::model::{Model, Solution};
use crate::statement::Values;
use crate::variables::Atom;

/// Checks one assignment after another against a model as it was.
#[derive(Clone)]
pub(crate) struct Checker {
    model: Arc<Model>,
    /// Per name, the atom under which its constraints have to hold. With none, they always have to.
    switches: Arc<[Atom]>,
    /// Made on first use.
    opaque: Option<Option<Box<OpaqueChecks>>>,
}

impl Checker {
    pub fn new(model: &Model) -> Self {
        Self { model: Arc::new(model.twin()), switches: Arc::default(), opaque: None }
    }

    /// A checker that passes over the names that a solution has switched off.
    pub fn with_switches(growing: &Growing) -> Self {
        Self { switches: growing.switches().map(|(_, switch)| switch).collect(), ..Self::new(&growing.model) }
    }

    pub fn check(&mut self, solution: &Solution) -> Result<(), Breach> {
        let breaches = self.breaches(&solution.values).expect("a model that was compiled has no mistake");
        breaches.into_iter().next().map_or(Ok(()), Err)
    }

    /// What `values`, one for each variable, break. If any is outside its domain, only such are named.
    pub(super) fn breaches(&mut self, values: &[i64]) -> Result<Vec<Breach>, ModelError> {
        let model = &*self.model;
        let strays =
            model.variables().zip(values).filter(|&(var, &value)| !model.domains.contains(var, value));
        let strays: Vec<_> = strays.map(|(var, &value)| Breach::of_domain(model, var, value)).collect();
        if !strays.is_empty() {
            return Ok(strays);
        }
        if self.opaque.is_none() {
            self.opaque = Some(OpaqueChecks::new(model)?.map(Box::new));
        }
        let mut broken =
            self.opaque.iter_mut().flatten().next().map_or_else(Vec::new, |checks| checks.broken_by(values));
        let values = Values(&|index| values[index]);
        broken.extend((0..model.entries.len()).filter(|&place| !model.entries[place].holds(values)));
        broken.retain(|&place| {
            let switch = model.entries[place].origin.name.and_then(|name| self.switches.get(name as usize));
            switch.is_none_or(|&switch| values.is(switch))
        });
        broken.sort_unstable();
        Ok(broken.into_iter().map(|place| Breach::of_statement(model, place, values)).collect())
    }
}
