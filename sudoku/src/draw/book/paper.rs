//! Sizes on paper.

use std::str::FromStr;

use crate::named::named_enum;

const UNITS: [(&str, f32); 4] = [("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("in", 72.0), ("pt", 1.0)];

/// A distance on paper. It parses from a number and a unit: `15mm`, `1.5cm`, `0.5in` or `36pt`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Length(pub(super) f32);

/// Text that is no [`Length`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a length with its unit, such as 15mm, 1.5cm, 0.5in or 36pt")]
#[non_exhaustive]
pub struct ParseLengthError;

impl Length {
    /// So many millimetres.
    pub const fn millimetres(count: f32) -> Self {
        Self(count * UNITS[0].1)
    }

    /// So many inches.
    pub const fn inches(count: f32) -> Self {
        Self(count * UNITS[2].1)
    }
}

impl FromStr for Length {
    type Err = ParseLengthError;

    fn from_str(text: &str) -> Result<Self, ParseLengthError> {
        let points = |&(unit, points): &(&str, f32)| {
            Some(text.trim().strip_suffix(unit)?.trim_end().parse::<f32>().ok()? * points)
        };
        UNITS
            .iter()
            .find_map(points)
            .filter(|points| (0.0..f32::INFINITY).contains(points))
            .map(Self)
            .ok_or(ParseLengthError)
    }
}

named_enum! {
    /// A size of paper, held upright.
    #[derive(Default)]
    pub enum Paper {
        /// 210 by 297 mm.
        #[default]
        A4 = "a4",
        /// 8½ by 11 inches.
        Letter = "letter",
        /// 148 by 210 mm.
        A5 = "a5",
    }
}

impl Paper {
    /// The width and the height.
    pub fn size(self) -> [Length; 2] {
        match self {
            Self::A4 => [210.0, 297.0].map(Length::millimetres),
            Self::Letter => [8.5, 11.0].map(Length::inches),
            // In the whole points that printer descriptions give, by which PDF tools know the size.
            Self::A5 => [420.0, 595.0].map(Length),
        }
    }
}
