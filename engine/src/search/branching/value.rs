use super::brancher::Node;
use crate::domains::Domains;
use crate::variables::{Atom, IntVar};

/// What a [`Branch`](crate::Branch) tries first on its variable. The opposite comes second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueChoice {
    /// The smallest value.
    #[default]
    Min,
    /// The largest value.
    Max,
    /// The median value, or the lower of two.
    Median,
    /// The value nearest to the mean of the bounds, or the lower of two.
    Middle,
    /// Any value, with equal chances.
    Random,
    /// The lower half of the range.
    LowerHalf,
    /// The upper half of the range.
    UpperHalf,
}

impl ValueChoice {
    #[inline]
    pub(super) fn pick(self, var: IntVar, node: &mut Node<'_>) -> Atom {
        let (min, max) = (node.min(var), node.max(var));
        let middle = (min + max) >> 1;
        match self {
            _ if min == max => var.is(min),
            Self::Min => var.is(min),
            Self::Max => var.is(max),
            Self::Median => var.is(nth_value(node, var, (node.size(var) - 1) / 2)),
            Self::Middle => {
                let below = node.next_value(-var, -middle).map_or(min, |value| -value);
                let above = node.next_value(var, middle + 1).unwrap_or(max);
                var.is(if below - min >= max - above { below } else { above })
            }
            Self::Random => {
                let rank = node.random_below(node.size(var));
                var.is(nth_value(node, var, rank))
            }
            Self::LowerHalf => var.at_most(middle),
            Self::UpperHalf => var.at_least(middle + 1),
        }
    }
}

/// The value with `rank` smaller ones, by bisection, since a domain may be huge.
fn nth_value(domains: &Domains, var: IntVar, rank: u64) -> i64 {
    let (mut low, mut high) = (domains.min(var), domains.max(var));
    while low < high {
        let middle = (low + high) >> 1;
        if domains.count_up_to(var, middle) > rank {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
