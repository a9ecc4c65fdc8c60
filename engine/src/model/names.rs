//! The names of constraints and of variables, and which variables are hidden.

use std::collections::HashMap;
use std::sync::Arc;

use super::Model;
use crate::error::ModelError;
use crate::variables::IntVar;

/// The names of constraints, in the order of their first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub all: Vec<String>,
    places: HashMap<String, u32>,
}

impl Names {
    pub fn place(&mut self, name: String) -> u32 {
        *self.places.entry(name).or_insert_with_key(|name| {
            self.all.push(name.clone());
            self.all.len() as u32 - 1
        })
    }
}

impl Model {
    /// Names a variable or a view, for printing, errors and saved models. Two cannot share a name.
    #[track_caller]
    pub fn name_var(&mut self, var: impl Into<IntVar>, name: impl Into<String>) {
        let (var, name, origin) = (var.into(), name.into(), self.origin());
        let outcome = self.bounds(var).and_then(|_| {
            let taken =
                || ModelError::new(format!("two variables are named {name:?}; give each its own name"));
            Arc::make_mut(&mut self.labels).give(name.clone(), var).then_some(()).ok_or_else(taken)
        });
        self.report(outcome, origin);
    }

    /// Names `vars` as `name[0]`, `name[1]` and so on.
    #[track_caller]
    pub fn name_vars(&mut self, vars: impl IntoIterator<Item = impl Into<IntVar>>, name: &str) {
        for (place, var) in vars.into_iter().enumerate() {
            self.name_var(var, format!("{name}[{place}]"));
        }
    }

    /// The variable or view with this [name](Self::name_var).
    pub fn var_named(&self, name: &str) -> Option<IntVar> {
        self.labels.find(name)
    }

    /// The names of variables, in the order in which they were given, each with what it names.
    pub fn named_vars(&self) -> impl ExactSizeIterator<Item = (&str, IntVar)> {
        self.labels.all.iter().map(|(name, var)| (name.as_str(), *var))
    }

    /// Marks `vars` as helpers: solutions that differ only in them count and are listed as one.
    /// They still have values, and [`Search::distinct_on`](crate::Search::distinct_on) overrules this.
    ///
    /// ```
    /// let mut model = arcwise::Model::new();
    /// let (x, half) = (model.int_var(0..=9), model.int_var(0..=9));
    /// model.post((2 * half).le(x));
    /// model.hide([half]);
    /// assert_eq!(model.solver()?.count().exact(), Ok(10));
    /// # Ok::<(), arcwise::ModelError>(())
    /// ```
    #[track_caller]
    pub fn hide(&mut self, vars: impl IntoIterator<Item = impl Into<IntVar>>) {
        let origin = self.origin();
        for var in vars.into_iter().map(Into::into) {
            let outcome = self.bounds(var).map(|_| self.hidden.insert(var.index()));
            self.report(outcome, origin);
        }
    }
}
