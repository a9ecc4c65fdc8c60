//! From a description to something that runs.

use super::{Model, ModelError, Origin, Part};
use crate::domains::Shape;
use crate::propagation::{Boxed, Conditional, Inference, Member, Network, NetworkBuilder};
use crate::variables::Atom;

impl Model {
    /// The model's propagators, attached but not yet run, and whether its facts hold together.
    pub(crate) fn network(
        &self,
        inference: Inference,
        profiled: bool,
    ) -> Result<(Network, bool), ModelError> {
        self.compile(NetworkBuilder::new(self.domains.clone(), inference, profiled), &[])
    }

    /// Like [`network`](Self::network), but the constraints of each name hold only if its switch does.
    pub(crate) fn switchable_network(&self) -> Result<((Network, bool), Vec<Atom>), ModelError> {
        let mut domains = self.domains.clone();
        let switch = |_| domains.declare(&[0, 1].into(), Shape::Word).at_least(1);
        let switches: Vec<Atom> = (0..self.names.len()).map(switch).collect();
        Ok((self.compile(NetworkBuilder::new(domains, Inference::Learning, false), &switches)?, switches))
    }

    fn compile(&self, mut builder: NetworkBuilder, switches: &[Atom]) -> Result<(Network, bool), ModelError> {
        self.check()?;
        let switch = |origin: &Origin| switches.get(origin.name? as usize).copied();
        // Facts go first, so that propagators size themselves by the narrowed domains.
        let facts_hold = self.parts.iter().all(|(part, origin)| match (part, switch(origin)) {
            (Part::Fact(atom), None) => builder.domains.enforce(*atom).is_ok(),
            _ => true,
        });
        builder.domains.settle();
        for (part, origin) in &self.parts {
            let propagator = match (part, switch(origin)) {
                (Part::Fact(_), None) => continue,
                (Part::Propagator(propagator), None) => propagator.clone(),
                (Part::Fact(atom), Some(switch)) => {
                    Box::new(Conditional::new(&[switch], Member::new(atom.var(), &atom.values())))
                }
                (Part::Propagator(propagator), Some(switch)) => {
                    Box::new(Conditional::new(&[switch], Boxed(propagator.clone())))
                }
            };
            builder.attach(propagator).map_err(|misuse| ModelError::misuse(misuse).at(origin.location))?;
        }
        let possible = facts_hold && !builder.refuted;
        Ok((builder.build(), possible))
    }
}
