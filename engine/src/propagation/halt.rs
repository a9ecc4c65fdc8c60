use super::Stopped;
use crate::domains::Conflict;

/// Why propagation ended short of a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict,
    Stopped(Stopped),
}

impl Halt {
    /// Whether there was no conflict, unless the search must stop.
    #[inline]
    pub fn survived(outcome: Result<(), Self>) -> Result<bool, Stopped> {
        match outcome {
            Ok(()) => Ok(true),
            Err(Self::Conflict) => Ok(false),
            Err(Self::Stopped(stopped)) => Err(stopped),
        }
    }
}

impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}
