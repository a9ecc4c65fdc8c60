//! Simplifying a comparison, and choosing its propagator.

use std::ops::Not;

use super::at_most::SumAtMost;
use super::differs::SumDiffers;
use super::equals::SumEquals;
use super::pair::{AtMost, Equal};
use super::sum::{Number, Sum, Term, Terms};
use super::supports::Supports;
use crate::constraints::guarded::PostUnder;
use crate::constraints::{Clause, NotEqual};
use crate::expression::Flaw;
use crate::{Atom, Constraint, IntVar, LinearExpr, Model, ModelError};

/// With magnitudes up to these, no sum, difference or slack overflows its type.
const NARROW_LIMIT: i128 = 1 << 61;
const WIDE_LIMIT: i128 = 1 << 125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    AtMost,
    Equals,
    Differs,
}

/// An expression with positive weights on different variables, none of them fixed.
pub(super) struct Folded {
    pub terms: Vec<Term>,
    pub constant: i128,
}

impl Folded {
    pub fn new(expr: LinearExpr, model: &Model) -> Result<Self, ModelError> {
        let (merged, mut constant) = expr.merged().map_err(describe)?;
        let overflow = || describe(Flaw::Overflow);
        let mut terms = Vec::with_capacity(merged.len());
        for (weight, var) in merged {
            let var = if weight < 0 { -var } else { var };
            let (min, max) = model.bounds(var)?;
            let weight = i64::try_from(weight.abs()).map_err(|_| overflow())?;
            if min == max {
                constant = constant.checked_add(i128::from(weight) * i128::from(min)).ok_or_else(overflow)?;
            } else if weight != 0 {
                terms.push(Term { var, weight, min, max });
            }
        }
        let folded = Self { terms, constant };
        if folded.magnitude() > WIDE_LIMIT { Err(overflow()) } else { Ok(folded) }
    }

    /// A bound on the size of any partial sum.
    fn magnitude(&self) -> i128 {
        let size = |term: &Term| i128::from(term.weight) * i128::from(term.max.max(-term.min));
        self.terms.iter().map(size).fold(self.constant.saturating_abs(), i128::saturating_add)
    }

    /// The least and the greatest value of the expression.
    pub fn range(&self) -> (i128, i128) {
        self.terms.iter().fold((self.constant, self.constant), |(min, max), term| {
            let weight = i128::from(term.weight);
            (min + weight * i128::from(term.min), max + weight * i128::from(term.max))
        })
    }
}

fn describe(flaw: Flaw) -> ModelError {
    ModelError::new(match flaw {
        Flaw::Overflow => "a weight of this expression exceeds 64 bits, or its sum can exceed 125; \
             use smaller weights or bounds"
            .into(),
        Flaw::Lengths { weights, items } => {
            format!("the sum has {weights} weights for {items} items; give one weight for each")
        }
    })
}

/// A comparison at its simplest.
pub(super) enum Normal {
    Constant(bool),
    Atom(Atom),
    Clause(Vec<Atom>),
    /// Two or more terms whose weights have no common divisor, compared with 0.
    Sum {
        sum: Folded,
        relation: Relation,
        domain_consistent: bool,
    },
}

impl Normal {
    pub fn new(
        expr: LinearExpr,
        relation: Relation,
        domain_consistent: bool,
        model: &Model,
    ) -> Result<Self, ModelError> {
        let mut sum = Folded::new(expr, model)?;
        let divisor = sum.terms.iter().fold(0, |divisor, term| gcd(divisor, term.weight)).max(1);
        let divides = sum.constant % i128::from(divisor) == 0;
        sum.terms.iter_mut().for_each(|term| term.weight /= divisor);
        sum.constant = -(-sum.constant).div_euclid(divisor.into());
        let (min, max) = sum.range();
        Ok(match (relation, &sum.terms[..]) {
            (Relation::AtMost, _) if min > 0 || max <= 0 => Self::Constant(max <= 0),
            (Relation::Equals | Relation::Differs, _) if !divides || min > 0 || max < 0 => {
                Self::Constant(relation == Relation::Differs)
            }
            (_, []) => Self::Constant(relation == Relation::Equals),
            // The constant lies within the variable's bounds by now.
            (Relation::AtMost, [term]) => Self::Atom(term.var.at_most(-sum.constant as i64)),
            (Relation::Equals, [term]) => Self::Atom(term.var.is(-sum.constant as i64)),
            (Relation::Differs, [term]) => Self::Atom(term.var.is_not(-sum.constant as i64)),
            // Any one variable below its maximum is enough.
            (Relation::AtMost, terms) if terms.iter().all(|term| max <= term.weight.into()) => {
                Self::Clause(terms.iter().map(|term| term.var.at_most(term.max - 1)).collect())
            }
            _ => Self::Sum { sum, relation, domain_consistent },
        })
    }

    /// Posts this, to hold always or wherever `condition` does.
    pub fn post_under(self, condition: Option<Atom>, model: &mut Model) -> Result<(), ModelError> {
        let atoms = match self {
            Self::Constant(true) => {
                return condition.map_or(Ok(()), |atom| model.bounds(atom.var()).map(drop));
            }
            Self::Constant(false) => Vec::new(),
            Self::Atom(atom) => vec![atom],
            Self::Clause(atoms) => atoms,
            Self::Sum { sum, relation, domain_consistent } => {
                if let Some((x, y)) = as_pair(&sum, model) {
                    return match relation {
                        Relation::AtMost => AtMost(x, y).post_under(condition, model),
                        Relation::Equals => Equal(x, y).post_under(condition, model),
                        Relation::Differs => NotEqual::new(x, y).post_under(condition, model),
                    };
                }
                if domain_consistent && relation == Relation::Equals {
                    Supports::new(&sum.terms, -sum.constant).post_under(condition, model)?;
                }
                return post_sum(sum, relation, condition, model);
            }
        };
        Clause::new(atoms.into_iter().chain(condition.map(Not::not))).post(model)
    }
}

/// The views `x` and `y` for which the sum is `x - y`, if there are such.
fn as_pair(sum: &Folded, model: &Model) -> Option<(IntVar, IntVar)> {
    let [Term { var: x, weight: 1, .. }, Term { var: y, weight: 1, .. }] = sum.terms[..] else { return None };
    let offset = i64::try_from(sum.constant).ok()?;
    [(x, -y - offset), (x + offset, -y)]
        .into_iter()
        .find(|&(x, y)| model.bounds(x).and(model.bounds(y)).is_ok())
}

fn post_sum(
    sum: Folded,
    relation: Relation,
    condition: Option<Atom>,
    model: &mut Model,
) -> Result<(), ModelError> {
    fn post<T: Terms, N: Number>(
        sum: Sum<T, N>,
        relation: Relation,
        condition: Option<Atom>,
        model: &mut Model,
    ) -> Result<(), ModelError> {
        match relation {
            Relation::AtMost => SumAtMost(sum).post_under(condition, model),
            Relation::Equals => SumEquals(sum).post_under(condition, model),
            Relation::Differs => SumDiffers(sum).post_under(condition, model),
        }
    }

    if sum.magnitude() > NARROW_LIMIT {
        return post(Sum::new(sum.terms, -sum.constant), relation, condition, model);
    }
    let bound = -sum.constant as i64;
    match sum.terms[..] {
        [a, b] => post(Sum::new([a, b], bound), relation, condition, model),
        [a, b, c] => post(Sum::new([a, b, c], bound), relation, condition, model),
        _ => post(Sum::new(sum.terms, bound), relation, condition, model),
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
