use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::IntVar;

/// A finite set of integers, held as ranges: the domain of a new variable, for instance.
///
/// ```
/// use arcwise::IntSet;
///
/// assert_eq!(IntSet::from([3, 1, 2]), IntSet::from(1..=3));
/// let two_ranges: IntSet = [1..=5, 100..=200].into_iter().collect();
/// assert!(two_ranges.contains(150) && !two_ranges.contains(50));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct IntSet {
    /// Ascending, with a gap between neighbours.
    ranges: SmallVec<[(i64, i64); 1]>,
}

impl IntSet {
    /// The smallest and the largest member, unless the set is empty.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.ranges.first()?.0, self.ranges.last()?.1))
    }

    /// The number of members, or `u64::MAX` if there are more.
    pub fn len(&self) -> u64 {
        self.ranges
            .iter()
            .fold(0, |sum: u64, &(low, high)| sum.saturating_add(high.abs_diff(low)).saturating_add(1))
    }

    /// Whether the set has no member.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Whether `value` is a member.
    pub fn contains(&self, value: i64) -> bool {
        let next = self.ranges.partition_point(|&(_, high)| high < value);
        self.ranges.get(next).is_some_and(|&(low, _)| low <= value)
    }

    /// The maximal runs of members, in ascending order.
    pub fn ranges(&self) -> impl DoubleEndedIterator<Item = RangeInclusive<i64>> + '_ {
        self.ranges.iter().map(|&(low, high)| low..=high)
    }

    /// The members, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + '_ {
        self.ranges().flatten()
    }

    /// The members that `other` has too.
    pub fn intersection(&self, other: &Self) -> Self {
        let (mut mine, mut theirs) = (self.ranges().peekable(), other.ranges().peekable());
        let overlaps = std::iter::from_fn(|| {
            let (a, b) = (mine.peek()?, theirs.peek()?);
            let overlap = *a.start().max(b.start())..=*a.end().min(b.end());
            let _passed = if a.end() < b.end() { mine.next() } else { theirs.next() };
            Some(overlap)
        });
        overlaps.collect()
    }

    /// The values that a variable can have and that are no members.
    pub(crate) fn complement(&self) -> Self {
        let starts = [IntVar::MIN].into_iter().chain(self.ranges().map(|run| run.end().saturating_add(1)));
        let ends = self.ranges().map(|run| run.start().saturating_sub(1)).chain([IntVar::MAX]);
        starts.zip(ends).map(|(first, last)| first.max(IntVar::MIN)..=last.min(IntVar::MAX)).collect()
    }

    /// The runs of integers between the members, as their first and last.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        self.ranges.windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1))
    }
}

impl FromIterator<RangeInclusive<i64>> for IntSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(ranges: I) -> Self {
        let mut ranges: SmallVec<[(i64, i64); 1]> =
            ranges.into_iter().filter(|range| !range.is_empty()).map(RangeInclusive::into_inner).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self { ranges }
    }
}

impl FromIterator<i64> for IntSet {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        values.into_iter().map(|value| value..=value).collect()
    }
}

impl From<RangeInclusive<i64>> for IntSet {
    fn from(range: RangeInclusive<i64>) -> Self {
        std::iter::once(range).collect()
    }
}

impl From<Range<i64>> for IntSet {
    fn from(range: Range<i64>) -> Self {
        if range.is_empty() { Self::default() } else { (range.start..=range.end - 1).into() }
    }
}

impl<const N: usize> From<[i64; N]> for IntSet {
    fn from(values: [i64; N]) -> Self {
        values.into_iter().collect()
    }
}

impl From<&[i64]> for IntSet {
    fn from(values: &[i64]) -> Self {
        values.iter().copied().collect()
    }
}

impl From<Vec<i64>> for IntSet {
    fn from(values: Vec<i64>) -> Self {
        values.into_iter().collect()
    }
}

impl From<&Vec<i64>> for IntSet {
    fn from(values: &Vec<i64>) -> Self {
        values[..].into()
    }
}

impl From<&IntSet> for IntSet {
    fn from(set: &IntSet) -> Self {
        set.clone()
    }
}
