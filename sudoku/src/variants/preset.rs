use super::{AntiKing, AntiKnight, Diagonal, DisjointGroups, NonConsecutive, VariantError, Windoku};
use crate::grid::Puzzle;
use crate::named::named_enum;

named_enum! {
    /// The built-in rules that need no drawing, so that a name is enough to state them.
    pub enum Preset {
        /// Both [`Diagonal`]s.
        Diagonal = "diagonal",
        /// [`Windoku`].
        Windoku = "windoku",
        /// [`DisjointGroups`].
        DisjointGroups = "disjoint-groups",
        /// [`AntiKnight`].
        AntiKnight = "anti-knight",
        /// [`AntiKing`].
        AntiKing = "anti-king",
        /// [`NonConsecutive`].
        NonConsecutive = "non-consecutive",
    }
}

impl Preset {
    /// The puzzle with this rule added.
    ///
    /// # Errors
    ///
    /// If the rule does not suit the grid.
    pub fn apply(self, puzzle: Puzzle) -> Result<Puzzle, VariantError> {
        match self {
            Self::Diagonal => puzzle.with_variant(Diagonal::Falling)?.with_variant(Diagonal::Rising),
            Self::Windoku => puzzle.with_variant(Windoku),
            Self::DisjointGroups => puzzle.with_variant(DisjointGroups),
            Self::AntiKnight => puzzle.with_variant(AntiKnight),
            Self::AntiKing => puzzle.with_variant(AntiKing),
            Self::NonConsecutive => puzzle.with_variant(NonConsecutive),
        }
    }
}
