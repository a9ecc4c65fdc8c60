//! Linear facts about a model, in integers.

use super::sum::Sum;
use crate::constraints::gcd;
use crate::domains::Domains;
use crate::statement::Numbers;
use crate::variables::{Atom, IntVar};

/// No row's terms may add up to more, whatever their signs. Floats then hold each exactly, and a
/// combination of rows fits 128 bits.
const LARGEST: f64 = (1u64 << 50) as f64;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Var(IntVar),
    /// 1 where it holds, and else 0.
    Atom(Atom),
}

impl Column {
    #[inline]
    pub fn bounds(self, domains: &Domains) -> [i64; 2] {
        match self {
            Self::Var(var) => [domains.min(var), domains.max(var)],
            Self::Atom(atom) => domains.truth(atom).map_or([0, 1], |truth| [truth.into(); 2]),
        }
    }

    /// The bound must rule out some of the column's values, but not all.
    pub(super) fn at_least(self, bound: i64) -> Atom {
        match self {
            Self::Var(var) => var.at_least(bound),
            Self::Atom(atom) => atom,
        }
    }

    pub(super) fn at_most(self, bound: i64) -> Atom {
        !self.at_least(bound + 1)
    }

    pub fn var(self) -> IntVar {
        match self {
            Self::Var(var) => var,
            Self::Atom(atom) => atom.var(),
        }
    }

    /// Its value where its variable has `value`.
    pub fn at(self, value: i64) -> i64 {
        match self {
            Self::Var(_) => value,
            Self::Atom(atom) => atom.holds_for(value).into(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub terms: Vec<(u32, i64)>,
    /// The least and the most that they add up to.
    pub range: [i64; 2],
    /// The largest size of a weight.
    pub scale: f64,
}

impl Row {
    /// `sum` lies in `range`, of which either end may be open. `None` if its numbers are too large,
    /// or it says no more than the columns' `bounds`, or contradicts them.
    pub fn new(sum: Sum, range: [Option<i128>; 2], bounds: &[[i64; 2]]) -> Option<Self> {
        let (terms, constant) = fold(sum, bounds)?;
        let unit = terms.iter().fold(0, |unit, term| gcd(unit, term.1.abs())).max(1);
        let terms: Vec<_> = terms.into_iter().map(|(column, weight)| (column, weight / unit)).collect();
        let reach = |end: usize| {
            let extreme = |&(column, weight): &(u32, i64)| {
                weight * bounds[column as usize][end ^ usize::from(weight < 0)]
            };
            i128::from(terms.iter().map(extreme).sum::<i64>())
        };
        let floor = |number: i128| number.div_euclid(unit.into());
        let (least, most) = (reach(0), reach(1));
        let lower =
            range[0].map_or(Some(least), |end| Some(least.max(-floor(constant.checked_sub(end)?))))?;
        let upper = range[1].map_or(Some(most), |end| Some(most.min(floor(end.checked_sub(constant)?))))?;
        let scale = terms.iter().map(|term| term.1.abs()).max()? as f64;
        ((lower, upper) != (least, most) && lower <= upper).then_some(Self {
            terms,
            range: [lower as i64, upper as i64],
            scale,
        })
    }

    pub fn at_most_zero(sum: Sum, bounds: &[[i64; 2]]) -> Option<Self> {
        Self::new(sum, [None, Some(0)], bounds)
    }

    #[inline]
    pub fn activity(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, weight)| weight as f64 * values[column as usize]).sum()
    }

    /// How far `values` are outside it, in units of its largest weight.
    #[inline]
    pub fn violation(&self, values: &[f64]) -> f64 {
        let activity = self.activity(values);
        (activity - self.range[1] as f64).max(self.range[0] as f64 - activity) / self.scale
    }

    pub fn length(&self) -> f64 {
        self.terms.iter().map(|term| (term.1 as f64 / self.scale).powi(2)).sum::<f64>().sqrt()
    }
}

/// The terms of the open columns, and the rest as a number.
fn fold(sum: Sum, bounds: &[[i64; 2]]) -> Option<(Vec<(u32, i64)>, i128)> {
    let Sum { terms, mut constant, has_overflowed: false, .. } = sum.merged() else { return None };
    let (mut open, mut size) = (Vec::with_capacity(terms.len()), 0.0);
    for (column, weight) in terms {
        let [min, max] = bounds[column as usize];
        if min == max {
            constant = constant.checked_add(weight.checked_mul(min.into())?)?;
        } else {
            size += (weight as f64).abs() * min.abs().max(max.abs()) as f64;
            open.push((column, weight as i64));
        }
    }
    (size <= LARGEST && (constant as f64).abs() <= LARGEST * LARGEST).then_some((open, constant))
}

/// The cost is at least this sum.
#[derive(Clone, Debug)]
pub(super) struct Objective {
    pub cost: IntVar,
    pub terms: Vec<(u32, i64)>,
    pub constant: i64,
}

impl Objective {
    pub fn new(cost: IntVar, sum: Sum, bounds: &[[i64; 2]]) -> Option<Self> {
        let (terms, constant) = fold(sum, bounds)?;
        Some(Self { cost, terms, constant: constant.try_into().ok()? })
    }
}

/// A circuit, or routes from a depot. A loop means that its node is skipped.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub nodes: usize,
    pub depot: Option<usize>,
    /// The demands and the capacity. A node that may be skipped counts as having no demand.
    pub loads: Option<(Numbers, i64)>,
    /// Each as its tail, its head, and a sum that is 1 where it is used.
    pub arcs: Vec<(usize, usize, Sum)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Row>,
    pub(super) objective: Option<Objective>,
    pub(super) graphs: Vec<Graph>,
}

impl Program {
    /// About the work of reading it.
    pub fn size(&self) -> usize {
        self.columns.len() + self.rows.iter().map(|row| 1 + row.terms.len()).sum::<usize>()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// With the `cuts` too, and without the columns that `bounds` fix or the rows that they meet.
    pub(super) fn within<'a>(&'a self, bounds: &[[i64; 2]], cuts: impl Iterator<Item = &'a Row>) -> Self {
        let (mut columns, mut kept_bounds, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for (&column, &ends) in self.columns.iter().zip(bounds) {
            numbers.push(columns.len() as u32);
            if ends[0] < ends[1] {
                columns.push(column);
                kept_bounds.push(ends);
            }
        }
        // Rows and the objective are small enough for this not to overflow.
        let renumber = |terms: &mut dyn Iterator<Item = (u32, i128)>, constant: i128| {
            let mut sum = Sum::constant(constant);
            terms.for_each(|(column, weight)| match bounds[column as usize] {
                [min, max] if min == max => sum.constant += weight * i128::from(min),
                _ => sum.terms.push((numbers[column as usize], weight)),
            });
            sum
        };
        let widen = |terms: &[(u32, i64)], constant: i64| {
            renumber(&mut terms.iter().map(|&(column, weight)| (column, weight.into())), constant.into())
        };
        let row =
            |row: &Row| Row::new(widen(&row.terms, 0), row.range.map(|end| Some(end.into())), &kept_bounds);
        let arc = |(tail, head, used): &(usize, usize, Sum)| {
            let used = renumber(&mut used.terms.iter().copied(), used.constant);
            (used.constant != 0 || !used.terms.is_empty()).then_some((*tail, *head, used))
        };
        let graph = |graph: &Graph| Graph {
            arcs: graph.arcs.iter().filter_map(arc).collect(),
            loads: graph.loads.clone(),
            ..*graph
        };
        Self {
            rows: self.rows.iter().chain(cuts).filter_map(row).collect(),
            objective: self.objective.as_ref().and_then(|Objective { cost, terms, constant }| {
                Objective::new(*cost, widen(terms, *constant), &kept_bounds)
            }),
            graphs: self.graphs.iter().map(graph).collect(),
            columns,
        }
    }
}
