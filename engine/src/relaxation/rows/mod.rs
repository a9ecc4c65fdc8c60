//! From statements to rows. A statement with no linear form is left out, which is always safe.

mod choices;
mod columns;
mod logic;
mod numbers;

use columns::Builder;

use super::program::{Objective, Program};
use super::sum::Sum;
use crate::outline::{Outline, Recipe};

/// Statements are left out once the rows have this many terms.
const MOST_TERMS: usize = 1 << 20;

pub(crate) fn relax(outline: &Outline) -> Program {
    let (mut builder, addends) = (Builder::new(outline), &outline.addends);
    let total = addends
        .terms
        .iter()
        .fold(Sum::constant(addends.constant), |total, &(weight, var)| total.plus(weight, &builder.int(var)));
    // The objective says what the cost's own equation does, unless more is said about the cost.
    let own_equation = outline.cost.and_then(|cost| {
        let (index, definer) = (cost.index() as u32, outline.flow.definer(cost.index() as u32)?);
        (matches!(definer.recipe, Recipe::Balance(_)) && outline.web.users(index).len() == 1)
            .then_some(definer.entry)
    });
    for (place, entry) in (0..).zip(outline.entries.iter()) {
        if Some(place) == own_equation || outline.web.scope(place).is_empty() || builder.size > MOST_TERMS {
            continue;
        }
        builder.add_logic(&*entry.claim, &entry.conditions);
        builder.add_comparison(&*entry.claim, &entry.conditions);
        if entry.conditions.is_empty() {
            builder.add_function(&*entry.claim);
            builder.add_choice(&*entry.claim);
        }
    }
    builder.link_columns();
    builder.program.objective = outline.cost.and_then(|cost| Objective::new(cost, total, &builder.bounds));
    builder.program
}
