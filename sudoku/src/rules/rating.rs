use std::fmt;
use std::str::FromStr;

/// A point on Sudoku Explainer's scale, in tenths. It displays as, and parses from, `7.1`.
///
/// ```
/// use arcwise_sudoku::rules::Rating;
///
/// assert_eq!("7.1".parse(), Ok(Rating::from_tenths(71)));
/// assert_eq!(Rating::from_tenths(20).to_string(), "2.0");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// Below every step.
    pub const MIN: Self = Self(0);
    /// Above every step.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating `tenths / 10`.
    #[inline]
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    #[inline]
    pub const fn tenths(self) -> u8 {
        self.0
    }

    pub(crate) fn plus(self, tenths: usize) -> Self {
        Self(self.0.saturating_add(tenths.try_into().unwrap_or(u8::MAX)))
    }

    /// The rating of a chain with this base that makes so many statements over all its branches.
    /// Its length is two less, and costs a tenth for each of 4, 6, 8, 12, 16, 24, … that it exceeds.
    pub(crate) fn for_chain(self, statements: usize) -> Self {
        let marks = (0..20).map(|step| (4 + 2 * (step % 2)) << (step / 2));
        self.plus(marks.take_while(|mark| statements > mark + 2).count())
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is no [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a rating from 0 to 25.5 with at most one decimal, such as 4.2")]
#[non_exhaustive]
pub struct ParseRatingError;

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, ParseRatingError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let digits = [whole, tenth].concat();
        let is_plain =
            !whole.is_empty() && tenth.len() == 1 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_plain).map(Self).ok_or(ParseRatingError)
    }
}

/// How hard a technique's easiest deductions are. Hints try the easiest technique first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Difficulty {
    /// The technique is part of the scale, and counts towards a puzzle's rating.
    Rated(Rating),
    /// It is about as hard as this. It serves hints, and never changes a puzzle's rating.
    Estimated(Rating),
}

impl Difficulty {
    pub(crate) const fn rated(tenths: u8) -> Self {
        Self::Rated(Rating(tenths))
    }

    pub(crate) const fn estimated(tenths: u8) -> Self {
        Self::Estimated(Rating(tenths))
    }

    /// Its place on the scale.
    #[inline]
    pub const fn rating(self) -> Rating {
        match self {
            Self::Rated(rating) | Self::Estimated(rating) => rating,
        }
    }
}
