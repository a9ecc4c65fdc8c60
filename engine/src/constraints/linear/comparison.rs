//! The claim that a weighted sum compares with a number.

use std::sync::Arc;

use super::normal::{Folded, Normal, Relation, merge};
use crate::constraints::clause::AnyOf;
use crate::statement::{Claim, Compiler, Shared, Spelling, Terms, Values, claim};
use crate::{Atom, Domains, IntVar, LinearExpr, ModelError};

claim! {
    Comparison as "linear" {
        terms: Terms,
        relation: Relation,
        bound: i128,
        domain_consistent: bool,
        /// With this, the comparison holds just where it does.
        truth: Option<Atom>,
    }
}

impl Comparison {
    /// Compares `expr` with 0.
    pub(super) fn new(
        expr: LinearExpr,
        relation: Relation,
        domain_consistent: bool,
        truth: Option<Atom>,
    ) -> Result<Self, ModelError> {
        let (terms, constant) = merge(expr)?;
        Ok(Self { terms, relation, bound: constant.saturating_neg(), domain_consistent, truth })
    }

    /// `x = y`, or else `x ≠ y`.
    pub fn pair(x: IntVar, y: IntVar, equal: bool) -> Self {
        let relation = if equal { Relation::Equals } else { Relation::Differs };
        Self { terms: [(1, x), (-1, y)].into(), relation, bound: 0, domain_consistent: false, truth: None }
    }

    /// The two views that it says are equal, if that is all it says.
    pub fn alias(&self, declared: &Domains) -> Option<(IntVar, IntVar)> {
        let is_equation = self.relation == Relation::Equals && self.truth.is_none();
        match is_equation.then(|| self.normal(declared).ok())?? {
            Normal::Sum { sum, .. } => sum.as_pair(declared),
            _ => None,
        }
    }

    /// The terms, if it says that they have a certain sum.
    pub fn equation(&self) -> Option<&[(i64, IntVar)]> {
        (self.relation == Relation::Equals && self.truth.is_none()).then_some(&self.terms[..])
    }

    fn folded(&self, declared: &Domains) -> Result<Folded, ModelError> {
        Folded::new(&self.terms, self.bound.saturating_neg(), declared)
    }

    fn normal(&self, declared: &Domains) -> Result<Normal, ModelError> {
        Ok(Normal::new(self.folded(declared)?, self.relation, self.domain_consistent))
    }

    /// The comparison, or its opposite, with no truth.
    pub fn side(&self, holds: bool) -> Self {
        let plain = Self { truth: None, ..self.clone() };
        match self.relation {
            _ if holds => plain,
            Relation::Equals => Self { relation: Relation::Differs, ..plain },
            Relation::Differs => Self { relation: Relation::Equals, ..plain },
            Relation::AtMost => {
                let terms = self.terms.iter().map(|&(weight, var)| (weight, -var)).collect();
                Self { terms, bound: !self.bound, ..plain }
            }
        }
    }

    /// The sum of `terms` less the bound. That fits, so a partial sum that wraps does no harm.
    pub fn excess<'a>(&self, terms: impl Iterator<Item = &'a (i64, IntVar)>, values: Values<'_>) -> i128 {
        let products = terms.map(|&(weight, var)| i128::from(weight) * i128::from(values.of(var)));
        products.fold(self.bound.wrapping_neg(), i128::wrapping_add)
    }

    fn is_met(&self, values: Values<'_>) -> bool {
        self.relation.accepts(self.excess(self.terms.iter(), values).cmp(&0))
    }

    /// The term of an equation's latest variable.
    fn subject(&self) -> Option<(i64, IntVar)> {
        let latest = self.terms.iter().copied().max_by_key(|(_, var)| var.index());
        latest.filter(|&(weight, _)| self.relation == Relation::Equals && weight != 0)
    }
}

impl Claim for Comparison {
    fn validate(&self, declared: &Domains) -> Result<(), ModelError> {
        self.folded(declared).map(drop)
    }

    fn holds(&self, values: Values<'_>) -> bool {
        values.agree(self.truth, self.is_met(values))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let normal = self.normal(compiler.declared)?;
        let Some(truth) = self.truth else { return normal.compile(compiler) };
        if let Normal::Clause(atoms) = normal {
            return AnyOf::tied(atoms, self.truth).iter().try_for_each(|clause| clause.compile(compiler));
        }
        compiler.under(&[truth], |compiler| normal.compile(compiler))?;
        compiler.under(&[!truth], |compiler| self.side(false).compile(compiler))
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        if let Some(holds) = self.truth.and_then(|truth| declared.truth(truth)) {
            return Some(vec![Arc::new(self.side(holds))]);
        }
        match self.normal(declared).ok()? {
            Normal::Clause(atoms) => Some(AnyOf::tied(atoms, self.truth)),
            Normal::Sum { .. } => None,
        }
    }

    fn result(&self, declared: &Domains) -> Option<IntVar> {
        self.truth.map_or_else(|| Some(self.subject()?.1), |truth| declared.indicator(truth))
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        if self.truth.is_some() {
            return Some(self.is_met(values).into());
        }
        let (weight, subject) = self.subject()?;
        let rest = -self.excess(self.terms.iter().filter(|(_, var)| *var != subject), values);
        (rest % i128::from(weight) == 0).then(|| (rest / i128::from(weight)).try_into().ok())?
    }

    /// With no negative weight, and the number on the side where it is not negative.
    fn spell(&self, spelling: &Spelling<'_>) -> String {
        let (mut sides, mut bound) = ([Vec::new(), Vec::new()], self.bound);
        for &(weight, var) in self.terms.iter().filter(|(weight, _)| *weight != 0) {
            let named = spelling.label(var).1;
            let (sign, size) = (if named.side() == var.side() { 1 } else { -1 }, i128::from(weight));
            if spelling.is_constant(var) {
                bound = bound.wrapping_sub(size * i128::from(spelling.declared.min(var)));
                continue;
            }
            bound = bound.wrapping_sub(size * (i128::from(var.offset) - i128::from(sign * named.offset)));
            sides[usize::from(sign * weight < 0)].push((weight.abs(), named));
        }
        let on_left = bound < 0 && !sides[1].is_empty() || sides[0].is_empty();
        let (left, right) = if on_left { (-bound, 0) } else { (0, bound) };
        let sign = match self.relation {
            Relation::AtMost => "≤",
            Relation::Equals => "=",
            Relation::Differs => "≠",
        };
        let (left, right) = (spelling.sum(&sides[0], left), spelling.sum(&sides[1], right));
        spelling.tied(self.truth, format!("{left} {sign} {right}"))
    }
}
