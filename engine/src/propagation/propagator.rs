use super::{DeadEnd, Setup};
use crate::domains::{Conflict, Domains};

/// What a propagator knows after a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Running again now would change nothing, so its own changes need not wake it.
    Fixpoint,
    /// It may have more to do: its own changes wake it like anyone else's. Always safe.
    Unfinished,
    /// Every assignment that is left satisfies it. It sleeps until the search backtracks.
    Entailed,
}

/// A rule that removes values which cannot be part of a solution.
///
/// Every built-in constraint is made of these. Post your own with
/// [`Model::post`](crate::Model::post), and test it with the [`Harness`](crate::testing::Harness).
///
/// # The contract
///
/// - Whatever it removes follows from its constraint and from the domains of the variables
///   that it declared in [`attach`](Self::attach).
/// - When all those variables are fixed, it returns [`Conflict`] unless the constraint holds.
///   A redundant rule, which only speeds up other constraints, is free not to.
/// - State that depends on the domains lives in [`Trailed`](crate::Trailed) cells. Plain fields
///   are not restored on backtracking, so they suit only caches and scratch space.
/// - One run is short. Return [`Status::Unfinished`] rather than loop over huge domains, so
///   that limits are honoured.
///
/// ```
/// use arcwise::{Conflict, Domains, Event, IntVar, Model, Propagator, Setup, Status};
///
/// /// Once either side is fixed, the other loses that value.
/// #[derive(Clone)]
/// struct Differ(IntVar, IntVar);
///
/// impl Propagator for Differ {
///     fn attach(&mut self, setup: &mut Setup) {
///         setup.watch(self.0, Event::Fixed);
///         setup.watch(self.1, Event::Fixed);
///     }
///
///     fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
///         for (a, b) in [(self.0, self.1), (self.1, self.0)] {
///             if let Some(value) = domains.value(a) {
///                 domains.remove(b, value)?;
///                 return Ok(Status::Entailed);
///             }
///         }
///         Ok(Status::Fixpoint)
///     }
/// }
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(1..=3), model.int_var(1..=3));
/// model.post(Differ(x, y));
/// assert_eq!(model.solver()?.count().exact(), Ok(6));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
pub trait Propagator: boxed::CloneBoxed + Send + Sync + 'static {
    /// Declares the variables and says when to wake. Called once per solver, before any run.
    fn attach(&mut self, setup: &mut Setup<'_>);

    /// Narrows the domains. Called once at the start, and then when a watch fires.
    ///
    /// # Errors
    ///
    /// [`Conflict`], if the domains hold no solution of its constraint.
    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict>;

    /// Says why the domains that `dead_end` shows hold no solution of this constraint.
    ///
    /// A learning search calls this on demand, for conflicts and narrowings alike: a narrowing
    /// is shown as the domains of its time with its opposite assumed. The default blames all
    /// the declared variables, which is always sound. Blaming less lets the search learn more.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        dead_end.blame_all();
    }

    /// Whether the constraint holds, if the domains settle that. It narrows nothing.
    ///
    /// This is asked in place of [`propagate`](Self::propagate) while a condition on the constraint
    /// is open, so that a lost constraint makes its condition false. Where it says `false`,
    /// [`explain`](Self::explain) can say why. The default never knows, which is always sound.
    fn verdict(&mut self, _domains: &mut Domains) -> Option<bool> {
        None
    }
}

mod boxed {
    use super::Propagator;

    /// Implemented for every propagator that is `Clone`.
    #[diagnostic::on_unimplemented(
        message = "a propagator must be `Clone`: add `#[derive(Clone)]` to `{Self}`"
    )]
    pub trait CloneBoxed {
        fn clone_boxed(&self) -> Box<dyn Propagator>;
        fn type_name(&self) -> &'static str;
    }

    impl<P: Propagator + Clone> CloneBoxed for P {
        fn clone_boxed(&self) -> Box<dyn Propagator> {
            Box::new(self.clone())
        }

        fn type_name(&self) -> &'static str {
            std::any::type_name::<P>()
        }
    }
}

impl Clone for Box<dyn Propagator> {
    fn clone(&self) -> Self {
        (**self).clone_boxed()
    }
}
