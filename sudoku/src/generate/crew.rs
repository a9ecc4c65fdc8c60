//! Attempts on several threads, handed over in order.
//!
//! The attempts are cut into blocks, which the threads take in rotation. Each has its own short
//! queue, so reading the queues in rotation restores the order, and no thread runs far ahead.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, panic};

use arcwise::Cancel;

use super::attempt::{Made, Workshop};
use crate::solver::{Budget, SolveError};

/// How many finished blocks a thread may hold.
const LEAD: usize = 64;
/// Enough quick attempts to hide the cost of handing them over.
const QUICK_BLOCK: u64 = 8;
/// How often a waiting caller looks at the clock and at its token.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Crew {
    queues: Vec<Receiver<Vec<Made>>>,
    threads: Vec<JoinHandle<()>>,
    turn: usize,
    dismissal: Cancel,
}

impl Crew {
    /// Starts a thread for each workshop.
    pub(super) fn start(workshops: Vec<Workshop>) -> io::Result<Self> {
        let mut crew = Self { queues: Vec::new(), threads: Vec::new(), turn: 0, dismissal: Cancel::new() };
        let stride = workshops.len();
        for (workshop, first) in workshops.into_iter().zip(0..) {
            let (sender, queue) = mpsc::sync_channel(LEAD);
            let budget = Budget::new(None, Some(crew.dismissal.clone()));
            let blocks = (first..).step_by(stride);
            crew.threads
                .push(thread::Builder::new().spawn(move || work(workshop, blocks, &sender, &budget))?);
            crew.queues.push(queue);
        }
        Ok(crew)
    }

    /// What the next block of attempts made.
    pub(super) fn next_block(&mut self, budget: &Budget) -> Result<Vec<Made>, SolveError> {
        while !budget.is_spent() {
            match self.queues[self.turn].recv_timeout(TICK) {
                Ok(block) => {
                    self.turn = (self.turn + 1) % self.queues.len();
                    return Ok(block);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let ending = self.threads.remove(self.turn).join();
                    panic::resume_unwind(
                        ending.expect_err("only a panic ends a thread before its dismissal"),
                    );
                }
            }
        }
        Err(budget.reason())
    }
}

fn work(
    mut workshop: Workshop,
    blocks: impl Iterator<Item = u64>,
    sender: &SyncSender<Vec<Made>>,
    budget: &Budget,
) {
    let length = if workshop.is_quick() { QUICK_BLOCK } else { 1 };
    for block in blocks {
        let numbers = block * length..(block + 1) * length;
        let made = numbers.filter_map(|number| workshop.attempt(number, budget).transpose());
        if !made.collect::<Result<_, _>>().is_ok_and(|made| sender.send(made).is_ok()) {
            return;
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.dismissal.cancel();
        self.queues.clear();
        // A panic in an attempt that nobody asked for is of no consequence.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
