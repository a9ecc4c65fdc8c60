//! The operators that build expressions. Those that give a view belong to [`IntVar`].

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::LinearExpr;
use crate::variables::{BoolVar, IntVar};

impl<T: Into<Self>> AddAssign<T> for LinearExpr {
    fn add_assign(&mut self, other: T) {
        let other = other.into();
        self.terms.extend(other.terms);
        self.flaw = self.flaw.or(other.flaw);
        self.constant = Self::checked(&mut self.flaw, self.constant.checked_add(other.constant));
    }
}

impl<T: Into<Self>> SubAssign<T> for LinearExpr {
    fn sub_assign(&mut self, other: T) {
        *self += -other.into();
    }
}

impl<T: Into<Self>> Add<T> for LinearExpr {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        self += other;
        self
    }
}

impl<T: Into<Self>> Sub<T> for LinearExpr {
    type Output = Self;

    fn sub(mut self, other: T) -> Self {
        self -= other;
        self
    }
}

impl Neg for LinearExpr {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.terms.iter_mut().for_each(|(_, var)| *var = -*var);
        self.constant = Self::checked(&mut self.flaw, self.constant.checked_neg());
        self
    }
}

impl Mul<i64> for LinearExpr {
    type Output = Self;

    fn mul(mut self, factor: i64) -> Self {
        for (weight, _) in &mut self.terms {
            *weight = Self::checked(&mut self.flaw, weight.checked_mul(factor));
        }
        self.constant = Self::checked(&mut self.flaw, self.constant.checked_mul(factor.into()));
        self
    }
}

impl Mul<LinearExpr> for i64 {
    type Output = LinearExpr;

    fn mul(self, expr: LinearExpr) -> LinearExpr {
        expr * self
    }
}

impl<T: Into<Self>> Sum<T> for LinearExpr {
    fn sum<I: Iterator<Item = T>>(items: I) -> Self {
        Self::sum(items)
    }
}

/// Implements an operator by turning its left side into an expression.
macro_rules! lift {
    ($operator:ident $method:ident: $($left:ty, $right:ty);+) => {$(
        impl $operator<$right> for $left {
            type Output = LinearExpr;

            fn $method(self, right: $right) -> LinearExpr {
                LinearExpr::from(self).$method(right)
            }
        }
    )+};
}

macro_rules! lift_sums {
    ($($left:ty, $right:ty);+) => {
        lift!(Add add: $($left, $right);+);
        lift!(Sub sub: $($left, $right);+);
    };
}

lift_sums!(IntVar, IntVar; IntVar, BoolVar; IntVar, LinearExpr);
lift_sums!(BoolVar, IntVar; BoolVar, BoolVar; BoolVar, LinearExpr; BoolVar, i64);
lift_sums!(i64, BoolVar; i64, LinearExpr);
lift!(Mul mul: IntVar, i64; BoolVar, i64);

impl Mul<IntVar> for i64 {
    type Output = LinearExpr;

    fn mul(self, var: IntVar) -> LinearExpr {
        var * self
    }
}

impl Mul<BoolVar> for i64 {
    type Output = LinearExpr;

    fn mul(self, var: BoolVar) -> LinearExpr {
        var * self
    }
}
