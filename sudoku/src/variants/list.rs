//! The variants of a puzzle.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Parts, Variant, VariantError, for_each_part};
use crate::grid::Puzzle;

/// Shared between a puzzle's clones, and free where there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variants(Option<Arc<Vec<Entry>>>);

#[derive(Clone)]
struct Entry {
    variant: Arc<dyn Variant>,
    equals: fn(&dyn Any, &dyn Any) -> bool,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.variant, &*other.variant)
    }
}

impl Eq for Entry {}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variant.fmt(f)
    }
}

impl Puzzle {
    /// The same puzzle with one more rule. One that it has already is not added again.
    ///
    /// # Errors
    ///
    /// If the variant does not [fit](Variant::fit) the grid, or names a cell of another grid.
    pub fn with_variant<V: Variant + PartialEq>(mut self, variant: V) -> Result<Self, VariantError> {
        if self.variants_of::<V>().any(|known| *known == variant) {
            return Ok(self);
        }
        let (geometry, mut stray) = (variant.fit(self.geometry())?, None);
        variant.post(&mut Parts::new(&self, &mut |part| {
            stray = stray.or(part.cells.iter().copied().find(|&cell| !geometry.has(cell)));
        }));
        if let Some(cell) = stray {
            return Err(VariantError::new(format!("{cell} is a cell of another grid")));
        }
        let equals = |a: &dyn Any, b: &dyn Any| a.downcast_ref::<V>() == b.downcast_ref::<V>();
        let entries = self.variants.0.get_or_insert_default();
        Arc::make_mut(entries).push(Entry { variant: Arc::new(variant), equals });
        self.geometry = geometry;
        Ok(self)
    }

    /// Whether any variant was added.
    #[inline]
    pub fn has_variants(&self) -> bool {
        self.variants.0.is_some()
    }

    /// Its variants, in the order in which they were added.
    pub fn variants(&self) -> impl Iterator<Item = &dyn Variant> {
        self.variants.0.iter().flat_map(|entries| entries.iter().map(|entry| &*entry.variant))
    }

    /// Those of its variants that are a `V`.
    pub fn variants_of<V: Variant>(&self) -> impl Iterator<Item = &V> {
        self.variants().filter_map(|variant| (variant as &dyn Any).downcast_ref())
    }

    /// Whether it has a rule that its houses do not state.
    pub(crate) fn has_constraints(&self) -> bool {
        let mut found = !self.geometry.is_all_houses();
        for_each_part(self, false, |_, _| found = true);
        found
    }

    /// Whether it differs from `other` only in clues, marks and symbols.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        self.geometry == other.geometry && self.variants == other.variants
    }

    /// Its rules and symbols, without its clues and marks.
    pub(crate) fn blank(&self) -> Self {
        let mut blank = self.clone();
        self.geometry.cells().iter().for_each(|&cell| blank.set_clue(cell, None));
        blank
    }
}
