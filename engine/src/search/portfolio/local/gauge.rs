//! How far one statement is from holding, kept up to date as values change.

use std::collections::HashMap;

use crate::constraints::{AnyOf, Comparison, Distinct, LinearRelation, OneOf};
use crate::statement::{Claim, Values};
use crate::variables::{Atom, IntVar};

/// The part that a variable plays in a gauge.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Its weight in a sum, for the variable itself and not a view.
    Term(i128),
    Atom(Atom),
    Member(IntVar),
    /// The gauge looks it up when it is read.
    Other,
}

#[derive(Clone)]
pub(super) enum Gauge {
    /// By how much the terms pass the bound, and what a usual weight makes of that.
    Sum {
        excess: i128,
        relation: LinearRelation,
        truth: Option<Atom>,
        unit: f32,
    },
    /// How many atoms hold, and how many may.
    Count {
        count: u32,
        range: [u32; 2],
        truth: Option<Atom>,
    },
    Distinct {
        holders: HashMap<i64, u32>,
        clashes: u32,
    },
    /// The claim is asked each time.
    Whole,
}

impl Gauge {
    /// Reports each variable's part by its index.
    pub fn new(claim: &dyn Claim, values: Values<'_>, mut part: impl FnMut(usize, Part)) -> Self {
        let mut count = |atoms: &[Atom], range, truth| {
            atoms.iter().for_each(|&atom| part(atom.index(), Part::Atom(atom)));
            Self::Count { count: atoms.iter().filter(|&&atom| values.is(atom)).count() as u32, range, truth }
        };
        if let Some(AnyOf { atoms, truth }) = claim.downcast() {
            count(atoms, [1, u32::MAX], *truth)
        } else if let Some(OneOf { atoms, exactly }) = claim.downcast() {
            count(atoms, [(*exactly).into(), 1], None)
        } else if let Some(comparison @ Comparison { terms, relation, truth, .. }) = claim.downcast() {
            for &(weight, var) in terms {
                part(var.index(), Part::Term(i128::from(weight) * (1 - 2 * var.side() as i128)));
            }
            let unit =
                terms.len() as f32 / terms.iter().map(|term| (term.0 as f32).abs()).sum::<f32>().max(1.0);
            Self::Sum {
                excess: comparison.excess(terms.iter(), values),
                relation: *relation,
                truth: *truth,
                unit,
            }
        } else if let Some(Distinct { vars, .. }) =
            claim.downcast().filter(|claim: &&Distinct| claim.except.is_empty())
        {
            let mut holders = HashMap::new();
            for &var in vars.iter() {
                part(var.index(), Part::Member(var));
                *holders.entry(values.of(var)).or_default() += 1;
            }
            Self::Distinct { clashes: (vars.len() - holders.len()) as u32, holders }
        } else {
            Self::Whole
        }
    }

    #[inline]
    pub fn shift(&mut self, part: Part, from: i64, to: i64) {
        match (self, part) {
            (Self::Sum { excess, .. }, Part::Term(weight)) => {
                *excess = excess.wrapping_add(weight.wrapping_mul(i128::from(to - from)));
            }
            (Self::Count { count, .. }, Part::Atom(atom)) => {
                *count = *count + u32::from(atom.holds_for(to)) - u32::from(atom.holds_for(from));
            }
            (Self::Distinct { holders, clashes }, Part::Member(var)) => {
                let left = holders.entry(var.show(from)).or_insert(1);
                *left -= 1;
                if *left == 0 {
                    holders.remove(&var.show(from));
                } else {
                    *clashes -= 1;
                }
                let joined = holders.entry(var.show(to)).or_insert(0);
                *clashes += u32::from(*joined > 0);
                *joined += 1;
            }
            _ => {}
        }
    }

    /// The distance of the claim from holding, leaving aside any truth. `None` if the claim must be asked.
    #[inline]
    pub fn distance(&self) -> Option<f32> {
        // Damped, so that one wide sum does not drown all else.
        let damped =
            |excess: i128, unit: f32| (excess.min(i64::MAX.into()) as i64 as f32 * unit).max(0.1).sqrt();
        Some(match *self {
            Self::Sum { excess, relation, .. } if relation.accepts(excess.cmp(&0)) => 0.0,
            Self::Sum { excess: 0, .. } => 1.0,
            Self::Sum { excess, unit, .. } => damped(excess.saturating_abs(), unit),
            Self::Count { count, range: [min, max], .. } => {
                (min.saturating_sub(count) + count.saturating_sub(max)) as f32
            }
            Self::Distinct { clashes, .. } => clashes as f32,
            Self::Whole => return None,
        })
    }

    #[inline]
    pub fn truth(&self) -> Option<Atom> {
        match self {
            Self::Sum { truth, .. } | Self::Count { truth, .. } => *truth,
            _ => None,
        }
    }
}
