use smallvec::SmallVec;

use crate::domains::{Domains, Shape};
use crate::error::ModelError;
use crate::propagation::{Boxed, Conditional, NetworkBuilder, Propagator};
use crate::variables::{Atom, IntSet, IntVar};

/// Takes the propagators and clauses of claims, and puts the current conditions on each.
pub(crate) struct Compiler<'a> {
    /// The domains by which claims choose their propagators. Facts have not narrowed them.
    pub declared: &'a mut Domains,
    builder: &'a mut NetworkBuilder,
    conditions: SmallVec<[Atom; 2]>,
    zero: Option<IntVar>,
}

impl<'a> Compiler<'a> {
    pub fn new(declared: &'a mut Domains, builder: &'a mut NetworkBuilder) -> Self {
        Self { declared, builder, conditions: SmallVec::new(), zero: None }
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
