//! One variable's literals, and which of them a narrowing implies.

use super::Literal;
use crate::domains::{Domain, Domains, Shape, State, range_mask};
use crate::variables::Relation;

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
    /// Visits the literals that an atom implies, but for some that held in the state `before` it.
    #[inline]
    pub fn implied_by(
        &self,
        (relation, value): (Relation, i64),
        before: &State,
        domain: &Domain,
        mut visit: impl FnMut(Literal),
    ) {
        if relation == Relation::IsNot && domain.shape == Shape::Word {
            let point = self.values.get((value - domain.base) as usize);
            return point.into_iter().for_each(|point| visit(!point.literal));
        }
        let (min, max) = match relation {
            Relation::Lower => (value, before.max()),
            Relation::Upper => (before.min(), -value),
            Relation::Is => (value, value),
            Relation::IsNot => {
                return between(&self.values, value, value).for_each(|point| visit(!point.literal));
            }
        };
        if relation == Relation::Is {
            self.value(value, domain).into_iter().for_each(&mut visit);
        }
        self.outside(min, max, before, domain, visit);
    }

    /// Visits the literals that became true since the state `before`, and perhaps earlier ones.
    pub fn implied_since(
        &self,
        before: &State,
        domain: &Domain,
        domains: &Domains,
        mut visit: impl FnMut(Literal),
    ) {
        let now = &domain.state;
        if now.is_fixed() {
            self.value(now.min(), domain).into_iter().for_each(&mut visit);
        } else if domain.shape == Shape::Word {
            let inside = range_mask(domain.base, now.min(), now.max());
            self.refuse(before.bits & !now.bits & inside, &mut visit);
        } else if domain.holes.is_some() {
            let inside = between(&self.values, now.min(), now.max());
            inside
                .filter(|point| domains.is_hole(domain, point.value))
                .for_each(|point| visit(!point.literal));
        }
        self.outside(now.min(), now.max(), before, domain, visit);
    }

    #[inline]
    fn value(&self, value: i64, domain: &Domain) -> Option<Literal> {
        let point = match domain.shape {
            Shape::Word => self.values.get((value - domain.base) as usize),
            _ => between(&self.values, value, value).next(),
        };
        point.map(|point| point.literal)
    }

    /// Visits what follows when the bounds go from those of `before` to `min` and `max`.
    #[inline]
    fn outside(&self, min: i64, max: i64, before: &State, domain: &Domain, mut visit: impl FnMut(Literal)) {
        let (low, high) = (before.min(), before.max());
        if domain.shape == Shape::Word {
            self.refuse(before.bits & !range_mask(domain.base, min, max), &mut visit);
        } else if !self.values.is_empty() {
            between(&self.values, low, min - 1).for_each(|point| visit(!point.literal));
            between(&self.values, max + 1, high).for_each(|point| visit(!point.literal));
        }
        if !self.bounds.is_empty() {
            between(&self.bounds, low + 1, min).for_each(|point| visit(point.literal));
            between(&self.bounds, max + 1, high).for_each(|point| visit(!point.literal));
        }
    }

    /// Visits `x ≠ v` for the bits `lost` of a word domain.
    #[inline]
    fn refuse(&self, mut lost: u64, visit: &mut impl FnMut(Literal)) {
        while lost != 0 && !self.values.is_empty() {
            visit(!self.values[lost.trailing_zeros() as usize].literal);
            lost &= lost - 1;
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
