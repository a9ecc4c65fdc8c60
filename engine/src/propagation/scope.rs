//! Finding out which variables a propagator is about.

use super::{Inference, Misuse, Propagator, Setup};
use crate::domains::Domains;
use crate::variables::IntVar;

/// Attaches `propagator` for nothing but to add what it declares or restricts to `vars`.
/// It leaves its cells in `scratch`, and narrows nothing.
pub(crate) fn add_scope(
    mut propagator: Box<dyn Propagator>,
    scratch: &mut Domains,
    inference: Inference,
    vars: &mut Vec<IntVar>,
) -> Result<(), Misuse> {
    let mut setup = Setup::new(scratch, inference);
    setup.deferred = Some(Vec::new());
    propagator.attach(&mut setup);
    let Setup { scope, deferred, replacements, misuse, .. } = setup;
    misuse.map_or(Ok(()), Err)?;
    vars.extend(scope.into_iter().chain(deferred.into_iter().flatten().map(|(var, _)| var)));
    replacements.into_iter().flatten().try_for_each(|part| add_scope(part, scratch, inference, vars))
}
