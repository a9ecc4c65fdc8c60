use std::any::Any;
use std::sync::Arc;

use super::parts::Kind;
use crate::grid::Puzzle;
use crate::rules::{Chain, NestedChain, Rules, Supposing, Technique};
use crate::solver::Budget;

/// The techniques that hold for one puzzle, the easiest first.
pub(super) struct Repertoire(Vec<Arc<dyn Technique>>);

impl Repertoire {
    /// Techniques of equal difficulty keep the order that they have in `rules`. Some may be missing if
    /// `budget` is spent, so whoever uses them must then give up.
    pub(super) fn new(rules: &Rules, puzzle: &Puzzle, is_unique: bool, budget: &Budget) -> Self {
        let may_assume = is_unique && has_plain_rules(puzzle);
        let holds = |rule: &&Arc<dyn Technique>| {
            (may_assume || !rule.assumes_uniqueness()) && (is_unique || !rule.is_last_resort())
        };
        let mut techniques: Vec<_> = rules.iter().filter(holds).cloned().collect();
        let kinds = Kind::all(puzzle, budget);
        if !kinds.is_empty() {
            let links: Vec<_> = kinds.iter().map(|kind| Arc::new(kind.for_chains()) as _).collect();
            for technique in &mut techniques {
                if let Some(nested) = (&**technique as &dyn Any).downcast_ref::<NestedChain>() {
                    *technique = Arc::new(nested.through(&links));
                }
            }
            if rules.iter().any(|rule| rule.name() == Chain::AIC.name()) {
                techniques.push(Arc::new(Supposing::variant_chain(links)));
            }
        }
        techniques.extend(kinds.into_iter().map(|kind| Arc::new(kind) as _));
        techniques.sort_by_cached_key(|technique| technique.difficulty().rating());
        Self(techniques)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &dyn Technique> {
        self.0.iter().map(Arc::as_ref)
    }
}

/// Whether rows, columns and boxes are the only rules. Any other may forbid the exchange of digits
/// on which arguments from uniqueness rest.
pub(crate) fn has_plain_rules(puzzle: &Puzzle) -> bool {
    let geometry = puzzle.geometry();
    !puzzle.has_variants() && geometry.box_shape().is_some() && geometry.is_plain()
}
