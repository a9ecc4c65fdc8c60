//! What a report hands to the sink.

use std::ops::AddAssign;

use arcwise_sudoku::Statistics;

use crate::command::status::Status;

/// How many warnings of a kind that may hold for every puzzle are shown.
pub(super) const SHOWN_REPEATS: u64 = 5;

/// The totals of a batch or a run.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub status: Status,
    /// The puzzles that have their place in the output.
    pub puzzles: u64,
    pub statistics: Statistics,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.status = self.status.max(other.status);
        self.puzzles += other.puzzles;
        self.statistics += other.statistics;
    }
}

/// A batch's results and messages, or those since it was last flushed.
#[derive(Default)]
pub(super) struct Page {
    pub(super) results: Vec<u8>,
    /// Each message, with its kind if it is one that repeats.
    pub(super) messages: Vec<(Option<&'static str>, String)>,
    /// How often each kind occurred, shown or not.
    pub(super) repeats: Vec<(&'static str, u64)>,
    pub(super) tally: Tally,
    /// How far into the feed the batch reaches.
    pub(super) position: u64,
    /// Whether the batch was abandoned, so that nothing may follow it.
    pub(super) is_cut: bool,
}

/// The count for `kind`.
pub(super) fn repeats_of<'a>(repeats: &'a mut Vec<(&'static str, u64)>, kind: &'static str) -> &'a mut u64 {
    let index = repeats.iter().position(|&(known, _)| known == kind).unwrap_or_else(|| {
        repeats.push((kind, 0));
        repeats.len() - 1
    });
    &mut repeats[index].1
}
