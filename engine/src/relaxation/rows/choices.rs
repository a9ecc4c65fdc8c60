//! Rows for claims about which values are taken.

use std::collections::BTreeMap;

use super::columns::Builder;
use crate::constraints::{Arcs, Bins, Distinct, Frequencies, Frequency, Inversion, Tuples, arcs_of};
use crate::relaxation::program::Graph;
use crate::relaxation::sum::Sum;
use crate::statement::Claim;
use crate::variables::{IntSet, IntVar};

/// The most atoms that one claim may ask for.
const MOST_ATOMS: u64 = 1 << 17;
const MOST_CELLS: usize = 1 << 14;
/// With more values than this for each variable, their being distinct hardly binds.
const ROOMY: usize = 3;

impl Builder<'_> {
    pub(super) fn add_choice(&mut self, claim: &dyn Claim) {
        if let Some(Distinct { vars, except, .. }) = claim.downcast() {
            self.distinct(vars, except);
        } else if let Some(Frequency { vars, value, count }) = claim.downcast() {
            self.root.value(*value).into_iter().for_each(|value| self.tally(vars, |_| 1, value, *count));
        } else if let Some(Frequencies { vars, values, counts }) = claim.downcast() {
            let counted = values
                .iter()
                .zip(counts.iter())
                .filter(|_| ((vars.len() * values.len()) as u64) < MOST_ATOMS);
            counted.for_each(|(&value, &count)| self.tally(vars, |_| 1, value, count));
        } else if let Some(Bins { bins, sizes, loads }) = claim.downcast() {
            let loads = (0..).zip(loads.iter()).filter(|_| ((bins.len() * loads.len()) as u64) < MOST_ATOMS);
            loads.for_each(|(bin, &load)| self.tally(bins, |item| sizes[item], bin, load));
        } else if let Some(inversion) = claim.downcast() {
            self.invert(inversion);
        } else if let Some(table @ Tuples { forbidden: false, .. }) = claim.downcast() {
            self.tabulate(table);
        } else if let Some(arcs) =
            arcs_of(claim, self.root).filter(|arcs| (arcs.arcs.len() as u64) < MOST_ATOMS)
        {
            self.route(arcs);
        }
    }

    fn may_list_all(&self, vars: &[IntVar]) -> bool {
        vars.iter().all(|&var| self.may_list(var))
            && vars.iter().map(|&var| self.root.size(var)).sum::<u64>() < MOST_ATOMS
    }

    fn distinct(&mut self, vars: &[IntVar], except: &IntSet) {
        let mut takers = BTreeMap::<i64, Vec<IntVar>>::new();
        for &var in if self.may_list_all(vars) { vars } else { &[] } {
            self.root.values(var).for_each(|value| takers.entry(value).or_default().push(var));
        }
        let least = (takers.len() == vars.len() && except.is_empty()).then_some(1);
        for (&value, takers) in takers.iter().filter(|_| takers.len() <= ROOMY * vars.len()) {
            let count = self.count(takers.iter().map(|var| var.is(value)));
            self.require(count, [least, (!except.contains(value)).then_some(1)]);
        }
    }

    /// The weights of the `vars` that take `value` add up to `total`.
    fn tally(&mut self, vars: &[IntVar], weight: impl Fn(usize) -> i64, value: i64, total: IntVar) {
        let mut gap = self.int(total).times(-1);
        vars.iter().enumerate().for_each(|(place, var)| gap.add(weight(place), &self.atom(var.is(value))));
        self.zero(gap);
    }

    fn invert(&mut self, Inversion { forward, backward }: &Inversion) {
        let root = self.root;
        for (here, &var) in (0..).zip(if self.may_list_all(forward) { &forward[..] } else { &[] }) {
            for (there, back) in
                root.values(var).filter_map(|there| Some((there, backward.get(there as usize)?)))
            {
                let gap = self.atom(var.is(there)).plus(-1, &self.atom(back.is(here)));
                self.zero(gap);
            }
        }
    }

    /// The value of a variable bounds each of the others.
    fn tabulate(&mut self, Tuples { vars, rows, .. }: &Tuples) {
        let root = self.root;
        let is_possible =
            |row: &&[i64]| vars.iter().zip(*row).all(|(&var, &value)| root.contains(var, value));
        if rows.len() * vars.len() > MOST_CELLS || vars.is_empty() || !self.may_list_all(vars) {
            return;
        }
        let rows: Vec<_> = rows.chunks(vars.len()).filter(is_possible).collect();
        for (own, other) in (0..vars.len()).flat_map(|own| (0..vars.len()).map(move |other| (own, other))) {
            let mut ends = BTreeMap::new();
            for row in rows.iter().filter(|_| own != other) {
                let [min, max] = ends.entry(row[own]).or_insert([row[other]; 2]);
                (*min, *max) = (row[other].min(*min), row[other].max(*max));
            }
            let (whole, any) = (self.int(vars[other]), self.ends(vars[other]));
            for (end, sign) in [(0, 1), (1, -1)] {
                if ends.values().any(|ends| ends[end] != any[end]) {
                    let limit = self.by_value(vars[own], |value| ends.get(&value).unwrap_or(&any)[end]);
                    self.at_most_zero(limit.plus(-1, &whole).times(sign), &[]);
                }
            }
        }
    }

    fn route(&mut self, Arcs { nodes, arcs, depot, loads }: Arcs) {
        let arcs: Vec<_> = arcs.into_iter().map(|(tail, head, used)| (tail, head, self.atom(used))).collect();
        let mut degrees = BTreeMap::<_, Sum>::new();
        for (tail, head, used) in &arcs {
            [(*tail, true), (*head, false)]
                .into_iter()
                .for_each(|end| degrees.entry(end).or_default().add(1, used));
        }
        for ((node, _), degree) in degrees {
            if Some(node) != depot {
                self.zero(degree.shifted(-1));
            }
        }
        let loads =
            loads.filter(|&(_, capacity)| capacity > 0 && depot.is_some()).map(|(demands, capacity)| {
                let mut sure = demands.to_vec();
                arcs.iter().filter(|arc| arc.0 == arc.1).for_each(|arc| sure[arc.0] = 0);
                (sure.into(), capacity)
            });
        self.program.graphs.push(Graph { nodes, depot, loads, arcs });
    }
}
