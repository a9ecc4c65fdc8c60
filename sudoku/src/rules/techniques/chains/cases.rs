use std::ops::Range;

use super::bit_matrix::{BitMatrix, bits};
use super::consequences::{Consequences, Fact};

/// The consequences of many suppositions, from which to find those that some have in common.
pub(super) struct Cases {
    /// For each supposition, the facts that follow.
    follow: BitMatrix,
    /// For each supposition, its stretch of `sizes`: the same facts, with how many each rests on.
    stretches: Vec<Range<usize>>,
    sizes: Vec<(Fact, u16)>,
    shared: Vec<u64>,
    totals: Vec<usize>,
}

impl Cases {
    pub(super) fn new(nodes: usize) -> Self {
        let facts = 2 * nodes;
        Self {
            follow: BitMatrix::new(facts, facts),
            stretches: vec![0..0; facts],
            sizes: Vec::new(),
            shared: vec![0; facts.div_ceil(64)],
            totals: vec![0; facts],
        }
    }

    pub(super) fn record(&mut self, supposition: Fact, consequences: &Consequences<'_>) {
        let start = self.sizes.len();
        self.sizes.extend(consequences.facts().iter().map(|&fact| (fact, consequences.size(fact) as u16)));
        self.stretches[supposition.index()] = start..self.sizes.len();
        consequences.facts().iter().for_each(|fact| self.follow.flip(supposition.index(), fact.index()));
    }

    /// Visits each fact that follows in all the cases, with the sum of its sizes.
    pub(super) fn weigh(
        &mut self,
        cases: impl Iterator<Item = Fact> + Clone,
        mut visit: impl FnMut(Fact, usize),
    ) {
        self.shared.fill(u64::MAX);
        for case in cases.clone() {
            self.shared
                .iter_mut()
                .zip(self.follow.row(case.index()))
                .for_each(|(shared, own)| *shared &= own);
        }
        if self.shared.iter().all(|&word| word == 0) {
            return;
        }
        bits(&self.shared).for_each(|index| self.totals[index] = 0);
        for case in cases {
            for &(fact, size) in &self.sizes[self.stretches[case.index()].clone()] {
                self.totals[fact.index()] = self.totals[fact.index()].wrapping_add(size.into());
            }
        }
        bits(&self.shared).for_each(|index| visit(Fact::from_index(index), self.totals[index]));
    }
}
