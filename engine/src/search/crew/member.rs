//! One thread of a crew.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use super::hub::Hub;
use crate::compile::Mapping;
use crate::propagation::Stopped;
use crate::search::core::Core;
use crate::search::limits::Limits;
use crate::search::portfolio::Event;
use crate::search::pursuit::{Goal, Pursuit, Report, Way};

/// The work between looks at the hub, and between reports to it.
const LOOK_INTERVAL: u64 = 1 << 12;
const REPORT_INTERVAL: u64 = 1 << 15;

pub(super) struct Member {
    pub number: usize,
    pub core: Core,
    pub pursuit: Pursuit,
    pub mapping: Arc<Mapping>,
    pub limits: Limits,
    /// Whether the crew shares out one tree. Otherwise each member searches all of it.
    pub shares_tree: bool,
    pub hub: Arc<Hub>,
    pub results: SyncSender<Report>,
    /// The work that was done at the latest report.
    pub reported_at: u64,
}

impl Member {
    pub fn work(mut self) {
        self.grant_slice();
        let end = self.search();
        if self.pursuit.goal == Goal::Optimum
            && (!self.shares_tree || end.is_ok() && !self.hub.halt.is_cancelled())
        {
            self.deliver(if end.is_ok() { Event::End } else { Event::Bound });
        }
        self.hub.report(self.number, self.core.statistics());
        self.hub.finish(end);
    }

    fn search(&mut self) -> Result<(), Stopped> {
        if !self.shares_tree {
            return self.exhaust().map(drop);
        }
        let mut was_busy = false;
        while let Some(subtree) = self.hub.next_subtree(was_busy) {
            was_busy = true;
            self.core.ask(&subtree);
            if !self.exhaust()? {
                break;
            }
        }
        Ok(())
    }

    /// Searches what the core has. False if that met the goal before the end.
    fn exhaust(&mut self) -> Result<bool, Stopped> {
        loop {
            match (self.pursuit.next(&mut self.core), self.pursuit.goal) {
                (Err(Stopped::WorkLimit), _) => self.confer()?,
                (Err(stopped), _) => return Err(stopped),
                (Ok(Event::End), _) => return Ok(true),
                (Ok(Event::Bound), _) => self.deliver(Event::Bound),
                (Ok(Event::Solution), Goal::Count) => {}
                (Ok(Event::Solution), goal) => {
                    self.deliver(Event::Solution);
                    if matches!(goal, Goal::One | Goal::OneOfAll) {
                        return Ok(false);
                    }
                }
            }
        }
    }

    fn deliver(&self, event: Event) {
        // Sending fails only when the caller has left, and then the search is being halted.
        let send = || drop(self.results.send(self.pursuit.report(event, &self.core, &self.mapping)));
        match (event == Event::Solution).then(|| self.pursuit.incumbent(&self.core)).flatten() {
            Some(found) => self.hub.improve(found, send),
            None => send(),
        }
    }

    fn confer(&mut self) -> Result<(), Stopped> {
        match &mut self.pursuit.way {
            Way::List => {}
            Way::Optimize(optimizer) => {
                self.hub.findings().best.iter().for_each(|best| optimizer.beat(best.costs.clone()))
            }
            Way::Portfolio(portfolio) => self.hub.findings().exchange(self.number, portfolio, &mut self.core),
        }
        if self.hub.is_hungry()
            && let Some(subtree) = self.core.split()
        {
            self.hub.offer(subtree);
        }
        let work = self.core.work();
        if work - self.reported_at >= REPORT_INTERVAL || self.limits.work.is_some_and(|limit| work >= limit) {
            self.reported_at = work;
            self.report()?;
        }
        self.grant_slice();
        Ok(())
    }

    fn grant_slice(&mut self) {
        self.core.pause_after(LOOK_INTERVAL.min(self.limits.work.unwrap_or(u64::MAX)));
    }

    /// The limits are on the whole crew.
    fn report(&self) -> Result<(), Stopped> {
        self.hub.report(self.number, self.core.statistics());
        let (total, limits) = (self.hub.statistics(), &self.limits);
        let reached = |limit: Option<u64>, count| limit.is_some_and(|limit| count >= limit);
        if reached(limits.nodes, total.nodes) {
            Err(Stopped::NodeLimit)
        } else if reached(limits.work, total.work) {
            Err(Stopped::WorkLimit)
        } else if self.pursuit.goal == Goal::Count && reached(limits.solutions, total.solutions) {
            Err(Stopped::SolutionLimit)
        } else {
            Ok(())
        }
    }
}

/// A member whose propagator panics must not leave the others waiting for it.
impl Drop for Member {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.hub.finish(Err(Stopped::Cancelled));
        }
    }
}
