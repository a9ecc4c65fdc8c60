//! Puts the batches' pages back in order, and writes them.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use super::page::{Page, SHOWN_REPEATS, Tally, repeats_of};
use super::progress::Progress;
use crate::command::output::{self, Output};
use crate::command::signals::{self, TICK, lock};
use crate::command::status::{Fatal, Status, say};

/// How many batches may wait, finished, for an earlier one, besides two for each thread.
const LEAD: u64 = 256;
/// A write that takes longer than this is not waited for.
const STUCK: Duration = Duration::from_secs(1);

pub(super) struct Sink {
    state: Mutex<State>,
    advanced: Condvar,
    window: u64,
    pub(super) progress: Progress,
}

struct State {
    /// The batch whose turn it is.
    next: u64,
    early: BTreeMap<u64, Page>,
    is_cut: bool,
    /// Taken when the run ends.
    ending: Option<Ending>,
}

/// A finished run, whose output is still to be put in place.
pub struct Ending {
    output: Output,
    pub tally: Tally,
    repeats: Vec<(&'static str, u64)>,
    has_results: bool,
    error: Option<io::Error>,
}

impl Sink {
    pub(super) fn new(output: Output, threads: usize, extent: impl FnOnce() -> Option<u64>) -> Self {
        let progress = Progress::new(extent);
        let ending = Some(Ending {
            output,
            tally: Tally::default(),
            repeats: Vec::new(),
            has_results: false,
            error: None,
        });
        let state = Mutex::new(State { next: 0, early: BTreeMap::new(), is_cut: false, ending });
        Self { state, advanced: Condvar::new(), window: LEAD + 2 * threads as u64, progress }
    }

    /// Takes a batch's last page, and leaves an empty one.
    pub(super) fn deliver(&self, number: u64, page: &mut Page) {
        let mut state = self.wait_until_within(self.window, number);
        if number != state.next {
            state.early.insert(number, mem::take(page));
            return;
        }
        self.write(&mut state, page);
        loop {
            state.next += 1;
            let next = state.next;
            let Some(mut page) = state.early.remove(&next) else { break };
            self.write(&mut state, &mut page);
        }
        self.advanced.notify_all();
    }

    /// Waits for the batch's turn, writes its page so far, and leaves an empty one.
    pub(super) fn deliver_part(&self, number: u64, page: &mut Page) {
        self.write(&mut self.wait_until_within(0, number), page);
    }

    /// Ends the run, unless a worker is stuck in writing.
    pub(super) fn close(&self) -> Option<Ending> {
        self.progress.clear();
        let start = Instant::now();
        while start.elapsed() < STUCK {
            match self.state.try_lock() {
                Ok(mut state) => return state.ending.take(),
                Err(TryLockError::Poisoned(state)) => return state.into_inner().ending.take(),
                Err(TryLockError::WouldBlock) => thread::sleep(TICK / 10),
            }
        }
        None
    }

    fn wait_until_within(&self, distance: u64, number: u64) -> MutexGuard<'_, State> {
        let is_early = |state: &mut State| number - state.next > distance;
        self.advanced.wait_while(lock(&self.state), is_early).unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, state: &mut State, page: &mut Page) {
        if let Some(ending) = state.ending.as_mut().filter(|_| !state.is_cut) {
            // The bar must make way for text on the terminal, but never wait for a pipe.
            let written = if ending.output.is_terminal() {
                self.progress.hidden(|| ending.output.write(&page.results))
            } else {
                ending.output.write(&page.results)
            };
            match written {
                Ok(()) => ending.note(page, &self.progress),
                Err(error) => {
                    ending.error = Some(error);
                    signals::cancel().cancel();
                }
            }
            state.is_cut = page.is_cut || ending.error.is_some();
        }
        page.results.clear();
        *page = Page { results: mem::take(&mut page.results), position: page.position, ..Page::default() };
    }
}

impl Ending {
    fn note(&mut self, page: &Page, progress: &Progress) {
        self.tally += page.tally;
        self.has_results |= !page.results.is_empty();
        progress.advance(page.position, self.tally.puzzles);
        let mut shown = self.repeats.clone();
        let mut is_shown = |kind| {
            let count = repeats_of(&mut shown, kind);
            *count += 1;
            *count <= SHOWN_REPEATS
        };
        let messages = page.messages.iter().filter(|(kind, _)| kind.is_none_or(&mut is_shown));
        let lines: Vec<&str> = messages.map(|(_, text)| text.as_str()).collect();
        if !lines.is_empty() {
            progress.hidden(|| say(lines.join("\n")));
        }
        for &(kind, count) in &page.repeats {
            *repeats_of(&mut self.repeats, kind) += count;
        }
    }

    /// Puts the results in their place, or beside it if they are not fit to replace what is there.
    pub fn settle(self, replaces_input: bool) -> Result<Status, Fatal> {
        let Tally { status, puzzles, .. } = self.tally;
        match &self.error {
            Some(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(status),
            Some(error) => return Err(output::failure(self.output.name(), error)),
            None => {}
        }
        for (kind, count) in self.repeats.iter().filter(|&&(_, count)| count > SHOWN_REPEATS) {
            say(format_args!("warning: in all, {count} puzzles {kind}"));
        }
        let name = self.output.name().to_owned();
        if signals::interrupted() && !self.has_results {
            signals::tell("interrupted before the first result");
        } else if signals::interrupted() {
            let _hold = signals::hold();
            let aside = self.output.set_aside()?;
            let place = aside
                .map_or(format!("on {name}"), |aside| format!("in {}; {name} is unchanged", aside.display()));
            signals::tell(format_args!("interrupted: the results so far are {place}"));
        } else if status == Status::Success || puzzles > 0 && !replaces_input {
            self.output.commit()?;
        } else if puzzles > 0
            && let Some(aside) = self.output.set_aside()?
        {
            say(format_args!(
                "not every puzzle got its answer, so {name} is unchanged; the results are in {}",
                aside.display()
            ));
        }
        Ok(status)
    }
}
