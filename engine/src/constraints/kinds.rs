//! Every kind of claim that a saved model can hold.

/// Defines `read` for these claims, and for those that the families after the semicolon list.
macro_rules! kinds {
    ($($claim:ty,)+ $(; $($family:ident,)+)?) => {
        /// The claim of this `kind` with the arguments of `source`, unless there is no such kind.
        #[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only loading needs the list"))]
        pub(crate) fn read(
            kind: &str,
            source: &mut dyn $crate::statement::Source,
        ) -> Option<Result<$crate::statement::Shared, $crate::ModelError>> {
            $(if kind == <$claim>::KIND {
                return Some(<$claim>::read(source).map(|claim| std::sync::Arc::new(claim) as _));
            })+
            None$($(.or_else(|| $family::read(kind, source)))+)?
        }
    };
}
pub(super) use kinds;

use super::*;

kinds! {
    all_different::Distinct,
    arithmetic::Division,
    arithmetic::Exponentiation,
    arithmetic::Magnitude,
    arithmetic::Modulo,
    arithmetic::Multiplication,
    cardinality::Frequencies,
    clause::AnyOf,
    element::ConstantLookup,
    element::Lookup,
    extremum::Greatest,
    groups::DistinctTotal,
    groups::SomeSet,
    in_set::Membership,
    inverse::Inversion,
    lex::Precedes,
    linear::Comparison,
    occurrences::Frequency,
    parity::Xor,
    regular::Accepted,
    table::Grid,
    table::Tuples,;
    counting,
    ordering,
    packing,
    routing,
    scheduling,
}
