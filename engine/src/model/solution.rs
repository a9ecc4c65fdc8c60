use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use crate::variables::{Atom, BoolVar, IntVar, Lineage};

/// A value for every variable of a model. Read it as `solution[x]`.
///
/// ```
/// let mut model = arcwise::Model::new();
/// let (x, flag) = (model.int_var([7]), model.bool_var());
/// model.post(flag);
/// let solution = model.solver()?.solve()?.expect("there is one");
/// assert!(solution[x] == 7 && solution[flag] && solution[x.at_least(5)]);
/// assert_eq!(solution.values([x, -x]), [7, -7]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// Reading a variable of another model panics, as does one made after the solver.
#[derive(Clone)]
pub struct Solution {
    lineage: Lineage,
    pub(crate) values: Box<[i64]>,
    objectives: Option<Arc<[IntVar]>>,
    view_values: OnceLock<Box<Stored>>,
}

/// Indexing must return a reference, and a view's value is stored nowhere. So those that are
/// asked for are kept in a tree that only grows, branching on the bits of the value.
#[derive(Clone)]
struct Stored {
    value: i64,
    children: [OnceLock<Box<Stored>>; 2],
}

impl Solution {
    pub(crate) fn of(lineage: Lineage, values: Box<[i64]>, objectives: Option<Arc<[IntVar]>>) -> Self {
        Self { lineage, values, objectives, view_values: OnceLock::new() }
    }

    #[inline]
    #[track_caller]
    fn raw(&self, var: IntVar) -> &i64 {
        let value = self.values.get(var.index()).filter(|_| var.model() == self.lineage.owner(var.index()));
        value.expect("the variable is not one of the solved model's")
    }

    /// The value of `var`: the same as `solution[var]`, and quicker for views.
    #[inline]
    #[track_caller]
    pub fn value(&self, var: IntVar) -> i64 {
        var.show(*self.raw(var))
    }

    /// The values of `vars`, in their order. A Boolean gives 0 or 1.
    pub fn values(&self, vars: impl IntoIterator<Item = impl Into<IntVar>>) -> Vec<i64> {
        vars.into_iter().map(|var| self.value(var.into())).collect()
    }

    /// Every variable with its value, as [`Model::breaches`](crate::Model::breaches) takes them.
    pub fn assignment(&self) -> impl ExactSizeIterator<Item = (IntVar, i64)> + '_ {
        let var = |index| IntVar::new(self.lineage.owner(index), index);
        self.values.iter().enumerate().map(move |(index, &value)| (var(index), value))
    }

    /// The value of the model's objective, if it has one. Of several, the most important.
    pub fn objective(&self) -> Option<i64> {
        self.objectives.as_ref()?.first().map(|&var| self.value(var))
    }

    /// The values of the model's objectives, the most important first.
    pub fn objectives(&self) -> Vec<i64> {
        self.values(self.objectives.as_deref().unwrap_or_default())
    }
}

impl Index<IntVar> for Solution {
    type Output = i64;

    #[inline]
    #[track_caller]
    fn index(&self, var: IntVar) -> &i64 {
        let (raw, value) = (self.raw(var), self.value(var));
        if *raw == value {
            return raw;
        }
        let (mut place, mut bits) = (&self.view_values, value);
        loop {
            let stored = place.get_or_init(|| Box::new(Stored { value, children: Default::default() }));
            if stored.value == value {
                return &stored.value;
            }
            (place, bits) = (&stored.children[(bits & 1) as usize], bits >> 1);
        }
    }
}

impl Index<Atom> for Solution {
    type Output = bool;

    #[track_caller]
    fn index(&self, atom: Atom) -> &bool {
        if atom.holds_for(*self.raw(atom.var())) { &true } else { &false }
    }
}

impl Index<BoolVar> for Solution {
    type Output = bool;

    #[track_caller]
    fn index(&self, var: BoolVar) -> &bool {
        &self[Atom::from(var)]
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        let last = self.values.len().saturating_sub(1);
        self.values == other.values && self.lineage.owner(last) == other.lineage.owner(last)
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.values).finish()
    }
}
