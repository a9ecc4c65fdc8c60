mod connected;
mod paths;
mod subtour;

use connected::Connected;
use paths::Paths;
pub(super) use subtour::Subtour;

use super::arc_list::numbering;
use crate::constraints::all_different::Distinct;
use crate::constraints::toolkit::{define_all, expressions, hull};
use crate::statement::{Claim, Compiler, Values, Vars, claim};
use crate::{Constraint, LinearExpr, Model, ModelError};

/// Following the successors visits every node once and returns to the start.
///
/// The successors are kept all different at [`Strength::Domain`](crate::constraints::Strength::Domain), no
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
    is_optional: bool,
}

impl Circuit {
    /// `successors[i]` is the node after node `i`, counted from 0. A lone node follows itself.
    pub fn new(successors: impl IntoIterator<Item = impl Into<LinearExpr>>) -> Self {
        Self { successors: expressions(successors), is_optional: false }
    }

    /// Lets the circuit skip nodes, or even all. A node is skipped where it is its own successor.
    /// This is MiniZinc's `subcircuit`, and it prunes as [`ArcCircuit`](super::ArcCircuit) does.
    ///
    /// ```
    /// # use arcwise::{Model, constraints::Circuit};
    /// let mut model = Model::new();
    /// let next = model.int_vars(3, 0..3);
    /// model.post(Circuit::new(next).optional());
    /// // No node, any two, or all three either way round.
    /// assert_eq!(model.solver()?.count().exact(), Ok(1 + 3 + 2));
    /// # Ok::<(), arcwise::ModelError>(())
    /// ```
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }
}

impl Constraint for Circuit {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let successors = define_all(model, self.successors);
        successors.iter().try_for_each(|&var| model.bounds(var).map(drop))?;
        let (count, (least, most)) = (successors.len() as i64, hull(&model.domains, &successors));
        if least > 0 && most == count {
            let message = format!(
                "the successors go from {least} to {most}, but {}, so there is no circuit; pass `successor - 1` for each",
                numbering(count)
            );
            if self.is_optional {
                return Err(ModelError::new(message));
            }
            model.warn(message);
        }
        if self.is_optional { model.state(Subtour { successors }) } else { model.state(Tour { successors }) }
    }
}

claim! {
    Tour as "circuit" { successors: Vars }
}

impl Claim for Tour {
    fn holds(&self, values: Values<'_>) -> bool {
        let next = |&node: &i64| Some(values.of(*self.successors.get(usize::try_from(node).ok()?)?));
        let (count, walk) = (self.successors.len(), std::iter::successors(Some(0), next));
        count == 0 || walk.skip(1).take(count).position(|node| node == 0) == Some(count - 1)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        if self.successors.is_empty() {
            return Ok(());
        }
        compiler.post(Paths::new(self.successors.to_vec()))?;
        Distinct::new(self.successors.clone()).compile(compiler)?;
        compiler.post(Connected::new(self.successors.to_vec()))
    }
}
