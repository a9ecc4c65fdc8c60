//! XML, in which each program has an element that holds a puzzle.

mod element;
mod ksudoku;
mod opensudoku;
mod programs;
mod stream;

pub(super) use stream::{Stream, opens};
