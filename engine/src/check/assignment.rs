//! A user's assignment, completed and checked.

use std::panic::Location;
use std::sync::Arc;

use super::breach::Breach;
use super::checker::Checker;
use crate::compile::Definitions;
use crate::error::ModelError;
use crate::model::Model;
use crate::statement::Values;
use crate::variables::IntVar;

impl Model {
    /// All that `assignment` breaks, in the order of the statements. If that is nothing, it is a solution.
    ///
    /// A variable may be left out if it has one value, or if a statement gives it from earlier ones,
    /// as for [`define`](Self::define) and [`reify`](Self::reify). Where a value is outside its
    /// variable's domain, the statements are not looked at.
    ///
    /// ```
    /// let mut model = arcwise::Model::new();
    /// let (ann, bob) = (model.int_var(1..=5), model.int_var(1..=5));
    /// model.name_var(ann, "ann");
    /// model.name_var(bob, "bob");
    /// model.post_named("Ann first", ann.lt(bob));
    ///
    /// assert!(model.breaches([(ann, 1), (bob, 2)])?.is_empty());
    /// let breach = &model.breaches([(ann, 4), (bob, 2)])?[0];
    /// assert_eq!(breach.name(), Some("Ann first"));
    /// assert_eq!(breach.message(), "ann + 1 ≤ bob does not hold for ann = 4, bob = 2");
    /// # Ok::<(), arcwise::ModelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The model's first mistake, or a variable that is another model's, has two values or has none.
    #[track_caller]
    pub fn breaches(
        &self,
        assignment: impl IntoIterator<Item = (impl Into<IntVar>, i64)>,
    ) -> Result<Vec<Breach>, ModelError> {
        self.check()?;
        let caller = Location::caller();
        let fault =
            |var, what| ModelError::new(format!("{} {what}", self.spelling().label(var).0)).at(caller);
        let mut given = vec![None; self.domains.vars.len()];
        for (var, value) in assignment.into_iter().map(|(var, value)| (var.into(), value)) {
            self.bounds(var).map_err(|error| error.at(caller))?;
            if *given[var.index()].get_or_insert(var.to_raw(value)) != var.to_raw(value) {
                return Err(fault(var, "is given two values; give it one"));
            }
        }
        let definitions = Definitions::new(&self.entries, &self.domains, |index| given[index].is_none());
        let is_missing = |var: &IntVar| given[var.index()].is_none() && !self.domains.is_fixed(*var);
        if let Some(var) =
            self.variables().filter(is_missing).find(|var| definitions.of(var.index()).is_none())
        {
            return Err(fault(var, "has no value; give it one"));
        }
        let mut values: Vec<_> =
            self.variables().map(|var| given[var.index()].unwrap_or(self.domains.min(var))).collect();
        if self.variables().all(|var| self.domains.contains(var, values[var.index()])) {
            for var in self.variables() {
                let Some(definition) = definitions.of(var.index()) else { continue };
                match definition.evaluate(Values(&|index| values[index])) {
                    Some(value) if self.domains.contains(var, value) => values[var.index()] = value,
                    Some(value) => return Ok(vec![Breach::of_domain(self, var, value)]),
                    None => {
                        let mut places = self.entries.iter().map(|entry| &entry.claim);
                        let place = places.position(|claim| Arc::ptr_eq(claim, &definition.entry.claim));
                        let place = place.expect("a definition is one of the entries");
                        return Ok(vec![Breach::of_statement(self, place, Values(&|index| values[index]))]);
                    }
                }
            }
        }
        Checker::new(self).breaches(&values)
    }
}
