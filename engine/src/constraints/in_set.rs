use std::ops::Not;

use super::guarded::PostUnder;
use super::{Clause, Reifiable};
use crate::propagation::Member;
use crate::{Atom, Constraint, IntSet, IntVar, LinearExpr, Model, ModelError};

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

    fn post_under(self, condition: Option<Atom>, model: &mut Model) -> Result<(), ModelError> {
        let var = model.define(self.var);
        let (min, max) = model.bounds(var)?;
        let clipped = self.set.ranges().map(|range| min.max(*range.start())..=max.min(*range.end()));
        let ranges: Vec<(i64, i64)> =
            clipped.filter(|range| !range.is_empty()).map(|range| range.into_inner()).collect();
        let atom = match ranges[..] {
            [] => None,
            [(first, last)] if first == last => Some(var.is(first)),
            [(first, last)] if first == min => Some(var.at_most(last)),
            [(first, last)] if last == max => Some(var.at_least(first)),
            [(first, below), (above, last)] if (first, last, above) == (min, max, below + 2) => {
                Some(var.is_not(below + 1))
            }
            _ => return Member::new(var, &self.set).post_under(condition, model),
        };
        Clause::new(atom.into_iter().chain(condition.map(Not::not))).post(model)
    }
}

impl Not for InSet {
    type Output = Self;

    fn not(self) -> Self {
        let starts =
            [IntVar::MIN].into_iter().chain(self.set.ranges().map(|range| range.end().saturating_add(1)));
        let ends = self.set.ranges().map(|range| range.start().saturating_sub(1)).chain([IntVar::MAX]);
        Self { var: self.var, set: starts.zip(ends).map(|(first, last)| first..=last).collect() }
    }
}

impl Constraint for InSet {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.post_under(None, model)
    }
}

impl Reifiable for InSet {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        self.post_under(Some(condition), model)
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        (!self).post_if(condition, model)
    }
}
