use std::cmp::Reverse;

use super::brancher::Node;
use crate::variables::IntVar;

/// Which open variable a [`Branch`](crate::Branch) decides next. Ties go to the earliest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariableChoice {
    /// The first.
    #[default]
    InputOrder,
    /// The one with the fewest values: "first fail".
    SmallestDomain,
    /// The one with the most values.
    LargestDomain,
    /// The one with the smallest minimum.
    SmallestMin,
    /// The one with the largest maximum.
    LargestMax,
    /// The one with the most propagators.
    LargestDegree,
    /// The one with the fewest values, and among those the most propagators.
    MostConstrained,
    /// The one with the widest gap between its two smallest values.
    MaxRegret,
    /// The one with the fewest values per [weighted degree](Node::weighted_degree): dom/wdeg.
    DomWdeg,
    /// Any, with equal chances.
    Random,
}

impl VariableChoice {
    /// Picks from `vars`, whose first is open.
    #[inline]
    pub(super) fn pick(self, vars: &[IntVar], node: &mut Node<'_>) -> IntVar {
        match self {
            Self::InputOrder => vars[0],
            Self::SmallestDomain => smallest_domain(vars, node),
            Self::LargestDomain => least(vars, node, |var| Reverse(node.size(var))),
            Self::SmallestMin => least(vars, node, |var| node.min(var)),
            Self::LargestMax => least(vars, node, |var| -node.max(var)),
            Self::LargestDegree => least(vars, node, |var| Reverse(node.degree(var))),
            Self::MostConstrained => least(vars, node, |var| (node.size(var), Reverse(node.degree(var)))),
            Self::MaxRegret => least(vars, node, |var| {
                let min = node.min(var);
                node.next_value(var, min + 1).map_or(i64::MIN, |second| min - second)
            }),
            Self::DomWdeg => {
                least(vars, node, |var| node.size(var) as f64 / node.weighted_degree(var) as f64)
            }
            Self::Random => {
                let count = vars.iter().filter(|&&var| node.is_open(var)).count();
                let chosen = node.random_below(count as u64) as usize;
                vars.iter().copied().filter(|&var| node.is_open(var)).nth(chosen).unwrap_or(vars[0])
            }
        }
    }
}

/// The earliest open variable with the least key.
#[inline]
pub(super) fn least<K: PartialOrd>(vars: &[IntVar], node: &Node<'_>, key: impl Fn(IntVar) -> K) -> IntVar {
    let mut best = (vars[0], key(vars[0]));
    for &var in vars[1..].iter().filter(|&&var| node.is_open(var)) {
        let key = key(var);
        if key < best.1 {
            best = (var, key);
        }
    }
    best.0
}

fn smallest_domain(vars: &[IntVar], node: &Node<'_>) -> IntVar {
    let smallest_possible = if node.assigned.is_empty() { 2 } else { 1 };
    let mut best = (vars[0], u64::MAX);
    for &var in vars.iter().filter(|&&var| node.is_open(var)) {
        let size = node.size(var);
        if size <= smallest_possible {
            return var;
        }
        if size < best.1 {
            best = (var, size);
        }
    }
    best.0
}
