//! What the threads of one search share.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::findings::Findings;
use crate::propagation::{Cancel, Stopped};
use crate::search::outcome::Statistics;
use crate::search::portfolio::Incumbent;
use crate::variables::Atom;

#[derive(Debug, Default)]
struct Ledger {
    /// Subtrees that nobody has taken, each as the decisions that lead to it.
    subtrees: Vec<Vec<Atom>>,
    busy: usize,
    waiting: usize,
    statistics: Vec<Statistics>,
    end: Option<Result<(), Stopped>>,
}

pub(in crate::search) struct Hub {
    ledger: Mutex<Ledger>,
    changed: Condvar,
    /// Whether a thread waits for a subtree.
    hungry: AtomicBool,
    findings: Mutex<Findings>,
    /// Held while an improvement is delivered, so that they arrive in order.
    delivery: Mutex<()>,
    pub(super) halt: Cancel,
}

impl Hub {
    pub(super) fn new(threads: usize) -> Self {
        let statistics = vec![Statistics::default(); threads];
        Self {
            ledger: Mutex::new(Ledger { subtrees: vec![Vec::new()], statistics, ..Ledger::default() }),
            changed: Condvar::new(),
            hungry: AtomicBool::new(false),
            findings: Mutex::new(Findings::new(threads)),
            delivery: Mutex::new(()),
            halt: Cancel::new(),
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn statistics(&self) -> Statistics {
        let mut total = Statistics::default();
        self.ledger().statistics.iter().for_each(|&share| total += share);
        total
    }

    pub(super) fn report(&self, member: usize, statistics: Statistics) {
        self.ledger().statistics[member] = statistics;
    }

    /// Ends the search for all. The first reason stands.
    pub(super) fn finish(&self, end: Result<(), Stopped>) {
        self.ledger().end.get_or_insert(end);
        self.halt.cancel();
        self.changed.notify_all();
    }

    pub(super) fn end(&self) -> Result<(), Stopped> {
        self.ledger().end.unwrap_or(Err(Stopped::Cancelled))
    }

    pub(super) fn is_hungry(&self) -> bool {
        self.hungry.load(Relaxed)
    }

    pub(super) fn offer(&self, subtree: Vec<Atom>) {
        let mut ledger = self.ledger();
        ledger.subtrees.push(subtree);
        self.hungry.store(ledger.waiting > ledger.subtrees.len(), Relaxed);
        self.changed.notify_one();
    }

    /// Waits for a subtree. `None` once the whole tree is searched, or the search has ended.
    pub(super) fn next_subtree(&self, was_busy: bool) -> Option<Vec<Atom>> {
        let mut ledger = self.ledger();
        ledger.busy -= usize::from(was_busy);
        while ledger.end.is_none() {
            if let Some(subtree) = ledger.subtrees.pop() {
                ledger.busy += 1;
                self.hungry.store(ledger.waiting > ledger.subtrees.len(), Relaxed);
                return Some(subtree);
            }
            if ledger.busy == 0 {
                break;
            }
            ledger.waiting += 1;
            self.hungry.store(true, Relaxed);
            ledger = self.changed.wait(ledger).unwrap_or_else(PoisonError::into_inner);
            ledger.waiting -= 1;
        }
        None
    }

    pub(super) fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `deliver` if `found` is the best so far, before any other thread can rely on it.
    pub(super) fn improve(&self, found: Arc<Incumbent>, deliver: impl FnOnce()) {
        let _turn = self.delivery.lock();
        if self.findings().best.as_ref().is_none_or(|best| found.costs < best.costs) {
            deliver();
            self.findings().best = Some(found);
        }
    }
}
