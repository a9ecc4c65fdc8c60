mod connected;
mod paths;

use connected::Connected;
use paths::Paths;

use super::AllDifferent;
use super::toolkit::hull;
use crate::{Constraint, IntVar, Model, ModelError};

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
#[must_use]
pub struct Circuit {
    successors: Vec<IntVar>,
}

impl Circuit {
    /// `successors[i]` is the node after node `i`, counted from 0. A lone node follows itself.
    pub fn new(successors: impl IntoIterator<Item = IntVar>) -> Self {
        Self { successors: successors.into_iter().collect() }
    }
}

impl Constraint for Circuit {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        hull(model, &self.successors)?;
        if !self.successors.is_empty() {
            model.post(Paths::new(self.successors.clone()));
            model.post(AllDifferent::new(self.successors.clone()).strength(super::Strength::Domain));
            model.post(Connected::new(self.successors));
        }
        Ok(())
    }
}
