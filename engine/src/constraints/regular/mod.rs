mod layers;
mod unroll;

use std::borrow::Borrow;

use layers::Layers;
use unroll::{Automaton, unroll};

use super::toolkit::{define_all, expressions, post_false};
use crate::{Constraint, LinearExpr, Model, ModelError};

const MAX_ARCS: usize = 1 << 25;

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
#[must_use = "a constraint does nothing until it is posted"]
pub struct Regular {
    vars: Vec<LinearExpr>,
    automaton: Automaton,
}

impl Regular {
    /// Reading `vars` in order can lead from the state `start` to one of the `accepting` states.
    ///
    /// A transition is `(from, value, to)`. States are any numbers, and a state may have no
    /// transition for a value, or several.
    pub fn new(
        vars: impl IntoIterator<Item = impl Into<LinearExpr>>,
        start: usize,
        transitions: impl IntoIterator<Item = impl Borrow<(usize, i64, usize)>>,
        accepting: impl IntoIterator<Item = impl Borrow<usize>>,
    ) -> Self {
        let transitions = transitions.into_iter().map(|transition| *transition.borrow()).collect();
        let accepting = accepting.into_iter().map(|state| *state.borrow()).collect();
        Self { vars: expressions(vars), automaton: Automaton { start, transitions, accepting } }
    }
}

impl Constraint for Regular {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let vars = define_all(model, self.vars);
        let declared = vars.iter().map(|&var| model.domain(var)).collect::<Result<Vec<_>, _>>()?;
        match unroll(self.automaton, &declared, MAX_ARCS)? {
            None => post_false(model),
            Some(_) if vars.is_empty() => {}
            Some(graph) => model.post(Layers::new(vars, graph)),
        }
        Ok(())
    }
}
