use smallvec::SmallVec;

use super::{Atoms, Deferred, Equation, Gathered, Precedence};
use crate::constraints::Members;
use crate::domains::{Domains, Shape};
use crate::error::ModelError;
use crate::propagation::{Boxed, Conditional, DistinctSets, Inference, NetworkBuilder, Propagator};
use crate::variables::{Atom, IntSet, IntVar};

/// A bound creeps by at most its domain's span, so a precedence with a span up to this gains
/// nothing from the graph.
const MAX_LONE_SPAN: i64 = 64;
/// An implied precedence does its constraint's work again, which pays only for far wider domains.
const MAX_CREPT_SPAN: i64 = 1 << 12;

/// Takes the propagators and clauses of claims, and puts the current conditions on each.
pub(crate) struct Compiler<'a> {
    /// The domains by which claims choose their propagators. Facts have not narrowed them.
    pub declared: &'a mut Domains,
    builder: &'a mut NetworkBuilder,
    conditions: SmallVec<[Atom; 2]>,
    zero: Option<IntVar>,
    /// The edges for one graph, which is posted last.
    pub precedences: Vec<Precedence>,
    /// Lists of which an even number are true, to be solved together.
    pub evens: Vec<Atoms>,
    /// Taken once it has been looked at. There is none at the levels that stand for a textbook's algorithm.
    pub gathered: Option<Gathered>,
}

impl<'a> Compiler<'a> {
    pub fn new(declared: &'a mut Domains, builder: &'a mut NetworkBuilder) -> Self {
        let mut compiler = Self {
            declared,
            builder,
            conditions: SmallVec::new(),
            zero: None,
            precedences: Vec::new(),
            evens: Vec::new(),
            gathered: None,
        };
        compiler.gathered = compiler.gathers().then(Gathered::default);
        compiler
    }

    pub fn bounds(&self, var: IntVar) -> (i64, i64) {
        (self.declared.min(var), self.declared.max(var))
    }

    pub fn domain(&self, var: IntVar) -> IntSet {
        self.declared.to_set(var)
    }

    /// A variable that the user never sees. The user's variables must leave it one value, where the
    /// conditions are false too, or it would multiply the solutions.
    pub fn int_var(&mut self, values: &IntSet) -> IntVar {
        self.builder.domains.declare(values, Shape::Word);
        self.declared.declare(values, Shape::Word)
    }

    pub fn constant(&mut self, value: i64) -> IntVar {
        let zero = self.zero.unwrap_or_else(|| self.int_var(&[0].into()));
        *self.zero.insert(zero) + value
    }

    /// What `compile` posts holds only where all of `conditions` do.
    pub fn under(
        &mut self,
        conditions: &[Atom],
        compile: impl FnOnce(&mut Self) -> Result<(), ModelError>,
    ) -> Result<(), ModelError> {
        let (outer, declared) = (self.conditions.len(), &*self.declared);
        if conditions.iter().any(|&condition| declared.is_false(condition)) {
            return Ok(());
        }
        for &condition in conditions {
            if !declared.is_true(condition) && !self.conditions.contains(&condition) {
                self.conditions.push(condition);
            }
        }
        let outcome = compile(self);
        self.conditions.truncate(outer);
        outcome
    }

    /// What `compile` posts holds whatever the current conditions, which it is given.
    /// That suits the definition of a new variable.
    pub fn always<T>(&mut self, compile: impl FnOnce(&mut Self, &[Atom]) -> T) -> T {
        let conditions = std::mem::take(&mut self.conditions);
        let outcome = compile(self, &conditions);
        self.conditions = conditions;
        outcome
    }

    /// Whether the search may learn from its conflicts.
    pub fn may_learn(&self) -> bool {
        matches!(self.builder.inference, Inference::Auto | Inference::Adaptive | Inference::Learning)
    }

    pub fn post(&mut self, propagator: impl Propagator + Clone) -> Result<(), ModelError> {
        if self.conditions.is_empty() {
            self.attach(Box::new(propagator))
        } else {
            self.attach(Box::new(Conditional::new(&self.conditions, propagator)))
        }
    }

    pub fn post_boxed(&mut self, propagator: Box<dyn Propagator>) -> Result<(), ModelError> {
        if self.conditions.is_empty() { self.attach(propagator) } else { self.post(Boxed(propagator)) }
    }

    fn attach(&mut self, propagator: Box<dyn Propagator>) -> Result<(), ModelError> {
        self.builder.attach(propagator).map_err(ModelError::misuse)
    }

    /// The bounds of `var` as the facts have narrowed them.
    pub fn narrowed_bounds(&self, var: IntVar) -> (i64, i64) {
        (self.builder.domains.min(var), self.builder.domains.max(var))
    }

    /// Offers `before ≤ after` to the graph. False if it needs a propagator of its own, as it
    /// always does at the levels that stand for a textbook's algorithm.
    #[must_use]
    pub fn precedence(&mut self, before: IntVar, after: IntVar) -> bool {
        self.offer(before, after, false)
    }

    /// Tells the graph that `before ≤ after` follows from what was posted, for it to find cycles.
    pub fn implied_precedence(&mut self, before: IntVar, after: IntVar) {
        self.offer(before, after, true);
    }

    fn offer(&mut self, before: IntVar, after: IntVar, is_implied: bool) -> bool {
        let is_wide = |var| {
            let (min, max) = self.narrowed_bounds(var);
            max - min >= if is_implied { MAX_CREPT_SPAN } else { MAX_LONE_SPAN }
        };
        let is_taken = self.gathers()
            && [before, after].into_iter().all(|var| self.declared.check(var).is_ok() && is_wide(var));
        if is_taken {
            let conditions = self.conditions[..].into();
            self.precedences.push(Precedence { before, after, conditions, is_implied });
        }
        is_taken
    }

    /// Whether constraints may be joined, as they may not at the levels that stand for a textbook's algorithm.
    fn gathers(&self) -> bool {
        use Inference::{Backtrack, ForwardChecking, Mac, Probing};
        !matches!(self.builder.inference, Backtrack | ForwardChecking | Mac | Probing)
    }

    /// Tells Gaussian elimination that what was posted leaves an even number of `atoms` true.
    pub fn even(&mut self, atoms: &[Atom]) {
        if self.gathers() && self.conditions.is_empty() {
            self.evens.push(atoms.into());
        }
    }

    /// Keeps a constraint back until it is known which variables differ, or else posts it as it is.
    pub fn gather(&mut self, constraint: Deferred) -> Result<(), ModelError> {
        if let Deferred::Total(members, _) | Deferred::Sets(members, _) = &constraint {
            self.know_distinct(&members.vars);
        }
        match (&mut self.gathered, constraint) {
            (Some(gathered), constraint) => gathered.deferred.push((self.conditions[..].into(), constraint)),
            (None, Deferred::Total(members, total)) => Members::post_sum(vec![(1, members)], total, self)?,
            (None, Deferred::Sets(members, values)) => members.post_sets(&values, self)?,
            (None, Deferred::Sum(_)) => {
                unreachable!("an equation is offered only while constraints are gathered")
            }
        }
        Ok(())
    }

    /// Takes note of an equation that follows from what is posted.
    pub fn know_equation(&mut self, equation: Option<Equation>) {
        if let (Some(gathered), []) = (&mut self.gathered, &self.conditions[..]) {
            gathered.equations.extend(equation);
        }
    }

    /// Takes note that what is posted makes `vars` differ.
    pub fn know_distinct(&mut self, vars: &[IntVar]) {
        if self.conditions.is_empty() {
            self.builder.distinct.add(vars, &self.builder.domains);
        }
    }

    /// The sets of variables that are known to differ, and the domains as the facts have narrowed them.
    pub fn take_distinct(&mut self) -> (DistinctSets, &Domains) {
        (std::mem::take(&mut self.builder.distinct), &self.builder.domains)
    }

    /// At least one of `atoms` is true.
    pub fn clause(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Result<(), ModelError> {
        let unmet = self.conditions.iter().map(|&condition| !condition);
        let atoms: SmallVec<[Atom; 8]> = atoms.into_iter().chain(unmet).collect();
        self.builder.clause(&atoms);
        Ok(())
    }

    /// Where `condition` is true, none of `atoms` is.
    pub fn none_if(&mut self, condition: Atom, atoms: &[Atom]) -> Result<(), ModelError> {
        if self.conditions.is_empty() {
            self.builder.none_if(condition, atoms);
            return Ok(());
        }
        atoms.iter().try_for_each(|&atom| self.clause([!condition, !atom]))
    }

    /// The claim has no solution.
    pub fn refute(&mut self) -> Result<(), ModelError> {
        self.clause([])
    }
}
