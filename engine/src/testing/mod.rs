//! Checks a propagator or a constraint against brute force.

mod instance;
mod oracle;
mod statements;
mod switched;
mod walk;

use std::collections::BTreeSet;

use instance::Instance;
use oracle::Oracle;

use crate::random::Random;
use crate::{Inference, IntSet, IntVar, Model, Search, Solver};

const LEVELS: [Inference; 6] = [
    Inference::Auto,
    Inference::Backtrack,
    Inference::ForwardChecking,
    Inference::Mac,
    Inference::Probing,
    Inference::Learning,
];

/// How much a propagator claims to remove. Repeated variables are exempt from the claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Consistency {
    /// It only has to reject a full assignment that is no solution.
    #[default]
    Checking,
    /// With one variable left open, every value of it is part of a solution.
    Forward,
    /// Each bound is part of a solution in which the others are integers between their bounds.
    Bounds,
    /// Every value is part of a solution: generalised arc consistency.
    Domain,
}

/// What a propagator did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The model was refused or is too big for brute force, or there were no rounds.
    Unusable,
    /// It removed a value that a solution has, or failed where there is a solution.
    LostSolution,
    /// It let a full assignment through that is no solution.
    AcceptedNonSolution,
    /// It removed less than it claims.
    Inconsistent,
    /// Its explanation has an untrue atom, or does not imply what it is to explain.
    WrongExplanation,
    /// It gave the default explanation although it claims sharp ones.
    BluntExplanation,
}

/// A failed check, with the case that shows it.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{fault:?}: {case}")]
pub struct Violation {
    fault: Fault,
    case: String,
}

impl Violation {
    fn new(fault: Fault, case: impl ToString) -> Self {
        Self { fault, case: case.to_string() }
    }

    /// The kind of mistake.
    pub fn fault(&self) -> Fault {
        self.fault
    }
}

/// Readable, since tests show it through `unwrap`.
impl std::fmt::Debug for Violation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// Compares a constraint with a plain statement of its rule, on many seeded random cases.
///
/// Each round takes random parts of the given domains, behind offset and negated views and in
/// each of the engine's representations, and at times passes one variable in two places. It
/// walks up and down a search tree, checking every node and every explanation against brute
/// force, and then lists the solutions at every level of [`Inference`]. Last, it gives the constraint
/// a name, and checks that it rules out nothing while it is switched off.
///
/// ```
/// use arcwise::constraints::AllDifferent;
/// use arcwise::testing::{Consistency, Harness};
///
/// Harness::new([1..=3, 1..=3, 1..=4]).claims(Consistency::Forward).check(
///     |model, vars| model.post(AllDifferent::new(vars)),
///     |x| x[0] != x[1] && x[0] != x[2] && x[1] != x[2],
/// )?;
/// # Ok::<(), arcwise::testing::Violation>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Harness {
    domains: Vec<IntSet>,
    consistency: Consistency,
    sharp: bool,
    rounds: u32,
    seed: u64,
}

impl Harness {
    /// A harness with one variable per domain. Together they may have up to a million
    /// assignments; a few thousand keep a test quick.
    pub fn new<D: Into<IntSet>>(domains: impl IntoIterator<Item = D>) -> Self {
        let domains = domains.into_iter().map(Into::into).collect();
        Self { domains, consistency: Consistency::default(), sharp: false, rounds: 60, seed: 0 }
    }

    /// Also checks that propagation reaches `consistency`.
    pub fn claims(self, consistency: Consistency) -> Self {
        Self { consistency, ..self }
    }

    /// Also checks that the default explanation is never used, unless a variable is repeated.
    pub fn claims_sharp_explanations(self) -> Self {
        Self { sharp: true, ..self }
    }

    /// Sets the number of rounds: at least 1, and 60 by default.
    pub fn rounds(self, rounds: u32) -> Self {
        Self { rounds, ..self }
    }

    /// Sets the seed of the random cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Checks what `post` posts on the variables against `accepts`, which says whether their
    /// values are a solution. Further variables that `post` makes are left out of the comparison.
    ///
    /// # Errors
    ///
    /// The first [`Fault`] found, with the case that shows it.
    pub fn check(
        &self,
        post: impl Fn(&mut Model, &[IntVar]),
        accepts: impl Fn(&[i64]) -> bool,
    ) -> Result<(), Violation> {
        if self.rounds == 0 {
            return Err(Violation::new(
                Fault::Unusable,
                "no round was asked for, so nothing would be checked",
            ));
        }
        let oracle = Oracle::new(&self.domains, self.consistency == Consistency::Bounds, accepts)?;
        let mut random = Random::new(self.seed);
        for round in 0..self.rounds {
            let mut instance = Instance::new(&self.domains, round > 0, &mut random);
            post(&mut instance.model, &instance.vars);
            instance.model.take_warnings();
            walk::check(self, &instance, &oracle, &mut random)?;
            LEVELS.into_iter().try_for_each(|level| check_solutions(&instance, &oracle, level))?;
            statements::check(&instance, &oracle, &mut random)?;
            switched::check(&mut instance, &oracle, &mut random)?;
        }
        Ok(())
    }
}

fn check_solutions(instance: &Instance, oracle: &Oracle, inference: Inference) -> Result<(), Violation> {
    let search = Search::new().inference(inference).distinct_on(&instance.vars);
    let mut solver =
        Solver::new(&instance.model, &search).map_err(|error| Violation::new(Fault::Unusable, error))?;
    let domains = &instance.model.domains;
    let mut expected: BTreeSet<_> =
        oracle.solutions().filter(|tuple| instance.allows(domains, tuple)).collect();
    let case = |tuple: &[i64]| format!("{tuple:?} under {inference}, from {}", instance.describe(domains));
    for solution in solver.solutions().flatten() {
        let tuple = solution.values(&instance.vars);
        if !expected.remove(&tuple[..]) {
            return Err(Violation::new(Fault::AcceptedNonSolution, case(&tuple)));
        }
    }
    expected.first().map_or(Ok(()), |tuple| Err(Violation::new(Fault::LostSolution, case(tuple))))
}
