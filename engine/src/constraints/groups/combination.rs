use std::borrow::Borrow;

use super::Members;
use crate::constraints::all_different::Distinct;
use crate::constraints::toolkit::{define_all, expressions};
use crate::statement::{Claim, Compiler, Deferred, Numbers, Values, Vars, claim};
use crate::{Constraint, Domains, LinearExpr, Model, ModelError};

/// The variables take the values of one of some sets, in any order.
///
/// It is domain consistent where the values span at most ten, and a run then takes a few word
/// operations per variable and value. Otherwise it is an [`AllDifferent`](super::super::AllDifferent)
/// with clauses that choose the set.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Combination;
///
/// let mut model = Model::new();
/// let straight = model.int_vars(3, 1..=5);
/// model.post(Combination::new(straight, [[1, 2, 3], [2, 3, 4], [3, 4, 5]]));
/// assert_eq!(model.solver()?.count().exact(), Ok(3 * 6));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Combination {
    vars: Vec<LinearExpr>,
    sets: Vec<Vec<i64>>,
}

impl Combination {
    /// Each of `sets` has a different value for each of `vars`, of which there is at least one.
    pub fn new(
        vars: impl IntoIterator<Item = impl Into<LinearExpr>>,
        sets: impl IntoIterator<Item = impl IntoIterator<Item = impl Borrow<i64>>>,
    ) -> Self {
        let sets = sets.into_iter().map(|set| set.into_iter().map(|value| *value.borrow()).collect());
        Self { vars: expressions(vars), sets: sets.collect() }
    }
}

fn misfit() -> ModelError {
    ModelError::new("a combination has at least one variable, and each set has a different value for each")
}

impl Constraint for Combination {
    fn post(mut self, model: &mut Model) -> Result<(), ModelError> {
        if self.sets.iter().any(|set| set.len() != self.vars.len()) {
            return Err(misfit());
        }
        self.sets.iter_mut().for_each(|set| set.sort_unstable());
        self.sets.sort_unstable();
        self.sets.dedup();
        let vars = define_all(model, self.vars);
        model.state(SomeSet { vars, sets: self.sets.concat().into() })
    }
}

claim! {
    SomeSet as "combination" {
        vars: Vars,
        /// End to end, each in ascending order, and they too.
        sets: Numbers,
    }
}

impl Claim for SomeSet {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        let rows = || self.sets.chunks(self.vars.len());
        let fits = !self.vars.is_empty()
            && rows().all(|set| set.len() == self.vars.len() && set.is_sorted_by(|a, b| a < b))
            && rows().is_sorted_by(|a, b| a < b);
        if fits { Ok(()) } else { Err(misfit()) }
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let mut found = values.all(&self.vars);
        found.sort_unstable();
        self.sets.chunks(found.len()).any(|set| set == found)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        if let Some(members) = Members::new(&self.vars, compiler).filter(|own| own.span <= super::MAX_VALUES)
        {
            return compiler.gather(Deferred::Sets(members, self.sets.clone()));
        }
        Distinct::new(self.vars.clone()).compile(compiler)?;
        let sets: Vec<&[i64]> = self.sets.chunks(self.vars.len()).collect();
        let mut values = self.sets.to_vec();
        values.sort_unstable();
        values.dedup();
        // The last value stands for no set, where the conditions do not hold.
        let (none, choice) = (sets.len() as i64, compiler.int_var(&(0..=sets.len() as i64).into()));
        compiler.clause([choice.is_not(none)])?;
        compiler.always(|compiler, conditions| {
            conditions.iter().try_for_each(|&condition| compiler.clause([condition, choice.is(none)]))
        })?;
        for &var in self.vars.iter() {
            compiler.clause(values.iter().map(|&value| var.is(value)))?;
        }
        for &value in &values {
            let holders: Vec<_> = (0..)
                .zip(&sets)
                .filter(|(_, set)| set.contains(&value))
                .map(|(at, _)| choice.is(at))
                .collect();
            for &holder in &holders {
                compiler.clause(self.vars.iter().map(|var| var.is(value)).chain([!holder]))?;
            }
            for &var in self.vars.iter() {
                compiler.clause(holders.iter().copied().chain([var.is_not(value)]))?;
            }
        }
        Ok(())
    }
}
