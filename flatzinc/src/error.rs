//! Messages about a place in the model.

use arcwise::IntVar;

/// An error or a warning at a byte offset. Lines are counted only when one is shown.
#[derive(Clone, Debug)]
pub(crate) struct Note(Box<(usize, String)>);

pub(crate) type Result<T> = std::result::Result<T, Note>;

impl Note {
    #[cold]
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self(Box::new((at, message.into())))
    }

    pub fn beyond_range(at: usize, what: &str) -> Self {
        Self::new(at, format!("{what} is beyond ±{}, the range of this solver", IntVar::MAX))
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }

    /// The line of `source` that it is about, from 1.
    pub fn line(&self, source: &str) -> usize {
        source[..self.0.0].bytes().filter(|&byte| byte == b'\n').count() + 1
    }

    /// The note as `LINE:COLUMN: label: cause`.
    pub fn located(self, source: &str, label: &str) -> String {
        let (line, (at, message)) = (self.line(source), *self.0);
        let before = source[..at].trim_start_matches('\u{feff}');
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        format!("{line}:{column}: {label}: {message}")
    }
}
