//! Why a model, or a set of assumptions, has no solution.

use std::collections::HashSet;

use super::worker::{Progress, Worker};
use super::{Limits, Search, Solver};
use crate::model::{Model, ModelError};
use crate::propagation::Stopped;
use crate::variables::Atom;

/// Which of some suspects cannot hold together: the result of [`Solver::diagnose`] and
/// [`Model::diagnose`]. The suspects keep the order in which they were given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Diagnosis<T> {
    /// There is a solution, so nothing is to blame.
    Satisfiable,
    /// These cannot all hold, but without any one of them the rest can.
    /// If there are none, the model has no solution even without the suspects.
    Minimal(Vec<T>),
    /// These cannot all hold. The search was stopped before it knew whether all are needed.
    Sufficient(Vec<T>, Stopped),
    /// The search was stopped before it knew whether there is a solution.
    Unknown(Stopped),
}

impl Solver {
    /// A minimal set of the [assumptions](Self::assume) that contradict each other.
    /// It takes up to one learning search per assumption, all within the solver's limits.
    pub fn diagnose(&self) -> Diagnosis<Atom> {
        diagnose(self.worker.clone(), &self.limits, &self.assumptions, |place| self.assumptions[place])
    }
}

impl Model {
    /// A minimal set of [named](Self::post_named) constraints that contradict each other.
    /// Constraints with no name are taken to hold.
    ///
    /// ```
    /// use arcwise::{Diagnosis, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (ann, bob) = (model.int_var(1..=5), model.int_var(1..=5));
    /// model.post_named("Ann on Monday", ann.is(1));
    /// model.post_named("Bob not on Friday", bob.is_not(5));
    /// model.post_named("Bob by Monday", bob.at_most(1));
    /// model.post(ann.ne(bob));
    /// let diagnosis = model.diagnose(&Limits::new())?;
    /// assert_eq!(diagnosis, Diagnosis::Minimal(vec!["Ann on Monday", "Bob by Monday"]));
    /// # Ok::<(), arcwise::ModelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The model's first mistake.
    pub fn diagnose(&self, limits: &Limits) -> Result<Diagnosis<&str>, ModelError> {
        let (network, switches) = self.switchable_network()?;
        let names: Vec<_> = self.names.all.iter().map(String::as_str).collect();
        Ok(diagnose(Worker::new(network, &Search::new(), None)?, limits, &switches, |place| names[place]))
    }
}

fn diagnose<T>(
    mut worker: Worker,
    limits: &Limits,
    suspects: &[Atom],
    label: impl Fn(usize) -> T,
) -> Diagnosis<T> {
    worker.insist_on_learning();
    worker.set_limits(limits);
    let mut blamed = match worker.start(&[], None).and_then(|()| refute(&mut worker, suspects)) {
        Ok(Some(blamed)) => blamed,
        Ok(None) => return Diagnosis::Satisfiable,
        Err(stopped) => return Diagnosis::Unknown(stopped),
    };
    let outcome = shrink(&mut worker, &mut blamed);
    let mut blamed: HashSet<Atom> = blamed.into_iter().collect();
    let labels = (0..suspects.len()).filter(|&place| blamed.remove(&suspects[place])).map(label).collect();
    match outcome {
        Ok(()) => Diagnosis::Minimal(labels),
        Err(stopped) => Diagnosis::Sufficient(labels, stopped),
    }
}

/// Tries to do without each atom in turn. The nogoods of each try serve the next.
fn shrink(worker: &mut Worker, blamed: &mut Vec<Atom>) -> Result<(), Stopped> {
    let mut needed = 0;
    while needed < blamed.len() {
        let others = [&blamed[..needed], &blamed[needed + 1..]].concat();
        match refute(worker, &others)? {
            // Every refutation keeps the atoms found to be needed, so they stay in front.
            Some(fewer) => *blamed = fewer,
            None => needed += 1,
        }
    }
    Ok(())
}

/// Those of `atoms`, in their order, that a refutation takes. `None` if they have a solution.
fn refute(worker: &mut Worker, atoms: &[Atom]) -> Result<Option<Vec<Atom>>, Stopped> {
    worker.resume(atoms)?;
    if worker.advance()? == Progress::Solution {
        return Ok(None);
    }
    let mut blamed: HashSet<Atom> = worker.decisions_to_blame(atoms).into_iter().collect();
    Ok(Some(atoms.iter().copied().filter(|atom| blamed.remove(atom)).collect()))
}
