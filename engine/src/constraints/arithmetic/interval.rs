//! Intervals, and the reduction of signed arithmetic to arithmetic on magnitudes.
//!
//! Values have 62 bits, so a result that saturates an `i64` is still beyond every domain.

/// The integers from `min` to `max`: at least one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Interval {
    pub min: i64,
    pub max: i64,
}

impl Interval {
    /// The part from `min` to `max`, if there is one.
    #[inline]
    pub fn within(self, min: i64, max: i64) -> Option<Self> {
        let (min, max) = (self.min.max(min), self.max.min(max));
        (min <= max).then_some(Self { min, max })
    }

    #[inline]
    pub fn at_least(self, min: i64) -> Option<Self> {
        self.within(min, i64::MAX)
    }

    #[inline]
    pub fn at_most(self, max: i64) -> Option<Self> {
        self.within(i64::MIN, max)
    }

    #[inline]
    pub fn negated_if(self, negative: bool) -> Self {
        if negative { Self { min: -self.max, max: -self.min } } else { self }
    }

    /// The magnitudes of the negative values, or of the others.
    #[inline]
    pub fn magnitudes(self, negative: bool) -> Option<Self> {
        self.negated_if(negative).at_least(negative.into())
    }
}

/// The least intervals that cover both cases.
#[inline]
pub(super) fn hull<const N: usize>(
    a: Option<[Interval; N]>,
    b: Option<[Interval; N]>,
) -> Option<[Interval; N]> {
    let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
    Some(std::array::from_fn(|i| Interval { min: a[i].min.min(b[i].min), max: a[i].max.max(b[i].max) }))
}

/// Narrows `x ∘ y = z` for each pair of signs of `x` and `y`. `is_negative` gives the sign of
/// the result from theirs, and `narrow` works on the three magnitudes.
#[inline]
pub(super) fn by_signs(
    [x, y, z]: [Interval; 3],
    is_negative: impl Fn(bool, bool) -> bool,
    narrow: impl Fn([Interval; 3]) -> Option<[Interval; 3]>,
) -> Option<[Interval; 3]> {
    let case = |x_sign: bool, y_sign: bool| {
        let z_sign = is_negative(x_sign, y_sign);
        let [x, y, z] =
            narrow([x.magnitudes(x_sign)?, y.magnitudes(y_sign)?, z.negated_if(z_sign).at_least(0)?])?;
        Some([x.negated_if(x_sign), y.negated_if(y_sign), z.negated_if(z_sign)])
    };
    let plain = case(false, false);
    if x.min >= 0 && y.min >= 0 {
        return plain;
    }
    [(false, true), (true, false), (true, true)].into_iter().map(|(x, y)| case(x, y)).fold(plain, hull)
}

/// `dividend / divisor` rounded up, for a positive divisor.
#[inline]
pub(super) fn div_ceil(dividend: i64, divisor: i64) -> i64 {
    -(-dividend).div_euclid(divisor)
}
