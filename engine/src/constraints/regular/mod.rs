mod layers;
mod unroll;

use std::borrow::Borrow;
use std::collections::HashMap;

use layers::Layers;
use unroll::{Automaton, unroll};

use super::toolkit::{define_all, expressions};
use crate::statement::{Claim, Compiler, Numbers, Values, Vars, claim};
use crate::{Constraint, Domains, LinearExpr, Model, ModelError};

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
        let Automaton { start, transitions, accepting } = self.automaton;
        let vars = define_all(model, self.vars);
        model.state(Accepted::new(vars, start, &transitions, &accepting))
    }
}

claim! {
    Accepted as "regular" {
        vars: Vars,
        start: i64,
        /// Each as three numbers: from, value and to.
        transitions: Numbers,
        accepting: Numbers,
    }
}

impl Accepted {
    pub fn new(vars: Vars, start: usize, transitions: &[(usize, i64, usize)], accepting: &[usize]) -> Self {
        let transitions = transitions.iter().flat_map(|&(from, value, to)| [from as i64, value, to as i64]);
        let accepting = accepting.iter().map(|&state| state as i64).collect();
        Self { vars, start: start as i64, transitions: transitions.collect(), accepting }
    }

    fn triples(&self) -> &[[i64; 3]] {
        self.transitions.as_chunks().0
    }
}

impl Claim for Accepted {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        if !self.transitions.len().is_multiple_of(3) {
            return Err(ModelError::new("a transition has three numbers: from, value and to"));
        }
        Ok(())
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let mut targets = HashMap::<_, Vec<i64>>::new();
        self.triples()
            .iter()
            .for_each(|&[from, value, to]| targets.entry((from, value)).or_default().push(to));
        let mut states = vec![self.start];
        for value in values.all(&self.vars) {
            states =
                states.iter().filter_map(|&from| targets.get(&(from, value))).flatten().copied().collect();
            states.sort_unstable();
            states.dedup();
        }
        self.accepting.iter().any(|state| states.binary_search(state).is_ok())
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let automaton = Automaton {
            start: self.start as usize,
            transitions: self
                .triples()
                .iter()
                .map(|&[from, value, to]| (from as usize, value, to as usize))
                .collect(),
            accepting: self.accepting.iter().map(|&state| state as usize).collect(),
        };
        let declared: Vec<_> = self.vars.iter().map(|&var| compiler.domain(var)).collect();
        match unroll(automaton, &declared, MAX_ARCS)? {
            None => compiler.refute(),
            Some(_) if self.vars.is_empty() => Ok(()),
            Some(graph) => compiler.post(Layers::new(self.vars.to_vec(), graph)),
        }
    }
}
