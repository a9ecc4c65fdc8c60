//! What a worker has to say about a batch.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;

use super::page::{Page, SHOWN_REPEATS, Tally, repeats_of};
use super::sink::Sink;
use crate::command::signals;
use crate::command::status::Status;

/// Results beyond this size are written before their batch ends.
const FLUSH_SIZE: usize = 128 << 10;

/// Collects results and messages, which reach the user in the order of the feed.
pub struct Report<'a> {
    sink: &'a Sink,
    number: u64,
    page: Page,
}

impl<'a> Report<'a> {
    pub(super) fn new(sink: &'a Sink) -> Self {
        Self { sink, number: 0, page: Page::default() }
    }

    pub(super) fn start(&mut self, number: u64, position: u64) {
        (self.number, self.page.position) = (number, position);
    }

    pub(super) fn finish(&mut self) {
        self.sink.deliver(self.number, &mut self.page);
    }

    /// Whether this is the run's first batch.
    pub fn is_first(&self) -> bool {
        self.number == 0
    }

    /// How many batches came before this one.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The results, to append to.
    #[inline]
    pub fn results(&mut self) -> &mut Vec<u8> {
        &mut self.page.results
    }

    /// Appends a line to the results.
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.page.results, "{text}").expect("a vector takes any write");
    }

    #[inline]
    pub fn tally(&mut self) -> &mut Tally {
        &mut self.page.tally
    }

    /// A message for standard error, and the exit status that it calls for.
    pub fn message(&mut self, status: Status, text: impl Display) {
        self.page.tally.status = self.page.tally.status.max(status);
        self.page.messages.push((None, text.to_string()));
    }

    /// A warning that is shown for the first few puzzles, and then as a total: `12 puzzles KIND`.
    pub fn repeated_message(&mut self, kind: &'static str, text: impl Display) {
        let count = repeats_of(&mut self.page.repeats, kind);
        *count += 1;
        if *count <= SHOWN_REPEATS {
            self.page.messages.push((Some(kind), text.to_string()));
        }
    }

    /// Writes long results now, so that they take bounded memory. Breaks if the run has stopped.
    #[inline]
    pub fn flush_if_long(&mut self) -> ControlFlow<()> {
        if self.page.results.len() >= FLUSH_SIZE {
            self.sink.deliver_part(self.number, &mut self.page);
            if signals::cancel().is_cancelled() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Ends the output after what has been reported, as the run was stopped.
    pub fn cut(&mut self) {
        self.page.is_cut = true;
    }

    pub fn is_cut(&self) -> bool {
        self.page.is_cut
    }
}
