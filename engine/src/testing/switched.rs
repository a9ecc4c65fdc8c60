//! A constraint under a name: switched off it rules out nothing, and switched on it is itself.

use std::sync::Arc;

use super::{Fault, Instance, Oracle, Violation};
use crate::random::Random;
use crate::{Atom, Diagnosis, Limits};

/// Gives all that was posted one name, and has a few assignments diagnosed against it.
pub(super) fn check(instance: &mut Instance, oracle: &Oracle, random: &mut Random) -> Result<(), Violation> {
    let model = &mut instance.model;
    let name = Some(model.names.place("constraint".into()));
    Arc::make_mut(&mut model.entries).iter_mut().for_each(|entry| entry.origin.name = name);
    let posted = model.entries.clone();
    for _ in 0..3 {
        let model = &mut instance.model;
        let mut atoms: Vec<Atom> = Vec::new();
        for &var in &instance.vars {
            if !atoms.iter().any(|atom| atom.var().shares_variable(var)) && !random.one_in(4) {
                atoms.push(var.is(random.pick(&model.domains.values(var).collect::<Vec<_>>())));
            }
        }
        atoms.iter().for_each(|&atom| model.post(atom));
        let model = &instance.model;
        let agrees = |tuple: &[i64]| atoms.iter().all(|&atom| instance.holds(atom, tuple) == Some(true));
        let solvable =
            oracle.solutions().any(|tuple| instance.allows(&model.domains, tuple) && agrees(tuple));
        let diagnosis =
            model.diagnose(&Limits::new()).map_err(|error| Violation::new(Fault::Unusable, error))?;
        let fault = match &diagnosis {
            Diagnosis::Satisfiable => (!solvable).then_some(Fault::AcceptedNonSolution),
            Diagnosis::Minimal(names) if !solvable && !names.is_empty() => None,
            _ => Some(Fault::LostSolution),
        };
        if let Some(fault) = fault {
            let from = instance.describe(&model.domains);
            return Err(Violation::new(
                fault,
                format!("{diagnosis:?} for {atoms:?} under a name, from {from}"),
            ));
        }
        instance.model.entries = posted.clone();
    }
    Ok(())
}
