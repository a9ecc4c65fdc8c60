//! The ratings that a puzzle can have. The scale has gaps, such as 3.3.

use std::ops::RangeInclusive;

use super::GeneratorBuilder;
use super::goal::base;
use crate::logic::{VARIANT_RATINGS, has_plain_rules};
use crate::rules::{Difficulty, Rating, Rules, Technique};

/// Whether some technique that holds under the settings has steps in this range.
pub(super) fn reaches(settings: &GeneratorBuilder, ratings: &RangeInclusive<Rating>) -> bool {
    let (known, template) = (Rules::all(), &settings.template);
    let is_plain = has_plain_rules(template) && !settings.is_killer && !settings.is_jigsaw;
    let counts = |rule: &dyn Technique| {
        matches!(rule.difficulty(), Difficulty::Rated(_)) && (is_plain || !rule.assumes_uniqueness())
    };
    let built_in = known.iter().filter(|&rule| counts(rule)).flat_map(|rule| tenths(rule.name(), base(rule)));
    // A user's technique may mark its steps with any higher rating.
    let is_own = |rule: &dyn Technique| known.iter().all(|other| other.name() != rule.name());
    let own = settings
        .techniques
        .iter()
        .filter(|&rule| is_own(rule))
        .flat_map(|rule| base(rule).tenths()..=u8::MAX);
    let has_parts = settings.is_killer || template.has_constraints();
    let of_variants = VARIANT_RATINGS.into_iter().filter(|_| has_parts);
    built_in.chain(own).chain(of_variants).any(|tenths| ratings.contains(&Rating::from_tenths(tenths)))
}

/// The ratings of a built-in technique's steps.
fn tenths(name: &str, base: Rating) -> Vec<u8> {
    let highest = match name {
        "hidden-single" => return vec![12, 15],
        "unique-rectangle" => 48,
        "unique-loop" => 53,
        "bug" => 62,
        _ if base >= FIRST_CHAIN => base.for_chain(usize::MAX).tenths(),
        _ => base.tenths(),
    };
    (base.tenths()..=highest).collect()
}

/// Every technique from here on is a chain, which rates higher the longer it is.
const FIRST_CHAIN: Rating = Rating::from_tenths(65);
