//! Searching on several threads: work stealing in one tree, or a portfolio that shares bounds.

mod board;
mod member;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

pub(super) use board::Board;
use member::Member;

use super::solutions::Goal;
use super::{Solution, Solver};
use crate::propagation::Stopped;

/// The solutions that may wait for a slow caller.
const BACKLOG: usize = 256;
/// Each thread has a copy of the solver, so a mistaken number must not be taken at its word.
const MOST_THREADS: usize = 1024;

/// The threads of a running search. Dropping it stops them and waits for them.
pub(super) struct Crew {
    board: Arc<Board>,
    results: Option<Receiver<Solution>>,
    threads: Vec<JoinHandle<()>>,
}

impl Crew {
    /// `None` if the system gives no thread at all.
    pub fn launch(solver: &Solver, goal: Goal) -> Option<Self> {
        let size = solver.threads.min(MOST_THREADS);
        let (board, (sender, results)) = (Arc::new(Board::new(size)), mpsc::sync_channel(BACKLOG));
        let shares_tree = matches!(goal, Goal::All | Goal::Count) || !solver.worker.plan.allows_portfolio();
        let spawn = |number| {
            let mut solver = solver.clone();
            let worker = &mut solver.worker;
            worker.network.interrupt.tokens.push(board.halt.clone());
            worker.pause_at = 0;
            if !shares_tree {
                worker.plan = worker.plan.for_member(number);
            }
            let member =
                Member { number, solver, goal, shares_tree, board: board.clone(), results: sender.clone() };
            thread::Builder::new().name("arcwise search".into()).spawn(|| member.work()).ok()
        };
        let threads: Vec<_> = (0..size).map_while(spawn).collect();
        (!threads.is_empty()).then(|| Self { board, results: Some(results), threads })
    }

    pub fn board(&self) -> Arc<Board> {
        self.board.clone()
    }

    /// The next solution, or how the search ended.
    pub fn receive(&mut self) -> Result<Option<Solution>, Stopped> {
        if let Some(solution) = self.results.as_ref().and_then(|results| results.recv().ok()) {
            return Ok(Some(solution));
        }
        self.join();
        self.board.end().map(|()| None)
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
        self.board.finish(Err(Stopped::Cancelled));
        self.results = None;
        self.join();
    }
}
