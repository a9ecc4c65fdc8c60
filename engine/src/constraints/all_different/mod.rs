mod bounds;
mod crowd;
mod matching;
mod value;

use std::collections::HashSet;
use std::sync::Arc;

use bounds::HallIntervals;
use matching::post_matching;
use value::ValueElimination;

use super::linear::Comparison;
use super::not_equal::NotEqual;
use super::toolkit::{define_all, expressions, hull};
use crate::statement::{Claim, Compiler, Shared, Spelling, Values, Vars, claim, words};
use crate::{Constraint, IntSet, LinearExpr, Model, ModelError, Priority, Setup};

/// How hard [`AllDifferent`] works at each node. The solutions are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// A fixed variable's value is removed from the others: O(n) for each one that is fixed.
    Value,
    /// Also bounds consistency, by Hall intervals: O(n log n) a run.
    Bounds,
    /// Domain consistency, by a matching that is kept between runs. With up to 64 values a
    /// run takes O(n) word operations, and as many again for each edge that the matching lost.
    ///
    /// The matching rests while the variables with fewer than n values have more than 4,096
    /// between them.
    #[default]
    Domain,
}

words!(Strength { Value => "value", Bounds => "bounds", Domain => "domain" });

/// The variables take different values.
///
/// Values of fixed variables are removed first, and the costlier reasoning of a higher
/// [`Strength`] waits for the cheap constraints. Where the [`Inference`](crate::Inference)
/// does not cascade, it stands for its pairs, as [`NotEqual`].
///
/// While over 1,024 variables are open, a run of taken values from the least or the greatest value
/// leaves most of their domains in batches, which saves memory.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::AllDifferent;
///
/// let mut model = Model::new();
/// let seats = model.int_vars(3, 0..=2);
/// // Any number of guests may stand.
/// model.post(AllDifferent::new(seats).except([0]));
/// assert_eq!(model.solver()?.count().exact(), Ok(13));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct AllDifferent {
    vars: Vec<LinearExpr>,
    strength: Strength,
    except: IntSet,
}

impl AllDifferent {
    /// No two of `vars` are equal.
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>) -> Self {
        Self { vars: expressions(vars), strength: Strength::default(), except: IntSet::default() }
    }

    /// Sets how much is pruned.
    pub fn strength(self, strength: Strength) -> Self {
        Self { strength, ..self }
    }

    /// Lets any number of the variables take these values. With some,
    /// [`Strength::Bounds`] prunes as [`Strength::Domain`] does.
    pub fn except(self, values: impl Into<IntSet>) -> Self {
        Self { except: values.into(), ..self }
    }
}

impl Constraint for AllDifferent {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let vars = define_all(model, self.vars);
        model.state(Distinct { vars, except: self.except, strength: self.strength })
    }
}

claim! {
    Distinct as "all_different" { vars: Vars, except: IntSet, strength: Strength }
}

impl Distinct {
    pub fn new(vars: Vars) -> Self {
        Self { vars, except: IntSet::default(), strength: Strength::default() }
    }
}

impl Claim for Distinct {
    fn holds(&self, values: Values<'_>) -> bool {
        let mut seen = HashSet::new();
        values.all(&self.vars).into_iter().all(|value| self.except.contains(value) || seen.insert(value))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let (vars, except) = (self.vars.to_vec(), self.except.clone());
        match vars[..] {
            [] | [_] => return Ok(()),
            _ if except.is_empty() && vars.iter().collect::<HashSet<_>>().len() < vars.len() => {
                return compiler.refute();
            }
            [x, y] if except.is_empty() => return compiler.post(NotEqual::new(x, y)),
            _ => compiler.post(ValueElimination::new(vars.clone(), except.clone()))?,
        }
        match self.strength {
            Strength::Value => Ok(()),
            Strength::Bounds if except.is_empty() => compiler.post(HallIntervals::new(vars)),
            _ => post_matching(compiler, vars, except, hull(compiler.declared, &self.vars)),
        }
    }

    fn parts(&self) -> Option<Vec<Shared>> {
        let pairs = |at: usize| self.vars[..at].iter().map(move |&x| (x, self.vars[at]));
        let differ = |(x, y)| Arc::new(Comparison::pair(x, y, false)) as Shared;
        self.except.is_empty().then(|| (0..self.vars.len()).flat_map(pairs).map(differ).collect())
    }

    fn spell(&self, spelling: &Spelling<'_>) -> String {
        spelling.call(self).replace(", strength: domain)", ")")
    }
}

/// Sets up a stage that only adds to value elimination.
fn attach_late_stage(setup: &mut Setup<'_>, name: &'static str) {
    setup.name(name);
    setup.priority(Priority::QUADRATIC);
    if !setup.inference().cascades() {
        setup.replace_with::<NotEqual>([]);
    }
}
