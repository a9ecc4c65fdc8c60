//! A link that mail or a terminal has wrapped over several lines.

use crate::formats::fpuzzles::link;
use crate::formats::read::record::Location;

/// The lines of a link that has not ended yet.
pub(super) struct Wrapped {
    pub(super) text: String,
    pub(super) start: Location,
}

impl Wrapped {
    /// The first piece, if `puzzle` is a link that is cut off.
    pub(super) fn open(puzzle: &str, start: impl FnOnce() -> Location) -> Option<Self> {
        link::is_cut_off(puzzle).then(|| Self { text: puzzle.into(), start: start() })
    }

    /// Adds the next line, if it can be a piece of the link.
    pub(super) fn takes(&mut self, line: &str) -> bool {
        let continues = link::continues(&self.text, line);
        self.text.extend(["\n", line].into_iter().filter(|_| continues));
        continues
    }

    pub(super) fn is_open(&self) -> bool {
        link::is_cut_off(&self.text)
    }

    /// The lines after the first, with their numbers.
    pub(super) fn later_lines(&self) -> impl Iterator<Item = (&str, u64)> {
        self.text.split('\n').zip(self.start.line..).skip(1)
    }
}
