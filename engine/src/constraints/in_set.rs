use std::ops::Not;
use std::sync::Arc;

use super::clause::AnyOf;
use super::reify::Reifiable;
use crate::propagation::Member;
use crate::statement::{Atoms, Claim, Compiler, Shared, Spelling, Values, claim};
use crate::{Atom, Constraint, Domains, IntSet, IntVar, LinearExpr, Model, ModelError};

/// A variable takes a value of a set. `!InSet::new(..)` keeps it out of the set.
///
/// Domain consistent, also when [reified](Reifiable), in time linear in the set's ranges.
/// Under a condition, a gap of over 8,192 values in a domain of as many moves only the bounds.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::InSet;
///
/// let mut model = Model::new();
/// let x = model.int_var(1..=9);
/// model.post(!InSet::new(x, [2, 3, 5, 7]));
/// assert_eq!(model.solver()?.count().exact(), Ok(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct InSet {
    var: LinearExpr,
    set: IntSet,
}

impl InSet {
    /// `var` is one of `values`.
    pub fn new(var: impl Into<LinearExpr>, values: impl Into<IntSet>) -> Self {
        Self { var: var.into(), set: values.into() }
    }

    fn post_tied(self, truth: Option<Atom>, model: &mut Model) -> Result<(), ModelError> {
        let var = model.define(self.var);
        model.state(Membership { var, set: self.set, truth })
    }
}

impl Not for InSet {
    type Output = Self;

    fn not(self) -> Self {
        Self { var: self.var, set: self.set.complement() }
    }
}

impl Constraint for InSet {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.post_tied(None, model)
    }
}

impl Reifiable for InSet {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.under(condition, |model| self.post(model))
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        (!self).post_if(condition, model)
    }

    fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        self.post_tied(Some(condition), model)
    }
}

claim! {
    Membership as "in_set" {
        var: IntVar,
        set: IntSet,
        /// With this, the variable is in the set just where it holds.
        truth: Option<Atom>,
    }
}

impl Membership {
    pub fn shared(var: IntVar, set: IntSet, truth: Option<Atom>) -> Shared {
        Arc::new(Self { var, set, truth })
    }

    /// The same as clauses, where one atom or none says as much.
    fn as_clauses(&self, declared: &Domains) -> Option<Vec<Shared>> {
        let (var, domain) = (self.var, declared.to_set(self.var));
        let (inside, outside) = (domain.intersection(&self.set), domain.intersection(&self.set.complement()));
        let atom = match (inside.bounds(), outside.bounds()) {
            (_, None) => return Some(AnyOf::tied(None, self.truth)),
            (None, _) => None,
            (Some((first, last)), _) if first == last => Some(var.is(first)),
            (Some((_, last)), Some((first, _))) if last < first => Some(var.at_most(last)),
            (Some((first, _)), Some((_, last))) if last < first => Some(var.at_least(first)),
            (_, Some((first, last))) if first == last => Some(var.is_not(first)),
            _ => return None,
        };
        Some(AnyOf::tied(Some(Atoms::from_iter(atom)), self.truth))
    }
}

impl Claim for Membership {
    fn holds(&self, values: Values<'_>) -> bool {
        values.agree(self.truth, self.set.contains(values.of(self.var)))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        if let Some(clauses) = self.as_clauses(compiler.declared) {
            return clauses.iter().try_for_each(|clause| clause.compile(compiler));
        }
        compiler.under(self.truth.as_slice(), |compiler| compiler.post(Member::new(self.var, &self.set)))?;
        let Some(truth) = self.truth else { return Ok(()) };
        compiler.under(&[!truth], |compiler| compiler.post(Member::new(self.var, &self.set.complement())))
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        match self.truth.and_then(|truth| declared.truth(truth)) {
            Some(true) => Some(vec![Self::shared(self.var, self.set.clone(), None)]),
            Some(false) => Some(vec![Self::shared(self.var, self.set.complement(), None)]),
            None => self.as_clauses(declared),
        }
    }

    fn result(&self, declared: &Domains) -> Option<IntVar> {
        declared.indicator(self.truth?)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        Some(self.set.contains(values.of(self.var)).into())
    }

    fn spell(&self, spelling: &Spelling<'_>) -> String {
        let (var, others) = (spelling.var(self.var), self.set.complement());
        let claim = if others.len() < self.set.len() {
            format!("{var} ∉ {}", Spelling::set(&others))
        } else {
            format!("{var} ∈ {}", Spelling::set(&self.set))
        };
        spelling.tied(self.truth, claim)
    }
}
