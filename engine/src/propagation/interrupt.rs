//! Stopping a search from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use smallvec::SmallVec;

/// Stops searches from another thread. Clones share one flag, which stays set.
///
/// ```
/// use arcwise::{Cancel, Limits, Model, Stopped};
///
/// let mut model = Model::new();
/// model.int_vars(30, 0..=9);
/// let (mut solver, token) = (model.solver()?, Cancel::new());
/// solver.set_limits(Limits::new().cancel(token.clone()));
/// let counting = std::thread::spawn(move || solver.count());
/// token.cancel();
/// assert_eq!(counting.join().unwrap().exact(), Err(Stopped::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this token to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Wraps a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// Why a search ended early. It says nothing about the part that was not searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The time limit was reached.
    #[error("the search reached its time limit")]
    Timeout,
    /// The node limit was reached.
    #[error("the search reached its node limit")]
    NodeLimit,
    /// The solution limit was reached.
    #[error("the search reached its solution limit")]
    SolutionLimit,
    /// A [`Cancel`] token was set.
    #[error("the search was cancelled")]
    Cancelled,
}

/// Units of work, each about one variable read, between looks at the clock.
const POLL_INTERVAL: i64 = 1 << 13;

#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt {
    deadline: Option<Instant>,
    pub tokens: SmallVec<[Cancel; 2]>,
    credit: i64,
}

impl Interrupt {
    /// Stops after `time` from now, or on `token`. The clock is read only if there is a time.
    pub fn restart(&mut self, time: Option<Duration>, token: Option<Cancel>) {
        self.deadline = time.and_then(|time| Instant::now().checked_add(time));
        self.tokens.clear();
        self.tokens.extend(token);
    }

    /// Accounts for `work`, and now and then looks whether to stop.
    #[inline]
    pub fn tick(&mut self, work: u32) -> Result<(), Stopped> {
        self.credit -= i64::from(work);
        if self.credit < 0 { self.poll() } else { Ok(()) }
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.credit = POLL_INTERVAL;
        if self.tokens.iter().any(Cancel::is_cancelled) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Timeout)
        } else {
            Ok(())
        }
    }
}
