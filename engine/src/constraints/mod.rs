//! The built-in constraints. Each documents its consistency and its cost.
//!
//! An argument that is `impl Into<LinearExpr>` may be a variable, a Boolean, a number, a
//! [linear expression](crate::LinearExpr), or a reference to any of them. An expression gets a
//! variable of its own, as from [`Model::define`](crate::Model::define). What a constraint says of
//! its consistency holds for that variable, which is tied to the expression by bounds.
//!
//! ```
//! use arcwise::Model;
//! use arcwise::constraints::{AllDifferent, Product};
//!
//! let mut model = Model::new();
//! let sides = model.int_vars(2, 1..=9);
//! model.post(AllDifferent::new(&sides));
//! model.post(Product::new(sides[0], sides[0] + sides[1], 8));
//! assert_eq!(model.solver()?.solve()?.map(|found| found.values(&sides)), Some(vec![1, 7]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | Use |
//! |---|---|
//! | Sums | [`Linear`], as made by `x.eq(y)`, `(x + y).le(9)` and the like |
//! | Logic | [`Clause`], [`AtMostOne`], [`ExactlyOne`], [`Parity`], [`InSet`], [`Formula`], [`When`], and conditions on whatever is [`Reifiable`] |
//! | Arithmetic | [`Product`], [`Quotient`], [`Remainder`], [`Power`], [`Absolute`], [`Minimum`], [`Maximum`] |
//! | Counting | [`AllDifferent`], [`DistinctSum`], [`Combination`], [`DistinctCount`], [`Occurrences`], [`Cardinality`] |
//! | Any relation | [`Table`], [`Binary`], [`Element`], [`Regular`] |
//! | Orders | [`Increasing`], [`Lex`], [`ValuePrecedence`], [`ArgMax`], [`ArgMin`], [`Inverse`] |
//! | Routes | [`Circuit`], [`ArcCircuit`], [`Routes`], [`SimplePath`] |
//! | Graphs | [`Connected`], [`Tree`], [`Reachable`] |
//! | Packing | [`BinPacking`], [`Rectangles`] |
//! | Schedules | [`Disjunctive`], [`Cumulative`], [`Reservoir`], and [`Alternative`] and [`Span`] of [`Interval`]s |

mod all_different;
mod arithmetic;
mod cardinality;
mod clause;
mod counting;
mod element;
mod extremum;
mod formula;
mod groups;
mod in_set;
mod inverse;
pub(crate) mod kinds;
mod lex;
mod linear;
mod not_equal;
mod occurrences;
mod ordering;
mod packing;
mod parity;
mod precedence;
mod regular;
mod reify;
mod routing;
mod scheduling;
mod table;
mod toolkit;
mod when;

pub use all_different::{AllDifferent, Strength};
pub use arithmetic::{Absolute, Power, Product, Quotient, Remainder};
pub use cardinality::Cardinality;
pub use clause::Clause;
pub use counting::{AtMostOne, DistinctCount, ExactlyOne};
pub use element::Element;
pub use extremum::{Maximum, Minimum};
pub use formula::Formula;
pub use groups::{Combination, DistinctSum};
pub use in_set::InSet;
pub use inverse::Inverse;
pub use lex::Lex;
pub use linear::Linear;
pub use not_equal::NotEqual;
pub use occurrences::Occurrences;
pub use ordering::{ArgMax, ArgMin, Increasing, ValuePrecedence};
pub use packing::{BinPacking, Rectangles};
pub use parity::Parity;
pub(crate) use parity::post_systems;
pub(crate) use precedence::Precedences;
pub use regular::Regular;
pub use reify::{Reifiable, Reified};
pub use routing::*;
pub use scheduling::*;
pub use table::{Binary, Table};
pub use when::When;
// What the passes over a model know by name.
pub(crate) use {
    all_different::Distinct,
    arithmetic::{Magnitude, Multiplication},
    cardinality::Frequencies,
    clause::AnyOf,
    counting::OneOf,
    element::{ConstantLookup, Lookup},
    extremum::Greatest,
    groups::{DistinctTotal, MAX_VALUES, Members},
    in_set::Membership,
    inverse::Inversion,
    linear::{Comparison, Relation as LinearRelation, gcd},
    occurrences::Frequency,
    packing::{Bins, Layout},
    parity::Xor,
    table::Tuples,
};
