//! Which statements use which open variables.

use crate::domains::Domains;
use crate::model::Entry;
use crate::propagation::{Inference, Lists, add_scope};
use crate::statement::Opaque;

pub(crate) struct Web {
    scopes: Lists<u32>,
    users: Lists<u32>,
}

impl Web {
    pub(super) fn new(entries: &[Entry], root: &Domains) -> Self {
        let (mut pairs, mut vars, mut scratch) = (Vec::new(), Vec::new(), None);
        for (place, entry) in (0..).zip(entries) {
            entry.each_var(|var, _| vars.push(var));
            if let Some(Opaque(propagator)) = entry.claim.downcast() {
                // Compiling has attached it once, so it makes no mistake now.
                let scratch = scratch.get_or_insert_with(|| root.clone());
                add_scope(propagator.clone(), scratch, Inference::Learning, &mut vars).ok();
            }
            vars.sort_unstable_by_key(|var| var.index());
            vars.dedup_by_key(|var| var.index());
            pairs.extend(
                vars.drain(..).filter(|&var| !root.is_fixed(var)).map(|var| (place, var.index() as u32)),
            );
        }
        Self {
            scopes: Lists::collect(entries.len(), pairs.iter().copied()),
            users: Lists::collect(root.vars.len(), pairs.iter().map(|&(place, index)| (index, place))),
        }
    }

    /// The variables of the statement at this place, in ascending order.
    pub fn scope(&self, entry: u32) -> &[u32] {
        self.scopes.get(entry as usize)
    }

    /// The places of the statements on the variable at `index`.
    pub fn users(&self, index: u32) -> &[u32] {
        self.users.get(index as usize)
    }

    pub(super) fn size(&self) -> usize {
        self.scopes.items().len()
    }
}
