//! Stopping a search from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use smallvec::SmallVec;

use crate::clock::Instant;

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
    /// The budget of counted work was used up.
    #[error("the search used up its budget of work")]
    WorkLimit,
    /// The best solution is as near to the bound as [`Limits::gap`](crate::Limits::gap) asks.
    #[error("the search reached its gap limit")]
    GapLimit,
    /// The search arrived at a solution that breaks the model, so some propagator is wrong.
    /// [`Solver::breach`](crate::Solver::breach) names the statement.
    #[error("the search arrived at a solution that breaks the model")]
    FailedCheck,
}

/// Units of work, each about one variable read, between looks at the clock.
const POLL_INTERVAL: u64 = 1 << 13;

#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt {
    deadline: Option<Instant>,
    pub tokens: SmallVec<[Cancel; 2]>,
    /// The work that may be done before the next poll.
    credit: i64,
    /// The count of work at which the credit is 0.
    granted: u64,
    work_limit: Option<u64>,
}

impl Interrupt {
    /// Stops after `time` from now, or on `token`. The clock is read only if there is a time.
    pub fn restart(&mut self, time: Option<Duration>, token: Option<Cancel>) {
        self.deadline = time.and_then(|time| Instant::now().checked_add(time));
        self.tokens.clear();
        self.tokens.extend(token);
    }

    /// Stops at the time and on the tokens that `other` does.
    pub fn stop_like(&mut self, other: &Self) {
        self.deadline = other.deadline;
        self.tokens.clone_from(&other.tokens);
    }

    /// All the work so far. It is the same however often propagation was stopped.
    #[inline]
    pub fn work(&self) -> u64 {
        self.granted.wrapping_sub(self.credit as u64)
    }

    /// Makes propagation stop once [`work`](Self::work) has reached `limit`.
    pub fn limit_work(&mut self, limit: Option<u64>) {
        (self.granted, self.credit, self.work_limit) = (self.work(), 0, limit);
    }

    /// Accounts for `work` that is about to be done, unless it is time to stop.
    /// Only this heeds the limit on work.
    #[inline]
    pub fn admit(&mut self, work: u32) -> Result<(), Stopped> {
        if self.credit <= 0 {
            self.renew()?;
        }
        self.charge(work);
        Ok(())
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Stopped> {
        self.poll()?;
        if self.credit > 0 { Ok(()) } else { Err(Stopped::WorkLimit) }
    }

    #[inline]
    pub fn charge(&mut self, work: u32) {
        self.credit -= i64::from(work);
    }

    /// Accounts for `work`, and now and then looks whether to stop.
    #[inline]
    pub fn tick(&mut self, work: u32) -> Result<(), Stopped> {
        self.credit -= i64::from(work);
        if self.credit < 0 { self.poll() } else { Ok(()) }
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        let work = self.work();
        let left = self.work_limit.map_or(u64::MAX, |limit| limit.saturating_sub(work)).min(POLL_INTERVAL);
        (self.granted, self.credit) = (work + left, left as i64);
        if self.tokens.iter().any(Cancel::is_cancelled) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Timeout)
        } else {
            Ok(())
        }
    }
}
