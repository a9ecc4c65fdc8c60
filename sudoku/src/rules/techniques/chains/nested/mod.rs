//! Forcing chains that turn to other techniques wherever singles run out.

mod reasons;
mod supposing;
mod trail;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use supposing::Supposing;

use super::{Chain, ForcingChain};
use crate::rules::{
    Board, Difficulty, Findings, Fish, HiddenSubset, LockedCandidates, NakedSubset, Rating, Technique,
};

/// A dynamic [`ForcingChain`] with other techniques inside it. These are the top of the scale, and the
/// [last resort](Technique::is_last_resort). They pass over a position of more than 729 candidates.
#[derive(Clone, Copy, Debug)]
pub struct NestedChain {
    name: &'static str,
    level: u8,
}

impl NestedChain {
    /// With locked candidates, pairs and X-wings, which all the others have too.
    pub const DYNAMIC_PLUS: Self = Self { name: "dynamic-plus-chain", level: 0 };
    /// With alternating chains.
    pub const AIC: Self = Self { name: "nested-chain", level: 1 };
    /// With those and multiple forcing chains.
    pub const MULTIPLE: Self = Self { name: "nested-multiple-chain", level: 2 };
    /// With dynamic forcing chains.
    pub const DYNAMIC: Self = Self { name: "nested-dynamic-chain", level: 3 };
    /// With [`DYNAMIC_PLUS`](Self::DYNAMIC_PLUS).
    pub const NESTED_PLUS: Self = Self { name: "nested-plus-chain", level: 4 };
    /// With [`DYNAMIC`](Self::DYNAMIC).
    pub const TWICE: Self = Self { name: "twice-nested-chain", level: 5 };

    fn base(self) -> Rating {
        Rating::from_tenths(90 + 5 * self.level)
    }

    /// The same chain, which may also go through the `parts` of a variant.
    pub(crate) fn through(self, parts: &[Arc<dyn Technique>]) -> Supposing {
        let mut further = parts.to_vec();
        further.extend::<[Arc<dyn Technique>; 5]>([
            Arc::new(LockedCandidates::POINTING),
            Arc::new(LockedCandidates::CLAIMING),
            Arc::new(HiddenSubset::PAIR),
            Arc::new(NakedSubset::PAIR),
            Arc::new(Fish::X_WING),
        ]);
        match self.level {
            0 => {}
            1 => further.push(Arc::new(Chain::AIC)),
            2 => further
                .extend::<[Arc<dyn Technique>; 2]>([Arc::new(Chain::AIC), Arc::new(ForcingChain::MULTIPLE)]),
            3 if parts.is_empty() => further.push(Arc::new(ForcingChain::DYNAMIC)),
            3 => further.push(Arc::new(Supposing::variant_chain(parts.to_vec()))),
            4 => further.push(Arc::new(Self::DYNAMIC_PLUS.through(parts))),
            _ => further.push(Arc::new(Self::DYNAMIC.through(parts))),
        }
        Supposing::last_resort(self.name, self.base(), further, self.level == 0)
    }
}

impl Technique for NestedChain {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("nested-chains")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::Rated(self.base())
    }

    fn is_last_resort(&self) -> bool {
        true
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        self.through(&[]).find(board, found)
    }
}
