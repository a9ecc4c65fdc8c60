//! One thread of a crew.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;

use super::Board;
use crate::propagation::Stopped;
use crate::search::solutions::Goal;
use crate::search::worker::Progress;
use crate::search::{Solution, Solver};

/// The nodes between looks at the board, and between reports to it.
const LOOK_INTERVAL: u64 = 32;
const REPORT_INTERVAL: u64 = 1024;

pub(super) struct Member {
    pub number: usize,
    pub solver: Solver,
    pub goal: Goal,
    /// Whether the crew shares out one tree. Otherwise each member searches all of it.
    pub shares_tree: bool,
    pub board: Arc<Board>,
    pub results: SyncSender<Solution>,
}

impl Member {
    pub fn work(mut self) {
        let end = self.search();
        self.board.report(self.number, self.solver.worker.statistics());
        self.board.finish(end);
    }

    fn search(&mut self) -> Result<(), Stopped> {
        let cost = self.solver.cost(self.goal);
        self.solver.worker.start(&self.solver.assumptions, cost)?;
        if !self.shares_tree {
            return self.exhaust().map(drop);
        }
        let mut was_busy = false;
        while let Some(subtree) = self.board.next_subtree(was_busy) {
            was_busy = true;
            self.solver.worker.resume(&subtree)?;
            if !self.exhaust()? {
                break;
            }
        }
        Ok(())
    }

    /// Searches what the worker has. False if that met the goal before the end.
    fn exhaust(&mut self) -> Result<bool, Stopped> {
        loop {
            match self.solver.worker.advance()? {
                Progress::Exhausted => return Ok(true),
                Progress::Paused => self.confer()?,
                Progress::Solution if self.goal == Goal::Count => {}
                Progress::Solution => {
                    self.deliver();
                    if matches!(self.goal, Goal::One | Goal::OneOfAll) {
                        return Ok(false);
                    }
                }
            }
        }
    }

    fn deliver(&self) {
        let Solver { worker, objective, .. } = &self.solver;
        let solution = || Solution::new(&worker.network.domains, objective.map(|objective| objective.shown));
        // Sending fails only when the caller has left, and then the search is being halted.
        let send = || drop(self.results.send(solution()));
        match worker.cost() {
            Some(cost) => self.board.improve(cost, send),
            None => send(),
        }
    }

    fn confer(&mut self) -> Result<(), Stopped> {
        let Solver { worker, limits, .. } = &mut self.solver;
        let statistics = worker.statistics();
        worker.pause_at = statistics.nodes + LOOK_INTERVAL;
        if let Some(cost) = self.board.best_cost() {
            worker.beat(cost);
        }
        if self.board.is_hungry()
            && let Some(subtree) = worker.split()
        {
            self.board.offer(subtree);
        }
        if statistics.nodes % REPORT_INTERVAL >= LOOK_INTERVAL {
            return Ok(());
        }
        self.board.report(self.number, statistics);
        let total = self.board.statistics();
        if limits.nodes.is_some_and(|limit| total.nodes >= limit) {
            Err(Stopped::NodeLimit)
        } else if self.goal == Goal::Count && limits.solutions.is_some_and(|limit| total.solutions >= limit) {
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
            self.board.finish(Err(Stopped::Cancelled));
        }
    }
}
