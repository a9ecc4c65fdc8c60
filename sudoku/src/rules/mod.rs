//! Solving techniques: what they see, what they report, and the built-in ones.
//!
//! A [`Technique`] looks at a [`Board`] and reports to [`Findings`]. The same code serves the
//! search, where a [`Rule`](crate::model::Rule) applies each finding at once, and a player, for
//! whom [`Board::deductions`] keeps each with its [`Proof`].
//!
//! ```
//! use arcwise_sudoku::rules::{Board, HiddenSingle};
//!
//! let mut board = Board::new(&"123.............".parse()?);
//! let deduction = board.first_deduction(&HiddenSingle).expect("row 1 has one place for 4");
//! board.apply(&deduction);
//! assert!(!board.is_open(board.geometry().cells()[3]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Rules`] lists the techniques that a solver, an explainer or a generator is to use.
//!
//! | Built in | Types |
//! |---|---|
//! | Singles | [`FullHouse`], [`NakedSingle`], [`HiddenSingle`], [`Direct`] |
//! | In one or two houses | [`LockedCandidates`], [`NakedSubset`], [`HiddenSubset`] |
//! | On one digit | [`Fish`], [`FinnedFish`], [`TurbotFish`] |
//! | On a few cells | [`Wing`], [`WWing`], [`AlignedPairExclusion`], [`AlignedTripletExclusion`], [`SueDeCoq`] |
//! | From uniqueness | [`UniqueLoop`], [`Bug`] |
//! | Chains | [`Chain`], [`GroupedChain`], [`DeathBlossom`], [`ForcingChain`], [`NestedChain`] |

mod board;
mod crossing;
mod deduction;
mod findings;
mod link;
mod list;
mod places;
mod rating;
mod technique;
mod techniques;
mod wording;
mod words;

pub use board::Board;
pub use crossing::Crossing;
pub use deduction::{Deduction, Premise, Proof};
pub use findings::Findings;
pub(crate) use findings::Sink;
pub use link::{Link, Statement};
pub use list::{Rules, UnknownRule};
pub use places::Places;
pub(crate) use places::ones;
pub use rating::{Difficulty, ParseRatingError, Rating};
pub use technique::Technique;
pub use techniques::*;
pub(crate) use wording::{conclusion, title};
pub use words::Words;
