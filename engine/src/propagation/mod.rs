//! Propagators, and the machinery that runs them to a fixpoint.

mod builder;
pub(crate) mod clauses;
mod conditional;
mod dead_end;
mod halt;
mod inference;
mod interrupt;
mod lists;
mod member;
mod network;
mod profile;
mod propagator;
mod queue;
mod root;
mod scan;
mod scope;
mod setup;
mod watches;

pub(crate) use builder::NetworkBuilder;
pub(crate) use conditional::{Boxed, Conditional};
pub use dead_end::DeadEnd;
pub(crate) use dead_end::{Blame, Fact};
pub(crate) use halt::Halt;
pub use inference::Inference;
pub(crate) use interrupt::Interrupt;
pub use interrupt::{Cancel, Stopped};
pub(crate) use lists::Lists;
pub(crate) use member::Member;
pub(crate) use network::{Lemma, Network};
pub use profile::PropagatorStatistics;
pub(crate) use profile::{Profile, short_type_name};
pub use propagator::{Propagator, Status};
pub use queue::Priority;
pub(crate) use scope::add_scope;
pub(crate) use setup::Misuse;
pub use setup::{Event, Setup};
