mod connected;
mod paths;

use connected::Connected;
use paths::Paths;

use super::AllDifferent;
use super::toolkit::{define_all, expressions};
use crate::{Constraint, LinearExpr, Model, ModelError};

/// Following the successors visits every node once and returns to the start.
///
/// The successors are kept all different at [`Strength::Domain`](super::Strength::Domain), no
/// path may close early, and the graph must stay strongly connected: O(n) word operations a run
/// for each 64 nodes.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Circuit;
///
/// let mut model = Model::new();
/// let next = model.int_vars(5, 0..5);
/// model.post(Circuit::new(next));
/// assert_eq!(model.solver()?.count().exact(), Ok(24));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Circuit {
    successors: Vec<LinearExpr>,
}

impl Circuit {
    /// `successors[i]` is the node after node `i`, counted from 0. A lone node follows itself.
    pub fn new(successors: impl IntoIterator<Item = impl Into<LinearExpr>>) -> Self {
        Self { successors: expressions(successors) }
    }
}

impl Constraint for Circuit {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let successors = define_all(model, self.successors);
        if !successors.is_empty() {
            model.post(Paths::new(successors.clone()));
            model.post(AllDifferent::new(&successors).strength(super::Strength::Domain));
            model.post(Connected::new(successors));
        }
        Ok(())
    }
}
