use std::sync::Arc;

use serde_json::{Map, Value};

/// What a setter's file holds besides the rules: the title, the author, prose, the solution, drawings.
/// They are kept as f-puzzles has them, to be written out again, and play no part in comparing puzzles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes(Option<Arc<Map<String, Value>>>);

impl Notes {
    pub(crate) fn new(members: Map<String, Value>) -> Self {
        Self((!members.is_empty()).then(|| Arc::new(members)))
    }

    #[inline]
    pub(crate) fn members(&self) -> Option<&Map<String, Value>> {
        self.0.as_deref()
    }
}

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Notes {}
