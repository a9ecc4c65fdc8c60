//! Several tactics that take turns on one thread, and share solutions, bounds and short clauses.
//!
//! The caller's own core searches alone at first, so an easy model pays for nothing else. Then the
//! [`scene`] is read off the model, and each tactic gets a [`player`] and a copy of the core. A
//! [`bandit`] hands out turns of counted work, more to those that pay. A turn is never cut short by a
//! pause, so where a search pauses changes nothing.

mod bandit;
mod cores;
mod descent;
mod local;
mod neighbourhoods;
mod player;
mod probes;
mod scene;
mod scheduler;
mod seat;

pub(super) use scene::{Incumbent, Mix, Relaxed};
pub(super) use scheduler::{Event, Portfolio};
