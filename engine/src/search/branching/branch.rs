use std::fmt;
use std::sync::Arc;

use super::brancher::{Brancher, Node};
use super::value::ValueChoice;
use super::variable::{VariableChoice, least};
use crate::domains::{Domains, Trailed};
use crate::propagation::Setup;
use crate::variables::{Atom, IntVar};

type Chooser<T> = Arc<dyn Fn(&Node<'_>, IntVar) -> T + Send + Sync>;

/// A built-in choice, or the user's function.
#[derive(Clone)]
enum Choice<B, T> {
    BuiltIn(B),
    Custom(Chooser<T>),
}

/// A [`Brancher`] that picks one of its variables, and then what to try on it.
///
/// ```
/// use arcwise::{Branch, Model, ValueChoice, VariableChoice};
///
/// let vars = Model::new().int_vars(8, 1..=8);
/// let first_fail = Branch::on(&vars).variable(VariableChoice::SmallestDomain).value(ValueChoice::Median);
/// let widest_first = Branch::on(vars).variable_by(|node, var| node.min(var) - node.max(var));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Branch {
    vars: Arc<[IntVar]>,
    variable: Choice<VariableChoice, i64>,
    value: Choice<ValueChoice, Atom>,
    /// How many variables, from the first open one, a choice looks at.
    window: usize,
    /// No variable before this one is open.
    first_open: Trailed<usize>,
}

impl Branch {
    /// Decides `vars` in their order, smallest value first.
    pub fn on(vars: impl IntoIterator<Item = impl Into<IntVar>>) -> Self {
        Self {
            vars: vars.into_iter().map(Into::into).collect(),
            variable: Choice::BuiltIn(VariableChoice::default()),
            value: Choice::BuiltIn(ValueChoice::default()),
            window: usize::MAX,
            first_open: Trailed::default(),
        }
    }

    /// Sets which variable comes next.
    pub fn variable(self, choice: VariableChoice) -> Self {
        Self { variable: Choice::BuiltIn(choice), ..self }
    }

    /// Takes the open variable with the least `key` next, and the earliest among equals.
    pub fn variable_by(self, key: impl Fn(&Node<'_>, IntVar) -> i64 + Send + Sync + 'static) -> Self {
        Self { variable: Choice::Custom(Arc::new(key)), ..self }
    }

    /// Sets what is tried first on the chosen variable.
    pub fn value(self, choice: ValueChoice) -> Self {
        Self { value: Choice::BuiltIn(choice), ..self }
    }

    /// Tries the atom that `decide` returns first. It is asked only about a variable with
    /// several values, and its atom must hold for some of them but not for all.
    pub fn value_by(self, decide: impl Fn(&Node<'_>, IntVar) -> Atom + Send + Sync + 'static) -> Self {
        Self { value: Choice::Custom(Arc::new(decide)), ..self }
    }

    pub(super) fn window(self, window: usize) -> Self {
        Self { window, ..self }
    }

    /// Takes over the cell of a branch that was attached, and is done with.
    pub(super) fn in_place_of(self, old: &Self, domains: &mut Domains) -> Self {
        domains.set(old.first_open, 0);
        Self { first_open: old.first_open, ..self }
    }
}

impl Brancher for Branch {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.vars.iter().for_each(|&var| setup.declare(var));
        self.first_open = setup.trailed(0);
    }

    fn reads(&self) -> Option<Vec<IntVar>> {
        let is_built_in = matches!((&self.variable, &self.value), (Choice::BuiltIn(_), Choice::BuiltIn(_)));
        is_built_in.then(|| self.vars.to_vec())
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        let known = node.get(self.first_open);
        let first = known + self.vars[known..].iter().position(|&var| node.is_open(var))?;
        if first != known {
            node.set(self.first_open, first);
        }
        let vars = &self.vars[first..self.vars.len().min(first.saturating_add(self.window))];
        let var = match &self.variable {
            Choice::BuiltIn(choice) => choice.pick(vars, node),
            Choice::Custom(key) => least(vars, node, |var| key(node, var)),
        };
        Some(match &self.value {
            Choice::BuiltIn(choice) => choice.pick(var, node),
            Choice::Custom(decide) => {
                node.value(var).map_or_else(|| decide(node, var), |value| var.is(value))
            }
        })
    }
}

impl fmt::Debug for Branch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Branch").field("vars", &self.vars).finish_non_exhaustive()
    }
}
