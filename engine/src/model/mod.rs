//! The description of a problem, as a user writes it.

mod compile;
mod constraint;
mod error;

use std::collections::HashMap;
use std::fmt;
use std::panic::Location;

pub use constraint::Constraint;
pub use error::ModelError;

use crate::domains::{Domains, Shape};
use crate::expression::LinearExpr;
use crate::propagation::Propagator;
use crate::variables::{Atom, BoolVar, IntSet, IntVar};

/// Keeps every index within the 30 bits that an atom has for it.
const MAX_VARIABLES: usize = 1 << 29;

/// What constraints come down to.
#[derive(Clone)]
pub(crate) enum Part {
    Fact(Atom),
    Propagator(Box<dyn Propagator>),
}

/// Where a part came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub location: &'static Location<'static>,
    /// The place of its constraint's name among the model's names.
    pub name: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    /// The view to minimise.
    pub cost: IntVar,
    /// The view that the user named: the cost, or its negation.
    pub shown: IntVar,
}

/// Variables, the constraints on them and perhaps an objective. A [`Solver`](crate::Solver) runs it.
///
/// Building never fails on the spot, so that a model reads like the problem's statement.
/// The first mistake is kept, with its line, and comes back when a solver is made.
///
/// ```
/// use arcwise::{LinearExpr, Model};
///
/// // The most valuable load that weighs at most 10.
/// let mut model = Model::new();
/// let packed = model.bool_vars(4);
/// model.post(LinearExpr::weighted([5, 4, 6, 3], &packed).le(10));
/// model.maximize(LinearExpr::weighted([10, 40, 30, 50], &packed));
///
/// let best = model.solver()?.solve()?.expect("an empty load fits");
/// assert_eq!((best.objective(), best.values(&packed)), (Some(90), vec![0, 1, 0, 1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Model {
    pub(crate) domains: Domains,
    pub(crate) parts: Vec<(Part, Origin)>,
    pub(crate) objective: Option<Objective>,
    /// Each name, with its place in the order of first use.
    pub(crate) names: HashMap<String, u32>,
    /// The outermost call of `post` that is under way.
    posting: Option<Origin>,
    zero: Option<IntVar>,
    error: Option<ModelError>,
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Self {
        Self {
            domains: Domains::new(),
            parts: Vec::new(),
            objective: None,
            names: HashMap::new(),
            posting: None,
            zero: None,
            error: None,
        }
    }

    /// A variable over `values`: a range, an array, a vector or an [`IntSet`], not empty and
    /// between [`IntVar::MIN`] and [`IntVar::MAX`].
    #[track_caller]
    pub fn int_var(&mut self, values: impl Into<IntSet>) -> IntVar {
        self.declare(&values.into())
    }

    /// `count` variables, each over `values`.
    #[track_caller]
    pub fn int_vars(&mut self, count: usize, values: impl Into<IntSet>) -> Vec<IntVar> {
        let (values, origin) = (values.into(), self.origin());
        (0..count).map(|_| self.declare_at(&values, origin)).collect()
    }

    /// A grid of variables, row by row, each over `values`.
    #[track_caller]
    pub fn int_grid(&mut self, rows: usize, columns: usize, values: impl Into<IntSet>) -> Vec<Vec<IntVar>> {
        let (values, origin) = (values.into(), self.origin());
        (0..rows).map(|_| (0..columns).map(|_| self.declare_at(&values, origin)).collect()).collect()
    }

    /// A Boolean variable.
    pub fn bool_var(&mut self) -> BoolVar {
        BoolVar(self.int_var(0..=1))
    }

    /// `count` Boolean variables.
    pub fn bool_vars(&mut self, count: usize) -> Vec<BoolVar> {
        (0..count).map(|_| self.bool_var()).collect()
    }

    /// A grid of Boolean variables, row by row.
    pub fn bool_grid(&mut self, rows: usize, columns: usize) -> Vec<Vec<BoolVar>> {
        (0..rows).map(|_| self.bool_vars(columns)).collect()
    }

    /// A number, for where a variable is expected.
    pub fn constant(&mut self, value: i64) -> IntVar {
        let zero = self.zero.unwrap_or_else(|| self.int_var([0]));
        self.zero = Some(zero);
        zero + value
    }

    #[track_caller]
    fn declare(&mut self, values: &IntSet) -> IntVar {
        self.declare_at(values, self.origin())
    }

    fn declare_at(&mut self, values: &IntSet, origin: Origin) -> IntVar {
        let error = match values.bounds() {
            _ if self.domains.vars.len() >= MAX_VARIABLES => {
                ModelError::new(format!("a model has at most {MAX_VARIABLES} variables"))
            }
            None => ModelError::new("the domain is empty; give the variable at least one value"),
            Some((min, max)) if min < IntVar::MIN || max > IntVar::MAX => {
                ModelError::out_of_range("the domain")
            }
            Some(_) => return self.domains.declare(values, Shape::Word),
        };
        self.report(Err(error), origin);
        self.domains.declare(&[0].into(), Shape::Word)
    }

    /// Requires that `constraint` holds.
    #[track_caller]
    pub fn post(&mut self, constraint: impl Constraint) {
        self.post_from(self.origin(), constraint);
    }

    /// Like [`post`](Self::post), with a name for [`diagnose`](Self::diagnose) to report.
    /// Constraints of one name count as one.
    #[track_caller]
    pub fn post_named(&mut self, name: impl Into<String>, constraint: impl Constraint) {
        let (origin, next) = (self.origin(), self.names.len() as u32);
        let name = origin.name.unwrap_or_else(|| *self.names.entry(name.into()).or_insert(next));
        self.post_from(Origin { name: Some(name), ..origin }, constraint);
    }

    fn post_from(&mut self, origin: Origin, constraint: impl Constraint) {
        let outer = self.posting.replace(origin);
        let outcome = constraint.post(self);
        self.posting = outer;
        self.report(outcome, origin);
    }

    /// Asks for the solution in which `cost` is least, in place of any earlier objective.
    #[track_caller]
    pub fn minimize(&mut self, cost: impl Into<LinearExpr>) {
        let cost = self.define(cost);
        self.objective = Some(Objective { cost, shown: cost });
    }

    /// Asks for the solution in which `gain` is greatest, in place of any earlier objective.
    #[track_caller]
    pub fn maximize(&mut self, gain: impl Into<LinearExpr>) {
        let gain = self.define(gain);
        self.objective = Some(Objective { cost: -gain, shown: gain });
    }

    /// The declared minimum and maximum of `var`.
    ///
    /// # Errors
    ///
    /// If `var` belongs to another model, or is a view that can go beyond [`IntVar::MAX`] or
    /// [`IntVar::MIN`].
    pub fn bounds(&self, var: IntVar) -> Result<(i64, i64), ModelError> {
        self.domains.check(var).map_err(ModelError::misuse)?;
        Ok((self.domains.min(var), self.domains.max(var)))
    }

    /// The declared values of `var`.
    ///
    /// # Errors
    ///
    /// As for [`bounds`](Self::bounds).
    pub fn domain(&self, var: IntVar) -> Result<IntSet, ModelError> {
        self.bounds(var).map(|_| self.domains.to_set(var))
    }

    /// Checks the model without making a solver.
    ///
    /// # Errors
    ///
    /// The first mistake so far.
    pub fn check(&self) -> Result<(), ModelError> {
        self.error.clone().map_or(Ok(()), Err)
    }

    #[track_caller]
    fn origin(&self) -> Origin {
        self.posting.unwrap_or(Origin { location: Location::caller(), name: None })
    }

    fn add(&mut self, part: Part) {
        self.parts.push((part, self.origin()));
    }

    fn report(&mut self, outcome: Result<(), ModelError>, origin: Origin) {
        if let Err(error) = outcome {
            self.error.get_or_insert(error.at(origin.location));
        }
    }
}

/// The clone accepts the variables that the model has by now. Those that either makes later are its own.
impl Clone for Model {
    fn clone(&self) -> Self {
        let mut domains = self.domains.clone();
        domains.lineage = domains.lineage.fork(domains.vars.len());
        Self {
            domains,
            parts: self.parts.clone(),
            names: self.names.clone(),
            error: self.error.clone(),
            ..*self
        }
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("variables", &self.domains.vars.len())
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}
