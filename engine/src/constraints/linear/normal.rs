//! Simplifying a comparison, and choosing its propagator.

use smallvec::SmallVec;

use super::at_most::SumAtMost;
use super::differs::SumDiffers;
use super::equals::SumEquals;
use super::pair::{AtMost, Equal};
use super::sum::{Number, Sum, Term, Terms};
use super::supports::Supports;
use crate::constraints::MAX_VALUES;
use crate::constraints::not_equal::NotEqual;
use crate::expression::Flaw;
use crate::statement::{self, Atoms, Compiler, Deferred, Equation, words};
use crate::{Domains, IntVar, LinearExpr, ModelError};

/// With magnitudes up to these, no sum, difference or slack overflows its type.
const NARROW_LIMIT: i128 = 1 << 61;
const WIDE_LIMIT: i128 = 1 << 125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    AtMost,
    Equals,
    Differs,
}

impl Relation {
    /// Whether a sum that compares so with the bound meets it.
    #[inline]
    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::AtMost => order.is_le(),
            Self::Equals => order.is_eq(),
            Self::Differs => order.is_ne(),
        }
    }
}

words!(Relation { AtMost => "at_most", Equals => "equals", Differs => "differs" });

/// The terms of `expr` over plain variables, each named once, and its constant.
pub(super) fn merge(expr: LinearExpr) -> Result<(statement::Terms, i128), ModelError> {
    let (terms, constant) = expr.merged().map_err(describe)?;
    let narrow = |(weight, var): (i128, IntVar)| {
        Some((i64::try_from(weight).ok().filter(|&weight| weight != i64::MIN)?, var))
    };
    Ok((
        terms.into_iter().map(narrow).collect::<Option<_>>().ok_or_else(|| describe(Flaw::Overflow))?,
        constant,
    ))
}

/// An expression with positive weights on different variables, none of them fixed.
pub(super) struct Folded {
    pub terms: Vec<Term>,
    pub constant: i128,
}

impl Folded {
    pub fn new(terms: &[(i64, IntVar)], constant: i128, declared: &Domains) -> Result<Self, ModelError> {
        let is_merged = terms.iter().all(|&(weight, var)| var == var.plain() && weight != i64::MIN)
            && terms.is_sorted_by(|(_, x), (_, y)| x.index() < y.index());
        if !is_merged {
            let (terms, constant) = merge(LinearExpr { terms: terms.into(), constant, flaw: None })?;
            return Self::of_merged(&terms, constant, declared);
        }
        Self::of_merged(terms, constant, declared)
    }

    fn of_merged(
        merged: &[(i64, IntVar)],
        mut constant: i128,
        declared: &Domains,
    ) -> Result<Self, ModelError> {
        let overflow = || describe(Flaw::Overflow);
        let mut terms = Vec::with_capacity(merged.len());
        for &(weight, var) in merged {
            let (weight, var) = (weight.abs(), if weight < 0 { -var } else { var });
            let (min, max) = (declared.min(var), declared.max(var));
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

    /// The views `x` and `y` for which the expression is `x - y`, if there are such.
    pub fn as_pair(&self, declared: &Domains) -> Option<(IntVar, IntVar)> {
        let [Term { var: x, weight: 1, .. }, Term { var: y, weight: 1, .. }] = self.terms[..] else {
            return None;
        };
        let offset = i64::try_from(self.constant).ok()?;
        [(x, -y - offset), (x + offset, -y)]
            .into_iter()
            .find(|&(x, y)| declared.check(x).and(declared.check(y)).is_ok())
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
    /// `None` is always true.
    Clause(Option<Atoms>),
    /// Two or more terms whose weights have no common divisor, compared with 0.
    Sum { sum: Folded, relation: Relation, domain_consistent: bool },
}

impl Normal {
    pub fn new(mut sum: Folded, relation: Relation, domain_consistent: bool) -> Self {
        let constant = |holds: bool| Self::Clause((!holds).then(Atoms::new));
        let atom = |atom| Self::Clause(Some([atom].into_iter().collect()));
        let divisor = sum.terms.iter().fold(0, |divisor, term| gcd(divisor, term.weight)).max(1);
        let divides = sum.constant % i128::from(divisor) == 0;
        sum.terms.iter_mut().for_each(|term| term.weight /= divisor);
        sum.constant = -(-sum.constant).div_euclid(divisor.into());
        let (min, max) = sum.range();
        match (relation, &sum.terms[..]) {
            (Relation::AtMost, _) if min > 0 || max <= 0 => constant(max <= 0),
            (Relation::Equals | Relation::Differs, _) if !divides || min > 0 || max < 0 => {
                constant(relation == Relation::Differs)
            }
            (_, []) => constant(relation == Relation::Equals),
            // The constant lies within the variable's bounds by now.
            (Relation::AtMost, [term]) => atom(term.var.at_most(-sum.constant as i64)),
            (Relation::Equals, [term]) => atom(term.var.is(-sum.constant as i64)),
            (Relation::Differs, [term]) => atom(term.var.is_not(-sum.constant as i64)),
            // Any one variable below its maximum is enough.
            (Relation::AtMost, terms) if terms.iter().all(|term| max <= term.weight.into()) => {
                Self::Clause(Some(terms.iter().map(|term| term.var.at_most(term.max - 1)).collect()))
            }
            _ => Self::Sum { sum, relation, domain_consistent },
        }
    }

    pub fn compile(self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let (sum, relation, domain_consistent) = match self {
            Self::Clause(atoms) => return atoms.map_or(Ok(()), |atoms| compiler.clause(atoms)),
            Self::Sum { sum, relation, domain_consistent } => (sum, relation, domain_consistent),
        };
        if relation == Relation::Equals && compiler.gathered.is_some() {
            let terms = sum.terms.iter().map(|term| (term.weight, term.var));
            let equation = Equation::new(terms, -sum.constant, compiler);
            compiler.know_equation(equation.clone());
            let is_digit = |term: &&Term| (2..MAX_VALUES as i64).contains(&(term.max - term.min));
            if let Some(equation) =
                equation.filter(|_| !domain_consistent && sum.terms.iter().filter(is_digit).count() > 1)
            {
                return compiler.gather(Deferred::Sum(equation));
            }
        }
        imply_precedences(&sum, relation, compiler);
        if let Some((x, y)) = sum.as_pair(compiler.declared) {
            return match relation {
                Relation::AtMost if compiler.precedence(x, y) => Ok(()),
                Relation::AtMost => compiler.post(AtMost(x, y)),
                Relation::Equals => compiler.post(Equal(x, y)),
                Relation::Differs => compiler.post(NotEqual::new(x, y)),
            };
        }
        if domain_consistent && relation == Relation::Equals {
            compiler.post(Supports::new(&sum.terms, -sum.constant))?;
        }
        if sum.magnitude() > NARROW_LIMIT {
            return post(Sum::new(sum.terms, -sum.constant), relation, compiler);
        }
        let bound = -sum.constant as i64;
        match sum.terms[..] {
            [a, b] => post(Sum::new([a, b], bound), relation, compiler),
            [a, b, c] => post(Sum::new([a, b, c], bound), relation, compiler),
            _ => post(Sum::new(sum.terms, bound), relation, compiler),
        }
    }
}

/// Tells the graph what `x + c = y`, or a comparison of `x + duration` with `y`, says of their order.
fn imply_precedences(sum: &Folded, relation: Relation, compiler: &mut Compiler<'_>) {
    let signs: &[i128] = match (relation, sum.terms.len()) {
        (Relation::Equals, 2 | 3) => &[1, -1],
        (Relation::AtMost, 3) => &[1],
        _ => return,
    };
    for &sign in signs {
        let mut terms: SmallVec<[Term; 3]> =
            sum.terms.iter().map(|term| if sign < 0 { term.negated() } else { *term }).collect();
        terms.iter_mut().for_each(|term| (term.min, term.max) = compiler.narrowed_bounds(term.var));
        terms.sort_by_key(|term| (term.weight != 1, term.min - term.max));
        let least = terms.get(2).map_or(0, |duration| duration.times(duration.min));
        if let (1, Ok(gap)) = (terms[1].weight, i64::try_from(sign * sum.constant + least)) {
            compiler.implied_precedence(terms[0].var + gap, -terms[1].var);
        }
    }
}

fn post<T: Terms, N: Number>(
    sum: Sum<T, N>,
    relation: Relation,
    compiler: &mut Compiler<'_>,
) -> Result<(), ModelError> {
    match relation {
        Relation::AtMost => compiler.post(SumAtMost(sum)),
        Relation::Equals => compiler.post(SumEquals(sum)),
        Relation::Differs => compiler.post(SumDiffers(sum)),
    }
}

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
