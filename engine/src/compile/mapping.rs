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
        self.translate(|index| domains.vars[index].state.min())
    }

    /// The same from the network's values, by index.
    pub fn solution_of(&self, values: &[i64]) -> Solution {
        self.translate(|index| values[index])
    }

    #[inline]
    fn translate(&self, raw: impl Fn(usize) -> i64) -> Solution {
        let values = match &self.replacements {
            None => (0..self.var_count).map(raw).collect(),
            Some(by) => (0..self.var_count).map(|index| by.value(index, &raw)).collect(),
        };
        Solution::of(self.lineage.clone(), values, self.objectives.clone())
    }
}
