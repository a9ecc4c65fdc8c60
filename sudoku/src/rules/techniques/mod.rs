//! The built-in techniques, a file each.

mod aligned_pair;
mod aligned_triplet;
mod chains;
mod confined;
mod conjugate;
mod direct;
mod finned_fish;
mod fish;
mod full_house;
mod hidden_single;
mod hidden_subset;
mod lines;
mod locked_candidates;
mod naked_single;
mod naked_subset;
mod sue_de_coq;
mod tight_sets;
mod turbot_fish;
mod uniqueness;
mod w_wing;
mod wing;

pub use aligned_pair::AlignedPairExclusion;
pub use aligned_triplet::AlignedTripletExclusion;
pub(crate) use chains::Supposing;
pub use chains::{Chain, DeathBlossom, ForcingChain, GroupedChain, NestedChain};
pub use direct::Direct;
pub use finned_fish::FinnedFish;
pub use fish::Fish;
pub use full_house::FullHouse;
pub use hidden_single::HiddenSingle;
pub use hidden_subset::HiddenSubset;
pub use locked_candidates::LockedCandidates;
pub use naked_single::NakedSingle;
pub use naked_subset::NakedSubset;
pub use sue_de_coq::SueDeCoq;
pub use turbot_fish::TurbotFish;
pub use uniqueness::{Bug, UniqueLoop};
pub use w_wing::WWing;
pub use wing::Wing;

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
        .with(Direct::POINTING)
        .with(Direct::CLAIMING)
        .with(Direct::HIDDEN_PAIR)
        .with(Direct::HIDDEN_TRIPLE)
        .with(Fish::X_WING)
        .with(Fish::SWORDFISH)
        .with(Fish::JELLYFISH)
        .with(TurbotFish::SKYSCRAPER)
        .with(TurbotFish::TWO_STRING_KITE)
        .with(TurbotFish::ANY)
        .with(Wing::XY)
        .with(Wing::XYZ)
        .with(WWing)
        .with(FinnedFish::X_WING)
        .with(FinnedFish::SWORDFISH)
        .with(FinnedFish::JELLYFISH)
        .with(UniqueLoop::RECTANGLE)
        .with(UniqueLoop::LONGER)
        .with(Bug)
        .with(AlignedPairExclusion)
        .with(Chain::X)
        .with(Chain::XY)
        .with(Chain::AIC)
        .with(SueDeCoq)
        .with(GroupedChain::ALS_XZ)
        .with(GroupedChain::ALS_XY_WING)
        .with(GroupedChain::AIC)
        .with(GroupedChain::ALS_CHAIN)
        .with(DeathBlossom)
        .with(GroupedChain::ALS_AIC)
        .with(AlignedTripletExclusion)
        .with(ForcingChain::NISHIO)
        .with(ForcingChain::MULTIPLE)
        .with(ForcingChain::DYNAMIC)
        .with(NestedChain::DYNAMIC_PLUS)
        .with(NestedChain::AIC)
        .with(NestedChain::MULTIPLE)
        .with(NestedChain::DYNAMIC)
        .with(NestedChain::NESTED_PLUS)
        .with(NestedChain::TWICE)
}
