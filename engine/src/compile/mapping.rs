use std::sync::Arc;

use crate::domains::Domains;
use crate::error::ModelError;
use crate::model::{Model, Solution};
use crate::presolve::Replacements;
use crate::statement::Substitution;
use crate::variables::{Atom, IntVar, Lineage, ModelId};

/// Between the user's variables and the network's.
#[derive(Debug)]
pub(crate) struct Mapping {
    lineage: Lineage,
    var_count: usize,
    objectives: Option<Arc<[IntVar]>>,
    replacements: Option<Replacements>,
}

impl Mapping {
    pub(super) fn new(model: &Model, replacements: Option<Replacements>) -> Self {
        Self {
            lineage: model.domains.lineage.clone(),
            var_count: model.domains.vars.len(),
            objectives: (!model.objectives.is_empty())
                .then(|| model.objectives.iter().map(|objective| objective.shown).collect()),
            replacements,
        }
    }

    /// A user's atom in the network's terms.
    #[inline]
    pub fn atom(&self, atom: Atom) -> Result<Atom, ModelError> {
        if atom.index() >= self.var_count || atom.model() != self.lineage.owner(atom.index()) {
            return Err(self.refuse(atom));
        }
        Ok(self.replacements.as_ref().map_or(atom, |replacements| replacements.atom(atom)))
    }

    #[cold]
    fn refuse(&self, atom: Atom) -> ModelError {
        match atom.model() {
            ModelId::OVERFLOWED => ModelError::out_of_range("a variable plus its offset"),
            model if model == self.lineage.owner(atom.index()) => ModelError::new(
                "this variable was made after the solver; make the solver again, or use a `Session`",
            ),
            _ => ModelError::misuse(crate::propagation::Misuse::ForeignVariable),
        }
    }

    /// The user's solution, from the network's.
    pub fn solution(&self, domains: &Domains) -> Solution {
        let values = match &self.replacements {
            None => domains.vars[..self.var_count].iter().map(|domain| domain.state.min()).collect(),
            Some(by) => (0..self.var_count).map(|index| by.value(domains.var(index), domains)).collect(),
        };
        Solution::of(self.lineage.clone(), values, self.objectives.clone())
    }
}
