//! A Boolean for each side on which one rectangle may pass another, for learning to decide.

use super::{Rectangle, sides};
use crate::ModelError;
use crate::statement::{Atoms, Claim, Compiler};

/// Keeps two rectangles apart by a clause over the sides on which they can pass.
pub(super) fn relate(compiler: &mut Compiler<'_>, a: &Rectangle, b: &Rectangle) -> Result<(), ModelError> {
    let mut open = Vec::new();
    for (first, second) in sides(a, b) {
        let [start, size, next] =
            [first.start, first.size, second.start].map(|var| compiler.narrowed_bounds(var));
        if start.1 + size.1 <= next.0 {
            return Ok(());
        } else if start.0 + size.0 <= next.1 {
            open.push((first.start + first.size).le(second.start));
        }
    }
    let mut escapes: Atoms = a.solid.iter().chain(&b.solid).map(|&atom| !atom).collect();
    for side in open {
        let passes = compiler.int_var(&(0..=1).into()).at_least(1);
        compiler.always(|compiler, _| side.claim(Some(passes))?.compile(compiler))?;
        escapes.push(passes);
    }
    compiler.clause(escapes)
}
