//! Which variables are known to differ.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::constraints::Members;
use crate::domains::Domains;
use crate::propagation::DistinctSets;
use crate::variables::IntVar;

/// A group tells no more variables than this of the values that it needs.
const MAX_WATCHERS: usize = 128;

pub(super) struct Differences {
    pub sets: DistinctSets,
    /// Per variable, the sets that it is in.
    sets_of: Vec<SmallVec<[u32; 4]>>,
}

impl Differences {
    pub fn new(sets: DistinctSets, var_count: usize) -> Self {
        let mut sets_of = vec![SmallVec::new(); if sets.len() == 0 { 0 } else { var_count }];
        for set in 0..sets.len() {
            sets.get(set).iter().for_each(|&index| sets_of[index as usize].push(set as u32));
        }
        Self { sets, sets_of }
    }

    fn sets_of(&self, var: IntVar) -> &[u32] {
        self.sets_of.get(var.index()).map_or(&[], SmallVec::as_slice)
    }

    /// Whether `var` differs from any other.
    pub fn knows(&self, var: IntVar) -> bool {
        !self.sets_of(var).is_empty()
    }

    fn differ(&self, x: IntVar, y: IntVar) -> bool {
        self.sets_of(x).iter().any(|set| self.sets_of(y).binary_search(set).is_ok())
    }

    /// Up to 128 terms, as groups of variables that differ and have one weight. The largest is taken first.
    pub fn cliques(&self, terms: &[(i64, IntVar)]) -> Vec<(i64, Vec<IntVar>)> {
        let members = |set: u128| (0..terms.len()).filter(move |at| set >> at & 1 == 1);
        let joins = |&(weight, x): &(i64, IntVar)| {
            let joined = terms.iter().map(|&(other, y)| other == weight && x != y && self.differ(x, y));
            joined.rfold(0_u128, |set, is_joined| set << 1 | u128::from(is_joined))
        };
        let (joins, mut cliques): (Vec<u128>, _) = (terms.iter().map(joins).collect(), Vec::new());
        let mut left = u128::MAX >> (128 - terms.len());
        while left != 0 {
            let grow = |first: usize| {
                let (mut clique, mut open) = (1_u128 << first, joins[first] & left);
                while let Some(next) = members(open).max_by_key(|&at| (joins[at] & open).count_ones()) {
                    (clique, open) = (clique | 1 << next, open & joins[next]);
                }
                clique
            };
            let clique = members(left).map(grow).max_by_key(|clique| clique.count_ones()).unwrap_or(left);
            cliques.push((
                terms[clique.trailing_zeros() as usize].0,
                members(clique).map(|at| terms[at].1).collect(),
            ));
            left &= !clique;
        }
        cliques
    }

    /// The group, with the variables that differ from two or more of its members.
    pub fn watch(&self, members: Members, domains: &Domains) -> Members {
        let offset = members.vars[0].offset;
        if members.vars.len() < 2 || members.vars.iter().any(|&var| var != var.plain() + offset) {
            return members;
        }
        let mut seen = SmallVec::<[(u32, u64); 128]>::new();
        for (place, &var) in members.vars.iter().enumerate() {
            let others = self.sets_of(var).iter().flat_map(|&set| self.sets.get(set as usize));
            seen.extend(others.map(|&other| (other, 1 << place)));
        }
        seen.sort_unstable_by_key(|&(other, _)| other);
        let outside = seen.chunk_by(|a, b| a.0 == b.0).filter_map(|same| {
            let (var, places) =
                (domains.var(same[0].0 as usize) + offset, same.iter().fold(0, |all, own| all | own.1));
            (places & (places - 1) != 0 && !members.vars.contains(&var)).then_some((places, var))
        });
        let mut watchers = BTreeMap::<u64, Vec<IntVar>>::new();
        outside.take(MAX_WATCHERS).for_each(|(places, var)| watchers.entry(places).or_default().push(var));
        Members { watchers: watchers.into_iter().collect(), ..members }
    }
}
