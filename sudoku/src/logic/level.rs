use std::ops::RangeInclusive;

use crate::named::named_enum;
use crate::rules::Rating;

named_enum! {
    /// A named stretch of the rating scale.
    #[derive(PartialOrd, Ord)]
    pub enum Level {
        /// Up to 1.5: hidden singles.
        Easy = "easy",
        /// 1.6 to 2.5: naked singles, and patterns that place a digit at once. No pencil marks.
        Medium = "medium",
        /// 2.6 to 4.0: locked candidates, pairs, triples, X-wings and swordfish.
        Hard = "hard",
        /// 4.1 to 6.4: wings, quads, jellyfish and arguments from uniqueness.
        Expert = "expert",
        /// 6.5 to 7.4: chains.
        Master = "master",
        /// From 7.5: forcing chains.
        Extreme = "extreme",
    }
}

impl Level {
    /// The level that takes in `rating`.
    pub fn of(rating: Rating) -> Self {
        Self::ALL.iter().copied().find(|level| level.ratings().contains(&rating)).unwrap_or(Self::Extreme)
    }

    /// The ratings that it takes in.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (low, high) = match self {
            Self::Easy => (0, 15),
            Self::Medium => (16, 25),
            Self::Hard => (26, 40),
            Self::Expert => (41, 64),
            Self::Master => (65, 74),
            Self::Extreme => (75, u8::MAX),
        };
        Rating::from_tenths(low)..=Rating::from_tenths(high)
    }
}
