use std::fmt;
use std::panic::Location;

use crate::propagation::Misuse;
use crate::variables::IntVar;

/// A mistake in a model. Its message names the line of code, the cause and what to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelError {
    message: String,
    location: Option<&'static Location<'static>>,
}

impl ModelError {
    /// An error for a [`Constraint`](crate::Constraint) to return. The model adds the place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), location: None }
    }

    /// The cause and what to change, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of code that made the mistake, where it is known.
    pub fn location(&self) -> Option<&'static Location<'static>> {
        self.location
    }

    pub(crate) fn at(self, location: &'static Location<'static>) -> Self {
        Self { location: self.location.or(Some(location)), ..self }
    }

    pub(crate) fn misuse(misuse: Misuse) -> Self {
        match misuse {
            Misuse::ForeignVariable => {
                Self::new("a variable of another model is used here; make it with this model")
            }
            Misuse::ViewOutOfRange => Self::out_of_range("a variable plus its offset"),
        }
    }

    pub(crate) fn out_of_range(what: &str) -> Self {
        Self::new(format!("{what} can go beyond ±{}; use smaller bounds", IntVar::MAX))
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ModelError {}
