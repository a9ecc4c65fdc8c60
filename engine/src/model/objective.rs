//! What a model asks of a solution, beyond that it is one.

use super::{Constraint, Model, ModelError};
use crate::variables::IntVar;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    /// The view to minimise.
    pub cost: IntVar,
    /// The view that the user named: the cost, or its negation.
    pub shown: IntVar,
}

impl Objective {
    pub fn new(shown: IntVar, maximizes: bool) -> Self {
        Self { cost: if maximizes { -shown } else { shown }, shown }
    }

    pub fn maximizes(self) -> bool {
        self.cost != self.shown
    }
}

impl Model {
    /// The objectives as views to minimise, the most important first. One that is maximised is negated.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = IntVar> + '_ {
        self.objectives.iter().map(|objective| objective.cost)
    }

    /// Drops the objectives, so that any solution will do.
    pub fn clear_objectives(&mut self) {
        self.objectives.clear();
    }

    /// Suggests values to start from, in place of any earlier hint: yesterday's plan, say.
    ///
    /// The hint may be partial, wrong or impossible. The search tries its values first, in this
    /// order, and passes over those that no longer fit. It changes which solution comes first and
    /// how soon, but never what is possible or optimal. Listing and counting ignore it.
    ///
    /// ```
    /// use arcwise::Model;
    /// use arcwise::constraints::AllDifferent;
    ///
    /// let mut model = Model::new();
    /// let desk = model.int_vars(3, 1..=3);
    /// model.post(AllDifferent::new(&desk));
    /// model.hint([(desk[0], 3), (desk[1], 3), (desk[2], 1)]);
    /// assert_eq!(model.solver()?.solve()?.map(|found| found.values(&desk)), Some(vec![3, 2, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn hint(&mut self, values: impl IntoIterator<Item = (impl Into<IntVar>, i64)>) {
        self.post(Hint(values.into_iter().map(|(var, value)| (var.into(), value)).collect()));
    }
}

/// Posted as a constraint, so that its mistakes are reported with the caller's line.
struct Hint(Vec<(IntVar, i64)>);

impl Constraint for Hint {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.0.iter().try_for_each(|&(var, _)| model.bounds(var).map(drop))?;
        model.hints = self.0.into_iter().filter(|&(var, value)| model.domains.contains(var, value)).collect();
        Ok(())
    }
}
