//! Gathering the counts of different values in one array, which have to add up.

use std::collections::HashMap;
use std::sync::Arc;

use crate::constraints::{Frequencies, Frequency};
use crate::domains::Domains;
use crate::model::Entry;

/// With fewer counts than this, what they imply together rarely repays its cost.
const MIN_COUNTS: usize = 3;

/// Replaces the counts of known values in each array by one global cardinality constraint.
pub(super) fn gather_counts(entries: &mut Vec<Entry>, domains: &Domains) {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.conditions.is_empty()) {
        if let Some(Frequency { vars, value, count }) = entry.claim.downcast()
            && let Some(value) = domains.value(*value)
        {
            groups.entry(vars.clone()).or_default().push((place, value, *count));
        }
    }
    let mut is_kept = vec![true; entries.len()];
    for (vars, group) in groups.into_iter().filter(|(_, group)| group.len() >= MIN_COUNTS) {
        let values = group.iter().map(|&(_, value, _)| value).collect();
        let counts = group.iter().map(|&(.., count)| count).collect();
        entries[group[0].0].claim = Arc::new(Frequencies { vars, values, counts });
        group[1..].iter().for_each(|&(place, ..)| is_kept[place] = false);
    }
    let mut is_kept = is_kept.into_iter();
    entries.retain(|_| is_kept.next() == Some(true));
}
