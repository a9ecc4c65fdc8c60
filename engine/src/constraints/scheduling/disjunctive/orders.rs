//! A literal for "this task comes before that one", for a learning search to decide and to put in
//! its nogoods. Those then hold wherever the two tasks lie.
//!
//! A literal is true exactly where the constraint is on, both tasks are present and they come in
//! that order. So the schedule leaves it one value, and counts stay as they are.

use super::Setups;
use crate::constraints::scheduling::task::{Task, new_literal, post_precedence};
use crate::statement::Compiler;
use crate::{Atom, ModelError};

/// Each move of a task visits its literals, and each solution takes a decision for many of them.
const MOST_TASKS: usize = 64;
/// A model with more variables than this, earlier literals included, gets no more.
const MOST_VARIABLES: usize = 100_000;

pub(super) fn are_affordable(compiler: &Compiler<'_>, tasks: &[Task]) -> bool {
    compiler.may_learn()
        && tasks.len() <= MOST_TASKS
        && compiler.declared.vars.len() <= MOST_VARIABLES
        // Two empty tasks at one time would be in both orders.
        && tasks.iter().filter(|task| task.shortest == 0).count() < 2
}

pub(super) fn post(compiler: &mut Compiler<'_>, tasks: &[Task], setups: &Setups) -> Result<(), ModelError> {
    compiler.always(|compiler, conditions| {
        for (a, b) in (0..tasks.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let orders = [(a, b), (b, a)].map(|(a, b)| Order(&tasks[a], setups.between(a, b), &tasks[b]));
            if !orders.iter().any(|order| order.is_sure(compiler)) {
                let presences = [a, b].into_iter().filter_map(|place| tasks[place].presence);
                let literals =
                    either(compiler, &conditions.iter().copied().chain(presences).collect::<Vec<_>>())?;
                for (literal, order) in literals.into_iter().zip(orders) {
                    compiler.under(&[literal], |compiler| order.post(compiler))?;
                }
            }
        }
        Ok(())
    })
}

/// Two literals, of which one is true where all of `needs` are, and none elsewhere.
fn either(compiler: &mut Compiler<'_>, needs: &[Atom]) -> Result<[Atom; 2], ModelError> {
    let first = new_literal(compiler);
    if needs.is_empty() {
        return Ok([!first, first]);
    }
    let second = new_literal(compiler);
    for literal in [first, second] {
        needs.iter().try_for_each(|&need| compiler.clause([!literal, need]))?;
    }
    compiler.clause([!first, !second])?;
    compiler.clause(needs.iter().map(|&need| !need).chain([first, second]))?;
    Ok([first, second])
}

/// A task, a gap and a later task.
struct Order<'a>(&'a Task, i64, &'a Task);

impl Order<'_> {
    fn is_sure(&self, compiler: &Compiler<'_>) -> bool {
        let Self(early, gap, late) = *self;
        let last_end = compiler.narrowed_bounds(early.start).1 + compiler.narrowed_bounds(early.duration).1;
        last_end <= compiler.narrowed_bounds(late.start).0 - gap
    }

    fn post(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Self(early, gap, late) = *self;
        if compiler.bounds(early.duration).1 == early.shortest {
            post_precedence(compiler, &[early.start], early.shortest + gap, late.start)
        } else {
            post_precedence(compiler, &[early.start, early.duration], gap, late.start)
        }
    }
}
