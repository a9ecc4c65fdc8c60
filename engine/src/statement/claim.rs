use std::any::Any;
use std::sync::Arc;

use super::compiler::Compiler;
use super::fields::{Fields, Substitution};
use super::spelling::Spelling;
use super::values::Values;
use crate::domains::Domains;
use crate::error::ModelError;
use crate::variables::IntVar;

/// Models, their clones and their solvers share claims.
pub(crate) type Shared = Arc<dyn Claim>;

/// What a statement says of its variables, apart from its conditions and its name.
///
/// Where a method takes `declared`, those are the domains before any propagation, and they have
/// every variable of the claim.
pub(crate) trait Claim: Fields + Copied + Any + Send + Sync {
    /// Refuses arguments that the other methods cannot work with. Posting and loading both ask.
    fn validate(&self, _declared: &Domains) -> Result<(), ModelError> {
        Ok(())
    }

    /// Whether it is true of a full assignment. This shares nothing with the propagators.
    fn holds(&self, values: Values<'_>) -> bool;

    /// Posts the propagators and clauses that stand for it.
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError>;

    /// Simpler claims that together say the same within `declared`, if there are such.
    fn simplify(&self, _declared: &Domains) -> Option<Vec<Shared>> {
        None
    }

    /// The view that the other arguments leave at most one value for, if there is such.
    fn result(&self, _declared: &Domains) -> Option<IntVar> {
        None
    }

    /// The value of the [`result`](Self::result), which is not read, if the others allow it one.
    fn evaluate(&self, _values: Values<'_>) -> Option<i64> {
        None
    }

    /// The small claims that it stands for in the textbook algorithms, if it is a global one.
    fn parts(&self) -> Option<Vec<Shared>> {
        None
    }

    /// The claim as people read it.
    fn spell(&self, spelling: &Spelling<'_>) -> String {
        spelling.call(self)
    }
}

/// Implemented for every claim that is `Clone`.
pub(crate) trait Copied {
    fn substituted(&self, by: &dyn Substitution) -> Shared;
}

impl<C: Claim + Clone> Copied for C {
    fn substituted(&self, by: &dyn Substitution) -> Shared {
        let mut copy = self.clone();
        copy.substitute(by);
        Arc::new(copy)
    }
}

impl dyn Claim {
    pub fn downcast<C: Claim>(&self) -> Option<&C> {
        (self as &dyn Any).downcast_ref()
    }

    /// Visits the variables, each with whether its value is used, and not only an atom about it.
    pub fn each_var(&self, mut visit: impl FnMut(IntVar, bool)) {
        self.each_argument(&mut |_, argument| argument.each_var(&mut visit));
    }

    /// [Validates](Claim::validate) a claim whose variables are not yet known to be the model's.
    pub fn admit(&self, declared: &Domains) -> Result<(), ModelError> {
        let mut outcome = Ok(());
        self.each_var(|var, _| outcome = outcome.and(declared.check(var)));
        outcome.map_err(ModelError::misuse)?;
        self.validate(declared)
    }
}
