//! Levels, and undoing what happened in them.
//!
//! Narrowing only lists a domain as changed. The domain reaches the trail when the change is
//! settled, and then once per level, so a long propagation takes no more memory than a short one.

use super::Domains;
use super::state::State;

#[derive(Clone, Copy, Debug)]
pub(super) struct Saved {
    state: State,
    index: u32,
    saved_at: u32,
}

/// The length of each trail when a level began.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    domains: u32,
    cells: u32,
    gaps: u32,
    stated: u32,
}

impl Domains {
    #[inline]
    pub(crate) fn level(&self) -> u32 {
        self.marks.len() as u32
    }

    /// The domains that changed since the last [`settle`](Self::settle), with their earlier states.
    #[inline]
    pub(crate) fn changes(&self) -> &[(usize, State)] {
        &self.changes
    }

    /// Trails the pending changes and forgets them, unless they are held for their wake-ups.
    #[inline]
    pub(crate) fn settle(&mut self) {
        if !self.holds_changes {
            self.trail_changes();
        }
    }

    /// Trails the pending changes, whose wake-ups have been sent.
    #[inline]
    pub(crate) fn trail_changes(&mut self) {
        let level = self.level();
        let vars = &mut self.vars[..];
        for (index, state) in &self.changes {
            let domain = &mut vars[*index];
            domain.changed = false;
            let saved_at = std::mem::replace(&mut domain.saved_at, level);
            if saved_at != level {
                self.trail.push(Saved { state: *state, index: *index as u32, saved_at });
            }
        }
        self.changes.clear();
    }

    /// Starts a level. No change may be pending.
    #[inline]
    pub(crate) fn push_level(&mut self) {
        debug_assert!(self.changes.is_empty());
        self.marks.push(Mark {
            domains: self.trail.len() as u32,
            cells: self.cells.mark() as u32,
            gaps: self.gap_trail.len() as u32,
            stated: self.history.stated.len() as u32,
        });
    }

    /// Undoes every level above `level`, of which there is at least one.
    pub(crate) fn pop_to(&mut self, level: u32) {
        for (index, state) in self.changes.drain(..) {
            let domain = &mut self.vars[index];
            (domain.state, domain.changed) = (state, false);
        }
        let mark = self.marks[level as usize];
        self.marks.truncate(level as usize);
        for saved in self.trail[mark.domains as usize..].iter().rev() {
            let domain = &mut self.vars[saved.index as usize];
            (domain.state, domain.saved_at) = (saved.state, saved.saved_at);
        }
        self.trail.truncate(mark.domains as usize);
        self.cells.undo(mark.cells as usize);
        self.slices.pop_to(level);
        while self.gap_trail.len() > mark.gaps as usize
            && let Some((map, first)) = self.gap_trail.pop()
        {
            self.gaps[map as usize].remove(&first);
        }
        if self.history.is_recording() {
            self.history.forget_above(level);
            self.history.stated.truncate(mark.stated as usize);
        }
    }
}
