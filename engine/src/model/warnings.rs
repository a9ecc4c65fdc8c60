//! Likely mistakes that leave a model valid.

use super::Model;
use crate::error::ModelError;

/// One mistake in a loop should not fill a screen.
const MOST_WARNINGS: usize = 10;

impl Model {
    /// Notes a likely mistake, with its line of code. A [`Constraint`](crate::Constraint) calls this
    /// where its arguments are valid but can hardly be meant. The message says what to change.
    #[track_caller]
    pub fn warn(&mut self, message: impl Into<String>) {
        let location = self.origin().location;
        if self.warnings.len() < MOST_WARNINGS
            && self.warnings.iter().all(|known| known.location() != Some(location))
        {
            self.warnings.push(ModelError::new(message).at(location));
        }
    }

    /// Removes and returns the warnings: the first of each line of code, and at most ten.
    /// Making a solver writes those that are left to standard error.
    pub fn take_warnings(&mut self) -> Vec<ModelError> {
        std::mem::take(&mut self.warnings)
    }

    pub(crate) fn show_warnings(&self) {
        use std::io::Write;
        for warning in &self.warnings {
            // A program whose standard error is closed still gets its answer.
            let _ = writeln!(std::io::stderr(), "warning: {warning}");
        }
    }
}
