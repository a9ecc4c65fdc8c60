//! An estimate of what each value of a variable adds to the cost, found by following the cost back
//! through the definitions.

use super::flow::{Flow, Recipe};
use crate::constraints::{
    AnyOf, Comparison, ConstantLookup, Frequency, Greatest, LinearRelation, Lookup, Membership,
    Multiplication,
};
use crate::domains::Domains;
use crate::model::Entry;
use crate::statement::Claim;
use crate::variables::{Atom, IntVar};

/// The most values of a variable that get a price each, and the most prices in all.
const WIDEST_TABLE: i64 = 1 << 12;
const MOST_PRICES: usize = 1 << 23;

#[derive(Clone, Default)]
struct Taste {
    /// The price of one step up.
    slope: f32,
    /// A further price for each value from `first`, or none at all.
    table: Box<[f32]>,
    first: i64,
}

pub(crate) struct Tastes {
    tastes: Vec<Taste>,
    prices: usize,
}

impl Tastes {
    pub(super) fn new(cost: Option<IntVar>, entries: &[Entry], flow: &Flow, root: &Domains) -> Self {
        let mut this = Self { tastes: vec![Taste::default(); root.vars.len()], prices: 0 };
        cost.into_iter().for_each(|cost| this.tilt(cost, 1.0));
        for &index in flow.order.iter().rev() {
            let var = root.var(index as usize);
            let Some(definer) = flow.definer(index).filter(|_| this.matters(var)) else { continue };
            let claim = &*entries[definer.entry as usize].claim;
            match definer.recipe {
                Recipe::Same(atom) => this.charge(atom, this.slope(var, root), root),
                Recipe::Balance(subject) => this.pass_through_equation(claim, subject, root),
                Recipe::Result(result) => this.pass_through_function(claim, result, root),
                Recipe::Guard(guard) => {
                    let gain = root.indicator(guard).map_or(0.0, |view| this.slope(view, root));
                    this.pass_through_test(claim, gain.min(0.0), root);
                }
            }
        }
        this
    }

    /// Whether some values of `var` seem cheaper than others.
    pub fn matters(&self, var: IntVar) -> bool {
        self.tastes.get(var.index()).is_some_and(|taste| taste.slope != 0.0 || !taste.table.is_empty())
    }

    /// Whether its values have prices of their own, and not only a direction.
    pub fn is_tabled(&self, var: IntVar) -> bool {
        self.tastes.get(var.index()).is_some_and(|taste| !taste.table.is_empty())
    }

    /// Only the differences between the prices of one variable mean anything.
    pub fn price(&self, var: IntVar, value: i64) -> f32 {
        let (taste, raw) = (&self.tastes[var.index()], var.to_raw(value));
        let step = raw.saturating_sub(taste.first);
        taste.slope * step as f32 + taste.table.get(step as usize).unwrap_or(&0.0)
    }

    /// What an atom that is one value, or a flag, adds by holding.
    pub fn price_of(&self, atom: Atom, root: &Domains) -> f32 {
        match root.indicator(atom) {
            Some(flag) if !self.is_tabled(flag) => self.slope(flag, root),
            _ => self.price(atom.var(), atom.value),
        }
    }

    /// The cheapest value that is left, and how much dearer the next is.
    pub fn cheapest(&self, var: IntVar, domains: &Domains) -> (i64, f32) {
        if !self.is_tabled(var) {
            let slope = self.slope(var, domains);
            return (if slope < 0.0 { domains.max(var) } else { domains.min(var) }, slope.abs());
        }
        let (mut best, mut least, mut next) = (domains.min(var), f32::INFINITY, f32::INFINITY);
        for value in domains.values(var) {
            let price = self.price(var, value);
            next = next.min(price.max(least));
            if price < least {
                (best, least) = (value, price);
            }
        }
        (best, next - least)
    }

    /// The average price of one step up.
    pub fn slope(&self, var: IntVar, domains: &Domains) -> f32 {
        let (taste, min, max) = (&self.tastes[var.index()], domains.min(var), domains.max(var));
        if taste.table.is_empty() {
            return if var.side() == 0 { taste.slope } else { -taste.slope };
        }
        (self.price(var, max) - self.price(var, min)) / (max - min).max(1) as f32
    }

    fn tilt(&mut self, var: IntVar, slope: f32) {
        self.tastes[var.index()].slope += if var.side() == 0 { slope } else { -slope };
    }

    fn charge(&mut self, atom: Atom, price: f32, root: &Domains) {
        match root.indicator(atom) {
            Some(view) => self.tilt(view, price),
            None => {
                self.add_prices(atom.var(), root, |_, value| if atom.holds_for(value) { price } else { 0.0 })
            }
        }
    }

    fn add_prices(&mut self, var: IntVar, root: &Domains, price: impl Fn(&Self, i64) -> f32) {
        let (first, last) = (root.min(var.plain()), root.max(var.plain()));
        if first == last || last - first >= WIDEST_TABLE || self.prices > MOST_PRICES {
            return;
        }
        let mut table = std::mem::take(&mut self.tastes[var.index()].table).into_vec();
        table.resize((last - first + 1) as usize, 0.0);
        root.values(var).for_each(|value| table[(var.to_raw(value) - first) as usize] += price(self, value));
        self.prices += table.len();
        (self.tastes[var.index()].table, self.tastes[var.index()].first) = (table.into(), first);
    }

    fn pass_through_equation(&mut self, claim: &dyn Claim, subject: IntVar, root: &Domains) {
        let Some(Comparison { terms, .. }) = claim.downcast() else { return };
        let slope = self.slope(subject, root);
        let others = terms.iter().filter(|(_, var)| !var.shares_variable(subject));
        others.for_each(|&(weight, var)| self.tilt(var, -slope * weight as f32));
    }

    fn pass_through_function(&mut self, claim: &dyn Claim, result: IntVar, root: &Domains) {
        let slope = self.slope(result, root);
        let middle = |var| (root.min(var) as f32 + root.max(var) as f32) / 2.0;
        if let Some(ConstantLookup { index, array, .. }) = claim.downcast() {
            let item = |place: i64| array.get(place as usize).copied().unwrap_or(0);
            self.add_prices(*index, root, |this, place| this.price(result, item(place)));
        } else if let Some(Lookup { index, array, .. }) = claim.downcast() {
            let item = |place: i64| array.get(place as usize).map_or(0.0, |&var| middle(var));
            self.add_prices(*index, root, |_, place| slope * item(place));
            array.iter().for_each(|&var| self.tilt(var, slope / array.len() as f32));
        } else if let Some(Greatest { vars, .. }) = claim.downcast() {
            let open: Vec<_> = vars.iter().copied().filter(|&var| !root.is_fixed(var)).collect();
            open.iter().for_each(|&var| self.tilt(var, slope / open.len() as f32));
        } else if let Some(&Multiplication { x, y, .. }) = claim.downcast() {
            self.tilt(x, slope * middle(y));
            self.tilt(y, slope * middle(x));
        } else if let Some(Frequency { vars, value, .. }) = claim.downcast() {
            let counted =
                root.value(*value).into_iter().flat_map(|value| vars.iter().map(move |var| var.is(value)));
            counted.for_each(|atom| self.charge(atom, slope, root));
        } else {
            self.pass_through_test(claim, slope, root);
        }
    }

    /// For a claim whose truth costs `price`.
    fn pass_through_test(&mut self, claim: &dyn Claim, price: f32, root: &Domains) {
        if let Some(AnyOf { atoms, .. }) = claim.downcast() {
            atoms.iter().for_each(|&atom| self.charge(atom, price / atoms.len() as f32, root));
        } else if let Some(Membership { var, set, .. }) = claim.downcast() {
            self.add_prices(*var, root, |_, value| if set.contains(value) { price } else { 0.0 });
        } else if let Some(Comparison { terms, relation: LinearRelation::AtMost, .. }) = claim.downcast() {
            let reach = |&(weight, var): &(i64, IntVar)| {
                (weight as f32).abs() * (root.max(var) - root.min(var)) as f32
            };
            let reach = terms.iter().map(reach).sum::<f32>().max(1.0);
            terms.iter().for_each(|&(weight, var)| self.tilt(var, -price * weight as f32 / reach));
        }
    }
}
