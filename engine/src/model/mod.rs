//! The description of a problem, as a user writes it.

mod constraint;
mod entry;
mod inspect;
mod names;
mod objective;
mod solution;
mod warnings;

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

pub use constraint::Constraint;
pub(crate) use entry::{Entry, Origin};
pub use inspect::Statement;
use names::Names;
pub(crate) use objective::Objective;
use smallvec::SmallVec;
pub use solution::Solution;

use crate::domains::{Domains, Shape};
pub(crate) use crate::error::ModelError;
use crate::statement::{Claim, Labels, Shared};
use crate::variables::{Atom, BoolVar, IntSet, IntVar, VarSet};

/// Keeps every index within the 30 bits that an atom has for it.
const MAX_VARIABLES: usize = 1 << 29;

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
    /// Shared with the solvers, which check their solutions against them.
    pub(crate) entries: Arc<Vec<Entry>>,
    /// The most important first.
    pub(crate) objectives: Vec<Objective>,
    pub(crate) hints: Arc<[(IntVar, i64)]>,
    pub(crate) names: Names,
    pub(crate) labels: Arc<Labels>,
    pub(crate) hidden: VarSet,
    /// The variables that were made to stand for an expression, or for the truth of a constraint.
    pub(crate) derived: VarSet,
    /// The outermost call of `post` that is under way, and the conditions on what it posts.
    posting: Option<Origin>,
    conditions: SmallVec<[Atom; 1]>,
    zero: Option<IntVar>,
    pub(crate) error: Option<ModelError>,
    pub(crate) warnings: Vec<ModelError>,
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Self {
        Self {
            domains: Domains::new(),
            entries: Arc::default(),
            objectives: Vec::new(),
            hints: Arc::default(),
            names: Names::default(),
            labels: Arc::default(),
            hidden: VarSet::default(),
            derived: VarSet::default(),
            posting: None,
            conditions: SmallVec::new(),
            zero: None,
            error: None,
            warnings: Vec::new(),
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
        let origin = self.origin();
        let name = origin.name.unwrap_or_else(|| self.names.place(name.into()));
        self.post_from(Origin { name: Some(name), ..origin }, constraint);
    }

    pub(crate) fn post_from(&mut self, origin: Origin, constraint: impl Constraint) {
        let outer = self.posting.replace(origin);
        let outcome = constraint.post(self);
        self.posting = outer;
        self.report(outcome, origin);
    }

    /// The declared minimum and maximum of `var`.
    ///
    /// # Errors
    ///
    /// If `var` belongs to another model, or is a view that can go beyond [`IntVar::MAX`] or
    /// [`IntVar::MIN`].
    pub fn bounds(&self, var: IntVar) -> Result<(i64, i64), ModelError> {
        self.domains.check(var).map_err(|misuse| match self.labels.of(var.index()) {
            Some(_) if self.domains.has(var) => ModelError::out_of_range(&self.spelling().var(var)),
            _ => ModelError::misuse(misuse),
        })?;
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

    /// Lets `build` add to the model, and returns its mistake instead of keeping it, for a prompt or
    /// an editor where work goes on after one. What it stated is then taken back, with its objectives
    /// and hint, and each variable that it made is left with one value.
    ///
    /// ```
    /// let mut model = arcwise::Model::new();
    /// let x = model.int_var(0..=1 << 61);
    /// assert!(model.attempt(|model| model.minimize(4 * x)).is_err());
    /// model.post(x.at_most(2));
    /// assert_eq!(model.solver()?.count().exact(), Ok(3));
    /// # Ok::<(), arcwise::ModelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake of `build`, or one that the model had before.
    pub fn attempt<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> Result<T, ModelError> {
        self.check()?;
        let (entries, vars) = (self.entries.len(), self.domains.vars.len());
        let aims = (self.objectives.clone(), self.hints.clone());
        let built = build(self);
        let Some(error) = self.error.take() else { return Ok(built) };
        Arc::make_mut(&mut self.entries).truncate(entries);
        (self.objectives, self.hints) = aims;
        for index in vars..self.domains.vars.len() {
            let var = self.domains.var(index);
            self.post(var.is(self.domains.min(var)));
        }
        Err(error)
    }

    #[track_caller]
    pub(crate) fn origin(&self) -> Origin {
        self.posting.unwrap_or(Origin { location: Location::caller(), name: None })
    }

    /// Records a claim, under the name and the conditions of the `post` that is under way.
    pub(crate) fn state(&mut self, claim: impl Claim) -> Result<(), ModelError> {
        self.state_shared(Arc::new(claim))
    }

    pub(crate) fn state_shared(&mut self, claim: Shared) -> Result<(), ModelError> {
        claim.admit(&self.domains)?;
        let entry = Entry { claim, conditions: self.conditions.clone(), origin: self.origin() };
        Arc::make_mut(&mut self.entries).push(entry);
        Ok(())
    }

    /// What `post` states holds only where `condition` does.
    pub(crate) fn under(
        &mut self,
        condition: Atom,
        post: impl FnOnce(&mut Self) -> Result<(), ModelError>,
    ) -> Result<(), ModelError> {
        self.under_all(&[condition], post)
    }

    pub(crate) fn under_all(
        &mut self,
        conditions: &[Atom],
        post: impl FnOnce(&mut Self) -> Result<(), ModelError>,
    ) -> Result<(), ModelError> {
        conditions.iter().try_for_each(|condition| self.bounds(condition.var()).map(drop))?;
        let outer = self.conditions.len();
        self.conditions
            .extend(conditions.iter().copied().filter(|&condition| !self.domains.is_true(condition)));
        let outcome = post(self);
        self.conditions.truncate(outer);
        outcome
    }

    /// What `post` states holds whatever the name and the conditions around it. That suits a
    /// definition, which rules nothing out.
    pub(crate) fn always<T>(&mut self, post: impl FnOnce(&mut Self) -> T) -> T {
        let unnamed = self.posting.map(|origin| Origin { name: None, ..origin });
        let outer = (std::mem::replace(&mut self.posting, unnamed), std::mem::take(&mut self.conditions));
        let outcome = post(self);
        (self.posting, self.conditions) = outer;
        outcome
    }

    /// A copy that is the same model, in that it makes the same further variables.
    pub(crate) fn twin(&self) -> Self {
        Self {
            domains: self.domains.clone(),
            entries: self.entries.clone(),
            objectives: self.objectives.clone(),
            hints: self.hints.clone(),
            names: self.names.clone(),
            labels: self.labels.clone(),
            hidden: self.hidden.clone(),
            derived: self.derived.clone(),
            conditions: self.conditions.clone(),
            error: self.error.clone(),
            warnings: self.warnings.clone(),
            ..*self
        }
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
        let mut clone = self.twin();
        clone.domains.lineage = self.domains.lineage.fork(self.domains.vars.len());
        clone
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
