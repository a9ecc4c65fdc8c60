//! Variables that are functions of earlier ones.

use crate::domains::Domains;
use crate::model::{Entry, Model};
use crate::statement::Values;
use crate::variables::{IntVar, VarSet};

#[derive(Clone)]
pub(crate) struct Definition {
    pub entry: Entry,
    pub result: IntVar,
}

impl Definition {
    /// The value of the variable behind the result, if its inputs leave it one.
    pub fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        self.entry.claim.evaluate(values).map(|value| self.result.to_raw(value))
    }
}

/// Per variable, a statement that gives its value from fixed variables and earlier ones.
pub(crate) struct Definitions(Vec<Option<Box<Definition>>>);

impl Definitions {
    /// Those of the open variables that are `wanted`.
    pub fn new(entries: &[Entry], declared: &Domains, wanted: impl Fn(usize) -> bool) -> Self {
        let mut definitions = vec![None; declared.vars.len()];
        for entry in entries.iter().filter(|entry| entry.conditions.is_empty()) {
            let Some(result) = entry.claim.result(declared) else { continue };
            let (index, mut not_earlier) = (result.index(), 0);
            if wanted(index) && definitions[index].is_none() && !declared.is_fixed(result) {
                entry.each_var(|var, _| {
                    not_earlier += usize::from(var.index() >= index && !declared.is_fixed(var))
                });
                definitions[index] =
                    (not_earlier == 1).then(|| Box::new(Definition { entry: entry.clone(), result }));
            }
        }
        Self(definitions)
    }

    pub fn of(&self, index: usize) -> Option<&Definition> {
        self.0[index].as_deref()
    }
}

impl Model {
    /// Whether the variable at `index` has no say in telling solutions apart.
    pub(super) fn is_helper(&self, index: usize) -> bool {
        self.hidden.contains(index) || self.derived.contains(index)
    }

    /// The variables that tell solutions apart, unless the hidden ones follow from them anyway.
    /// Those that are `settled` are known to.
    pub(super) fn projection(&self, settled: &VarSet) -> Option<Vec<IntVar>> {
        let is_free = |&index: &usize| !settled.contains(index) && !self.domains.vars[index].state.is_fixed();
        self.hidden.iter().find(is_free)?;
        let definitions = Definitions::new(&self.entries, &self.domains, |index| self.is_helper(index));
        let mut helpers = (0..self.domains.vars.len()).filter(|&index| self.is_helper(index)).filter(is_free);
        helpers.find(|&index| definitions.of(index).is_none())?;
        Some(self.variables().filter(|var| !self.is_helper(var.index())).collect())
    }
}
