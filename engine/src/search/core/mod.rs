//! The one core under every search. It answers one question again and again: under these
//! assumptions, is there a solution?
//!
//! What is left to search is held as data, in a [`tree`]. So a search can pause, hand a subtree to
//! another thread, or change between its two ways of walking, [`depth_first`] and [`dive`].

mod agenda;
mod company;
mod depth_first;
mod dive;
mod gauge;
mod guide;
mod hints;
mod look_ahead;
mod pace;
mod plan;
mod probing;
mod question;
mod tree;
mod walker;

pub(super) use agenda::{Agenda, Manner};
pub(super) use question::{Answer, Core};
