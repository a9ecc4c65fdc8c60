use std::sync::Arc;

use super::variant_steps;
use crate::grid::Puzzle;
use crate::rules::{Rules, Technique};

/// The techniques that hold for one puzzle, the easiest first.
pub(super) struct Repertoire(Vec<Arc<dyn Technique>>);

impl Repertoire {
    /// Techniques of equal difficulty keep the order that they have in `rules`.
    pub(super) fn new(rules: &Rules, puzzle: &Puzzle, is_unique: bool) -> Self {
        let may_assume = is_unique && has_plain_rules(puzzle);
        let mut techniques: Vec<_> =
            rules.iter().filter(|rule| may_assume || !rule.assumes_uniqueness()).cloned().collect();
        techniques.extend(variant_steps::techniques(puzzle));
        techniques.sort_by_cached_key(|technique| technique.difficulty().rating());
        Self(techniques)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &dyn Technique> {
        self.0.iter().map(Arc::as_ref)
    }
}

/// Whether rows, columns and boxes are the only rules. Any other may forbid the exchange of digits
/// on which arguments from uniqueness rest.
fn has_plain_rules(puzzle: &Puzzle) -> bool {
    let geometry = puzzle.geometry();
    !puzzle.has_variants() && geometry.box_shape().is_some() && geometry.houses().len() == 3 * geometry.size()
}
