//! A progress bar on standard error, for long runs on a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(400);

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    position: AtomicU64,
    puzzles: AtomicU64,
}

impl Progress {
    pub(super) fn new(extent: impl FnOnce() -> Option<u64>) -> Self {
        let bar = io::stderr().is_terminal().then(extent).and_then(|extent| {
            let template = match extent {
                Some(_) => "{bar:30} {percent:>3}%  {msg}  {elapsed}, {eta} left",
                // Someone who is typing puzzles needs no spinner in the way.
                None if io::stdin().is_terminal() => return None,
                None => "{spinner} {msg}  {elapsed}",
            };
            let style = ProgressStyle::with_template(template).ok()?;
            Some(ProgressBar::with_draw_target(extent, ProgressDrawTarget::hidden()).with_style(style))
        });
        Self { bar, position: 0.into(), puzzles: 0.into() }
    }

    pub(super) fn advance(&self, position: u64, puzzles: u64) {
        self.position.store(position, Ordering::Relaxed);
        self.puzzles.store(puzzles, Ordering::Relaxed);
    }

    pub(super) fn draw(&self) {
        if let Some(bar) = self.bar.as_ref().filter(|bar| bar.elapsed() > DELAY) {
            if bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.set_position(self.position.load(Ordering::Relaxed));
            bar.set_message(format!("{} puzzles", HumanCount(self.puzzles.load(Ordering::Relaxed))));
            bar.tick();
        }
    }

    /// Runs `print` with the bar out of its way.
    pub(super) fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(super) fn clear(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
