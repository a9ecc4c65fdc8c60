//! Starting the threads of a search, hearing from them, and stopping them.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use super::hub::Hub;
use super::member::Member;
use crate::compile::Mapping;
use crate::propagation::Stopped;
use crate::search::core::Core;
use crate::search::limits::Limits;
use crate::search::pursuit::{Pursuit, Report, Way};

/// The solutions that may wait for a slow caller.
const BACKLOG: usize = 256;
/// Each thread has a copy of the core, so a mistaken number must not be taken at its word.
const MOST_THREADS: usize = 1024;

/// The threads of a running search. Dropping it stops them and waits for them.
pub(in crate::search) struct Crew {
    hub: Arc<Hub>,
    results: Option<Receiver<Report>>,
    threads: Vec<JoinHandle<()>>,
}

impl Crew {
    /// Runs copies of a search that has just started. `None` if its tree cannot be shared out, or the
    /// system gives no thread at all.
    pub fn launch(
        threads: usize,
        core: &Core,
        pursuit: &Pursuit,
        mapping: &Arc<Mapping>,
        limits: &Limits,
    ) -> Option<Self> {
        let size = threads.min(MOST_THREADS);
        let (hub, (sender, results)) = (Arc::new(Hub::new(size)), mpsc::sync_channel(BACKLOG));
        let shares_tree = pursuit.goal.is_exhaustive() || !core.allows_portfolio();
        if shares_tree && matches!(&pursuit.way, Way::Optimize(optimizer) if !optimizer.asks_once()) {
            return None;
        }
        let spawn = |number| {
            let mut core = core.clone();
            core.heed(hub.halt.clone());
            if shares_tree {
                // A hint ends in a restart, which a shared tree cannot have.
                core.clear_advice();
            } else {
                core.vary(number);
            }
            let mut pursuit = pursuit.clone();
            if let Way::Portfolio(portfolio) = &mut pursuit.way {
                portfolio.join_crew(number);
            }
            let member = Member {
                number,
                core,
                pursuit,
                mapping: mapping.clone(),
                limits: limits.clone(),
                shares_tree,
                hub: hub.clone(),
                results: sender.clone(),
                reported_at: 0,
            };
            thread::Builder::new().name("arcwise search".into()).spawn(|| member.work()).ok()
        };
        let threads: Vec<_> = (0..size).map_while(spawn).collect();
        (!threads.is_empty()).then(|| Self { hub, results: Some(results), threads })
    }

    pub fn hub(&self) -> Arc<Hub> {
        self.hub.clone()
    }

    /// The next report, or how the search ended.
    pub fn receive(&mut self) -> Result<Option<Report>, Stopped> {
        if let Some(report) = self.results.as_ref().and_then(|results| results.recv().ok()) {
            return Ok(Some(report));
        }
        self.join();
        self.hub.end().map(|()| None)
    }

    fn join(&mut self) {
        for thread in self.threads.drain(..) {
            if let Err(panic) = thread.join()
                && !thread::panicking()
            {
                std::panic::resume_unwind(panic);
            }
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.hub.finish(Err(Stopped::Cancelled));
        self.results = None;
        self.join();
    }
}
