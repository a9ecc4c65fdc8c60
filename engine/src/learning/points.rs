//! Literals, and which of one variable's an atom implies.

use std::ops::Not;

use crate::domains::{Domain, Shape, State, range_mask};
use crate::variables::{Atom, Relation};

/// Literals come in pairs: `x ≥ v` and then `x < v`, or `x = v` and then `x ≠ v`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn pair(self) -> u32 {
        self.0 >> 1
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub value: i64,
    /// The even literal of its pair.
    pub literal: Literal,
}

/// One variable's pairs, in order of value.
#[derive(Clone, Debug, Default)]
pub(super) struct Points {
    pub bounds: Vec<Point>,
    /// A word domain has none or all of them, so that a bit's number is its place.
    pub values: Vec<Point>,
}

impl Points {
    /// Visits the literals that `atom` implies, but for some that held in the state `before` it.
    #[inline]
    pub fn implied_by(&self, atom: Atom, before: &State, domain: &Domain, mut visit: impl FnMut(Literal)) {
        if atom.relation() == Relation::IsNot && domain.shape == Shape::Word {
            let point = self.values.get((atom.value - domain.base) as usize);
            return point.into_iter().for_each(|point| visit(!point.literal));
        }
        let (low, high) = (before.min(), before.max());
        let (min, max) = match atom.relation() {
            Relation::Lower => (atom.value, high),
            Relation::Upper => (low, -atom.value),
            Relation::Is => (atom.value, atom.value),
            Relation::IsNot => (low, high),
        };
        let is_value = matches!(atom.relation(), Relation::Is | Relation::IsNot);
        let signed = |point: &Point| Literal(point.literal.0 | atom.side() as u32);
        if !self.values.is_empty() && domain.shape == Shape::Word {
            if is_value {
                visit(signed(&self.values[(atom.value - domain.base) as usize]));
            }
            let mut lost = before.bits & !range_mask(domain.base, min, max);
            while lost != 0 {
                visit(!self.values[lost.trailing_zeros() as usize].literal);
                lost &= lost - 1;
            }
        } else if !self.values.is_empty() {
            between(&self.values, atom.value, atom.value)
                .filter(|_| is_value)
                .for_each(|point| visit(signed(point)));
            between(&self.values, low, min - 1).for_each(|point| visit(!point.literal));
            between(&self.values, max + 1, high).for_each(|point| visit(!point.literal));
        }
        if !self.bounds.is_empty() {
            between(&self.bounds, low + 1, min).for_each(|point| visit(point.literal));
            between(&self.bounds, max + 1, high).for_each(|point| visit(!point.literal));
        }
    }
}

#[inline]
fn between(points: &[Point], min: i64, max: i64) -> impl Iterator<Item = &Point> {
    let points = if min > max { &[] } else { points };
    points[points.partition_point(|point| point.value < min)..]
        .iter()
        .take_while(move |point| point.value <= max)
}
