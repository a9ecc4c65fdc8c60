//! The float builtins that are linear.

use super::fraction::{Fraction, fraction};
use super::resolve::{too_fine, whole_numbers};
use super::system::{Comparison, Floats, Operand, Real, Sign};
use crate::error::Result;
use crate::problem::{Condition, Requirement, Term};
use crate::read::call::Call;
use num_traits::CheckedMul;

type Summands = Vec<(Fraction, Operand)>;

impl Floats {
    /// Notes that two reals are equal.
    pub fn equate(&mut self, left: Real, right: Real, at: usize) -> Result<()> {
        let terms = vec![summand(1.0, left, at)?, summand(-1.0, right, at)?];
        self.comparisons.push(Comparison { terms, sign: Sign::Equal, condition: Condition::Always, at });
        Ok(())
    }
}

pub(super) fn summand(weight: f64, real: Real, at: usize) -> Result<(Fraction, Operand)> {
    let summand = fraction(weight).and_then(|weight| match real {
        Real::Constant(value) => Some((weight.checked_mul(&fraction(value)?)?, Operand::Integer(Term::TRUE))),
        Real::Variable(index) => Some((weight, Operand::Float(index))),
    });
    summand.ok_or_else(|| too_fine(at))
}

impl Call<'_> {
    /// Adds the call to `floats`. False if it is no linear float builtin.
    pub(in crate::read) fn float(&mut self, name: &str, floats: &mut Floats) -> Result<bool> {
        let (stem, tie) = match name.rsplit_once('_') {
            Some((stem, "reif")) => (stem, Some(Condition::Iff as fn(Term) -> Condition)),
            Some((stem, "imp")) => (stem, Some(Condition::If as _)),
            _ => (name, None),
        };
        let signs = [("eq", Sign::Equal), ("ne", Sign::NotEqual), ("le", Sign::AtMost), ("lt", Sign::Below)];
        let compared = stem
            .rsplit_once('_')
            .and_then(|(form, end)| Some((form, signs.iter().find(|sign| sign.0 == end)?.1)));
        let (terms, sign) = match compared {
            Some(("float", sign)) => (self.weighted(&[1.0, -1.0])?, sign),
            Some(("float_lin", sign)) => (self.float_sum()?, sign),
            _ if tie.is_some() => return Ok(false),
            _ => match self.float_function(name)? {
                Some(terms) => (terms, Sign::Equal),
                None => return Ok(false),
            },
        };
        let condition = tie.map(|tie| self.boolean().map(tie)).transpose()?.unwrap_or(Condition::Always);
        floats.comparisons.push(Comparison { terms, sign, condition, at: self.at });
        Ok(true)
    }

    /// An argument for each of `weights`.
    fn weighted(&mut self, weights: &[f64]) -> Result<Summands> {
        weights.iter().map(|&weight| summand(weight, self.real()?, self.at)).collect()
    }

    fn float_sum(&mut self) -> Result<Summands> {
        let (weights, reals, total) = (self.float_constants()?, self.reals()?, self.real()?);
        self.same_lengths(&[weights.len(), reals.len()])?;
        let pairs = weights.into_iter().zip(reals.iter().copied()).chain([(-1.0, total)]);
        pairs.map(|(weight, real)| summand(weight, real, self.at)).collect()
    }

    fn float_constants(&mut self) -> Result<Vec<f64>> {
        let constant = |real: &Real| if let Real::Constant(value) = *real { Some(value) } else { None };
        let constants = self.reals()?.iter().map(constant).collect::<Option<_>>();
        constants.ok_or_else(|| {
            self.error("needs constant floats here, as floats are supported only as coefficients")
        })
    }

    /// The sum that the function `name` makes zero, if it is a linear one.
    fn float_function(&mut self, name: &str) -> Result<Option<Summands>> {
        let at = self.at;
        Ok(Some(match name {
            "int2float" => {
                vec![(1.into(), Operand::Integer(self.summand()?)), summand(-1.0, self.real()?, at)?]
            }
            "float_plus" => self.weighted(&[1.0, 1.0, -1.0])?,
            "float_times" | "float_div" => {
                match (name == "float_div", self.real()?, self.real()?, self.real()?) {
                    (false, Real::Constant(factor), x, z) | (false, x, Real::Constant(factor), z) => {
                        vec![summand(factor, x, at)?, summand(-1.0, z, at)?]
                    }
                    (true, x, Real::Constant(divisor), z) if divisor != 0.0 => {
                        vec![summand(1.0, x, at)?, summand(-divisor, z, at)?]
                    }
                    _ => return Ok(None),
                }
            }
            "array_float_element" => {
                let (index, items) = (self.integer()?, self.float_constants()?);
                let items = items.into_iter().map(fraction).collect::<Option<Vec<_>>>();
                let (array, unit) =
                    items.and_then(|items| whole_numbers(&items)).ok_or_else(|| too_fine(at))?;
                let value = self.problem.declare_endless(at)?;
                self.confine(&[index], 1..=array.len() as i64);
                let array = array.into_iter().map(Term::constant).collect();
                self.problem
                    .requirements
                    .push((Requirement::Element { index: index + -1, array, value }, at));
                vec![(unit, Operand::Integer(value)), summand(-1.0, self.real()?, at)?]
            }
            _ => return Ok(None),
        }))
    }
}
