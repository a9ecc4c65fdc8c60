//! Which model made each variable.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::ModelId;

/// A clone of a model accepts the variables that it inherited, and makes its further ones under an
/// id of its own. So neither takes the other's new variables for its own.
#[derive(Clone, Debug)]
pub(crate) struct Lineage {
    own: ModelId,
    inherited: usize,
    /// Each ancestor, after the number of variables that there were when it was left.
    ancestors: Arc<[(usize, ModelId)]>,
}

impl Lineage {
    pub fn new() -> Self {
        Self { own: fresh_id(), inherited: 0, ancestors: Arc::default() }
    }

    /// The lineage of a copy that starts with `count` variables.
    pub fn fork(&self, count: usize) -> Self {
        let parent = (count > self.inherited).then_some((count, self.own));
        let ancestors = self.ancestors.iter().copied().chain(parent).collect();
        Self { own: fresh_id(), inherited: count, ancestors }
    }

    /// The model that made, or would make, the variable at `index`.
    #[inline]
    pub fn owner(&self, index: usize) -> ModelId {
        if index >= self.inherited { self.own } else { self.ancestor(index) }
    }

    #[inline(never)]
    fn ancestor(&self, index: usize) -> ModelId {
        self.ancestors[self.ancestors.partition_point(|&(end, _)| end <= index)].1
    }
}

fn fresh_id() -> ModelId {
    static MODELS: AtomicU32 = AtomicU32::new(0);
    ModelId(MODELS.fetch_add(1, Ordering::Relaxed) % u32::MAX + 1)
}
