//! JSON and JSON Lines.

mod broken;
mod fpuzzles;
mod gnome;
mod programs;
mod stream;
mod tree;
mod value;

pub(super) use stream::{Stream, opens};
