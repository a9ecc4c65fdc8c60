//! Rows for comparisons and functions.

use super::columns::Builder;
use crate::constraints::{
    Comparison, ConstantLookup, Greatest, LinearRelation, Lookup, Magnitude, Multiplication,
};
use crate::relaxation::sum::Sum;
use crate::statement::Claim;
use crate::variables::{Atom, IntVar};

/// Two variables of up to this many values are compared value by value.
const FEW_VALUES: u64 = 6;

impl Builder<'_> {
    pub(super) fn add_comparison(&mut self, claim: &dyn Claim, conditions: &[Atom]) {
        let Some(comparison @ Comparison { truth, .. }) = claim.downcast() else { return };
        self.compare(comparison, &[conditions, truth.as_slice()].concat());
        if let Some(truth) = *truth {
            self.compare(&comparison.side(false), &[conditions, &[!truth]].concat());
        }
    }

    fn compare(&mut self, comparison: &Comparison, conditions: &[Atom]) {
        let Comparison { terms, relation, bound, .. } = comparison;
        let is_small = |var| (2..=FEW_VALUES).contains(&self.root.size(var));
        if let [x, y] = terms[..]
            && !conditions.is_empty()
            && is_small(x.1)
            && is_small(y.1)
        {
            return self.compare_values([x, y], comparison, conditions);
        } else if *relation == LinearRelation::Differs {
            return;
        }
        let excess = terms
            .iter()
            .fold(Sum::constant(*bound).times(-1), |sum, &(weight, var)| sum.plus(weight, &self.int(var)));
        match (relation, conditions) {
            (LinearRelation::Equals, []) => self.zero(excess),
            (LinearRelation::Equals, _) => {
                self.at_most_zero(excess.times(-1), conditions);
                self.at_most_zero(excess, conditions);
            }
            _ => self.at_most_zero(excess, conditions),
        }
    }

    /// For each value of one: it, or any that is as choosy, needs one of its partners in the other.
    fn compare_values(
        &mut self,
        [(p, x), (q, y)]: [(i64, IntVar); 2],
        comparison: &Comparison,
        conditions: &[Atom],
    ) {
        let root = self.root;
        let suits = |a: i64, b: i64| {
            comparison.relation.accepts(
                (i128::from(p) * i128::from(a) + i128::from(q) * i128::from(b)).cmp(&comparison.bound),
            )
        };
        for own in root.values(x) {
            let is_as_choosy = |other| root.values(y).all(|b| suits(own, b) || !suits(other, b));
            let needs = self.by_value(x, |other| is_as_choosy(other).into());
            let partners = self.by_value(y, |b| suits(own, b).into());
            self.at_most_zero(needs.plus(-1, &partners), conditions);
        }
    }

    pub(super) fn add_function(&mut self, claim: &dyn Claim) {
        if let Some(ConstantLookup { index, array, value }) = claim.downcast() {
            if self.may_list(*index) {
                let item = self.by_value(*index, |place| array.get(place as usize).copied().unwrap_or(0));
                let gap = item.plus(-1, &self.int(*value));
                self.zero(gap);
            }
        } else if let Some(lookup) = claim.downcast() {
            self.look_up(lookup);
        } else if let Some(Greatest { vars, result }) = claim.downcast() {
            let (greatest, floor) = (self.int(*result), vars.iter().map(|&var| self.root.min(var)).max());
            let mut surplus = greatest.clone().shifted(-floor.unwrap_or(0));
            for &var in vars.iter() {
                let own = self.int(var);
                surplus.add(-1, &own.clone().shifted(-self.root.min(var)));
                self.at_most_zero(own.plus(-1, &greatest), &[]);
            }
            self.at_most_zero(surplus, &[]);
        } else if let Some(&Magnitude { x, y }) = claim.downcast() {
            let (x, y) = (self.int(x), self.int(y));
            self.at_most_zero(x.times(-1).plus(-1, &y), &[]);
            self.at_most_zero(x.plus(-1, &y), &[]);
        } else if let Some(&Multiplication { x, y, z }) = claim.downcast() {
            let (xs, ys, [x, y, z]) = (self.ends(x), self.ends(y), [x, y, z].map(|var| self.int(var)));
            // McCormick's envelope: (x − a)(y − b) has a known sign at each corner.
            for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let corner = i128::from(xs[i]) * i128::from(ys[j]);
                let product = z.clone().plus(-ys[j], &x).plus(-xs[i], &y).shifted(corner);
                self.at_most_zero(product.times(if i == j { -1 } else { 1 }), &[]);
            }
        }
    }

    fn look_up(&mut self, Lookup { index, array, value }: &Lookup) {
        let (root, chosen) = (self.root, self.int(*value));
        if !self.may_list(*index) {
            return;
        }
        let item = |place: i64| array.get(place as usize).copied().unwrap_or(*value);
        let least = self.by_value(*index, |place| root.min(item(place)));
        let most = self.by_value(*index, |place| root.max(item(place)));
        self.at_most_zero(least.plus(-1, &chosen), &[]);
        self.at_most_zero(chosen.clone().plus(-1, &most), &[]);
        for place in root.values(*index) {
            let gap = self.int(item(place)).plus(-1, &chosen);
            self.at_most_zero(gap.times(-1), &[index.is(place)]);
            self.at_most_zero(gap, &[index.is(place)]);
        }
    }
}
