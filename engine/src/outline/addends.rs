//! The cost as a sum, through every equation that defines it or a part of it.

use std::collections::BTreeMap;

use super::flow::{Flow, Recipe};
use crate::constraints::Comparison;
use crate::domains::Domains;
use crate::model::Entry;
use crate::variables::IntVar;

/// In every solution, the cost is exactly the `constant` plus each weight times its view.
#[derive(Clone, Debug, Default)]
pub(crate) struct Addends {
    /// The weights are positive.
    pub terms: Vec<(i64, IntVar)>,
    pub constant: i64,
}

impl Addends {
    pub(super) fn new(cost: IntVar, entries: &[Entry], flow: &Flow, root: &Domains) -> Self {
        Self::expand(cost, entries, flow, root).unwrap_or(Self { terms: vec![(1, cost)], constant: 0 })
    }

    /// `None` if a number gets too large.
    fn expand(cost: IntVar, entries: &[Entry], flow: &Flow, root: &Domains) -> Option<Self> {
        let mut sum = Sum::default();
        sum.add(1, cost, root)?;
        for &index in flow.order.iter().rev() {
            let definer = flow.definer(index)?;
            let Recipe::Balance(subject) = definer.recipe else { continue };
            let Some(&weight) = sum.weights.get(&(index as usize)) else { continue };
            let equation: &Comparison = entries[definer.entry as usize].claim.downcast()?;
            // Taking away this multiple of the equation leaves nothing of the subject.
            let times = if subject.side() == 0 { weight } else { weight.checked_neg()? };
            sum.constant = sum.constant.checked_add(times.checked_mul(equation.bound.try_into().ok()?)?)?;
            for &(weight, var) in &equation.terms {
                sum.add(weight.checked_mul(times)?.checked_neg()?, var, root)?;
            }
        }
        let open = sum.weights.into_iter().filter(|&(_, weight)| weight != 0);
        let signed = |(index, weight): (usize, i64)| {
            Some((weight.checked_abs()?, if weight > 0 { root.var(index) } else { -root.var(index) }))
        };
        let terms: Vec<_> = open.map(signed).collect::<Option<_>>()?;
        // Any partial sum then fits too.
        let most = |&(weight, var): &(i64, IntVar)| {
            weight as f64 * root.min(var).abs().max(root.max(var).abs()) as f64
        };
        let fits =
            terms.iter().map(most).sum::<f64>() + (sum.constant as f64).abs() < IntVar::MAX as f64 / 4.0;
        fits.then_some(Self { terms, constant: sum.constant })
    }
}

#[derive(Default)]
struct Sum {
    /// By the variable's index.
    weights: BTreeMap<usize, i64>,
    constant: i64,
}

impl Sum {
    fn add(&mut self, weight: i64, view: IntVar, root: &Domains) -> Option<()> {
        self.constant =
            self.constant.checked_add(weight.checked_mul(root.value(view).unwrap_or(view.offset))?)?;
        if !root.is_fixed(view) {
            let total = self.weights.entry(view.index()).or_default();
            *total = if view.side() == 0 { total.checked_add(weight)? } else { total.checked_sub(weight)? };
        }
        Some(())
    }
}
