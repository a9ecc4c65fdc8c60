//! Every kind of claim that a saved model can hold.

use std::sync::Arc;

use super::*;
use crate::ModelError;
use crate::statement::{Shared, Source};

macro_rules! kinds {
    ($($claim:ty,)+) => {
        /// The claim of this `kind` with the arguments of `source`, unless there is no such kind.
        pub(crate) fn read(kind: &str, source: &mut dyn Source) -> Option<Result<Shared, ModelError>> {
            $(if kind == <$claim>::KIND {
                return Some(<$claim>::read(source).map(|claim| Arc::new(claim) as Shared));
            })+
            None
        }
    };
}

kinds! {
    all_different::Distinct,
    arithmetic::Division,
    arithmetic::Exponentiation,
    arithmetic::Magnitude,
    arithmetic::Modulo,
    arithmetic::Multiplication,
    cardinality::Frequencies,
    circuit::Tour,
    clause::AnyOf,
    distinct_sum::DistinctTotal,
    element::ConstantLookup,
    element::Lookup,
    extremum::Greatest,
    in_set::Membership,
    inverse::Inversion,
    lex::Precedes,
    linear::Comparison,
    occurrences::Frequency,
    parity::Xor,
    regular::Accepted,
    scheduling::Machine,
    scheduling::Resource,
    table::Grid,
    table::Tuples,
}
