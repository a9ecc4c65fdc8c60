//! The built-in techniques, a file each.

mod full_house;
mod hidden_single;
mod hidden_subset;
mod locked_candidates;
mod naked_single;
mod naked_subset;
mod tight_sets;

pub use full_house::FullHouse;
pub use hidden_single::HiddenSingle;
pub use hidden_subset::HiddenSubset;
pub use locked_candidates::LockedCandidates;
pub use naked_single::NakedSingle;
pub use naked_subset::NakedSubset;

use super::Rules;

pub(super) fn built_in() -> Rules {
    Rules::none()
        .with(NakedSingle)
        .with(HiddenSingle)
        .with(FullHouse)
        .with(LockedCandidates::POINTING)
        .with(LockedCandidates::CLAIMING)
        .with(NakedSubset::PAIR)
        .with(HiddenSubset::PAIR)
        .with(NakedSubset::TRIPLE)
        .with(HiddenSubset::TRIPLE)
        .with(NakedSubset::QUAD)
        .with(HiddenSubset::QUAD)
}
