//! The missing values of domains that are wider than a word.
//!
//! Holes are recorded apart from the bounds, so moving a bound touches none of them.

use std::collections::BTreeMap;

use super::Domains;
use super::state::{Domain, Shape, range_mask};
use crate::variables::IntVar;

/// Each gap's first and last value.
pub(super) type GapMap = BTreeMap<i64, i64>;

impl Domains {
    /// Whether `value`, which lies between the declared bounds of a wide domain, is a hole.
    #[inline]
    pub(crate) fn is_hole(&self, domain: &Domain, value: i64) -> bool {
        match domain.holes {
            None => false,
            Some(first) if domain.shape == Shape::Bitset => {
                let bit = (value - domain.base) as u32;
                self.cells.get(first + bit / 64) >> (bit % 64) & 1 != 0
            }
            Some(map) => self.gap_around(map, value).is_some(),
        }
    }

    fn gap_around(&self, map: u32, value: i64) -> Option<(i64, i64)> {
        let (&first, &last) = self.gaps[map as usize].range(..=value).next_back()?;
        (value <= last).then_some((first, last))
    }

    /// The last value of the gap in `var` around `value`, or else `value`. A gap of several
    /// values is never logged, so it was there at every logged moment.
    pub(crate) fn end_of_long_gap(&self, var: IntVar, value: i64) -> i64 {
        let domain = &self.vars[var.index()];
        let map = domain.holes.filter(|_| domain.shape == Shape::Gaps);
        let gap = map.and_then(|map| self.gap_around(map, var.to_raw(value)));
        gap.map_or(value, |(first, last)| var.show(first).max(var.show(last)))
    }

    /// The holes of a wide domain among the 64 values from `from`, which is near its bounds.
    pub(crate) fn hole_word(&self, domain: &Domain, from: i64) -> u64 {
        let Some(holes) = domain.holes else { return 0 };
        if domain.shape == Shape::Gaps {
            return self
                .gaps_within(holes, from, from + 63)
                .fold(0, |word, (low, high)| word | range_mask(from, low, high));
        }
        let words = 0..i64::from(domain.span.div_ceil(64));
        let word = |at: i64| if words.contains(&at) { self.cells.get(holes + at as u32) } else { 0 };
        let (at, shift) = ((from - domain.base) >> 6, (from - domain.base) & 63);
        if shift == 0 { word(at) } else { word(at) >> shift | word(at + 1) << (64 - shift) }
    }

    pub(super) fn gaps_within(&self, map: u32, min: i64, max: i64) -> impl Iterator<Item = (i64, i64)> + '_ {
        let gaps = self.gaps[map as usize].range(..=max).rev();
        gaps.take_while(move |&(_, &last)| last >= min)
            .map(move |(&first, &last)| (first.max(min), last.min(max)))
    }

    /// The first member of a wide domain from `value` up (side 0) or down (side 1). One exists.
    pub(super) fn skip_holes(&self, domain: &Domain, mut value: i64, side: usize) -> i64 {
        let Some(holes) = domain.holes else { return value };
        if domain.shape == Shape::Gaps {
            while let Some((first, last)) = self.gap_around(holes, value) {
                value = if side == 0 { last + 1 } else { first - 1 };
            }
            return value;
        }
        loop {
            let step = if side == 0 {
                i64::from(self.hole_word(domain, value).trailing_ones())
            } else {
                -i64::from(self.hole_word(domain, value - 63).leading_ones())
            };
            value += step;
            if step.abs() < 64 {
                return value;
            }
        }
    }

    /// The number of values from `min` to `max` that are not holes of a wide domain.
    pub(super) fn members_within(&self, domain: &Domain, min: i64, max: i64) -> u64 {
        let holes: u64 = match domain.holes {
            None => 0,
            Some(map) if domain.shape == Shape::Gaps => {
                self.gaps_within(map, min, max).map(|(first, last)| last.abs_diff(first) + 1).sum()
            }
            Some(_) => (min..=max)
                .step_by(64)
                .map(|from| {
                    u64::from((self.hole_word(domain, from) & range_mask(from, min, max)).count_ones())
                })
                .sum(),
        };
        max.abs_diff(min) + 1 - holes
    }

    /// Records the members from `first` to `last` of a wide domain as holes.
    pub(super) fn punch(&mut self, index: usize, first: i64, last: i64) {
        let level = self.level();
        let domain = &mut self.vars[index];
        if domain.shape == Shape::Gaps {
            let map = *domain.holes.get_or_insert_with(|| {
                self.gaps.push(GapMap::new());
                self.gaps.len() as u32 - 1
            });
            self.gaps[map as usize].insert(first, last);
            if level > 0 {
                self.gap_trail.push((map, first));
            }
            return;
        }
        let words = usize::from(domain.span.div_ceil(64));
        let holes = *domain.holes.get_or_insert_with(|| self.cells.allocate(words, 0));
        let (first, last) = (first - domain.base, last - domain.base);
        for at in first / 64..=last / 64 {
            let cell = holes + at as u32;
            self.cells.set(cell, self.cells.get(cell) | range_mask(64 * at, first, last), level);
        }
    }
}
