//! What was posted, as data: checked against assignments, and saved.

use super::{Fault, Instance, Oracle, Violation};
use crate::random::Random;

const SAMPLES: usize = 8;

/// Has the model check some solutions and some random assignments.
pub(super) fn check(instance: &Instance, oracle: &Oracle, random: &mut Random) -> Result<(), Violation> {
    let (model, vars) = (&instance.model, &instance.vars);
    let solutions: Vec<_> =
        oracle.solutions().filter(|tuple| instance.allows(&model.domains, tuple)).collect();
    #[cfg(feature = "serde")]
    if let Ok(saved) = model.to_json() {
        let loaded =
            crate::Model::from_json(&saved).map_err(|error| Violation::new(Fault::Unusable, error))?;
        if loaded.to_string() != model.to_string() || loaded.to_json().as_ref() != Ok(&saved) {
            return Err(Violation::new(
                Fault::Unusable,
                format!("it is not the same after loading:\n{loaded}"),
            ));
        }
    }
    for _ in 0..SAMPLES {
        let tuple: Vec<i64> = match solutions.is_empty() || random.one_in(2) {
            true => vars.iter().map(|&var| random.pick(&Vec::from_iter(model.domains.values(var)))).collect(),
            false => random.pick(&solutions).to_vec(),
        };
        // With a variable that is repeated, or one that `post` made, the tuple may be no assignment.
        let Ok(breaches) = model.breaches(vars.iter().zip(tuple.iter().copied())) else { continue };
        match (breaches.first(), solutions.contains(&&tuple[..])) {
            (Some(breach), true) => {
                return Err(Violation::new(Fault::LostSolution, format!("{tuple:?}: {breach}")));
            }
            (None, false) => {
                return Err(Violation::new(
                    Fault::AcceptedNonSolution,
                    format!("{tuple:?} passes the check of\n{model}"),
                ));
            }
            _ => {}
        }
    }
    Ok(())
}
