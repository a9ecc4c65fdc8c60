//! What compiling keeps back about sums and distinct variables, to be looked at together.

use smallvec::SmallVec;

use super::{Atoms, Compiler, Numbers};
use crate::constraints::Members;
use crate::variables::IntVar;

/// With weights, values and terms up to these, no sum of a few equations overflows.
const MAX_WEIGHT: i64 = 1 << 14;
const MAX_VALUE: i64 = 1 << 16;
const MAX_TERMS: usize = 128;
/// The most values that a variable of an equation may span.
const MAX_SPAN: i64 = 64;

/// A weighted sum of plain variables with few values, and its total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Equation {
    /// In the order of the variables, each once.
    pub terms: SmallVec<[(i64, IntVar); 6]>,
    pub total: i64,
}

impl Equation {
    /// The equation over any views, unless it is too large in some way.
    pub fn new(
        terms: impl Iterator<Item = (i64, IntVar)>,
        total: i128,
        compiler: &Compiler<'_>,
    ) -> Option<Self> {
        let total = i64::try_from(total).ok().filter(|total| total.unsigned_abs() < 1 << 40)?;
        let mut equation = Self { terms: SmallVec::new(), total };
        for (weight, view) in terms {
            let (min, max) = compiler.narrowed_bounds(view.plain());
            let is_small = [min, max, view.offset].iter().all(|value| value.abs() <= MAX_VALUE);
            if !is_small
                || max - min >= MAX_SPAN
                || weight.abs() > MAX_WEIGHT
                || equation.terms.len() == MAX_TERMS
            {
                return None;
            }
            equation.total -= weight * view.offset;
            equation.terms.push((if view.side() == 0 { weight } else { -weight }, view.plain()));
        }
        equation.terms.sort_unstable_by_key(|(_, var)| var.index());
        equation.terms.is_sorted_by(|(_, x), (_, y)| x != y).then_some(equation)
    }
}

/// A constraint whose propagator gains from knowing which variables differ.
pub(crate) enum Deferred {
    /// A linear equation.
    Sum(Equation),
    /// The members differ, and have this sum.
    Total(Members, i64),
    /// The members have the values of one of these sets, which are given end to end.
    Sets(Members, Numbers),
}

#[derive(Default)]
pub(crate) struct Gathered {
    /// Those that are yet to be posted, under their conditions.
    pub deferred: Vec<(Atoms, Deferred)>,
    /// Those that always hold, posted or not.
    pub equations: Vec<Equation>,
}
