//! Finding the integer behind each float variable, and stating the comparisons on those.

use arcwise::IntVar;
use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, Zero};

use super::fraction::{Fraction, approximate, fraction};
use super::system::{Comparison, Floats, Operand, Real, Sign, Variable};
use crate::error::{Note, Result};
use crate::problem::{Condition, Linear, Problem, Relation, Requirement, Term, Unit};

/// MiniZinc adds up a variable's bounds in floats, so they may be this much too tight.
const BOUND_NOISE: f64 = 1e-12;

/// A fraction times an integer.
type Scaled = (Fraction, Term);

pub(super) fn too_fine(at: usize) -> Note {
    Note::new(at, "these floats cannot be scaled to 64-bit integers; round them to fewer digits")
}

/// `fractions` as whole multiples of the largest unit that serves, and that unit.
pub(super) fn whole_numbers(fractions: &[Fraction]) -> Option<(Vec<i64>, Fraction)> {
    let lcm =
        |lcm: i128, fraction: &Fraction| (lcm / lcm.gcd(fraction.denom())).checked_mul(*fraction.denom());
    let numerator = fractions.iter().fold(0, |gcd: i128, fraction| gcd.gcd(fraction.numer())).max(1);
    let unit = Fraction::new(numerator, fractions.iter().try_fold(1, lcm)?);
    let whole = |fraction: &Fraction| {
        i64::try_from(fraction.checked_div(&unit)?.to_integer())
            .ok()
            .filter(|whole| whole.abs() <= IntVar::MAX)
    };
    Some((fractions.iter().map(whole).collect::<Option<_>>()?, unit))
}

impl Floats {
    /// Adds it all to `problem`, in terms of integers.
    pub fn resolve(self, problem: &mut Problem) -> Result<()> {
        let mut known: Vec<Option<Scaled>> = self
            .variables
            .iter()
            .map(|variable| {
                let (min, max) = variable.range;
                Some((fraction(min).filter(|_| min == max)?, Term::TRUE))
            })
            .collect();
        let is_definition = self.define_all(&mut known, problem)?;
        let unknown = |variable: &Variable| {
            let cause = "is a float variable, and floats are supported only as coefficients of integers; scale the model to integers";
            Note::new(variable.at, format!("`{:.80}` {cause}", variable.name))
        };
        for (variable, scaled) in self.variables.iter().zip(&known) {
            bound(problem, variable, scaled.ok_or_else(|| unknown(variable))?);
        }
        for (comparison, _) in
            self.comparisons.iter().zip(is_definition).filter(|(_, is_definition)| !is_definition)
        {
            let requirement =
                integer_terms(comparison, &known).and_then(|terms| linear(&terms, comparison.sign));
            problem.requirements.push((
                Requirement::Linear(
                    requirement.ok_or_else(|| too_fine(comparison.at))?,
                    comparison.condition,
                ),
                comparison.at,
            ));
        }
        let solve_at = problem.solve_at;
        let scaled = |real: Real| match real {
            Real::Constant(value) => Some((fraction(value)?, Term::TRUE)),
            Real::Variable(index) => known[index],
        };
        let shown = |real| {
            scaled(real)
                .map(|(unit, term)| (term, Unit(*unit.numer(), *unit.denom())))
                .ok_or_else(|| too_fine(solve_at))
        };
        for (place, reals) in &self.outputs {
            let (terms, units): (Vec<_>, _) = reals.iter().map(|&real| shown(real)).collect::<Result<_>>()?;
            (problem.outputs[*place].terms, problem.outputs[*place].units) = (terms.into(), units);
        }
        if let Some((objective, real)) = problem.objective.as_mut().zip(self.objective) {
            let (term, Unit(numerator, denominator)) = shown(real)?;
            objective.term = if numerator < 0 { -term } else { term };
            objective.unit = Some(Unit(numerator.abs(), denominator));
        }
        Ok(())
    }

    /// Solves each equation that has one unknown float for it, until none has. Returns which those were.
    fn define_all(&self, known: &mut [Option<Scaled>], problem: &mut Problem) -> Result<Vec<bool>> {
        let mut users = vec![Vec::new(); known.len()];
        let mut unknowns = vec![0; self.comparisons.len()];
        let is_equation =
            |(_, it): &(_, &Comparison)| it.sign == Sign::Equal && it.condition == Condition::Always;
        for (place, comparison) in self.comparisons.iter().enumerate().filter(is_equation) {
            for (_, index) in unknown_terms(comparison, known) {
                users[index].push(place);
                unknowns[place] += 1;
            }
        }
        let mut ready: Vec<_> = (0..unknowns.len()).filter(|&place| unknowns[place] == 1).collect();
        let mut is_definition = vec![false; unknowns.len()];
        while let Some(place) = ready.pop() {
            let comparison = &self.comparisons[place];
            let Some((weight, index)) = unknown_terms(comparison, known).next() else { continue };
            let others = integer_terms(comparison, known).and_then(|terms| {
                terms
                    .into_iter()
                    .map(|(other, term)| Some((other.checked_div(&-weight)?, term)))
                    .collect::<Option<Vec<_>>>()
            });
            known[index] =
                Some(define(problem, &others.ok_or_else(|| too_fine(comparison.at))?, comparison.at)?);
            is_definition[place] = true;
            for &user in &users[index] {
                unknowns[user] -= 1;
                ready.extend((unknowns[user] == 1).then_some(user));
            }
        }
        Ok(is_definition)
    }
}

fn unknown_terms<'a>(
    comparison: &'a Comparison,
    known: &'a [Option<Scaled>],
) -> impl Iterator<Item = (Fraction, usize)> + 'a {
    comparison.terms.iter().filter_map(|&(weight, operand)| match operand {
        Operand::Float(index) if known[index].is_none() && !weight.is_zero() => Some((weight, index)),
        _ => None,
    })
}

/// The terms whose integers are known, with all numbers in one that is 1. `None` on overflow.
fn integer_terms(comparison: &Comparison, known: &[Option<Scaled>]) -> Option<Vec<Scaled>> {
    let (mut terms, mut constant) = (Vec::new(), Fraction::zero());
    for &(weight, operand) in &comparison.terms {
        let (weight, term) = match operand {
            Operand::Integer(term) => (weight, term),
            Operand::Float(index) => match known[index] {
                Some((unit, term)) => (weight.checked_mul(&unit)?, term),
                None => continue,
            },
        };
        match term.value() {
            Some(value) => {
                constant = constant.checked_add(&weight.checked_mul(&i128::from(value).into())?)?
            }
            None => terms.push((weight, term)),
        }
    }
    terms.extend((!constant.is_zero()).then_some((constant, Term::TRUE)));
    Some(terms)
}

/// The sum of `terms`, as a multiple of one integer.
fn define(problem: &mut Problem, terms: &[Scaled], at: usize) -> Result<Scaled> {
    if let [only] = terms {
        return Ok(*only);
    }
    let weights: Vec<_> = terms.iter().map(|&(weight, _)| weight).collect();
    let ((weights, unit), total) =
        (whole_numbers(&weights).ok_or_else(|| too_fine(at))?, problem.declare_endless(at)?);
    let terms = weights.into_iter().zip(terms.iter().map(|&(_, term)| term));
    problem.requirements.push((Requirement::balance(terms.chain([(-1, total)])), at));
    Ok((unit, total))
}

/// The comparison of the sum of `terms` with 0. Its constant has no say in the scale, so any digits do.
fn linear(terms: &[Scaled], sign: Sign) -> Option<Linear> {
    let (constants, terms): (Vec<Scaled>, Vec<Scaled>) =
        terms.iter().partition(|(_, term)| term.value().is_some());
    let (weights, unit) = whole_numbers(&terms.iter().map(|&(weight, _)| weight).collect::<Vec<_>>())?;
    let bound = -constants.first().map_or(Fraction::zero(), |&(constant, _)| constant).checked_div(&unit)?;
    let (relation, constant) = match sign {
        Sign::AtMost => (Relation::AtMost, bound.floor().to_integer()),
        Sign::Below => (Relation::AtMost, bound.ceil().to_integer() - 1),
        Sign::Equal => (Relation::Equal, bound.to_integer()),
        Sign::NotEqual => (Relation::NotEqual, bound.to_integer()),
    };
    if relation != Relation::AtMost && !bound.is_integer() {
        return Some(Linear::new([], relation, 1));
    }
    Some(Linear {
        constant,
        ..Linear::new(weights.into_iter().zip(terms.iter().map(|&(_, term)| term)), relation, 0)
    })
}

/// Holds the integer behind `variable` to its declared range.
fn bound(problem: &mut Problem, variable: &Variable, (unit, term): Scaled) {
    let (min, max) = variable.range;
    let term = if unit.is_zero() {
        Term::ZERO
    } else if unit < Fraction::zero() {
        -term
    } else {
        term
    };
    let size = if unit.is_zero() { 1.0 } else { approximate(unit).abs() };
    let noise =
        [min, max].into_iter().filter(|end| end.abs() < 1e37).fold(0.0, |most: f64, end| most.max(end.abs()))
            * BOUND_NOISE;
    for (weight, end) in [(1, max), (-1, -min)] {
        let most = (end / size + (noise / size).min(0.25)).floor();
        if most < i64::MAX as f64 {
            let requirement = Requirement::Linear(
                Linear::new([(weight, term)], Relation::AtMost, (most as i64).max(-i64::MAX)),
                Condition::Always,
            );
            problem.requirements.push((requirement, variable.at));
        }
    }
}
