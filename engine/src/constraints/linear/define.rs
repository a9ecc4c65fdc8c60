//! Variables that stand for expressions, the objective among them.

use super::normal::{Folded, merge};
use super::sum::Term;
use crate::model::Objective;
use crate::{Constraint, IntVar, LinearExpr, Model, ModelError};

impl Model {
    /// A variable that equals `expr`, to share between constraints, branch on or read from a
    /// solution. It is a view where one will do.
    ///
    /// ```
    /// # let mut model = arcwise::Model::new();
    /// let (x, y) = (model.int_var(1..=9), model.int_var(1..=9));
    /// let gap = model.define(x - y);
    /// assert_eq!(model.bounds(gap), Ok((-8, 8)));
    /// ```
    #[track_caller]
    pub fn define(&mut self, expr: impl Into<LinearExpr>) -> IntVar {
        let expr = expr.into();
        let mut var = expr.as_var().filter(|&var| self.bounds(var).is_ok());
        if var.is_none() {
            self.post(Definition { expr, var: &mut var });
        }
        var.unwrap_or_else(|| self.constant(0))
    }

    /// Asks for the solution in which `cost` is least, in place of any earlier objectives.
    #[track_caller]
    pub fn minimize(&mut self, cost: impl Into<LinearExpr>) {
        self.objectives.clear();
        self.then_minimize(cost);
    }

    /// Asks for the solution in which `gain` is greatest, in place of any earlier objectives.
    #[track_caller]
    pub fn maximize(&mut self, gain: impl Into<LinearExpr>) {
        self.objectives.clear();
        self.then_maximize(gain);
    }

    /// Among the solutions that are best by the earlier objectives, asks for the one in which
    /// `cost` is least.
    ///
    /// ```
    /// let mut model = arcwise::Model::new();
    /// let (vans, hours) = (model.int_var(1..=5), model.int_var(0..=12));
    /// model.post((4 * vans + hours).ge(18));
    /// model.minimize(vans);
    /// model.then_minimize(hours);
    /// assert_eq!(model.solver()?.solve()?.map(|best| best.objectives()), Some(vec![2, 10]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn then_minimize(&mut self, cost: impl Into<LinearExpr>) {
        let cost = self.define(cost);
        self.objectives.push(Objective::new(cost, false));
    }

    /// Like [`then_minimize`](Self::then_minimize), for a `gain` that should be greatest.
    #[track_caller]
    pub fn then_maximize(&mut self, gain: impl Into<LinearExpr>) {
        let gain = self.define(gain);
        self.objectives.push(Objective::new(gain, true));
    }
}

/// Posted as a constraint, so that its mistakes are reported with the caller's line.
struct Definition<'a> {
    expr: LinearExpr,
    var: &'a mut Option<IntVar>,
}

impl Constraint for Definition<'_> {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        if let Some(var) = self.expr.as_var() {
            model.bounds(var)?;
        }
        let (terms, constant) = merge(self.expr.clone())?;
        terms.iter().try_for_each(|&(_, var)| model.bounds(var).map(drop))?;
        let folded = Folded::new(&terms, constant, &model.domains)?;
        let (min, max) = folded.range();
        if min < IntVar::MIN.into() || max > IntVar::MAX.into() {
            return Err(ModelError::out_of_range("the expression"));
        }
        let (min, max) = (min as i64, max as i64);
        *self.var = Some(match folded.terms[..] {
            [] => model.constant(min),
            [Term { var, weight: 1, min: least, .. }] => var + (min - least),
            _ => {
                let var = model.int_var(min..=max);
                model.derived.insert(var.index());
                model.always(|model| self.expr.eq(var).post(model))?;
                var
            }
        });
        Ok(())
    }
}
