//! From a description to something that runs.

use super::{Model, ModelError, Part};
use crate::propagation::{Inference, Network, NetworkBuilder};

impl Model {
    /// The model's propagators, attached but not yet run, and whether its facts hold together.
    pub(crate) fn network(
        &self,
        inference: Inference,
        profiled: bool,
    ) -> Result<(Network, bool), ModelError> {
        self.check()?;
        let mut builder = NetworkBuilder::new(self.domains.clone(), inference, profiled);
        // Facts go first, so that propagators size themselves by the narrowed domains.
        let facts_hold = self.parts.iter().all(|(part, _)| match part {
            Part::Fact(atom) => builder.domains.enforce(*atom).is_ok(),
            Part::Propagator(_) => true,
        });
        builder.domains.settle();
        for (part, origin) in &self.parts {
            if let Part::Propagator(propagator) = part {
                builder
                    .attach(propagator.clone())
                    .map_err(|misuse| ModelError::misuse(misuse).at(origin.location))?;
            }
        }
        Ok((builder.build(), facts_hold))
    }
}
