//! Linear expressions, as users write them.

mod operators;

use std::borrow::Borrow;

use smallvec::{SmallVec, smallvec};

use crate::variables::{BoolVar, IntVar};

/// A weighted sum of variables plus a constant, such as `3 * x - y + 2`.
///
/// Operators build one from [`IntVar`]s, [`BoolVar`]s (as 0 or 1) and `i64`s. Compare it to get
/// a constraint, pass it to one of the [`constraints`](crate::constraints), or name its value with
/// [`Model::define`](crate::Model::define). Building never panics or wraps: an overflow comes back
/// as the model's error.
///
/// ```
/// use arcwise::{LinearExpr, Model};
///
/// // Ways to pay 20 with at most six coins.
/// let mut model = Model::new();
/// let coins = model.int_vars(3, 0..=20);
/// model.post(LinearExpr::weighted([2, 5, 10], &coins).eq(20));
/// model.post(LinearExpr::sum(&coins).le(6));
/// assert_eq!(model.solver()?.count().exact(), Ok(4));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LinearExpr {
    /// A lone variable, which most arguments of constraints are, takes no allocation.
    pub(crate) terms: SmallVec<[(i64, IntVar); 1]>,
    pub(crate) constant: i128,
    /// The first mistake in building it.
    pub(crate) flaw: Option<Flaw>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    Overflow,
    Lengths { weights: usize, items: usize },
}

impl LinearExpr {
    /// The sum of `items`: variables, numbers or expressions.
    pub fn sum(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        items.into_iter().fold(Self::default(), |sum, item| sum + item)
    }

    /// The sum of each weight times its item. There must be as many of one as of the other.
    pub fn weighted(
        weights: impl IntoIterator<Item = impl Borrow<i64>>,
        items: impl IntoIterator<Item = impl Into<Self>>,
    ) -> Self {
        let (mut weights, mut items) = (weights.into_iter(), items.into_iter());
        let (mut sum, mut pairs) = (Self::default(), 0);
        loop {
            match (weights.next(), items.next()) {
                (Some(weight), Some(item)) => sum += item.into() * *weight.borrow(),
                (None, None) => return sum,
                (weight, item) => {
                    // Either list may be endless, so the rest is counted only so far.
                    let weights = pairs + weight.into_iter().chain(weights).take(1 << 20).count();
                    let items = pairs + item.into_iter().chain(items).take(1 << 20).count();
                    return Self { flaw: Some(Flaw::Lengths { weights, items }), ..sum };
                }
            }
            pairs += 1;
        }
    }

    /// The variable or view, if this is nothing more.
    pub(crate) fn as_var(&self) -> Option<IntVar> {
        match (&self.terms[..], self.constant, self.flaw) {
            (&[(1, var)], 0, None) => Some(var),
            _ => None,
        }
    }

    /// The number, if this is nothing more.
    pub(crate) fn as_constant(&self) -> Option<i64> {
        self.constant.try_into().ok().filter(|_| self.terms.is_empty() && self.flaw.is_none())
    }

    /// The result of a checked operation, or 0 with the overflow kept as a flaw.
    fn checked<T: Default>(flaw: &mut Option<Flaw>, result: Option<T>) -> T {
        result.unwrap_or_else(|| {
            flaw.get_or_insert(Flaw::Overflow);
            T::default()
        })
    }

    /// The same sum over plain variables, each named once and in the order of their making.
    pub(crate) fn merged(mut self) -> Result<(Vec<(i128, IntVar)>, i128), Flaw> {
        self.flaw.map_or(Ok(()), Err)?;
        self.terms.sort_by_key(|(_, var)| var.index());
        let mut terms: Vec<(i128, IntVar)> = Vec::with_capacity(self.terms.len());
        for (weight, view) in self.terms {
            let (weight, var) = (i128::from(weight), IntVar::new(view.model(), view.index()));
            self.constant =
                self.constant.checked_add(weight * i128::from(view.offset)).ok_or(Flaw::Overflow)?;
            let weight = if view.side() == 0 { weight } else { -weight };
            match terms.last_mut() {
                Some((total, last)) if *last == var => *total += weight,
                _ => terms.push((weight, var)),
            }
        }
        Ok((terms, self.constant))
    }
}

impl From<i64> for LinearExpr {
    fn from(constant: i64) -> Self {
        Self { constant: constant.into(), ..Self::default() }
    }
}

impl From<IntVar> for LinearExpr {
    fn from(var: IntVar) -> Self {
        Self { terms: smallvec![(1, var)], ..Self::default() }
    }
}

impl From<BoolVar> for LinearExpr {
    fn from(var: BoolVar) -> Self {
        var.as_int().into()
    }
}

impl<T: Clone + Into<LinearExpr>> From<&T> for LinearExpr {
    fn from(item: &T) -> Self {
        item.clone().into()
    }
}
