mod layers;
mod unroll;

use layers::Layers;
use unroll::{Automaton, unroll};

use super::toolkit::post_false;
use crate::{Constraint, IntVar, Model, ModelError};

/// The variables spell a word that a finite automaton accepts.
///
/// Domain consistent. The automaton is unrolled into a layer of arcs per variable, and a run
/// visits only the live arcs of the layers that changed. More than 2²⁵ arcs in all are an error.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Regular;
///
/// // No two 1s in a row: state 1 has just read one.
/// let mut model = Model::new();
/// let bits = model.int_vars(5, 0..=1);
/// model.post(Regular::new(bits, 0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]));
/// assert_eq!(model.solver()?.count().exact(), Ok(13));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Regular {
    vars: Vec<IntVar>,
    automaton: Automaton,
}

impl Regular {
    /// Reading `vars` in order can lead from the state `start` to one of the `accepting` states.
    ///
    /// A transition is `(from, value, to)`. States are any numbers, and a state may have no
    /// transition for a value, or several.
    pub fn new(
        vars: impl IntoIterator<Item = IntVar>,
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let (transitions, accepting) = (transitions.into_iter().collect(), accepting.into_iter().collect());
        Self { vars: vars.into_iter().collect(), automaton: Automaton { start, transitions, accepting } }
    }
}

impl Constraint for Regular {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let declared = self.vars.iter().map(|&var| model.domain(var)).collect::<Result<Vec<_>, _>>()?;
        match unroll(self.automaton, &declared)? {
            None => post_false(model),
            Some(_) if self.vars.is_empty() => {}
            Some(graph) => model.post(Layers::new(self.vars, graph)),
        }
        Ok(())
    }
}
