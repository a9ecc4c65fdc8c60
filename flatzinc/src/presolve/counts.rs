//! Gathering the counts of different values in one array, which have to add up.

use foldhash::HashMap;

use super::Store;
use crate::problem::{Global, Rule, Term, Terms};

/// With fewer counts than this, what they imply together rarely repays its cost.
const MIN_COUNTS: usize = 3;

/// Replaces the counts of known values in each array by one global cardinality constraint.
pub(super) fn gather_counts(rules: &mut Vec<(Rule, usize)>, store: &Store) {
    let mut groups = HashMap::<Terms, Vec<_>>::default();
    for (index, (rule, _)) in rules.iter().enumerate() {
        if let Some((terms, value, count)) = as_count(rule, store) {
            groups.entry(terms.clone()).or_default().push((index, value, count));
        }
    }
    let mut is_kept = vec![true; rules.len()];
    for (terms, group) in groups.into_iter().filter(|(_, group)| group.len() >= MIN_COUNTS) {
        let values = group.iter().map(|&(_, value, _)| value).collect();
        let counts = group.iter().map(|&(.., count)| count).collect();
        rules[group[0].0].0 = Rule::Global(Box::new(Global::Cardinality { terms, values, counts }));
        group[1..].iter().for_each(|&(index, ..)| is_kept[index] = false);
    }
    let mut is_kept = is_kept.into_iter();
    rules.retain(|_| is_kept.next() == Some(true));
}

fn as_count<'a>(rule: &'a Rule, store: &Store) -> Option<(&'a Terms, i64, Term)> {
    let Rule::Global(global) = rule else { return None };
    let Global::Occurrences { terms, value, count } = &**global else { return None };
    Some((terms, store.resolve(*value).value()?, *count))
}
