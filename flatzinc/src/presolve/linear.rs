//! Simplifying comparisons of weighted sums.

use arcwise::IntVar;

use super::simplify::{Outcome, Settled};
use super::store::complement;
use super::{Impossible, Store};
use crate::problem::{Condition, Linear, Relation, Term};

impl Store {
    pub(super) fn linear(
        &mut self,
        linear: &mut Linear,
        condition: &mut Condition,
    ) -> Result<Outcome, Impossible> {
        let settled = self.settle(condition);
        if settled == Settled::Void {
            return Ok(Outcome::Absorbed);
        }
        if settled == Settled::Opposite {
            negate(linear);
        }
        // What overflows here stays as it is, and is refused when it is translated.
        let Some(normal) = self.normalized(linear) else { return Ok(Outcome::Kept) };
        *linear = normal;
        if let Some(truth) = self.truth_of(linear) {
            return self.conclude(*condition, truth);
        }
        let constant = linear.constant;
        match (&linear.terms[..], linear.relation, *condition) {
            (&[(weight, var)], relation, Condition::Always) => {
                // The truth is open, so the constant lies between the variable's bounds.
                let constant = constant as i64;
                let allowed = match relation {
                    Relation::Equal => [constant].into(),
                    Relation::NotEqual => complement(&[constant].into()),
                    Relation::AtMost => (IntVar::MIN..=constant).into(),
                };
                self.restrict(signed(weight, var), &allowed)?;
            }
            (&[(weight, var)], relation, Condition::Iff(truth)) => {
                let term = signed(weight, var);
                let (min, max) = self.bounds(term);
                if max - min > 1 || self.resolve(truth).index() == var.index() {
                    return Ok(Outcome::Kept);
                }
                let holds_at_min = (constant == min) != (relation == Relation::NotEqual);
                self.unify(term, if holds_at_min { !truth } else { truth }, min)?;
            }
            (&[(a @ (1 | -1), x), (b @ (1 | -1), y)], Relation::Equal, Condition::Always) => {
                self.unify(signed(a, x), signed(-b, y), constant)?;
            }
            _ => return Ok(Outcome::Kept),
        }
        Ok(Outcome::Absorbed)
    }

    /// The same comparison over distinct roots, with weights that have no common factor.
    fn normalized(&self, linear: &Linear) -> Option<Linear> {
        let mut normal = linear.clone();
        for (weight, term) in &mut normal.terms {
            let resolved = self.resolve(*term);
            normal.constant =
                normal.constant.checked_sub(i128::from(*weight) * i128::from(resolved.offset))?;
            (*weight, *term) =
                (if resolved.negated { -*weight } else { *weight }, Term::variable(resolved.index()));
        }
        normal.terms.retain(|(_, term)| term.value().is_none());
        normal.terms.sort_unstable_by_key(|(_, term)| term.index());
        for next in 1..normal.terms.len() {
            if let [(earlier, x), (later, y)] = &mut normal.terms[next - 1..=next]
                && x == y
            {
                *later = later.checked_add(std::mem::take(earlier)).filter(|&sum| sum != i64::MIN)?;
            }
        }
        normal.terms.retain(|(weight, _)| *weight != 0);
        // Keeps the constant safe to negate.
        normal.constant.checked_mul(2)?.checked_neg()?;
        let divisor = normal.terms.iter().fold(0, |divisor, (weight, _)| gcd(weight.abs(), divisor));
        if divisor > 1 {
            if normal.relation != Relation::AtMost && normal.constant % i128::from(divisor) != 0 {
                return Some(Linear::new([], normal.relation, 1));
            }
            normal.terms.iter_mut().for_each(|(weight, _)| *weight /= divisor);
            normal.constant = normal.constant.div_euclid(divisor.into());
        }
        Some(normal)
    }

    /// Whether a normalized comparison holds, if the domains decide that.
    fn truth_of(&self, linear: &Linear) -> Option<bool> {
        let (mut min, mut max) = (0_i128, 0_i128);
        for &(weight, var) in &linear.terms {
            let (low, high) = self.bounds(signed(weight, var));
            let weight = i128::from(weight.abs());
            (min, max) = (min.checked_add(weight * low)?, max.checked_add(weight * high)?);
        }
        let constant = linear.constant;
        let can_be_equal = match linear.terms[..] {
            [(weight, var)] => self.contains(signed(weight, var), constant),
            _ => (min..=max).contains(&constant),
        };
        match linear.relation {
            Relation::AtMost => (max <= constant || min > constant).then_some(max <= constant),
            relation => {
                (!can_be_equal || min == max).then_some(can_be_equal == (relation == Relation::Equal))
            }
        }
    }
}

/// `var` with the sign of `weight`.
fn signed(weight: i64, var: Term) -> Term {
    if weight < 0 { -var } else { var }
}

pub(super) fn negate(linear: &mut Linear) {
    match linear.relation {
        Relation::Equal => linear.relation = Relation::NotEqual,
        Relation::NotEqual => linear.relation = Relation::Equal,
        Relation::AtMost => {
            linear.terms.iter_mut().for_each(|(weight, _)| *weight = -*weight);
            linear.constant = -linear.constant - 1;
        }
    }
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b > 1 {
        (a, b) = (b, a % b);
    }
    if b == 1 { 1 } else { a }
}
