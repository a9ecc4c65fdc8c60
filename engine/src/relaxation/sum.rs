//! Weighted sums of columns, in exact arithmetic.

/// A sum that has overflowed stays marked, and makes no row.
#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    /// A column may occur more than once.
    pub terms: Vec<(u32, i128)>,
    pub constant: i128,
    /// Bounds on its value in any solution. They may be tighter than those of the columns give.
    pub range: [i128; 2],
    pub has_overflowed: bool,
}

impl Sum {
    pub fn constant(value: impl Into<i128>) -> Self {
        let constant = value.into();
        Self { constant, range: [constant; 2], ..Self::default() }
    }

    pub fn column(column: u32, [min, max]: [i64; 2]) -> Self {
        Self { terms: vec![(column, 1)], range: [min.into(), max.into()], ..Self::default() }
    }

    pub fn within(self, [min, max]: [i64; 2]) -> Self {
        Self { range: [min.into(), max.into()], ..self }
    }

    pub fn add(&mut self, times: impl Into<i128>, other: &Self) {
        self.has_overflowed |= other.has_overflowed || self.try_add(times.into(), other).is_none();
    }

    fn try_add(&mut self, times: i128, other: &Self) -> Option<()> {
        for &(column, weight) in other.terms.iter().filter(|_| times != 0) {
            self.terms.push((column, weight.checked_mul(times)?));
        }
        self.constant = self.constant.checked_add(other.constant.checked_mul(times)?)?;
        for end in 0..2 {
            let added = other.range[end ^ usize::from(times < 0)].checked_mul(times)?;
            self.range[end] = self.range[end].checked_add(added)?;
        }
        Some(())
    }

    pub fn plus(mut self, times: impl Into<i128>, other: &Self) -> Self {
        self.add(times, other);
        self
    }

    pub fn times(&self, times: impl Into<i128>) -> Self {
        Self::default().plus(times, self)
    }

    pub fn shifted(self, by: impl Into<i128>) -> Self {
        self.plus(1, &Self::constant(by))
    }

    /// One term for each column, in their order, and none with a weight of 0.
    pub fn merged(mut self) -> Self {
        self.terms.sort_unstable_by_key(|term| term.0);
        self.terms.dedup_by(|later, earlier| {
            if later.0 == earlier.0 {
                let (total, overflows) = earlier.1.overflowing_add(later.1);
                (earlier.1, self.has_overflowed) = (total, self.has_overflowed || overflows);
            }
            later.0 == earlier.0
        });
        self.terms.retain(|term| term.1 != 0);
        self
    }
}
